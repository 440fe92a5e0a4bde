//! How the unedited program fares on the suite: what it passes, how long it takes, and which lines it reaches.

use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use stress_runner::trial::Trial;
use stress_syntax::Language;
use stress_syntax::edits::EditableSource;

use super::mutants::{BuildOptions, MutantBuilder, Wrong};
use super::repair::Repair;
use super::suite::{Suite, SuiteCase};
use crate::session::lock;
use crate::{Error, Verdict};

/// A small case that takes longer than this is taken not to end.
const PATIENCE: Duration = Duration::from_millis(300);
const MEASURING_TIME: Duration = Duration::from_secs(1);
/// The lines are noted for this many passing tests, and this many failing ones are kept.
const MOST_TRACED: usize = 30;
const MOST_FAILING: usize = 8;
/// An input of more bytes than this is worth an optimized build.
const LARGE_INPUT: usize = 32 << 10;
const SMALL_INPUT: usize = 1 << 10;
/// What a trial may take beyond four times the usual.
const MARGIN: Duration = Duration::from_millis(5);
/// The usual time is that of this many tests, the nearest to the target in size.
const ALIKE: usize = 5;

pub(super) struct Measured {
    pub(super) test: SuiteCase,
    pub(super) failure: Option<Wrong>,
    /// `None` if it had to be stopped.
    time: Option<Duration>,
    /// The statements that it reached, by their first lines.
    reached: Option<BTreeSet<usize>>,
}

pub(super) struct Baseline {
    pub(super) target: Measured,
    /// Other tests that fail, the simplest first.
    pub(super) failing: Vec<Measured>,
    pub(super) passing: Vec<Measured>,
    /// Tests that fail and may not be legal. An edit that mends these too is preferred.
    pub(super) failing_outside: Vec<Measured>,
    usual_time: Duration,
    time_limit: Duration,
    probes: Vec<Option<usize>>,
}

impl Baseline {
    /// With the quickest builder on which the target still fails. A failure that rests on undefined behaviour may
    /// vanish from any build but the user's own. `None` if it fails on none.
    pub(super) fn measure<'a>(
        repair: &'a Repair<'a>,
        source: &'a EditableSource,
        suite: Suite,
    ) -> Result<Option<(MutantBuilder<'a>, Self)>, Error> {
        let time_limit = repair.program().time_limit();
        let has_ended = matches!(repair.found.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
        let is_large = suite.target.case.text().len() > LARGE_INPUT;
        let may_be_unoptimized = matches!(source.language(), Language::C | Language::Cpp) && !is_large;
        for (is_switched, is_unoptimized) in [(true, true), (true, false), (false, false)] {
            let options = BuildOptions { is_switched, is_unoptimized };
            let builder =
                if is_unoptimized && !may_be_unoptimized { None } else { MutantBuilder::new(repair, source, options)? };
            let Some(builder) = builder else { continue };
            let probes = if is_switched { source.probes() } else { Vec::new() };
            let patience = if has_ended && !is_unoptimized { time_limit } else { PATIENCE };
            let target = measure(repair, &builder, &suite.target, patience)?;
            if target.failure.is_none() || (has_ended && is_unoptimized && target.time.is_none()) {
                continue;
            }
            let (failing, passing, failing_outside, usual_time) = Default::default();
            let mut baseline = Self { target, failing, passing, failing_outside, usual_time, time_limit, probes };
            baseline.measure_others(repair, &builder, suite.others)?;
            return Ok(Some((builder, baseline)));
        }
        Ok(None)
    }

    fn measure_others(&mut self, repair: &Repair, builder: &MutantBuilder, tests: Vec<SuiteCase>) -> Result<(), Error> {
        let (started, all) = (Instant::now(), Mutex::new(Vec::new()));
        let in_time = tests.iter().take_while(|_| started.elapsed() < MEASURING_TIME);
        let trouble = repair.session.earliest(in_time, &|| false, |place, test, _| {
            let patience = self.patience_after(lock(&all).iter().map(|(_, measured)| measured));
            measure(repair, builder, test, patience).map(|measured| lock(&all).push((place, measured))).err()
        });
        trouble.map_or(Ok(()), |(_, error)| Err(error))?;
        let mut all = std::mem::take(&mut *lock(&all));
        all.sort_by_key(|(place, _)| *place);
        for (_, measured) in all {
            match measured.failure {
                None => self.passing.push(measured),
                Some(_) if measured.test.is_outside_the_guess => self.failing_outside.push(measured),
                // It may only be slow.
                Some(_) if measured.time.is_none() && self.target.time.is_some() => {}
                Some(_) => self.failing.push(measured),
            }
        }
        let mut ended: Vec<_> = self.passing.iter().chain(&self.failing).filter(|it| it.time.is_some()).collect();
        ended.sort_by_cached_key(|it| it.test.case.text().len().abs_diff(self.target.test.case.text().len()));
        let mut times: Vec<_> = ended.iter().take(ALIKE).filter_map(|it| it.time).collect();
        times.sort();
        self.usual_time = times.get(times.len() / 2).copied().unwrap_or_default();

        // The first run also paid for warming the host up.
        if let Some(first) = self.target.time.filter(|time| (4 * self.usual_time..PATIENCE).contains(time)) {
            let again = measure(repair, builder, &self.target.test, PATIENCE)?.time;
            self.target.time = Some(again.map_or(first, |time| time.min(first)));
        }

        self.failing.sort_by(|one, other| one.test.case.cmp(&other.test.case));
        self.failing.truncate(MOST_FAILING);
        let is_over = || repair.is_over();
        for measured in std::mem::take(&mut self.failing) {
            let SuiteCase { case, answer, .. } = &measured.test;
            let is_trusted =
                answer.as_ref().map_or(Ok(true), |answer| repair.examiner().trusts(case, answer, &is_over))?;
            self.failing.extend(is_trusted.then_some(measured));
        }

        let (started, patience) = (Instant::now(), self.patience_after(self.passing.iter()).min(PATIENCE / 4));
        let others = self.failing.iter_mut().chain(self.passing.iter_mut().take(MOST_TRACED));
        let in_time = others.take_while(|_| started.elapsed() < MEASURING_TIME);
        for measured in [&mut self.target].into_iter().chain(in_time).filter(|_| !self.probes.is_empty()) {
            let time = measured.time.map_or(patience, |time| PATIENCE + (10 * time).min(MEASURING_TIME));
            let trial = Trial { time, takes_notes: true, ..Trial::default() };
            let traced = builder.attempt(&builder.unedited, trial, &measured.test, &is_over)?;
            // Noting lines slows a program down, and half a run says nothing of the lines that it had yet to reach.
            let is_whole =
                !traced.ran_out_of_time || (measured.time.is_none() && measured.test.case.text().len() <= LARGE_INPUT);
            let statements = traced.lines.iter().filter_map(|line| *self.probes.get(*line)?);
            measured.reached = is_whole.then(|| statements.collect());
        }
        Ok(())
    }

    /// A program that hangs on a small input hangs on many, so once some have ended, it is given only a multiple of their time.
    fn patience_after<'a>(&self, runs: impl Iterator<Item = &'a Measured>) -> Duration {
        let times: Vec<_> = runs.filter_map(|run| run.time).collect();
        let hangs = self.target.time.is_none() && self.target.test.case.text().len() <= SMALL_INPUT;
        let slowest = times.iter().max().filter(|_| hangs && times.len() >= ALIKE);
        slowest.map_or(PATIENCE, |slowest| PATIENCE.min(ample(*slowest)))
    }

    /// Adds a test that a fresh search has turned up, and tells whether the unedited program fails it too.
    pub(super) fn add(&mut self, repair: &Repair, builder: &MutantBuilder, test: &SuiteCase) -> Result<bool, Error> {
        let measured = measure(repair, builder, test, self.time_limit.min(MEASURING_TIME))?;
        let fails = measured.failure.is_some();
        match (fails, test.case.text().len() > SMALL_INPUT) {
            (true, _) => self.failing.push(measured),
            // Few edits get to the end of the tests, so few pay for a large one there.
            (false, true) => self.passing.push(measured),
            (false, false) => self.passing.insert(0, measured),
        }
        Ok(fails)
    }

    /// The time for an edit on the target. It is short, since many edits loop for ever.
    pub(super) fn quick_limit(&self) -> Duration {
        let bytes = self.target.test.case.text().len();
        match self.target.time {
            None if bytes > LARGE_INPUT => self.time_limit,
            time => 4 * time.unwrap_or_default().max(self.usual_time) + MARGIN + Duration::from_micros(bytes as u64),
        }
    }

    /// The time for an edit that has shown some promise.
    pub(super) fn patient_limit(&self, measured: &Measured) -> Duration {
        match measured.time {
            None if measured.test.case.text().len() > LARGE_INPUT => self.time_limit,
            time => ample(time.unwrap_or_default().max(self.usual_time)),
        }
    }

    /// Whether the target's run may have reached a line.
    pub(super) fn may_reach(&self, line: usize) -> bool {
        self.reaches(&self.target, line).unwrap_or(true)
    }

    /// The lines that the target's run is known not to have reached.
    pub(super) fn unreached_lines(&self) -> BTreeSet<usize> {
        (0..self.probes.len()).filter(|&line| !self.may_reach(line)).collect()
    }

    /// Ochiai's measure, from 0 to 1: high for a line that the failing runs reach, and the passing ones do not.
    /// Both sides weigh the same, however many runs each has.
    pub(super) fn suspicion(&self, line: usize) -> f64 {
        let share = |runs: &mut dyn Iterator<Item = &Measured>| {
            let reached: Vec<_> = runs.filter_map(|run| self.reaches(run, line)).collect();
            let count = reached.iter().filter(|reached| **reached).count();
            if reached.is_empty() { 1.0 } else { count as f64 / reached.len() as f64 }
        };
        let failing = share(&mut self.failing.iter().chain([&self.target]));
        if failing == 0.0 { 0.0 } else { failing / (failing + share(&mut self.passing.iter())).sqrt() }
    }

    fn reaches(&self, run: &Measured, line: usize) -> Option<bool> {
        Some(run.reached.as_ref()?.contains(&(*self.probes.get(line)?)?))
    }
}

/// A limit that a run which usually takes this long does not reach by chance.
fn ample(usual: Duration) -> Duration {
    PATIENCE / 12 + 8 * usual
}

fn measure(repair: &Repair, builder: &MutantBuilder, test: &SuiteCase, time: Duration) -> Result<Measured, Error> {
    let attempt = builder.attempt(&builder.unedited, Trial { time, ..Trial::default() }, test, &|| repair.is_over())?;
    let time = (!attempt.ran_out_of_time).then_some(attempt.time);
    Ok(Measured { test: test.clone(), failure: attempt.failure, time, reached: None })
}
