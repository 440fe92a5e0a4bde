//! Decides, from samples of a run in flight, whether it has broken a limit.

use std::time::{Duration, Instant};

use super::tree::Usage;
use crate::Ending;
use crate::limits::{MB, Quota};

const FIRST_TICK: Duration = Duration::from_millis(4);
const LONGEST_TICK: Duration = Duration::from_millis(16);
/// Lets endless recursion reach the end of its stack, so that it is a crash every time.
const MEMORY_SLACK: u64 = 16 * MB;

pub(super) struct Meter {
    quota: Quota,
    last_sample: Instant,
    /// Wall time, less any stretch in which `stress` itself was stopped.
    elapsed: Duration,
    /// Time in which the program did not want a core. Waiting for one on a busy machine does not count.
    asleep: Duration,
    /// CPU time from before this run, which a host that runs cases in itself has. Unknown until sampled.
    earlier: Option<Duration>,
}

impl Meter {
    pub(super) fn start(quota: Quota, runs_in_host: bool) -> Self {
        let earlier = (!runs_in_host).then_some(Duration::ZERO);
        Self { quota, last_sample: Instant::now(), elapsed: Duration::ZERO, asleep: Duration::ZERO, earlier }
    }

    pub(super) fn next_sample(&self) -> Instant {
        self.last_sample + (self.elapsed / 8).clamp(FIRST_TICK, LONGEST_TICK)
    }

    pub(super) fn sample(&mut self, usage: &Usage) -> Option<Ending> {
        let interval = self.last_sample.elapsed().min(4 * LONGEST_TICK);
        self.last_sample = Instant::now();
        self.judge(usage, interval)
    }

    fn judge(&mut self, usage: &Usage, interval: Duration) -> Option<Ending> {
        self.elapsed += interval;
        if !usage.is_busy {
            self.asleep += interval;
        }
        let Quota { time: limit, memory } = self.quota;
        let time = usage.time.saturating_sub(*self.earlier.get_or_insert(usage.time));
        let sleeps_too_long = time + self.asleep > limit.saturating_add(limit / 2);
        let is_stuck = self.elapsed > limit.saturating_mul(20).max(Duration::from_secs(60));
        if usage.memory > memory.saturating_add(MEMORY_SLACK) {
            Some(Ending::MemoryLimit(memory))
        } else {
            (time > limit || sleeps_too_long || is_stuck).then_some(Ending::TimeLimit(limit))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    /// The second in which a program that gets `share` of a core is stopped, under a limit of 2 s.
    fn stopped_in(share: f64, is_busy: bool) -> Option<u32> {
        let mut meter = Meter::start(Quota { time: 2 * SECOND, memory: MB }, false);
        (1..100).find(|&second| {
            meter.judge(&Usage { time: (SECOND * second).mul_f64(share), memory: 0, is_busy }, SECOND).is_some()
        })
    }

    #[test]
    fn waiting_for_a_core_is_free_and_sleeping_is_not() {
        assert_eq!(stopped_in(1.0, true), Some(3));
        assert_eq!(stopped_in(0.1, true), Some(21));
        assert_eq!(stopped_in(0.0, false), Some(4));
        assert_eq!(stopped_in(0.0, true), Some(61));
    }
}
