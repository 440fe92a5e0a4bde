//! The solutions under test, and what one case does to them.

use std::time::Duration;

use stress_runner::{Cancel, RunMode};

use super::Variations;
use crate::input::Case;
use crate::judge::{Answer, Reference};
use crate::program::solver::Solver;
use crate::verdict::{Candidate, Examined, Examiner, Outcome};
use crate::{Error, Reason, Unjudged, Verdict};

/// A reference that has printed nothing on this many inputs is taken never to print.
const SILENCE_PROBES: u64 = 300;

/// Hears of each case that has its answer, before the solutions run.
pub(crate) type Observer<'a> = &'a (dyn Fn(&Case, Option<&Answer>, Cancel) -> Result<(), Error> + Sync);

/// There is one solution, unless a package is checked against itself.
#[derive(Clone, Copy)]
pub(crate) struct Lineup<'a> {
    pub(crate) examiner: Examiner<'a>,
    pub(crate) subjects: &'a [Solver],
    pub(crate) observer: Option<Observer<'a>>,
    /// For the user's own program.
    pub(crate) variations: Option<&'a Variations<'a>>,
}

pub(crate) enum Finding {
    /// This solution failed. That may still have to be confirmed.
    Suspect(Solver, Box<Examined>),
    Clear(Cleared),
}

/// A case that no solution failed on.
#[derive(Default)]
pub(crate) struct Cleared {
    pub(crate) answer: Option<Answer>,
    /// The slowest solution's CPU time.
    pub(crate) time: Duration,
    pub(crate) unjudged: Option<Unjudged>,
}

impl Cleared {
    pub(crate) fn unrun(reason: Reason) -> Self {
        Self { unjudged: Some(Unjudged { cases: 1, reason, checked_for_crashes: false }), ..Self::default() }
    }
}

impl<'a> Lineup<'a> {
    pub(crate) fn new(examiner: Examiner<'a>, subjects: &'a [Solver]) -> Self {
        Self { examiner, subjects, observer: None, variations: None }
    }

    /// `give_up` drops the case only until a solution starts. From then on, only `cancel` does.
    pub(crate) fn try_case(&self, candidate: &Candidate, give_up: Cancel, cancel: Cancel) -> Result<Finding, Error> {
        let expected = self.examiner.expected(candidate, give_up)?;
        if let Some(reason) = self.examiner.reason_not_to_run(candidate, &expected) {
            return Ok(Finding::Clear(Cleared::unrun(reason)));
        }
        let mut cleared = Cleared { answer: expected.clone().ok(), ..Cleared::default() };
        self.observer.map_or(Ok(()), |observe| observe(&candidate.case, cleared.answer.as_ref(), cancel))?;
        for subject in self.subjects {
            let examined = self.examiner.examine(subject, candidate, expected.clone(), RunMode::Normal, cancel)?;
            if examined.is_suspect() {
                return Ok(Finding::Suspect(subject.clone(), examined.into()));
            }
            if let Some(variations) =
                self.variations.filter(|_| matches!(examined.outcome, Outcome::Unjudged(Reason::TooLarge(_))))
                && let Some(sanitized) = variations.sanitized_if_faulty(&candidate.case, give_up, cancel)?
            {
                let examined =
                    self.examiner.examine(&sanitized, candidate, expected.clone(), RunMode::Normal, cancel)?;
                if examined.verdict() == Some(Verdict::RuntimeError) && examined.is_suspect() {
                    return Ok(Finding::Suspect(sanitized, examined.into()));
                }
            }
            cleared.time = cleared.time.max(examined.judgement.as_ref().map_or(Duration::ZERO, |it| it.cost.time));
            if let Outcome::Unjudged(reason) = examined.outcome.clone() {
                cleared.unjudged = Some(Unjudged { cases: 1, reason, checked_for_crashes: examined.ended_well() });
            }
        }
        Ok(Finding::Clear(cleared))
    }

    /// Before anyone is blamed for printing where the reference is silent, makes sure that it ever prints.
    pub(crate) fn check_reference_prints(&self) -> Result<(), Error> {
        let Examiner { session, problem } = self.examiner;
        let is_silent = |reference: &&Reference| reference.has_only_been_silent();
        let Some(reference) = problem.oracle.reference.as_ref().filter(is_silent) else { return Ok(()) };
        let indices = (0..SILENCE_PROBES).filter(|&index| problem.sources.is_small(index));
        session.earliest(indices, &|| session.is_interrupted(), |_, index, cancel| {
            let generated = problem.sources.case(index, problem.context(session), cancel).ok()??;
            reference.answer(&generated.case, RunMode::Quick, cancel).ok()?;
            (!reference.has_only_been_silent()).then_some(())
        });
        if problem.oracle.checker.is_some() { Ok(()) } else { problem.oracle.audit() }
    }
}
