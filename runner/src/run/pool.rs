//! The workers that start a program in one way, warm or cold.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::Duration;

use crate::Cancel;
use crate::platform::{CLOCK_STEP, Launch, LaunchMode};
use crate::run::scratch::FixedFiles;
use crate::run::worker::{Worker, WorkerVariant};

const QUICK_FACTOR: u32 = 4;
const QUICK_MARGIN: Duration = Duration::from_millis(20);

/// Most mistakes fall within this many runs, which together take less time than a second host needs to start.
const EARLY_RUNS: u64 = 150;
/// Until then, a thread waits this long for the first host.
const PATIENCE: Duration = Duration::from_millis(15);

pub(crate) struct WorkerPool {
    launch: Launch,
    /// Each with the thread that last used it.
    idle: Mutex<Vec<(ThreadId, Worker)>>,
    given_back: Condvar,
    times_given_back: AtomicU64,
    slowest_micros: AtomicU64,
}

impl WorkerPool {
    pub(crate) fn new(launch: Launch) -> Self {
        Self {
            launch,
            idle: Mutex::default(),
            given_back: Condvar::new(),
            times_given_back: AtomicU64::new(0),
            slowest_micros: AtomicU64::new(0),
        }
    }

    /// An idle worker, or else a new one.
    pub(crate) fn take(&self, variant: WorkerVariant, fixed_files: &FixedFiles, cancel: Cancel) -> io::Result<Worker> {
        let idle = {
            let mut idle = self.idle();
            if self.launch.mode == LaunchMode::Host && (1..EARLY_RUNS).contains(&self.times_given_back.load(Relaxed)) {
                let waited = self.given_back.wait_timeout_while(idle, PATIENCE, |idle| idle.is_empty());
                idle = waited.unwrap_or_else(PoisonError::into_inner).0;
            }
            // A thread gets its last worker back, so that the system keeps the two on one core.
            let fitting = idle.iter().enumerate().filter(|(_, (_, worker))| worker.variant == variant);
            let best = fitting.max_by_key(|(_, (user, _))| *user == thread::current().id());
            best.map(|(position, _)| position).map(|position| idle.remove(position).1)
        };
        idle.map_or_else(|| Worker::start_as(variant, &self.launch, fixed_files, cancel), Ok)
    }

    pub(crate) fn give_back(&self, worker: Worker) {
        if let Some(worker) = worker.clean() {
            self.idle().push((thread::current().id(), worker));
            if self.times_given_back.fetch_add(1, Relaxed) < EARLY_RUNS {
                self.given_back.notify_one();
            }
        }
    }

    pub(crate) fn stop_idle_workers(&self) {
        self.idle().clear();
    }

    pub(crate) fn record_finished_run(&self, time: Duration) {
        self.slowest_micros.fetch_max(time.as_micros().max(1) as u64, Relaxed);
    }

    /// A time limit a few times that of the slowest finished run. `None` until a run has finished.
    pub(crate) fn quick_limit(&self) -> Option<Duration> {
        let slowest = Duration::from_micros(self.slowest_micros.load(Relaxed));
        (!slowest.is_zero()).then(|| (slowest + CLOCK_STEP) * QUICK_FACTOR + QUICK_MARGIN)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(ThreadId, Worker)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
