//! Chooses the passing runs that are repeated in a new process.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

/// This many first runs of a program are checked.
const FIRST_CHECKED: usize = 3;
/// After a check, the next waits this many times as long as that one took.
const WAIT_FACTOR: u32 = 50;

#[derive(Default)]
pub(crate) struct SpotChecks(Mutex<History>);

#[derive(Default)]
struct History {
    runs: usize,
    largest_checked: usize,
    wait: Duration,
    next_due: Option<Instant>,
    /// No check is due for this many more runs, or until then if that comes first.
    postponed: Option<(usize, Instant)>,
    are_skipped: bool,
}

impl SpotChecks {
    /// True for the first runs, for each input that is twice as large as any checked before, and then now and again.
    pub(crate) fn is_due(&self, input_bytes: usize) -> bool {
        self.is_due_at(input_bytes, Instant::now())
    }

    pub(crate) fn postpone(&self, runs: usize, at_most: Duration) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).postponed = Some((runs, Instant::now() + at_most));
    }

    pub(crate) fn skip(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).are_skipped = true;
    }

    /// Notes a check that has just ended.
    pub(crate) fn note_check(&self, started: Instant) {
        self.note_check_between(started, Instant::now());
    }

    fn is_due_at(&self, input_bytes: usize, now: Instant) -> bool {
        let mut history = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        history.postponed = history.postponed.and_then(|(runs, end)| Some((runs.checked_sub(1)?, end)));
        if history.are_skipped || history.postponed.is_some_and(|(_, end)| now < end) {
            return false;
        }
        history.runs += 1;
        let is_due = history.runs <= FIRST_CHECKED
            || input_bytes > 2 * history.largest_checked
            || history.next_due.is_some_and(|due| due <= now);
        if is_due {
            history.largest_checked = history.largest_checked.max(input_bytes);
            // Keeps the other workers from making the same check meanwhile.
            history.next_due = history.next_due.map(|_| now + history.wait);
        }
        is_due
    }

    fn note_check_between(&self, started: Instant, ended: Instant) {
        let mut history = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        history.wait = (ended - started) * WAIT_FACTOR;
        history.next_due = Some(ended + history.wait);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_runs_and_far_larger_inputs_are_checked() {
        let checks = SpotChecks::default();
        let due = [9, 9, 9, 9, 18, 19, 30].map(|bytes| checks.is_due(bytes));
        assert_eq!(due, [true, true, true, false, false, true, false]);
    }

    #[test]
    fn the_first_checks_are_put_off_for_some_runs_but_not_for_long() {
        let [quick, slow] = [(); 2].map(|()| SpotChecks::default());
        [&quick, &slow].into_iter().for_each(|checks| checks.postpone(2, Duration::from_secs(600)));
        assert_eq!([9; 6].map(|bytes| quick.is_due(bytes)), [false, false, true, true, true, false]);
        assert!(slow.is_due_at(9, Instant::now() + Duration::from_secs(600)));
    }

    #[test]
    fn skipped_checks_stay_skipped_when_they_are_put_off() {
        let checks = SpotChecks::default();
        checks.skip();
        checks.postpone(1, Duration::ZERO);
        assert_eq!([9; 3].map(|bytes| checks.is_due(bytes)), [false; 3]);
    }

    #[test]
    fn checks_go_on_to_the_end_and_take_a_small_share_of_the_time() {
        let (checks, start) = (SpotChecks::default(), Instant::now());
        let at = |millis| start + Duration::from_millis(millis);
        let is_checked = |millis: &u64| {
            checks.is_due_at(9, at(*millis)).then(|| checks.note_check_between(at(*millis), at(millis + 2))).is_some()
        };
        assert_eq!((0..400).step_by(2).filter(is_checked).collect::<Vec<_>>(), [0, 2, 4, 106, 208, 310]);
    }
}
