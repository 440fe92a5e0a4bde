//! `--watch`: runs a command again whenever one of its files is saved.
//!
//! The files are polled by name. Unlike the system's notices, that works for editors that save by renaming, and on
//! WSL's and other shared folders.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use anstyle::Style;
use anyhow::Context;
use stress_checker::{LastFailure, Report, SPEC_FILE, Setup, Status, Tested};
use stress_locale::tr;

use crate::{console, escape};

const POLL: Duration = Duration::from_millis(50);
/// A larger file is compared by its time and length alone.
const LARGEST_READ: u64 = 256 << 10;

/// One run of a command, and what it knows of the run before it.
#[derive(Clone, Default)]
pub(crate) struct WatchRound {
    stop: Arc<AtomicBool>,
    is_outdated: Arc<AtomicBool>,
    failures: Arc<Mutex<Failures>>,
}

#[derive(Default)]
struct Failures {
    counterexample: Option<LastFailure>,
    cases: Vec<String>,
}

impl WatchRound {
    /// For a command that runs once, until `interrupted` is set.
    pub(crate) fn only(interrupted: Arc<AtomicBool>) -> Self {
        Self { stop: interrupted, ..Self::default() }
    }

    pub(crate) fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.stop)
    }

    /// Whether a file has been saved since it began, so that its report would be about an old version.
    pub(crate) fn is_outdated(&self) -> bool {
        self.is_outdated.load(SeqCst)
    }

    pub(crate) fn last_counterexample(&self) -> Option<LastFailure> {
        self.failures().counterexample.clone()
    }

    pub(crate) fn last_failed_cases(&self) -> Vec<String> {
        self.failures().cases.clone()
    }

    pub(crate) fn note_search(&self, report: &Report) {
        let Some(found) = &report.counterexample else { return };
        // An input that the reference could not answer, or that rests on a guess, is sound only as a generated case.
        let stands_alone = !found.rests_on_guess
            && found.differs_because.is_none()
            && (found.expected.is_some() || report.rests_on.answer.is_none());
        let file = found.saved.clone().or(found.file.clone()).map(LastFailure::File);
        self.failures().counterexample = file.or_else(|| stands_alone.then(|| LastFailure::Text(found.input.clone())));
    }

    pub(crate) fn note_test(&self, tested: &Tested) {
        if tested.status != Status::Interrupted {
            let failed = tested.cases.iter().filter(|case| case.verdict.is_some());
            self.failures().cases = failed.map(|case| case.name.clone()).collect();
        }
    }

    fn failures(&self) -> MutexGuard<'_, Failures> {
        self.failures.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Runs `execute` now and after each save, until Ctrl-C. A save ends the run that is under way.
pub(crate) fn on_each_save(
    setup: &Setup,
    interrupted: &AtomicBool,
    execute: impl Fn(&WatchRound) -> Status + Sync,
) -> anyhow::Result<Status> {
    let _compilers = stress_checker::ResidentCompilers::shared();
    let solution = setup.solution.as_ref().context(tr("--watch needs a solution to watch"))?;
    solution.metadata().with_context(|| tr!("cannot read {}", solution.display()))?;
    let files = [&setup.solution, &setup.reference, &setup.generator, &setup.validator, &setup.checker, &setup.spec];
    let spec_beside = Some(solution.with_file_name(SPEC_FILE));
    let files: Vec<&PathBuf> = files
        .into_iter()
        .chain([&setup.interactor, &setup.statement, &spec_beside])
        .flatten()
        .chain(&setup.other_references)
        .collect();
    let look = || files.iter().map(|file| version_of(file)).collect::<Vec<_>>();
    let wait_until = |is_over: &mut dyn FnMut() -> bool| {
        while !interrupted.load(SeqCst) && !is_over() {
            thread::sleep(POLL);
        }
    };

    let (round, name) = (WatchRound::default(), escape::name(solution));
    let mut seen = look();
    while !interrupted.load(SeqCst) {
        round.stop.store(false, SeqCst);
        round.is_outdated.store(false, SeqCst);
        thread::scope(|scope| {
            scope.spawn(|| {
                execute(&round);
                if !round.stop.load(SeqCst) {
                    console::tell(Style::new(), tr("watching"), &tr!("save {name} to run again, or press Ctrl-C"));
                }
            });
            wait_until(&mut || look() != seen);
            round.is_outdated.store(!interrupted.load(SeqCst), SeqCst);
            round.stop.store(true, SeqCst);
        });
        // An editor may empty or remove the file before it writes it, so wait until it is there and at rest.
        wait_until(&mut || std::mem::replace(&mut seen, look()) == seen && solution.exists());
        if !interrupted.load(SeqCst) {
            console::tell(Style::new(), tr("\nsaved"), &tr!("running {name} again"));
        }
    }
    Ok(Status::Interrupted)
}

/// Some file systems keep times to the second, so the content counts too.
fn version_of(file: &Path) -> Option<(SystemTime, u64, u64)> {
    let metadata = file.metadata().ok().filter(fs::Metadata::is_file)?;
    let content = (metadata.len() <= LARGEST_READ).then(|| fs::read(file).ok());
    Some((metadata.modified().ok()?, metadata.len(), BuildHasherDefault::<DefaultHasher>::default().hash_one(content)))
}
