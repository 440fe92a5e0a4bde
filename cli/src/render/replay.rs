//! The report of `replay`.

use anstyle::Style;
use stress_checker::{Replay, Status};
use stress_locale::tr;

use super::{Page, capitalized, counted};
use crate::console::{BAD, GOOD, NOTABLE};
use crate::escape;

const INPUT_LINES: usize = 50;

pub(crate) fn replay(replay: &Replay) -> String {
    let mut page = Page::default();
    for failure in &replay.failures {
        let (subject, file) = (escape::name(&failure.subject), escape::name(&failure.file));
        match failure.differs_because {
            Some(_) => page.line(NOTABLE.bold(), &tr!("Differs: {subject} on {file}. Nobody is called wrong for it")),
            None => {
                page.line(BAD.bold(), &tr!("{}: {subject} fails on {file}", capitalized(&failure.verdict.to_string())))
            }
        }
        if let Some(detail) = &failure.detail {
            page.start_of(detail, INPUT_LINES);
        }
        page.earlier_calls(&failure.earlier_calls, &[]);
        page.heading(tr("Input:"));
        page.start_of(&failure.input, INPUT_LINES);
        match &failure.conversation {
            Some(conversation) => page.conversation(conversation),
            None => {
                page.outputs(failure.verdict, failure.expected.as_deref(), &failure.actual, failure.difference.as_ref())
            }
        }
        if !failure.validated {
            page.gap();
            page.unvalidated_entry(&failure.file, failure.generator_changed);
        }
        page.gap();
    }
    for damaged in &replay.damaged {
        page.line(NOTABLE.bold(), &tr!("Damaged: {}", escape::name(&damaged.file)));
        page.say(Style::new(), &capitalized(&damaged.message));
        page.gap();
    }

    let mut summary = tr!("Replayed {}: ", counted(replay.cases, "{} saved case"));
    summary += &match replay.failures.len() {
        0 => tr("none fails").to_owned(),
        1 => tr("1 fails").to_owned(),
        failures => tr!("{failures} fail"),
    };
    if !replay.damaged.is_empty() {
        summary += &tr!("; {} could not be judged", replay.damaged.len());
    }
    let (style, ending) = match replay.status {
        Status::Passed => (GOOD, "."),
        Status::Interrupted => (NOTABLE, tr(". Interrupted before the end.")),
        Status::Differs => (NOTABLE, "."),
        Status::Failed | Status::Error => (BAD, "."),
    };
    page.line(style.bold(), &(summary + ending));
    if replay.unanswered > 0 {
        let cases = counted(replay.unanswered, "{} case");
        page.say(
            NOTABLE,
            &tr!("With no answer to compare with, {cases} could be checked for crashes and limits only."),
        );
    }
    page.0
}
