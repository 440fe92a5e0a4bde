//! Decides, from samples of a run in flight, whether it has broken a limit.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use super::ResourceUsage;
use crate::Ending;
use crate::api::limits::{MB, Quota};

const FIRST_TICK: Duration = Duration::from_millis(4);
const LONGEST_TICK: Duration = Duration::from_millis(16);
/// Lets endless recursion reach the end of its stack, so that it is a crash every time.
const MEMORY_SLACK: u64 = 16 * MB;
/// A run that holds less memory than this has no stack that takes long to unwind.
const HUGE_STACK: u64 = 256 * MB;

pub(super) struct Meter {
    quota: Quota,
    last_sample: Instant,
    /// Wall time, less any stretch in which `stress` itself was stopped.
    elapsed: Duration,
    /// Time in which the program did not want a core. Waiting for one on a busy machine does not count.
    asleep: Duration,
    /// The CPU time that the process had used before this run. Under a host, which may use one process for many runs,
    /// it comes from the first sample.
    earlier: Option<Duration>,
    /// The CPU time of this run at the last sample.
    pub(super) used: Duration,
    /// The CPU time that `stress` may have caused it.
    pub(super) overhead: Duration,
    peak_memory: u64,
}

impl Meter {
    pub(super) fn start(quota: Quota, may_share_a_process: bool) -> Self {
        let earlier = (!may_share_a_process).then_some(Duration::ZERO);
        Self {
            quota,
            last_sample: Instant::now(),
            elapsed: Duration::ZERO,
            asleep: Duration::ZERO,
            earlier,
            used: Duration::ZERO,
            overhead: Duration::ZERO,
            peak_memory: 0,
        }
    }

    pub(super) fn next_sample(&self) -> Instant {
        self.last_sample + (self.elapsed / 8).clamp(FIRST_TICK, LONGEST_TICK)
    }

    pub(super) fn sample(&mut self, usage: &ResourceUsage) -> Option<Ending> {
        let interval = self.last_sample.elapsed().min(4 * LONGEST_TICK);
        self.last_sample = Instant::now();
        self.judge(usage, interval)
    }

    /// A sample of a program that waits for another one. That time is not its own.
    pub(super) fn sample_kept_waiting(&mut self, usage: &ResourceUsage) -> Option<Ending> {
        self.last_sample = Instant::now();
        self.judge(usage, Duration::ZERO)
    }

    /// Half of the time always counts, so that a program that talks without end reaches its limit.
    pub(super) fn without_overhead(&self, time: Duration) -> Duration {
        time - self.overhead.min(time / 2)
    }

    fn judge(&mut self, usage: &ResourceUsage, interval: Duration) -> Option<Ending> {
        self.elapsed += interval;
        if !usage.is_busy {
            self.asleep += interval;
        }
        let Quota { time: limit, memory, overtime } = self.quota;
        self.peak_memory = self.peak_memory.max(usage.memory);
        let allowed = if self.peak_memory >= HUGE_STACK { limit.saturating_add(overtime) } else { limit };
        // A fall means that the first sample was of a resident that has since made way for a new process.
        let earlier = *self.earlier.insert(self.earlier.map_or(usage.time, |earlier| earlier.min(usage.time)));
        let time = self.without_overhead(usage.time - earlier);
        self.used = time;
        let sleeps_too_long = time + self.asleep > allowed.saturating_add(limit / 2);
        let is_stuck = self.elapsed > limit.saturating_mul(20).max(Duration::from_secs(60));
        if usage.memory > memory.saturating_add(MEMORY_SLACK) {
            Some(Ending::MemoryLimit(memory))
        } else {
            (time > allowed || sleeps_too_long || is_stuck).then_some(Ending::TimeLimit(limit))
        }
    }
}
