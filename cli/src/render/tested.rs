//! The report of `test`: a line for each case as it ends, and then the details.

use anstyle::Style;
use stress_checker::{Setup, Status, Tested, TestedCase, Verdict};
use stress_locale::tr;

use super::failure::{attributed, hint, with_names};
use super::{MOST_LINES, Page, capitalized, counted};
use crate::console::{BAD, GOOD, NOTABLE};
use crate::escape;

const INPUT_LINES: usize = 15;

pub(crate) fn tested_case(case: &TestedCase) -> String {
    let (style, outcome) = outcome(case);
    let (millis, megabytes) = (case.seconds * 1e3, case.memory as f64 / f64::from(1 << 20));
    format!("{style}{outcome:13}{style:#} {millis:5.0} ms {megabytes:6.1} MB  {}\n", escape::name(&case.name))
}

pub(crate) fn tested(tested: &Tested, setup: &Setup) -> String {
    let mut page = Page::default();
    for case in tested.cases.iter().filter(|case| case.verdict.is_some() || !case.judged) {
        page.details(case, setup);
    }

    let total = tested.cases.len();
    let failed = tested.cases.iter().filter(|case| case.verdict.is_some()).count();
    let differing = tested.cases.iter().filter(|case| case.differs).count();
    let unjudged = tested.cases.iter().filter(|case| case.verdict.is_none() && !case.judged).count() - differing;
    let counts = [
        (failed, tr("failed")),
        (total - failed - unjudged - differing, tr("passed")),
        (differing, tr("gave another answer, which the statement may allow")),
        (unjudged, tr("had no answer to compare with")),
    ];
    let parts: Vec<_> =
        counts.iter().filter(|(count, _)| *count > 0).map(|(count, it)| format!("{count} {it}")).collect();
    let ran = tr!("Ran {}{}{}.", counted(total as u64, "{} case"), if total > 0 { ": " } else { "" }, parts.join(", "));
    page.gap();
    match tested.status {
        Status::Interrupted => page.line(NOTABLE.bold(), &tr!("{ran} Interrupted before the end.")),
        Status::Passed if unjudged > 0 => page.line(NOTABLE.bold(), &ran),
        Status::Passed => page.line(GOOD.bold(), &ran),
        Status::Differs | Status::Error => page.line(NOTABLE.bold(), &ran),
        Status::Failed => page.line(BAD.bold(), &ran),
    }
    page.0
}

fn outcome(case: &TestedCase) -> (Style, String) {
    match case.verdict {
        Some(verdict) => (BAD, verdict.to_string()),
        None if case.differs => (NOTABLE, tr("differs").to_owned()),
        None if case.judged => (GOOD, tr("passed").to_owned()),
        None => (NOTABLE, tr("no answer").to_owned()),
    }
}

impl Page {
    fn details(&mut self, case: &TestedCase, setup: &Setup) {
        let (style, outcome) = outcome(case);
        self.gap();
        self.line(style.bold(), &format!("{}: {}", capitalized(&outcome), escape::name(&case.name)));
        if let Some(detail) = &case.detail {
            self.start_of(&attributed(detail, case.verdict, case.conversation.is_some()), INPUT_LINES);
        }
        if let Some(cause) = &case.cause {
            self.say(NOTABLE, cause);
        }
        if let Some(verdict) = case.verdict.or(case.differs.then_some(Verdict::WrongAnswer)) {
            self.earlier_calls(&case.earlier_calls, &case.parameters);
            self.heading(tr("Input:"));
            self.start_of(&with_names(&case.input, &case.parameters), INPUT_LINES);
            match &case.conversation {
                Some(conversation) => self.conversation(conversation),
                None => self.outputs(verdict, case.expected.as_deref(), &case.actual, case.difference.as_ref()),
            }
        } else {
            self.heading(tr("It printed:"));
            self.start_of(&case.actual, MOST_LINES);
        }
        self.stderr(&case.stderr);
        if let Some(source) = case.answer_from.as_ref().filter(|_| case.verdict == Some(Verdict::WrongAnswer)) {
            self.gap();
            self.line(Style::new(), &tr!("The answer is from {}.", escape::name(source)));
        }
        if let Some(hint) = case.resemblance.and_then(|resemblance| hint(resemblance, setup)) {
            self.say(NOTABLE, hint);
        }
    }
}
