//! The last check of an edit: its real text, built and judged as `run` would.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use stress_generator::Size;
use stress_runner::trial::EditedSource;
use stress_runner::{Cancel, RunMode};
use stress_syntax::words_in;

use super::fresh::FreshCase;
use super::repair::Repair;
use super::suite::SuiteCase;
use crate::program::solver::Solver;
use crate::search::{Cleared, Finding, Lineup};
use crate::verdict::{Candidate, Examined, Outcome};
use crate::{Error, Event, Origin, Reason, Verdict};

/// Small cases catch most wrong edits, and cheaply. The fewest are tried however long they take.
const USUAL_SMALL_CASES: u64 = 2000;
const FEWEST_SMALL_CASES: u64 = 200;
/// The edit has already passed the small cases up to this index. The larger ones below it are tried afterwards.
const MIXED_CASES: u64 = 250;
/// The time for each of the two.
const USUAL_TIME: Duration = Duration::from_millis(900);
/// How long the answer to a small case is waited for.
const PATIENCE: Duration = Duration::from_millis(250);
/// They go this many times as far as the search that found the failure, if that is further.
const THOROUGHNESS: u32 = 5;

pub(super) enum Confirmation {
    /// It passed this many cases.
    Passed(u64),
    /// It failed on this test, which is new.
    FailedOn(SuiteCase),
    /// It does not compile, it fails on a test that it passed as a trial, or its cases cannot be judged.
    Refuted,
}

impl Repair<'_> {
    /// `failures` are the tests that the user's program is known to fail.
    pub(super) fn confirm(&self, original: &str, text: String, failures: &[&SuiteCase]) -> Result<Confirmation, Error> {
        self.audience.emit(Event::Confirming);
        let tests_speed = self.is_about_speed() || may_add_work(original, &text);
        let Some(subject) = self.built_if_it_passes(text, failures)? else { return Ok(Confirmation::Refuted) };
        let (subject, mut cases) = ([subject], 0);
        let lineup = Lineup::new(self.examiner(), &subject);
        let steps: [&dyn Fn() -> _; 3] = [&|| self.try_fixed_cases(lineup), &|| self.try_small_cases(lineup), &|| {
            self.try_larger_cases(lineup, tests_speed)
        }];
        for step in steps {
            match step()? {
                Confirmation::Passed(more) => cases += more,
                failed => return Ok(failed),
            }
        }
        Ok(Confirmation::Passed(cases))
    }

    pub(super) fn built_if_it_passes(&self, text: String, tests: &[&SuiteCase]) -> Result<Option<Solver>, Error> {
        let Ok(program) = self.build(EditedSource { text, ..EditedSource::default() })? else { return Ok(None) };
        let subject = Solver::from(program);
        for (place, SuiteCase { case, answer, .. }) in tests.iter().enumerate() {
            let mode = if place == 0 { RunMode::Cold } else { RunMode::Normal };
            let (given, expected) =
                (Candidate::new(case.clone(), Origin::Given), answer.clone().ok_or(Reason::NoReference));
            if !self.examiner().examine(&subject, &given, expected, mode, &|| self.is_over())?.ended_well() {
                return Ok(None);
            }
        }
        Ok(Some(subject))
    }

    fn try_fixed_cases(&self, lineup: Lineup) -> Result<Confirmation, Error> {
        self.try_each(self.fixed.iter(), |fixed, cancel| {
            self.examiner().load(fixed, cancel)?.map(|case| lineup.try_case(&case, cancel, cancel)).transpose()
        })
    }

    fn try_small_cases(&self, lineup: Lineup) -> Result<Confirmation, Error> {
        let thorough = self.report.cases.saturating_mul(THOROUGHNESS.into());
        let fewest = thorough.clamp(FEWEST_SMALL_CASES, USUAL_SMALL_CASES);
        let most = self.search.iters.unwrap_or(u64::MAX).min(USUAL_SMALL_CASES).max(fewest).max(thorough);
        let (time, started) = (self.fresh_time(), Instant::now());
        let small = (MIXED_CASES..).filter(|index| self.problem.sources.is_small(*index)).zip(0..most);
        let indices = small.take_while(|(_, done)| *done < fewest || started.elapsed() < time);

        let dropped_in_a_row = AtomicU32::new(0);
        let tried = self.try_each(indices, |(index, _), cancel| {
            // A reference may hang on a guessed input. It may also be slow to start again, so the wait doubles.
            let (asked, patience) = (Instant::now(), PATIENCE * (1 << dropped_in_a_row.load(Relaxed).min(8)));
            let fresh = self.fresh_case(index, &|| cancel() || asked.elapsed() > patience);
            let was_dropped = matches!(fresh, Err(Error::Cancelled));
            dropped_in_a_row.store(if was_dropped { dropped_in_a_row.load(Relaxed) + 1 } else { 0 }, Relaxed);
            fresh?.map(|fresh| self.try_within(time, &lineup.subjects[0], &fresh, cancel)).transpose()
        })?;
        Ok(if matches!(tried, Confirmation::Passed(0)) { Confirmation::Refuted } else { tried })
    }

    fn try_larger_cases(&self, lineup: Lineup, tests_speed: bool) -> Result<Confirmation, Error> {
        let (sources, started) = (&self.problem.sources, Instant::now());
        let time = self.fresh_time() * if tests_speed { 4 } else { 1 };
        let mut indices: Vec<_> = (0..MIXED_CASES).filter(|index| !sources.is_small(*index)).collect();
        indices
            .sort_by_key(|index| index + if sources.size_of(*index) == Size::Large && !tests_speed { 90 } else { 0 });
        self.try_each(indices.into_iter().take_while(|_| started.elapsed() < time), |index, cancel| {
            let Some(fresh) = self.fresh_case(index, &self.after(time / 2, cancel))? else { return Ok(None) };
            self.try_within(time, &lineup.subjects[0], &fresh, cancel).map(Some)
        })
    }

    /// A mend for a slow program must be given the time to show that it is not.
    fn is_about_speed(&self) -> bool {
        self.found.verdict == Verdict::TimeLimit
    }

    /// Cancels a run that outlasts `time`, counted from now.
    fn after(&self, time: Duration, cancel: Cancel) -> impl Fn() -> bool + Sync {
        let (asked, is_about_speed) = (Instant::now(), self.is_about_speed());
        move || cancel() || (asked.elapsed() > time && !is_about_speed)
    }

    /// A case that outlasts the time is dropped, unless the user's own program is far quicker on it.
    fn try_within(
        &self,
        time: Duration,
        subject: &Solver,
        fresh: &FreshCase,
        cancel: Cancel,
    ) -> Result<Finding, Error> {
        // A quick run's limit would come from the small cases, and fail a right edit on a large one.
        let examine = |subject, time| {
            let (expected, cancel) = (fresh.expected.clone(), self.after(time, cancel));
            self.examiner().examine(subject, &fresh.candidate, expected, RunMode::Normal, &cancel)
        };
        let (examined, is_too_slow) = match examine(subject, time) {
            Err(Error::Cancelled) => {
                (Some(examine(self.original, time / 8)?).filter(Examined::ended_well).ok_or(Error::Cancelled)?, true)
            }
            examined => (examined?, false),
        };
        Ok(match examined.outcome.clone() {
            _ if is_too_slow || examined.is_suspect() => Finding::Suspect(subject.clone(), examined.into()),
            Outcome::Unjudged(reason) => Finding::Clear(Cleared::unrun(reason)),
            _ => Finding::Clear(Cleared::default()),
        })
    }

    /// Any failure rules an edit out, so it is neither confirmed nor shrunk.
    fn try_each<Item>(
        &self,
        items: impl Iterator<Item = Item> + Send,
        try_one: impl Fn(Item, Cancel) -> Result<Option<Finding>, Error> + Sync,
    ) -> Result<Confirmation, Error> {
        let passed = AtomicU64::new(0);
        let hit = self.session.earliest(items, &|| self.is_over(), |_, item, cancel| match try_one(item, cancel) {
            Ok(Some(Finding::Suspect(_, examined))) => {
                let Examined { case, answer, .. } = *examined;
                Some(Ok(SuiteCase::new(case, answer)))
            }
            Ok(Some(Finding::Clear(cleared))) => {
                passed.fetch_add(cleared.unjudged.is_none().into(), Relaxed);
                None
            }
            Ok(None) | Err(Error::Cancelled | Error::Helper(_)) => None,
            Err(error) => Some(Err(error)),
        });
        match hit {
            Some((_, failed)) => failed.map(Confirmation::FailedOn),
            None if self.is_over() => Err(Error::Cancelled),
            None => Ok(Confirmation::Passed(passed.into_inner())),
        }
    }

    fn fresh_time(&self) -> Duration {
        // The time that the search took to start says nothing of how rare the failure is.
        let is_rare = self.report.cases > FEWEST_SMALL_CASES / u64::from(THOROUGHNESS);
        let thorough = THOROUGHNESS * Duration::from_secs_f64(if is_rare { self.report.seconds } else { 0.0 });
        let affordable = self.session.time_left().map_or(thorough, |left| left / 4);
        thorough.min(affordable).max(USUAL_TIME)
    }
}

/// Whether an edit adds a loop or takes away a way out of one. It may then be right, and too slow on large inputs.
fn may_add_work(original: &str, edited: &str) -> bool {
    let count = |text, words: &[&str]| words_in(text).filter(|word| words.contains(word)).count();
    let grows = |from, to, words| count(to, words) > count(from, words);
    grows(original, edited, &["for", "while"])
        || grows(edited, original, &["break"])
        || grows(edited, original, &["continue"])
}

#[cfg(test)]
mod tests {
    use super::may_add_work;

    #[test]
    fn a_new_loop_or_a_lost_jump_may_add_work() {
        let original = "for x in a:\n    if x > best: break\n";
        let adds_work = |from, to| may_add_work(original, &original.replace(from, to));
        assert!(adds_work("break", "pass") && adds_work("x > best", "any(y > x for y in a)"));
        assert!(!adds_work(">", ">=") && !adds_work("best", "before"));
    }
}
