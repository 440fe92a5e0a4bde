//! The search: the fixed cases, then generated ones round by round, until one is found to fail.

mod as_the_judge;
mod batch;
mod held;
mod killers;
mod lineup;
pub(crate) mod seed;
mod tally;
#[cfg(test)]
mod tests;
mod variations;
mod variety;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use held::HeldDifference;
pub(crate) use killers::killers_for;
pub(crate) use lineup::{Cleared, Finding, Lineup};
use stress_generator::draw::Killer;
use stress_runner::Program;
use tally::Tally;
pub(crate) use variations::Variations;

use crate::cases::Feedback;
use crate::input::Case;
use crate::load::fixed::FixedCase;
use crate::program::solver::Solver;
use crate::session::lock;
use crate::verdict::{Candidate, Examined, Examiner, Thoroughness};
use crate::{Counterexample, Error, Event, Report, Search, Status, Stopped};

const USUAL_ITERS: u64 = 10_000;
const USUAL_DURATION: Duration = Duration::from_secs(60);
/// Up to this index, the small cases go before the others.
const SMALL_ONES_FIRST: u64 = 300;
/// A shorter search does not get through the ordinary large cases, which come before the killers.
const SHORTEST_WITH_KILLERS: usize = 200;
/// A search of this many cases has the runs to make its spot checks late.
const LONG_SEARCH: u64 = 300;

/// Turns a suspect into a counterexample, or into `None` if its solution is cleared after all.
pub(crate) type Conclude<'a> = &'a dyn Fn(Suspect) -> Result<Option<Counterexample>, Error>;

/// A failure that has stopped the search.
pub(crate) struct Suspect {
    pub(crate) subject: Solver,
    pub(crate) candidate: Candidate,
    pub(crate) examined: Box<Examined>,
}

#[derive(Clone, Copy)]
enum Queued<'a> {
    Fixed(&'a FixedCase),
    Generated(u64),
}

/// What a search came to. The report has no names and no seed yet, and says "passed" however little was judged.
pub(crate) struct Searched {
    pub(crate) report: Report,
    pub(crate) thoroughness: Thoroughness,
    /// The smallest legal input on which the user's reference crashed.
    pub(crate) reference_crash: Option<Case>,
}

pub(crate) struct Searcher<'a> {
    lineup: Lineup<'a>,
    conclude: Conclude<'a>,
    /// Whether it goes on for a little after a difference, to find one that is likelier to be a real failure.
    looks_for_likelier: bool,
    crashes_only: bool,
    killers: Vec<Killer>,
    tally: Tally,
    held: Option<HeldDifference>,
    /// The time spent searching. Confirming and shrinking are not counted.
    searched: Duration,
    duration: Option<Duration>,
    planned: Option<u64>,
}

impl<'a> Searcher<'a> {
    pub(crate) fn new(lineup: Lineup<'a>, conclude: Conclude<'a>) -> Self {
        let (looks_for_likelier, crashes_only, tally, held, searched, duration, planned) = Default::default();
        Self {
            lineup,
            conclude,
            looks_for_likelier,
            crashes_only,
            killers: Vec::new(),
            tally,
            held,
            searched,
            duration,
            planned,
        }
    }

    /// For a search whose result the user sees. With `crashes_only`, there is no answer to any input, and none is wanted.
    pub(crate) fn for_report(self, crashes_only: bool, killers: Vec<Killer>) -> Self {
        Self { looks_for_likelier: true, crashes_only, killers, ..self }
    }

    pub(crate) fn search(mut self, options: &Search, mut fixed: Vec<FixedCase>) -> Result<Searched, Error> {
        let Examiner { session, problem } = self.lineup.examiner;
        let (iters, duration) = match (options.iters, options.duration) {
            (None, None) => (Some(USUAL_ITERS), Some(USUAL_DURATION)),
            bounds => bounds,
        };
        let (iters, shard) = (if problem.sources.is_empty() { Some(0) } else { iters }, options.shard);
        self.planned = iters.map(|iters| iters.saturating_sub(shard.first).div_ceil(shard.step));
        session.emit(Event::Searching(self.planned));
        if self.planned.is_none_or(|planned| planned >= LONG_SEARCH) {
            self.lineup.programs().for_each(Program::postpone_spot_checks);
        }

        // The time never runs out for these.
        fixed.sort_by_cached_key(|case| (!case.is_urgent, case.bytes()));
        let (mut passed, mut is_whole) = self.try_all(&fixed.iter().map(Queued::Fixed).collect::<Vec<_>>())?;
        self.duration = duration;

        let mut indices = (0..self.planned.unwrap_or(u64::MAX))
            .map_while(|turn| shard.step.checked_mul(turn)?.checked_add(shard.first));
        let (mut is_first_round, mut killed) = (true, None);
        while is_whole && !problem.oracle.witnesses.has_lost_its_first() {
            let mut round: Vec<_> = indices.by_ref().take(problem.sources.round_length()).collect();
            // One large case can take up all of a short search, and a pass needs a hundred different inputs.
            round.sort_by_key(|&index| !(index < SMALL_ONES_FIRST && problem.sources.is_small(index)));
            let round: Vec<_> = round.into_iter().map(Queued::Generated).collect();
            let (feedback, tried_before);
            (tried_before, (feedback, is_whole)) = (self.tally.count(), self.try_all(&round)?);
            problem.sources.learn(&feedback);
            if std::mem::take(&mut is_first_round) {
                passed.extend(feedback);
                is_whole &= !self.try_pairs(&passed)?;
                if is_whole && round.len() >= SHORTEST_WITH_KILLERS {
                    killed = self.try_killers()?;
                }
            }
            if self.tally.count() == tried_before {
                break;
            }
        }
        // A killer waits until the end, since any other failure is likelier to be the one that a judge has seen.
        if !self.conclude_held()? && !killed.map_or(Ok(false), |suspect| self.is_counterexample(suspect))? {
            self.try_without_its_file(&passed)?;
        }

        // The fixed cases count towards the bounds reached. That needs a build, so it waits until they have passed.
        let interrupted = || session.is_interrupted();
        for case in fixed.iter().filter(|_| problem.drawn.is_some()) {
            if self.tally.report.counterexample.is_none() && self.tally.has_open_bounds() {
                let loaded = case.load(session, &problem.validator, &interrupted).ok();
                self.tally
                    .widen_ranges(loaded.and_then(|it| problem.measure(&it.case, session, &interrupted)).as_ref());
            }
        }

        let mut report = self.tally.finish();
        report.tried.knows_the_rules = problem.validator.knows_the_rules();
        report.seconds = self.searched.as_secs_f64();
        (report.status, report.stopped) = match (&report.counterexample, session.is_interrupted()) {
            (Some(_), true) => (Status::Interrupted, Stopped::Counterexample),
            (Some(found), false) => (found.status(), Stopped::Counterexample),
            (None, true) => (Status::Interrupted, Stopped::Interrupted),
            (None, false) => (Status::Passed, if is_whole { Stopped::Iters } else { Stopped::Duration }),
        };
        let thoroughness = self.thoroughness(&report, options);
        Ok(Searched { report, thoroughness, reference_crash: self.tally.reference_crash })
    }

    /// Tries cases in order until there is a counterexample or the time is up. Tells whether it got to the end.
    fn try_all(&mut self, mut items: &[Queued]) -> Result<(Vec<Feedback>, bool), Error> {
        let (lineup, session) = (self.lineup, self.lineup.examiner.session);
        let mut feedback = Vec::new();
        loop {
            let (started, entries) = (Instant::now(), Mutex::new(Vec::new()));
            let is_fixed = matches!(items, [Queued::Fixed(_), ..]);
            let ends = self.duration.into_iter().chain(self.held.as_ref().filter(|_| !is_fixed).map(|held| held.until));
            let left = ends.min().map(|end| end.saturating_sub(self.searched));
            let witnesses = &lineup.examiner.problem.oracle.witnesses;
            let is_time_up = || left.is_some_and(|left| started.elapsed() >= left) || witnesses.has_lost_its_first();
            let mut unstarted = items;
            let in_time = std::iter::from_fn(|| {
                let (start, length) = (items.len() - unstarted.len(), lineup.batch_length(unstarted));
                if length == 0 || is_time_up() { None } else { Some((start, unstarted.split_off(..length)?)) }
            });
            let measures = !is_fixed && self.tally.has_open_bounds();
            let hit = session.earliest(in_time, &|| session.is_interrupted(), |_, (start, batch), cancel| {
                let mut keep = |place, entry| lock(&entries).push((start + place, entry));
                let hit = lineup.try_batch(batch, measures, &|| cancel() || is_time_up(), cancel, &mut keep);
                hit.map(|(place, suspect)| (start + place, suspect))
            });
            let hit = hit.map(|(_, hit)| hit);
            self.searched += started.elapsed();

            // Cases after a failure are not counted, so that the number of workers leaves no trace.
            let mut entries = std::mem::take(&mut *lock(&entries));
            entries.retain(|(position, _)| hit.as_ref().is_none_or(|(failing, _)| position < failing));
            entries.sort_unstable_by_key(|(position, _)| *position);
            feedback.extend(entries.into_iter().filter_map(|(_, entry)| self.tally.add(entry, self.crashes_only)));
            let Some((position, suspect)) = hit else {
                let is_whole = unstarted.is_empty() && !session.is_interrupted();
                if is_whole || self.held.is_none() || self.conclude_held()? || session.is_interrupted() {
                    return Ok((feedback, is_whole));
                }
                // The difference that cut the time short has been cleared.
                items = unstarted;
                continue;
            };
            if self.take(suspect?)? {
                return Ok((feedback, false));
            }
            session.emit(Event::Searching(self.planned));
            items = &items[position + 1..];
        }
    }

    fn is_counterexample(&mut self, suspect: Suspect) -> Result<bool, Error> {
        let report = &mut self.tally.report;
        report.subject = suspect.subject.name().into_owned();
        report.counterexample = (self.conclude)(suspect)?;
        Ok(report.counterexample.is_some())
    }
}
