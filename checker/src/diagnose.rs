//! Whether a subject behaves as one of a problem's known bugs throughout. A wrong diagnosis is worse
//! than none, so one contrary answer rules a bug out, and so does too little evidence.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use stress_generator::{Cases, Generate};
use stress_runner::Pace;
use stress_solvers::Bug;

use crate::compare::Comparison;
use crate::judge::{Expected, Failure, Finding, Judge};
use crate::problem::BuiltIn;
use crate::solver::Solver;
use crate::{Diagnosis, Session, Verdict};

const PROBE_SEED: u64 = 0;
/// Probes on which the bug shows, and probes on which it does not: how many to try, and how few will do.
const EXPOSING: (usize, usize) = (24, 4);
const HARMLESS: (usize, usize) = (360, 48);
/// Each of these costs a time limit, however short.
const MOST_HANGS: usize = 6;
const BATCH: u64 = 400;
const MOST_BATCHES: u64 = 20;
/// Probing ends after the first if it has enough evidence by then, and after the second in any case.
const BUDGET: (Duration, Duration) = (Duration::from_secs(3), Duration::from_secs(20));
/// The time that a hang may take in all has little left over.
const BUDGET_AFTER_A_HANG: Duration = Duration::from_millis(1200);

struct Probe<P: Generate> {
    input: P::Input,
    right: P::Answer,
    mistaken: Option<P::Answer>,
}

impl<P: Generate> Probe<P> {
    fn new(input: P::Input, bug: &Bug<P>) -> Self {
        Self { right: P::fast(&input), mistaken: (bug.solve)(&input), input }
    }

    fn exposes(&self) -> bool {
        self.mistaken != Some(self.right)
    }

    /// Where the bug has no answer, a real program may hang, crash or print anything.
    fn fits(&self, failure: Option<&Failure>) -> bool {
        match (failure, self.mistaken) {
            (None, _) => !self.exposes(),
            (Some(_), None) => true,
            (Some(failure), Some(mistaken)) => {
                let gives_it =
                    Comparison::default().accepts(mistaken.to_string().as_bytes(), failure.actual.as_bytes());
                self.exposes() && failure.verdict == Verdict::WrongAnswer && gives_it
            }
        }
    }
}

pub(crate) fn known_bugs<P: Generate>(
    session: &Session,
    subject: &Solver<BuiltIn<P>>,
    findings: [&Finding<BuiltIn<P>>; 2],
) -> Vec<Diagnosis> {
    let failure = &findings[0].failure;
    let hangs = failure.verdict == Verdict::TimeLimit;
    let budget = if hangs { (BUDGET.0, BUDGET_AFTER_A_HANG + failure.took / 5) } else { BUDGET };
    let fits_findings =
        |bug: &&Bug<P>| findings.iter().all(|found| Probe::new(found.input.clone(), bug).fits(Some(&found.failure)));
    let fits_probes = |bug: &&Bug<P>| behaves_as(session, subject, &probes(session, bug, hangs), budget);
    let fitting = P::BUGS.iter().filter(fits_findings).filter(fits_probes);
    fitting.map(|bug| Diagnosis { name: bug.name, mistake: bug.mistake, rule: bug.rule }).collect()
}

/// Generated cases of both kinds, interleaved so that a slow subject meets enough of each. The hunting
/// shapes make every other known bug show on some of the harmless ones.
fn probes<P: Generate>(session: &Session, bug: &Bug<P>, hangs: bool) -> Vec<Probe<P>> {
    let Ok(cases) = Cases::<P>::new(PROBE_SEED, None, None) else { return Vec::new() };
    let wanted = if hangs { MOST_HANGS } else { EXPOSING.0 };
    let (mut exposing, mut harmless) = (Vec::new(), Vec::new());
    for batch in 0..MOST_BATCHES {
        let indices = batch * BATCH..(batch + 1) * BATCH;
        let made: Vec<_> = session
            .pool
            .install(|| indices.into_par_iter().map(|index| Probe::new(cases.case(index).0, bug)).collect());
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

fn behaves_as<P: Generate>(
    session: &Session,
    subject: &Solver<BuiltIn<P>>,
    probes: &[Probe<P>],
    (usual, longest): (Duration, Duration),
) -> bool {
    let judge = Judge::default();
    let (exposing, harmless) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let has_enough = || exposing.load(Relaxed) >= EXPOSING.1 && harmless.load(Relaxed) >= HARMLESS.1;
    let started = Instant::now();
    let stop =
        || session.is_interrupted() || started.elapsed() > if has_enough() { usual.min(longest) } else { longest };
    let contrary = session.earliest(probes.iter(), &stop, |_, probe, cancel| {
        // A probe may be larger than anything that the subject has met, so only a hang is hurried.
        let pace = if probe.mistaken.is_none() { Pace::Hurried } else { Pace::Usual };
        let failure = judge.test_against(&Expected::Answer(probe.right), subject, &probe.input, pace, cancel).ok()?;
        if probe.exposes() { &exposing } else { &harmless }.fetch_add(1, Relaxed);
        (!probe.fits(failure.as_ref())).then_some(())
    });
    contrary.is_none() && has_enough()
}
