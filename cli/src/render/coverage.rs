//! What a search covered, what it left unjudged, and whose word its verdict rests on.

use anstyle::Style;
use stress_checker::{Basis, Report};

use super::{Page, capitalized, counted};
use crate::console::NOTABLE;

impl Page {
    pub(super) fn coverage(&mut self, report: &Report) {
        for unjudged in &report.tried.unjudged_because {
            let verb = if unjudged.cases == 1 { "was" } else { "were" };
            let fate =
                if unjudged.checked_for_crashes { "checked for crashes and limits only" } else { "left unjudged" };
            self.say(
                NOTABLE,
                &format!("{} {verb} {fate}, because {}.", counted(unjudged.cases, "case"), unjudged.reason),
            );
        }
    }

    pub(super) fn basis(&mut self, basis: &Basis) {
        let parts = [
            ("the answer is from", &basis.answer),
            ("the checker is", &basis.checker),
            ("the validator is", &basis.validator),
        ];
        let parts: Vec<_> =
            parts.iter().filter_map(|(role, name)| Some(format!("{role} {}", name.as_ref()?))).collect();
        if !parts.is_empty() {
            self.say(Style::new(), &capitalized(&(parts.join("; ") + ".")));
        }
    }
}
