//! The search for an edit that mends a failure.
//!
//! The program is first run on a suite of cases, to see which lines the failing ones reach. Edits are then tried in
//! order of promise. Nearly all fail on the counterexample, in one run. One that passes the whole suite is built as
//! the user would build it, and must pass a fresh search.

mod baseline;
mod compile_errors;
mod confirm;
mod describe;
mod findings;
mod fresh;
mod hints;
mod lines;
mod mutants;
mod order;
mod prune;
mod repair;
mod round;
mod screen;
mod suite;
mod trials;
mod undefined;
mod values;

pub(crate) use findings::Findings;
pub(crate) use fresh::FreshCases;
pub(crate) use repair::Repair;
use round::{Round, RoundOutcome};
use stress_syntax::edits::EditableSource;
use suite::Suite;

use crate::{Error, MendingStopped};

impl Repair<'_> {
    /// Records in `findings` as it goes, so that they survive the end of the budget.
    pub(crate) fn mend(&self, source: &EditableSource, findings: &Findings) -> Result<MendingStopped, Error> {
        Ok(match Round::first(self, source, findings).search(Suite::gather(self)?)? {
            RoundOutcome::Mended { text, cases } => {
                findings.note_mend(lines::changed(source.text(), &text), cases);
                MendingStopped::Mended
            }
            RoundOutcome::Unsteady => MendingStopped::Unsteady,
            RoundOutcome::Nothing if self.has_fresh_cases() => MendingStopped::Exhausted,
            RoundOutcome::Nothing => MendingStopped::NoFreshCases,
        })
    }
}
