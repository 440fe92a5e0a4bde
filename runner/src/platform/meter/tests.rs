use super::*;

const SECOND: Duration = Duration::from_secs(1);

/// The second in which a program that gets `share` of a core is stopped, under a limit of 2 s.
fn stopped_in(share: f64, is_busy: bool) -> Option<u32> {
    let mut meter = Meter::start(Quota::new(2 * SECOND, MB), false);
    (1..100).find(|&second| {
        meter.judge(&ResourceUsage { time: (SECOND * second).mul_f64(share), memory: 0, is_busy }, SECOND).is_some()
    })
}

#[test]
fn only_a_run_with_room_for_a_huge_stack_gets_overtime() {
    let is_stopped = |seconds, memory| {
        let mut meter = Meter::start(Quota { overtime: 5 * SECOND, ..Quota::new(SECOND, 1024 * MB) }, false);
        meter.judge(&ResourceUsage { time: seconds * SECOND, memory, is_busy: true }, SECOND).is_some()
    };
    assert_eq!([is_stopped(2, MB), is_stopped(2, HUGE_STACK), is_stopped(7, HUGE_STACK)], [true, false, true]);
}

#[test]
fn overhead_is_forgiven_up_to_half_of_the_time() {
    let is_stopped = |seconds, overhead| {
        let mut meter = Meter { overhead: overhead * SECOND, ..Meter::start(Quota::new(2 * SECOND, MB), false) };
        meter.judge(&ResourceUsage { time: seconds * SECOND, memory: 0, is_busy: true }, SECOND).is_some()
    };
    assert_eq!([is_stopped(3, 0), is_stopped(3, 1), is_stopped(4, 1), is_stopped(5, 9)], [true, false, true, true]);
}

#[test]
fn waiting_for_a_core_is_free_and_sleeping_is_not() {
    assert_eq!(stopped_in(1.0, true), Some(3));
    assert_eq!(stopped_in(0.1, true), Some(21));
    assert_eq!(stopped_in(0.0, false), Some(4));
    assert_eq!(stopped_in(0.0, true), Some(61));
}
