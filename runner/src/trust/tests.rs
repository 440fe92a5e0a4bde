use std::cell::{Cell, RefCell};
use std::convert::Infallible;

use super::*;

/// A run, by its letter in a script: `.` passes, `,` passes with other output, `n` passes near the time
/// limit, `x` and `y` are two wrong answers, `t` is the time limit and `m` the memory limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Letter {
    letter: char,
    was_warm: bool,
}

impl FinishedRun for Letter {
    fn fault(&self) -> Option<Fault> {
        match self.letter {
            'x' | 'y' => Some(Fault::Ended),
            't' => Some(Fault::TimeLimit),
            'm' => Some(Fault::OtherLimit),
            _ => None,
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.letter == other.letter
    }

    fn cost(&self) -> Cost {
        Cost { time_share: if self.letter == 'n' { 0.9 } else { 0.3 }, was_warm: self.was_warm, ..Cost::default() }
    }
}

fn warm(letter: char) -> Letter {
    Letter { letter, was_warm: true }
}

fn cold(letter: char) -> Letter {
    Letter { letter, was_warm: false }
}

/// A program whose cold and warm runs each follow a script. The last letter repeats for ever.
#[derive(Default)]
struct Scripted {
    cold: RefCell<String>,
    warm: RefCell<String>,
    shares_a_process: bool,
    went_cold: Cell<bool>,
    varies: Cell<bool>,
}

fn forked(cold: &str, warm: &str) -> Scripted {
    Scripted { cold: cold.to_owned().into(), warm: warm.to_owned().into(), ..Scripted::default() }
}

fn in_one_process(cold: &str, warm: &str) -> Scripted {
    Scripted { shares_a_process: true, ..forked(cold, warm) }
}

impl Executor for Scripted {
    type Run = Letter;
    type Error = Infallible;

    fn run(&self, mode: RunMode) -> Result<Letter, Infallible> {
        let was_warm = mode != RunMode::Cold && self.is_warm();
        let mut script = if was_warm { &self.warm } else { &self.cold }.borrow_mut();
        let letter = if script.len() > 1 { script.remove(0) } else { script.chars().next().expect("a scripted run") };
        Ok(Letter { letter, was_warm })
    }

    fn program(&self) -> &dyn Hosted {
        self
    }
}

impl Hosted for Scripted {
    fn is_warm(&self) -> bool {
        !self.went_cold.get()
    }

    fn shares_a_process(&self) -> bool {
        self.shares_a_process
    }

    fn restart_hosts(&self) {}

    fn go_cold(&self) {
        self.went_cold.set(true);
    }

    fn report_varying(&self) {
        self.varies.set(true);
    }
}

fn settled(program: &Scripted, seen: Letter) -> Settled<Letter> {
    let Ok(settled) = settle(program, seen, None);
    assert_eq!(program.went_cold.get(), settled == Settled::HostAtFault);
    settled
}

fn intermittent(failure: Letter, failures: u32, runs: u32) -> Settled<Letter> {
    Settled::Intermittent(failure, Frequency { failures, runs })
}

#[test]
fn a_failure_that_new_processes_repeat_is_reported_as_they_give_it() {
    for (script, varies) in [("y", false), ("yx", true), ("t", false)] {
        let program = forked(script, "");
        assert_eq!(settled(&program, warm('x')), Settled::Steady(cold(script.chars().next().unwrap())));
        assert_eq!(program.varies.get(), varies, "{script}");
    }
}

#[test]
fn a_warm_run_shows_a_failure_to_be_steady_only_if_it_fails_alike() {
    assert_eq!(settled(&in_one_process("x.", "x"), warm('x')), Settled::Steady(cold('x')));
    assert_eq!(settled(&in_one_process("x.", "."), warm('x')), intermittent(cold('x'), 2, 3));
    assert_eq!(settled(&in_one_process("x", "."), warm('x')), Settled::Steady(cold('x')));
}

#[test]
fn a_failure_in_a_new_process_is_never_forgotten() {
    assert_eq!(settled(&forked(".", ""), cold('x')), intermittent(cold('x'), 1, 10));
    assert_eq!(settled(&forked(".", ""), cold('t')), intermittent(cold('t'), 1, 10));
    assert_eq!(settled(&forked("..y", ""), warm('x')), intermittent(cold('y'), 2, 4));
    assert_eq!(settled(&forked("x.", ""), warm('x')), intermittent(cold('x'), 2, 3));
    assert_eq!(settled(&forked(".", "x."), warm('x')), intermittent(warm('x'), 2, 12));
}

#[test]
fn a_host_is_blamed_only_for_a_failure_that_follows_from_it() {
    assert_eq!(settled(&forked(".", "x"), warm('x')), Settled::HostAtFault);
    assert_eq!(settled(&in_one_process(".", "..x..x"), warm('x')), Settled::HostAtFault);
    assert_eq!(settled(&in_one_process(".", "."), warm('x')), Settled::HostAtFault);
    assert_eq!(settled(&in_one_process(".", ""), warm('m')), Settled::HostAtFault);
    assert_eq!(settled(&in_one_process(".", "..x....x"), warm('x')), intermittent(warm('x'), 3, 18));
}

#[test]
fn a_near_miss_is_forgiven_until_it_keeps_coming_back() {
    let (program, misses) = (forked("n", ""), NearMisses::default());
    let outcomes = [(); 3].map(|()| settle(&program, cold('t'), Some(&misses)).unwrap());
    assert_eq!(outcomes, [Settled::NearTimeLimit, Settled::NearTimeLimit, intermittent(cold('t'), 1, 10)]);
    assert_eq!(settle(&forked("nnt", ""), cold('t'), Some(&NearMisses::default())), Ok(intermittent(cold('t'), 2, 4)));
    assert_eq!(settled(&forked("nnt", ""), cold('t')), Settled::NearTimeLimit);
}

#[test]
fn a_warm_pass_is_checked_when_due_or_near_a_limit() {
    assert_eq!(check_pass(&forked("", ""), warm('.'), || false), Ok((warm('.'), vec![])));
    assert_eq!(check_pass(&forked("t", ""), warm('n'), || false), Ok((cold('t'), vec![])));

    let differs_warm = forked("x", ".");
    assert_eq!(check_pass(&differs_warm, warm('.'), || true), Ok((cold('x'), vec![])));
    assert!(differs_warm.went_cold.get());

    let varying = forked(",x", "");
    assert_eq!(check_pass(&varying, warm('.'), || true), Ok((cold(','), vec![cold('x'), warm('.')])));
    assert!(varying.varies.get() && !varying.went_cold.get());
}

#[test]
fn a_helper_is_trouble_only_for_a_failure_of_its_own() {
    let programs = [
        (forked("y", "x"), cold('y'), false),
        (forked(".", "x"), cold('.'), true),
        (forked(".", "x."), warm('x'), false),
        (in_one_process(".", "x."), cold('.'), false),
        (forked("", "t"), warm('t'), false),
    ];
    for (program, outcome, goes_cold) in programs {
        assert_eq!((run_helper(&program, RunMode::Normal), program.went_cold.get()), (Ok(outcome), goes_cold));
    }
}

#[test]
fn a_reference_with_two_answers_is_kept_only_if_it_is_steady_cold() {
    let verdicts = [forked(".", ","), forked("..,", ","), forked(".", ".")].map(|it| blames_host(&it, &cold('.')));
    assert_eq!(verdicts, [Ok(true), Ok(false), Ok(false)]);
}
