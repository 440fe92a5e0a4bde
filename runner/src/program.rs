//! A built program, ready to run from many threads. It runs warm only while that changes nothing.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::build::Notify;
use crate::error::is_cancelled;
use crate::limits::{MB, Quota};
use crate::platform::Launch;
use crate::run::Cost;
use crate::trust::{self, Executor, Fault, Hosted, Outcome, SpotChecks};
use crate::worker::{Furniture, Worker};
use crate::{Cancel, Ending, Error, Notice, Pace, Purpose, Request, Run, crash};

const HURRIED_FACTOR: u32 = 4;
const HURRIED_MARGIN: Duration = Duration::from_millis(20);

/// Everything that a build decides about running a program.
pub(crate) struct Plan {
    pub(crate) cold: Launch,
    pub(crate) warm: Option<Launch>,
    pub(crate) furniture: Furniture,
    pub(crate) quota: Quota,
    pub(crate) caps_own_heap: bool,
}

/// One way of starting the program, with the workers that wait for their next run.
struct Lane {
    launch: Launch,
    idle: Mutex<Vec<Worker>>,
    slowest_micros: AtomicU64,
}

impl Lane {
    fn new(launch: Launch) -> Self {
        Self { launch, idle: Mutex::default(), slowest_micros: AtomicU64::new(0) }
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Ample for a run like those that have finished. `None` until one has.
    fn hurried_limit(&self) -> Option<Duration> {
        let slowest = Duration::from_micros(self.slowest_micros.load(Relaxed));
        (!slowest.is_zero()).then(|| slowest * HURRIED_FACTOR + HURRIED_MARGIN)
    }
}

/// A built program.
pub struct Program {
    path: PathBuf,
    purpose: Purpose,
    cold: Lane,
    warm: Option<Lane>,
    furniture: Furniture,
    quota: Quota,
    caps_own_heap: bool,
    notify: Notify,
    went_cold: AtomicBool,
    spot_checks: SpotChecks,
}

impl Program {
    pub(crate) fn new(path: &Path, purpose: Purpose, plan: Plan, notify: Notify) -> Self {
        Self {
            path: path.to_owned(),
            purpose,
            cold: Lane::new(plan.cold),
            warm: plan.warm.map(Lane::new),
            furniture: plan.furniture,
            quota: plan.quota,
            caps_own_heap: plan.caps_own_heap,
            notify,
            went_cold: AtomicBool::new(false),
            spot_checks: SpotChecks::default(),
        }
    }

    /// The file that it was built from.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Its time limit, allowance included.
    pub fn time_limit(&self) -> Duration {
        self.quota.time
    }

    /// Whether its runs are warm unless asked to be cold.
    pub fn is_warm(&self) -> bool {
        self.warm_lane().is_some()
    }

    /// Whether its runs share a process, where one can leave a trace for the next.
    pub fn shares_a_process(&self) -> bool {
        self.is_warm() && self.caps_own_heap
    }

    /// Gives up warm runs, because one has disagreed with a cold run.
    pub fn go_cold(&self) {
        if let Some(lane) = self.warm_lane() {
            self.went_cold.store(true, Relaxed);
            lane.idle().clear();
            self.tell(Notice::WentCold);
        }
    }

    /// Reports that two runs on one input have differed.
    pub fn report_varying(&self) {
        self.tell(if self.purpose.is_seeded() { Notice::IgnoresSeed } else { Notice::Varies });
    }

    /// Runs it once.
    pub fn run(&self, request: &Request, cancel: Cancel) -> Result<Run, Error> {
        let ran = match self.warm_lane().filter(|_| request.pace != Pace::Cold) {
            Some(lane) => self.run_warm(lane, request, cancel),
            None => self.run_without_host(request, cancel),
        };
        ran.map_err(Error::of_run("run", &self.path))
    }

    fn tell(&self, notice: Notice) {
        (self.notify)(&self.path, notice);
    }

    fn warm_lane(&self) -> Option<&Lane> {
        self.warm.as_ref().filter(|_| !self.went_cold.load(Relaxed))
    }

    /// With no warm run to compare it with, a generator's first runs are compared with themselves.
    fn run_without_host(&self, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let run = self.run_in(&self.cold, request, cancel)?;
        let is_checked = self.purpose.is_seeded() && request.pace == Pace::Usual && run.succeeded();
        if is_checked
            && self.is_due_for_comparison(request)
            && !self.run_in(&self.cold, request, cancel)?.agrees_with(&run)
        {
            self.report_varying();
        }
        Ok(run)
    }

    fn run_warm(&self, lane: &Lane, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let run_cold = || self.run_in(&self.cold, request, cancel);
        let warm = match self.run_in(lane, request, cancel) {
            Err(cause) if !is_cancelled(&cause) => {
                let cold = run_cold()?;
                self.go_cold();
                return Ok(cold);
            }
            warm => warm?,
        };
        if !warm.succeeded() || request.pace == Pace::Hurried {
            return Ok(warm);
        }
        let repeat = Repeat { program: self, request, cancel };
        let (mut believed, others) = trust::check_pass(&repeat, warm, || self.is_due_for_comparison(request))?;
        for mut other in others {
            other.rival = believed.rival.take();
            believed.rival = Some(Box::new(other));
        }
        Ok(believed)
    }

    fn is_due_for_comparison(&self, request: &Request) -> bool {
        self.spot_checks.is_due(request.stdin.len() + request.files.map_or(0, |[input, ..]| input.len()))
    }

    fn run_in(&self, lane: &Lane, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let mut quota = self.quota;
        if request.pace == Pace::Hurried {
            quota.time = quota.time.min(lane.hurried_limit().unwrap_or(quota.time / 10));
        }
        if self.caps_own_heap {
            // Only a guard for the machine: the heap, a full stack and the runtime itself.
            quota.memory = quota.memory.saturating_mul(3).saturating_add(256 * MB);
        }
        let idle = lane.idle().pop();
        let mut worker = idle.map_or_else(|| Worker::start(&lane.launch, &self.furniture, cancel), Ok)?;
        let mut run = worker.run(request, &self.furniture.hard_coded, quota, cancel, &|notice| self.tell(notice))?;
        if !worker.is_spent() {
            lane.idle().push(worker);
        }
        run.ending = self.judged_ending(&run, quota);
        run.cost = Cost {
            time: run.time,
            time_share: run.time.div_duration_f64(self.quota.time),
            memory_share: run.memory as f64 / self.quota.memory as f64,
            was_warm: !std::ptr::eq(lane, &self.cold),
        };
        if !matches!(run.ending, Ending::TimeLimit(_)) {
            lane.slowest_micros.fetch_max(run.time.as_micros().max(1) as u64, Relaxed);
        }
        Ok(run)
    }

    /// Applies the limits to a run that ended between two samples, or that its runtime stopped.
    fn judged_ending(&self, run: &Run, quota: Quota) -> Ending {
        let crashed = !run.succeeded() || run.lost_a_thread();
        match &run.ending {
            Ending::TimeLimit(_) | Ending::OutputLimit => run.ending.clone(),
            Ending::MemoryLimit(_) => Ending::MemoryLimit(self.quota.memory),
            // A stack as large as the memory limit overflows just past it.
            Ending::Signalled(signal) if signal == "SIGSEGV" => run.ending.clone(),
            _ if run.memory > quota.memory || (crashed && crash::ran_out_of_memory(&run.stderr)) => {
                Ending::MemoryLimit(self.quota.memory)
            }
            _ if !crashed && run.time > quota.time => Ending::TimeLimit(quota.time),
            _ => run.ending.clone(),
        }
    }
}

impl Hosted for Program {
    fn is_warm(&self) -> bool {
        self.is_warm()
    }

    fn shares_a_process(&self) -> bool {
        self.shares_a_process()
    }

    fn restart_hosts(&self) {
        self.warm.iter().for_each(|lane| lane.idle().clear());
    }

    fn go_cold(&self) {
        self.go_cold();
    }

    fn report_varying(&self) {
        self.report_varying();
    }
}

/// One request, run again with no checks of its own.
struct Repeat<'a> {
    program: &'a Program,
    request: &'a Request<'a>,
    cancel: Cancel<'a>,
}

impl Executor for Repeat<'_> {
    type Outcome = Run;
    type Error = io::Error;

    fn run(&self, pace: Pace) -> io::Result<Run> {
        let lane = self.program.warm_lane().filter(|_| pace != Pace::Cold).unwrap_or(&self.program.cold);
        self.program.run_in(lane, self.request, self.cancel)
    }

    fn program(&self) -> &dyn Hosted {
        self.program
    }
}

impl Outcome for Run {
    fn fault(&self) -> Option<Fault> {
        match self.ending {
            Ending::Exited(0) => None,
            Ending::Exited(_) | Ending::Signalled(_) => Some(Fault::Ended),
            Ending::TimeLimit(_) => Some(Fault::TimeLimit),
            Ending::MemoryLimit(_) | Ending::OutputLimit => Some(Fault::OtherLimit),
        }
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.agrees_with(other)
    }

    fn cost(&self) -> Cost {
        self.cost
    }
}
