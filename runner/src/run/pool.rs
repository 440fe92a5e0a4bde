//! The workers that start a program in one way, warm or cold.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::Cancel;
use crate::platform::{CLOCK_STEP, Launch, LaunchMode};
use crate::run::scratch::FixedFiles;
use crate::run::worker::{Worker, WorkerVariant};

const QUICK_FACTOR: u32 = 4;
const QUICK_MARGIN: Duration = Duration::from_millis(20);
/// Waiting for a busy host is cut off here, however slowly hosts start.
const LONGEST_WAIT: Duration = Duration::from_millis(60);

pub(crate) struct WorkerPool {
    launch: Launch,
    /// Each with the thread that last used it.
    idle: Mutex<Vec<(ThreadId, Worker)>>,
    given_back: Condvar,
    /// Threads wait for a busy host until they have waited as long, in all, as the first took to start. Most mistakes
    /// are found before that, with no second host.
    patience: OnceLock<Duration>,
    waited_micros: AtomicU64,
    slowest_micros: AtomicU64,
}

impl WorkerPool {
    pub(crate) fn new(launch: Launch) -> Self {
        let (idle, given_back, patience, waited_micros, slowest_micros) = Default::default();
        Self { launch, idle, given_back, patience, waited_micros, slowest_micros }
    }

    /// An idle worker, or else a new one.
    pub(crate) fn take(&self, variant: WorkerVariant, fixed_files: &FixedFiles, cancel: Cancel) -> io::Result<Worker> {
        let idle = {
            let mut idle = self.idle();
            if let Some(patience) = self.patience_left().filter(|_| idle.is_empty()) {
                let started = Instant::now();
                let waited = self.given_back.wait_timeout_while(idle, patience, |idle| idle.is_empty());
                idle = waited.unwrap_or_else(PoisonError::into_inner).0;
                self.waited_micros.fetch_add(started.elapsed().as_micros() as u64, Relaxed);
            }
            // A thread gets its last worker back, so that the system keeps the two on one core.
            let fitting = idle.iter().enumerate().filter(|(_, (_, worker))| worker.variant == variant);
            let best = fitting.max_by_key(|(_, (user, _))| *user == thread::current().id());
            best.map(|(position, _)| position).map(|position| idle.remove(position).1)
        };
        idle.map_or_else(|| self.start(variant, fixed_files, cancel), Ok)
    }

    fn start(&self, variant: WorkerVariant, fixed_files: &FixedFiles, cancel: Cancel) -> io::Result<Worker> {
        let started = Instant::now();
        let worker = Worker::start_as(variant, &self.launch, fixed_files, cancel)?;
        self.patience.get_or_init(|| started.elapsed().min(LONGEST_WAIT));
        Ok(worker)
    }

    fn patience_left(&self) -> Option<Duration> {
        let patience = self.patience.get().filter(|_| self.launch.mode == LaunchMode::Host)?;
        patience.checked_sub(Duration::from_micros(self.waited_micros.load(Relaxed)))
    }

    pub(crate) fn give_back(&self, worker: Worker) {
        if let Some(worker) = worker.clean() {
            self.idle().push((thread::current().id(), worker));
            if self.patience_left().is_some() {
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
