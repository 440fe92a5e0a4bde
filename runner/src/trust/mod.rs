//! Every rule on when a run is believed: warm against cold, retries, near the limit, a program that varies.
//!
//! The rules see a program only through [`Executor`], so they are tested against scripted runs.

mod spot_checks;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub(crate) use spot_checks::SpotChecks;

use crate::api::run::{Cost, RunMode};

/// A run that takes this share of its time limit, or of its memory limit, is near it.
const NEAR_TIME: f64 = 0.5;
const NEAR_MEMORY: f64 = 0.75;
/// A program that goes just over the time limit this many times is too slow, though each retry passed.
const MOST_NEAR_MISSES: usize = 3;

const COLD_RETRIES: Effort = Effort { runs: 8, time: Duration::from_secs(2) };
const WARM_RETRIES: Effort = Effort { runs: 1000, time: Duration::from_secs(3) };
/// Checks that a failure which came back once comes back every time.
const STEADINESS_CHECK: Effort = Effort { runs: 2, time: Duration::from_millis(200) };

/// Runs one program on one input, as often as the rules ask.
pub trait Executor {
    type Run: FinishedRun;
    type Error;

    fn run(&self, mode: RunMode) -> Result<Self::Run, Self::Error>;

    fn program(&self) -> &dyn Hosted;
}

/// What the rules ask of a program, and do to it.
pub trait Hosted {
    /// Whether its runs are warm unless asked to be cold.
    fn is_warm(&self) -> bool;
    /// Whether its warm runs share a process, where one can leave a trace for the next.
    fn shares_a_process(&self) -> bool;
    /// Makes its next warm run the first of a new host.
    fn restart_hosts(&self);
    fn go_cold(&self);
    /// Reports that two runs on one input have differed.
    fn report_varying(&self);
}

/// What the rules need to know of a finished run.
pub trait FinishedRun {
    fn fault(&self) -> Option<Fault>;
    /// Whether both ended alike and printed the same.
    fn agrees_with(&self, other: &Self) -> bool;
    fn cost(&self) -> Cost;
}

/// The kinds of failure that the rules tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A wrong answer or a crash: the program ended by itself.
    Ended,
    TimeLimit,
    OtherLimit,
}

/// What a failure turns out to be.
#[derive(Debug, PartialEq, Eq)]
pub enum Settled<O> {
    /// The program's own, on every run.
    Steady(O),
    /// The program's own, on some runs.
    Intermittent(O, Frequency),
    /// The warm host's. The program runs cold from now on.
    HostAtFault,
    /// It ran just over the time limit, and stays just under it when run again.
    NearTimeLimit,
}

/// How often a program failed on one input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Frequency {
    pub failures: u32,
    pub runs: u32,
}

/// A warm run leaves out the start-up, which could take it over a limit that it is near.
pub(crate) fn is_near_a_limit(cost: Cost) -> bool {
    cost.time_share > NEAR_TIME || cost.memory_share > NEAR_MEMORY
}

/// The run that counts, and any others that were made and differed from it. Those must be judged too.
type SpotChecked<O> = (O, Vec<O>);

/// Decides whether a warm run that ended well is believed.
pub(crate) fn check_pass<E: Executor>(
    executor: &E,
    warm: E::Run,
    is_due: impl FnOnce() -> bool,
) -> Result<SpotChecked<E::Run>, E::Error> {
    if is_near_a_limit(warm.cost()) {
        return Ok((executor.run(RunMode::Cold)?, Vec::new()));
    }
    if !is_due() {
        return Ok((warm, Vec::new()));
    }
    let cold = executor.run(RunMode::Cold)?;
    if cold.agrees_with(&warm) {
        return Ok((cold, Vec::new()));
    }
    let mut others = vec![executor.run(RunMode::Cold)?];
    if others[0].agrees_with(&cold) {
        others[0] = executor.run(RunMode::Normal)?;
        if others[0].agrees_with(&warm) {
            executor.program().go_cold();
            return Ok((cold, Vec::new()));
        }
    }
    executor.program().report_varying();
    others.push(warm);
    Ok((cold, others))
}

/// Runs a generator, reference, validator or checker. A warm failure is repeated in a new process, so that
/// the warm host is never the reason that a command stops.
pub fn run_helper<E: Executor>(executor: &E, mode: RunMode) -> Result<E::Run, E::Error> {
    let first = executor.run(mode)?;
    if mode != RunMode::Normal || !first.cost().was_warm || matches!(first.fault(), None | Some(Fault::TimeLimit)) {
        return Ok(first);
    }
    let cold = executor.run(RunMode::Cold)?;
    if cold.fault().is_some() {
        return Ok(cold);
    }
    if executor.run(mode)?.fault().is_some() {
        executor.program().go_cold();
        return Ok(cold);
    }
    // It fails now and then. Unless its runs share a process, the first failure was its own.
    Ok(if executor.program().shares_a_process() { cold } else { first })
}

/// For a reference whose answer in a new process, `cold`, is not the one that it gave before. True if the
/// warm host is the cause, and false if the reference itself varies.
pub fn blames_host<E: Executor>(executor: &E, cold: &E::Run) -> Result<bool, E::Error> {
    if !executor.program().is_warm() || executor.run(RunMode::Normal)?.agrees_with(cold) {
        return Ok(false);
    }
    for _ in 0..COLD_RETRIES.runs {
        if !executor.run(RunMode::Cold)?.agrees_with(cold) {
            return Ok(false);
        }
    }
    executor.program().go_cold();
    Ok(true)
}

/// Counts the times that one program has gone just over its time limit.
#[derive(Default)]
pub struct NearMisses(AtomicUsize);

/// Decides whose fault the failure `seen` is. Nothing else may run the program meanwhile. Without
/// `near_misses`, going just over the time limit is forgiven however often it happens.
pub fn settle<E: Executor>(
    executor: &E,
    seen: E::Run,
    near_misses: Option<&NearMisses>,
) -> Result<Settled<E::Run>, E::Error> {
    let program = executor.program();
    let mut retries = Retries { executor, frequency: Frequency { failures: 1, runs: 1 } };
    let cold = retries.run(RunMode::Cold)?;
    if cold.fault().is_some() {
        return retries.check_steadiness(&seen, cold);
    }

    let is_near = seen.fault() == Some(Fault::TimeLimit) && cold.cost().time_share > NEAR_TIME;
    if is_near && near_misses.is_none() {
        return Ok(Settled::NearTimeLimit);
    }
    if let Some((_, failure)) = retries.until_failure(RunMode::Cold, COLD_RETRIES)? {
        return Ok(retries.intermittent(failure));
    }
    if let Some(NearMisses(count)) = near_misses.filter(|_| is_near) {
        let keeps_coming_back = count.fetch_add(1, Relaxed) + 1 >= MOST_NEAR_MISSES;
        return Ok(if keeps_coming_back { retries.intermittent(seen) } else { Settled::NearTimeLimit });
    }
    if seen.cost().was_warm && retries.blames_host(&seen)? {
        program.go_cold();
        return Ok(Settled::HostAtFault);
    }
    Ok(retries.intermittent(seen))
}

/// The most that one kind of retry may cost.
#[derive(Clone, Copy)]
struct Effort {
    runs: usize,
    time: Duration,
}

impl Effort {
    fn attempts(self) -> impl Iterator<Item = usize> {
        let started = Instant::now();
        (0..self.runs).take_while(move |_| started.elapsed() < self.time)
    }
}

struct Retries<'a, E> {
    executor: &'a E,
    frequency: Frequency,
}

impl<E: Executor> Retries<'_, E> {
    fn run(&mut self, mode: RunMode) -> Result<E::Run, E::Error> {
        let outcome = self.executor.run(mode)?;
        self.frequency.runs += 1;
        self.frequency.failures += u32::from(outcome.fault().is_some());
        Ok(outcome)
    }

    /// The first retry that fails, and how many passed before it.
    fn until_failure(&mut self, mode: RunMode, effort: Effort) -> Result<Option<(usize, E::Run)>, E::Error> {
        for attempt in effort.attempts() {
            let outcome = self.run(mode)?;
            if outcome.fault().is_some() {
                return Ok(Some((attempt, outcome)));
            }
        }
        Ok(None)
    }

    /// For a failure that has come back in a new process.
    fn check_steadiness(mut self, seen: &E::Run, cold: E::Run) -> Result<Settled<E::Run>, E::Error> {
        // What a stopped run has printed is a matter of luck, and each further one costs a whole limit.
        if cold.fault() != Some(Fault::Ended) {
            return Ok(Settled::Steady(cold));
        }
        let mut varies = !seen.cost().was_warm && !seen.agrees_with(&cold);
        for _ in STEADINESS_CHECK.attempts() {
            // A runtime that shares its process is slow to start. If it fails warm just as it did cold, that will do.
            if self.executor.program().shares_a_process() && self.executor.run(RunMode::Normal)?.agrees_with(&cold) {
                self.frequency = Frequency { failures: self.frequency.failures + 1, runs: self.frequency.runs + 1 };
                continue;
            }
            let again = self.run(RunMode::Cold)?;
            if again.fault().is_none() {
                return Ok(self.intermittent(cold));
            }
            varies |= !again.agrees_with(&cold);
        }
        if varies {
            self.executor.program().report_varying();
        }
        Ok(Settled::Steady(cold))
    }

    /// For a warm failure that no new process repeats. A trace that one run leaves for the next shows at
    /// the same run of every new host, and a program's own randomness does not.
    fn blames_host(&mut self, seen: &E::Run) -> Result<bool, E::Error> {
        let program = self.executor.program();
        if !program.is_warm() {
            return Ok(true);
        }
        if !program.shares_a_process() {
            // No run leaves a trace for the next, so the host is at fault only if it makes every run fail.
            for _ in 0..COLD_RETRIES.runs / 2 {
                if self.run(RunMode::Normal)?.fault().is_none() {
                    return Ok(false);
                }
            }
            return Ok(true);
        }
        // Garbage from earlier runs can cost a run its time or memory, at no fixed point.
        if seen.fault() == Some(Fault::OtherLimit) {
            return Ok(true);
        }
        let mut first_failure = || {
            program.restart_hosts();
            Ok(self.until_failure(RunMode::Normal, WARM_RETRIES)?.map(|(passed, _)| passed))
        };
        Ok(first_failure()? == first_failure()?)
    }

    fn intermittent(self, failure: E::Run) -> Settled<E::Run> {
        self.executor.program().report_varying();
        Settled::Intermittent(failure, self.frequency)
    }
}
