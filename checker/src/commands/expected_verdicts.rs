//! Holds a package's submission to the verdicts that the package expects of it.

use std::sync::Mutex;

use stress_locale::tr;
use stress_runner::{Cancel, RunMode};

use crate::Error;
use crate::input::Case;
use crate::judge::{Answer, Oracle};
use crate::load::expectation::{Expected, Verdicts};
use crate::program::solver::Solver;
use crate::session::lock;

pub(super) struct Scorecard<'a> {
    solver: &'a Solver,
    expected: &'a Expected,
    seen: Mutex<Verdicts>,
}

impl<'a> Scorecard<'a> {
    pub(super) fn new(solver: &'a Solver, expected: &'a Expected) -> Self {
        Self { solver, expected, seen: Mutex::default() }
    }

    /// Runs it on one more case, and fails if it gets a verdict that is not permitted.
    pub(super) fn try_case(
        &self,
        oracle: &Oracle,
        case: &Case,
        answer: Option<&Answer>,
        cancel: Cancel,
    ) -> Result<(), Error> {
        // Each run of a slow program costs a whole time limit, so one that has shown what it must is let off.
        let is_slow = lock(&self.seen).meets(Verdicts::SLOW);
        if self.missing().is_none() && (is_slow || self.expected.permitted == Verdicts::ANY) {
            return Ok(());
        }
        let judge = |mode| oracle.judge(self.solver, case, answer, mode, cancel);
        let verdict_at = |mode| judge(mode).map(|judgement| judgement.failure.map(|failure| failure.verdict));
        // This machine may be slower than the judge's, so a time limit is no fault of the package.
        let is_permitted = |verdict| Verdicts::of(verdict).meets(self.expected.permitted | Verdicts::SLOW);
        let mut verdict = verdict_at(RunMode::Normal)?;
        if !is_permitted(verdict) {
            verdict = verdict_at(RunMode::Cold)?;
        }
        if !is_permitted(verdict) {
            let (name, permitted) = (self.solver.name(), self.expected.permitted);
            let got = verdict.map_or("accepted".to_owned(), |verdict| verdict.to_string());
            return Err(Error::Helper(tr!("{name} is meant only to {permitted}, but its verdict is: {got}")));
        }
        let mut seen = lock(&self.seen);
        *seen = *seen | Verdicts::of(verdict);
        Ok(())
    }

    /// Fails if none of the cases gave it a verdict that is required.
    pub(super) fn conclude(&self, cases: u64) -> Result<(), Error> {
        let Some(required) = self.missing() else { return Ok(()) };
        let outcome = match lock(&self.seen).meets(Verdicts::REJECTED) {
            true => tr!("it did so on none of the {cases} cases"),
            false => tr!("it passed all {cases} cases"),
        };
        Err(Error::Helper(tr!("{} is meant to {required}, but {outcome}", self.solver.name())))
    }

    fn missing(&self) -> Option<Verdicts> {
        let seen = *lock(&self.seen);
        self.expected.required.iter().copied().find(|required| !required.meets(seen))
    }
}
