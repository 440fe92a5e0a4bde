//! Whether a subject behaves as one of a problem's known bugs throughout. A wrong diagnosis is worse
//! than none, so one contrary answer rules a bug out, and so does too little evidence.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use stress_runner::Pace;

use crate::case::Case;
use crate::oracle::{Answer, Comparison, FailingCase, Failure, Oracle};
use crate::solver::{BuiltInSolver, Solver};
use crate::{Diagnosis, Session, Verdict};

/// Probes on which the bug shows, and probes on which it does not: how many to try, and how few will do.
const EXPOSING: (usize, usize) = (24, 4);
const HARMLESS: (usize, usize) = (360, 48);
/// Each of these costs a time limit, however short.
const MOST_HANGS: usize = 6;
const BATCH: u64 = 400;
const MOST_BATCHES: u64 = 20;
/// Probing ends after the first if it has enough evidence by then, and after the second in any case.
const BUDGET: (Duration, Duration) = (Duration::from_secs(3), Duration::from_secs(20));
/// A hang must be reported soon, and finding and shrinking it have taken most of that time.
const BUDGET_AFTER_A_HANG: Duration = Duration::from_millis(1200);

/// The mistakes that people are known to make on a problem.
pub(crate) struct KnownBugs {
    pub(crate) bugs: Vec<(Diagnosis, BuiltInSolver)>,
    pub(crate) right: BuiltInSolver,
    /// Makes the inputs on which a subject is compared with a bug.
    pub(crate) probe: Box<dyn Fn(u64) -> Case + Send + Sync>,
    /// Draws the right run, and marks where the bug of this name leaves it.
    pub(crate) draw: fn(&Case, Option<&str>) -> String,
}

struct Probe {
    case: Case,
    right: Option<String>,
    mistaken: Option<String>,
}

impl Probe {
    fn exposes(&self) -> bool {
        self.mistaken != self.right
    }

    /// Where the bug has no answer, a real program may hang, crash or print anything.
    fn fits(&self, failure: Option<&Failure>) -> bool {
        match (failure, &self.mistaken) {
            (None, _) => !self.exposes(),
            (Some(_), None) => true,
            (Some(failure), Some(mistaken)) => {
                let gives_it = Comparison::default().accepts(mistaken.as_bytes(), &failure.actual);
                self.exposes() && failure.verdict == Verdict::WrongAnswer && gives_it
            }
        }
    }
}

impl KnownBugs {
    pub(crate) fn diagnose(&self, session: &Session, subject: &Solver, failures: [&FailingCase; 2]) -> Vec<Diagnosis> {
        let hangs = failures[0].failure.verdict == Verdict::TimeLimit;
        let time_limit = subject.program().map(|program| program.time_limit()).unwrap_or_default();
        let budget = if hangs { (BUDGET.0, BUDGET_AFTER_A_HANG + time_limit / 5) } else { BUDGET };
        let fits = |bug: &BuiltInSolver| {
            failures.iter().all(|failing| self.probe_of(failing.case.clone(), bug).fits(Some(&failing.failure)))
                && behaves_as(session, subject, &self.probes(session, bug, hangs), budget)
        };
        self.bugs.iter().filter(|(_, bug)| fits(bug)).map(|(diagnosis, _)| *diagnosis).collect()
    }

    fn probe_of(&self, case: Case, bug: &BuiltInSolver) -> Probe {
        Probe { right: (self.right.solve)(&case), mistaken: (bug.solve)(&case), case }
    }

    /// Cases that expose the bug and cases that do not, mixed so that a slow subject meets enough of each.
    /// Every other known bug shows on some of the harmless ones.
    fn probes(&self, session: &Session, bug: &BuiltInSolver, hangs: bool) -> Vec<Probe> {
        let wanted = if hangs { MOST_HANGS } else { EXPOSING.0 };
        let (mut exposing, mut harmless) = (Vec::new(), Vec::new());
        for batch in 0..MOST_BATCHES {
            let indices = (batch * BATCH..(batch + 1) * BATCH).into_par_iter();
            let made: Vec<_> =
                session.pool.install(|| indices.map(|index| self.probe_of((self.probe)(index), bug)).collect());
            for probe in made {
                if probe.exposes() { &mut exposing } else { &mut harmless }.push(probe);
            }
            harmless.truncate(HARMLESS.0);
            if exposing.len() >= wanted / 2 || session.is_interrupted() {
                break;
            }
        }
        exposing.truncate(wanted);
        let mut harmless = harmless.into_iter();
        let mut probes = Vec::new();
        for probe in exposing {
            probes.push(probe);
            probes.extend(harmless.by_ref().take(HARMLESS.1 / EXPOSING.1));
        }
        probes.extend(harmless);
        probes
    }
}

fn behaves_as(session: &Session, subject: &Solver, probes: &[Probe], (usual, longest): (Duration, Duration)) -> bool {
    let oracle = Oracle::default();
    let (exposing, harmless) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let has_enough = || exposing.load(Relaxed) >= EXPOSING.1 && harmless.load(Relaxed) >= HARMLESS.1;
    let started = Instant::now();
    let stop =
        || session.is_interrupted() || started.elapsed() > if has_enough() { usual.min(longest) } else { longest };
    let contrary = session.earliest(probes.iter(), &stop, |_, probe, cancel| {
        // A probe may be larger than anything that the subject has met, so the short limit is only for a hang.
        let pace = if probe.mistaken.is_none() { Pace::Hurried } else { Pace::Usual };
        let answer: Option<Answer> = probe.right.as_ref().map(|right| right.as_bytes().into());
        let judgement = oracle.judge(subject, &probe.case, answer.as_ref(), pace, cancel).ok()?;
        if probe.exposes() { &exposing } else { &harmless }.fetch_add(1, Relaxed);
        (!probe.fits(judgement.failure.as_ref())).then_some(())
    });
    contrary.is_none() && has_enough()
}
