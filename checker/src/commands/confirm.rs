//! Minimizing hurries, so what it ends at is confirmed under the full limits before it is believed.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use stress_runner::{Cancel, Pace};

use super::conclude::{Suspect, Trial};
use crate::judge::{Failure, Finding};
use crate::minimize::Minimizer;
use crate::parties::Parties;
use crate::problem::Domain;
use crate::solver::Solver;
use crate::{Error, Shrink, Verdict};

const USUAL_BUDGET: Duration = Duration::from_secs(30);
/// A hang is reported within four time limits and five seconds. This is the minimizer's share of that,
/// before the run that found it and the run that confirms it are taken off.
const HANG_LIMITS: f64 = 3.75;
const HANG_EXTRA: Duration = Duration::from_secs(3);
/// After Ctrl-C, the best input so far still gets this long to be confirmed.
const GRACE: Duration = Duration::from_secs(1);
/// Each may cost a whole time limit.
const MOST_FALLBACKS: usize = 4;

impl<'a, D: Domain> Trial<'a, D> {
    /// `None` if not even the original input fails again.
    pub(super) fn minimize(&self, suspect: &Suspect<'a, D>) -> Result<Option<(Finding<D>, Shrink)>, Error> {
        let Suspect { subject, finding: original, .. } = suspect;
        let Parties { judge, source, .. } = self.parties;
        let interrupted_at = OnceLock::new();
        let cancel = || self.session.is_interrupted() && interrupted_at.get_or_init(Instant::now).elapsed() > GRACE;

        let mut shrink = Shrink::default();
        if !self.shrinking.skip {
            let seed = source.generators().zip(suspect.case).map(|(generators, index)| generators.turn(index));
            let mut minimizer =
                Minimizer::new(self.session, judge, subject, source, original.clone(), self.budget(suspect));
            // Each further round is slower and surer: the subject has gone cold, or its short limit has grown.
            for _ in 0..8 {
                D::minimize(&mut minimizer, seed);
                shrink = minimizer.summary();
                if minimizer.best.input == original.input {
                    shrink.finished &= minimizer.trail.is_empty();
                    break;
                }
                if let Ok(Some(failure)) = self.confirm(subject, &minimizer.best, &cancel) {
                    return Ok(Some((Finding { input: minimizer.best.input, failure }, shrink)));
                }
                minimizer.restart(original.clone());
                shrink.finished = false;
                if minimizer.is_out_of_time() {
                    break;
                }
            }
            if let Some(found) = self.fall_back(subject, minimizer.trail, &cancel) {
                return Ok(Some((found, shrink)));
            }
        }

        let mut original = original.clone();
        if original.failure.verdict == Verdict::TimeLimit {
            match judge.settle(self.session, subject, &original.input, original.failure.clone(), &cancel) {
                Ok(Some(failure)) => original.failure = failure,
                Ok(None) => return Ok(None),
                Err(Error::Cancelled) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Some((original, shrink)))
    }

    /// Repeats a hurried failure under the full limits, in a new process.
    fn confirm(&self, subject: &Solver<D>, found: &Finding<D>, cancel: Cancel) -> Result<Option<Failure>, Error> {
        let judge = &self.parties.judge;
        if found.failure.verdict != Verdict::TimeLimit {
            return judge.settle(self.session, subject, &found.input, found.failure.clone(), cancel);
        }
        let failure = judge.test(subject, &found.input, Pace::Cold, cancel)?;
        if failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::TimeLimit) {
            return Ok(failure);
        }
        // A finished run of this input teaches the short limit how slow the program can be.
        judge.test(subject, &found.input, Pace::Usual, cancel).map(|_| None)
    }

    /// A slow program may finish on the smallest input after all. This bisects the way there for one on
    /// which it does not.
    fn fall_back(&self, subject: &Solver<D>, mut trail: Vec<Finding<D>>, cancel: Cancel) -> Option<Finding<D>> {
        trail.sort_by(|left, right| left.input.cmp(&right.input));
        let (mut open, mut smallest) = (&trail[..], None);
        for _ in 0..MOST_FALLBACKS {
            let (smaller, rest) = open.split_at(open.len() / 2);
            let Some((middle, larger)) = rest.split_first() else { break };
            open = larger;
            if let Ok(Some(failure)) = self.confirm(subject, middle, cancel) {
                (open, smallest) = (smaller, Some(Finding { input: middle.input.clone(), failure }));
            }
        }
        smallest
    }

    fn budget(&self, suspect: &Suspect<D>) -> Duration {
        let failure = &suspect.finding.failure;
        let hanging = suspect.subject.program().filter(|_| failure.verdict == Verdict::TimeLimit);
        let for_a_hang = hanging
            .map(|program| program.time_limit().mul_f64(HANG_LIMITS).saturating_sub(2 * failure.took) + HANG_EXTRA);
        self.shrinking.budget.unwrap_or(for_a_hang.map_or(USUAL_BUDGET, |budget| budget.min(USUAL_BUDGET)))
    }
}
