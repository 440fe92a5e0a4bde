//! A built program, ready to run from many threads. It runs warm only while that changes nothing.

use std::io;
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crate::api::error::is_cancelled;
use crate::api::limits::MB;
use crate::api::run::Cost;
use crate::platform::{hard_stack_limit, is_declined};
use crate::run::batch::{Batches, RunsAhead};
use crate::run::kept::KeptRuns;
use crate::run::launcher::{Launcher, RunPlan};
use crate::run::pool::WorkerPool;
use crate::run::worker::WorkerVariant;
use crate::trust::{self, Executor, Fault, FinishedRun, Hosted, SpotChecks};
use crate::{Cancel, Ending, Error, Notice, Purpose, Request, Run, RunMode};

/// A search puts its first spot checks off for this many runs, or this long.
const EARLY_RUNS: usize = 100;
const EARLY_TIME: Duration = Duration::from_secs(1);

pub struct Program {
    pub(crate) purpose: Purpose,
    pub(crate) launcher: Launcher,
    went_cold: AtomicBool,
    has_recursed_too_deeply: AtomicBool,
    has_shared_a_process: AtomicBool,
    pub(crate) spot_checks: SpotChecks,
    kept: OnceLock<KeptRuns>,
    batches: Batches,
}

impl Program {
    pub(crate) fn new(purpose: Purpose, plan: RunPlan) -> Self {
        Self {
            purpose,
            launcher: Launcher::new(plan),
            went_cold: AtomicBool::new(false),
            has_recursed_too_deeply: AtomicBool::new(false),
            has_shared_a_process: AtomicBool::new(false),
            spot_checks: SpotChecks::default(),
            kept: OnceLock::new(),
            batches: Batches::default(),
        }
    }

    /// The file that it was built from.
    pub fn path(&self) -> &Path {
        &self.launcher.plan.path
    }

    pub fn purpose(&self) -> Purpose {
        self.purpose
    }

    /// Its time limit, allowance included.
    pub fn time_limit(&self) -> Duration {
        self.launcher.plan.quota.time
    }

    /// The C or C++ standard that built it.
    pub fn standard(&self) -> Option<&str> {
        self.launcher.plan.standard.as_deref()
    }

    /// The file that its runs so far have needed in place of standard input, though they print to the screen, with
    /// the line that names it. No judge would run such a program.
    pub fn opened_input_file(&self) -> Option<(String, Option<u32>)> {
        let [Some(name), None] = self.launcher.hard_coded_files() else { return None };
        self.launcher.has_printed().then(|| self.with_its_line(name))
    }

    /// The same for a file in place of standard output, in a program that reads standard input.
    pub fn opened_output_file(&self) -> Option<(String, Option<u32>)> {
        let [None, Some(name)] = self.launcher.hard_coded_files() else { return None };
        Some(self.with_its_line(name))
    }

    fn with_its_line(&self, name: &str) -> (String, Option<u32>) {
        let mut written =
            self.launcher.plan.file_names.iter().flat_map(|names| names.inputs.iter().chain(&names.outputs));
        let mention = written.find(|file| Path::new(&file.name).file_name() == Path::new(name).file_name());
        (name.to_owned(), mention.map(|file| file.line as u32))
    }

    /// Whether its runs are warm unless asked to be cold.
    pub fn is_warm(&self) -> bool {
        self.warm_pool().is_some()
    }

    /// Whether its runs share a process, where one can leave a trace for the next.
    pub fn shares_a_process(&self) -> bool {
        self.is_warm() && self.has_shared_a_process.load(Relaxed) && !self.launcher.plan.is_restored_whole
    }

    /// Starts a host ahead of the first run. Any trouble with that is left for the run to find.
    pub fn warm_up(&self, cancel: Cancel) {
        if let Some(pool) = self.warm_pool().filter(|_| !self.launcher.plan.varies_hash_seed)
            && let Ok(worker) = pool.take(WorkerVariant::default(), &self.launcher.plan.fixed_files, cancel)
        {
            pool.give_back(worker);
        }
    }

    /// For a long search. Most mistakes fall within its first runs, which take less time than one cold run does.
    pub fn postpone_spot_checks(&self) {
        self.spot_checks.postpone(EARLY_RUNS, EARLY_TIME);
    }

    /// For a program whose warm runs have been checked already, or that will be checked later.
    pub fn skip_spot_checks(&self) {
        self.spot_checks.skip();
    }

    /// Whether [`Self::run_ahead`] would do anything.
    pub fn runs_ahead(&self) -> bool {
        self.launcher.plan.takes_batches && self.is_warm() && self.batches.are_safe()
    }

    /// Makes the runs on these inputs at once, so that [`Self::run`] has them at hand. One that does not end well is
    /// left to be made alone.
    pub fn run_ahead<'a>(&'a self, inputs: &'a [&'a [u8]], cancel: Cancel) -> RunsAhead<'a> {
        if let Some(hosts) = self.warm_pool().filter(|_| self.runs_ahead()) {
            let mut inputs: Vec<_> = inputs.iter().map(|&input| (self.launcher.variant_for(input), input)).collect();
            inputs.sort_by_key(|&(variant, input)| (variant.hash_seed, input));
            inputs.dedup();
            for alike in inputs.chunk_by(|one, other| one.0 == other.0) {
                let (variant, inputs) = (alike[0].0, Vec::from_iter(alike.iter().map(|(_, input)| *input)));
                self.batches.make(&inputs, |request| self.launcher.run_batch(hosts, variant, request, cancel));
            }
        }
        self.batches.holding(inputs)
    }

    /// Gives up warm runs, because one has disagreed with a cold run.
    pub fn go_cold(&self) {
        // How deep a JVM can recurse depends on what it has compiled so far, so that difference gets no warning.
        if self.stop_warm_runs() && !self.has_recursed_too_deeply.load(Relaxed) {
            self.launcher.tell(Notice::WentCold);
        }
        self.forget_kept_runs();
    }

    /// From now on, answers a request as it did in an earlier search with this seed, and keeps its new answers.
    pub fn keep_runs(&self, seed: u64) {
        let identity = self.launcher.plan.identity.clone();
        if let Some(kept) = identity.and_then(|identity| KeptRuns::open(identity.with(seed.to_le_bytes()))) {
            self.kept.get_or_init(|| kept);
        }
    }

    /// Reports that two runs on one input have differed.
    pub fn report_varying(&self) {
        self.launcher.tell(if self.purpose.is_seeded() { Notice::IgnoresSeed } else { Notice::Varies });
        self.forget_kept_runs();
    }

    /// Reports that an interactor has written a file for a checker, and that there is none.
    pub fn report_unchecked_file(&self) {
        self.launcher.tell(Notice::UncheckedFile);
    }

    pub fn run(&self, request: &Request, cancel: Cancel) -> Result<Run, Error> {
        let run_anew = || match self.warm_pool().filter(|_| request.mode != RunMode::Cold) {
            Some(pool) => self.run_warm(pool, request, cancel),
            None => self.run_without_host(request, cancel),
        };
        let ran = self.kept.get().map_or_else(run_anew, |kept| kept.run(request, run_anew));
        let run = ran.map_err(Error::of_run("run", self.path()))?;
        // A quick run is only a step in shrinking, and decides no verdict.
        if request.mode != RunMode::Quick && run.may_have_overflowed_the_stack() {
            self.check_stack_limit()?;
        }
        Ok(run)
    }

    /// Fails if the system gives the program less stack than a judge would.
    pub(crate) fn check_stack_limit(&self) -> Result<(), Error> {
        let (limit, wanted) = (hard_stack_limit(), self.launcher.plan.cold.stack.unwrap_or_default());
        if limit < wanted && !self.launcher.plan.has_own_stack {
            return Err(Error::StackLimit {
                path: self.path().to_owned(),
                limit_kb: limit / 1024,
                wanted_mb: wanted / MB,
            });
        }
        Ok(())
    }

    pub(crate) fn pool_for(&self, mode: RunMode) -> &WorkerPool {
        self.warm_pool().filter(|_| mode != RunMode::Cold).unwrap_or(&self.launcher.cold)
    }

    fn warm_pool(&self) -> Option<&WorkerPool> {
        self.launcher.warm.as_ref().filter(|_| !self.went_cold.load(Relaxed))
    }

    /// Whether it was warm until now.
    fn stop_warm_runs(&self) -> bool {
        let pool = self.warm_pool();
        self.went_cold.store(true, Relaxed);
        pool.map(WorkerPool::stop_idle_workers).is_some()
    }

    fn forget_kept_runs(&self) {
        self.kept.get().into_iter().for_each(KeptRuns::forget);
    }

    /// With no warm run to compare it with, a generator's first runs are compared with themselves.
    fn run_without_host(&self, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let run = self.run_in(&self.launcher.cold, request, cancel)?;
        let is_checked = self.purpose.is_seeded() && request.mode == RunMode::Normal && run.succeeded();
        if is_checked
            && self.is_due_for_comparison(request)
            && !self.run_in(&self.launcher.cold, request, cancel)?.agrees_with(&run)
        {
            self.report_varying();
        }
        Ok(run)
    }

    fn run_warm(&self, pool: &WorkerPool, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let run_cold = || self.run_in(&self.launcher.cold, request, cancel);
        let warm = match self.batches.run_for(request).map_or_else(|| self.run_in(pool, request, cancel), Ok) {
            Err(cause) if is_declined(&cause) => {
                tracing::debug!(path = %self.path().display(), "runs cold from now on: its host cannot run it");
                self.stop_warm_runs();
                return run_cold();
            }
            Err(cause) if !is_cancelled(&cause) => {
                let cold = run_cold()?;
                self.go_cold();
                return Ok(cold);
            }
            warm => warm?,
        };
        if !warm.succeeded() || request.mode == RunMode::Quick {
            return Ok(warm);
        }
        let repeat = Rerun { program: self, request, cancel };
        let (mut believed, others) = trust::check_pass(&repeat, warm, || self.is_due_for_comparison(request))?;
        for mut other in others {
            other.differing_run = believed.differing_run.take();
            believed.differing_run = Some(Box::new(other));
        }
        Ok(believed)
    }

    fn is_due_for_comparison(&self, request: &Request) -> bool {
        self.spot_checks.is_due(request.stdin.len() + request.files.map_or(0, |[input, ..]| input.len()))
    }

    fn run_in(&self, pool: &WorkerPool, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let started = Instant::now();
        let run = match self.warm_pool().filter(|hosts| self.launcher.plan.forks_afresh && !std::ptr::eq(*hosts, pool))
        {
            // If the host is at fault, a real process shows that. If the run was cancelled, so is that one.
            Some(hosts) => {
                self.launcher.run_afresh(hosts, request, cancel).or_else(|_| self.launcher.run(pool, request, cancel))
            }
            None => self.launcher.run(pool, request, cancel),
        }?;
        if self.is_warm() && !run.cost.was_warm {
            self.spot_checks.note_check(started);
        }
        if run.cost.was_warm {
            self.batches.note_warm_run(run.cost);
        }
        self.has_shared_a_process.fetch_or(run.cost.shared_process, Relaxed);
        self.has_recursed_too_deeply.fetch_or(run.recursed_too_deeply(), Relaxed);
        Ok(run)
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
        self.launcher.warm.iter().for_each(WorkerPool::stop_idle_workers);
    }

    fn go_cold(&self) {
        self.go_cold();
    }

    fn report_varying(&self) {
        self.report_varying();
    }
}

/// One request, run again with no checks of its own.
struct Rerun<'a> {
    program: &'a Program,
    request: &'a Request<'a>,
    cancel: Cancel<'a>,
}

impl Executor for Rerun<'_> {
    type Run = Run;
    type Error = io::Error;

    fn run(&self, mode: RunMode) -> io::Result<Run> {
        self.program.run_in(self.program.pool_for(mode), self.request, self.cancel)
    }

    fn program(&self) -> &dyn Hosted {
        self.program
    }
}

impl FinishedRun for Run {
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
