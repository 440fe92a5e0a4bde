//! What is said of a difference for which nobody is called wrong: why not, and the one step that would settle it.

use anstyle::Style;
use stress_checker::{Counterexample, Report, Uncertainty, Verdict};
use stress_locale::tr;

use super::Page;
use crate::console::NOTABLE;
use crate::escape;

/// The first sentences of the report. `place` says which case it is.
pub(super) fn headline(subject: &str, place: &str, found: &Counterexample, why: Uncertainty) -> String {
    let what = match found.verdict {
        Verdict::WrongAnswer => tr!("{subject} and the answer differ"),
        Verdict::RuntimeError => tr!("{subject} crashes"),
        limit => tr!("{subject} breaks the {limit}"),
    };
    tr!("Differs: {what} on {place}. {why}, so nobody is called wrong.")
}

impl Page {
    pub(super) fn unread(&mut self, heading: &str, lines: &[String]) {
        if !lines.is_empty() {
            self.heading(heading);
        }
        for line in lines {
            self.say(NOTABLE, &format!("- {line}"));
        }
    }

    pub(super) fn way_to_settle(&mut self, report: &Report, found: &Counterexample, why: Uncertainty) {
        self.gap();
        match why {
            Uncertainty::SeveralAnswers => {
                return self.say(NOTABLE, tr("To tell a right answer from a wrong one, give a --checker."));
            }
            Uncertainty::Interpreter => {
                return self.say(
                    NOTABLE,
                    tr("If you submit with PyPy, add --language pypy. With CPython, give the --time-limit."),
                );
            }
            Uncertainty::Guess => self.say(
                NOTABLE,
                tr("If the statement allows this input, you have found a mistake. Give the page with --statement, or make \
                 the guess your own spec with `stress init`, and such a difference is a failure."),
            ),
            _ => self.say(
                NOTABLE,
                tr("If the statement allows this input, you have found a mistake. `stress init` makes what was read your \
                 own spec, and such a difference is then a failure."),
            ),
        }
        let is_simple = found.example_rule.is_some() && report.rests_on.answer.is_some();
        let or_assert = if is_simple { tr(" A rule that needs code can be an assert in the reference.") } else { "" };
        if let Some(rule) = &found.example_rule {
            self.say(Style::new(), &tr!("If it does not, add the rule that it breaks.{or_assert} For example:"));
            self.line(Style::new(), &format!("  --require {}", escape::word(rule.as_ref())));
        } else {
            self.say(Style::new(), tr("If it does not, assert the rule that it breaks in the reference."));
        }
    }
}
