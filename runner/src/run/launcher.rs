//! Makes single runs of a program: it picks a worker, supplies the files, and applies the limits.

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use stress_syntax::FileNames;

use crate::api::crash;
use crate::api::limits::{MB, Quota};
use crate::api::notice::Notify;
use crate::cache::CacheKey;
use crate::platform::{Launch, Order};
use crate::run::files::SuppliedFiles;
use crate::run::pool::WorkerPool;
use crate::run::scratch::FixedFiles;
use crate::run::worker::{Worker, WorkerVariant};
use crate::{Cancel, Cost, Ending, Notice, Request, Run, RunMode};

/// A program opens its files as it starts, so a trace need not wait for one that hangs.
const TRACE_TIME: Duration = Duration::from_secs(2);
/// A JVM can take seconds to report that its stack has overflowed, which would otherwise look like a time limit.
const JVM_OVERTIME: Duration = Duration::from_secs(5);
/// Each needs its own warm hosts.
const HASH_SEEDS: u8 = 4;

/// Everything that a build decides about running a program.
pub(crate) struct RunPlan {
    pub(crate) path: PathBuf,
    pub(crate) cold: Launch,
    pub(crate) warm: Option<Launch>,
    /// Starts it so that SIGTERM makes it flush its output and end.
    pub(crate) flushing: Option<Launch>,
    pub(crate) fixed_files: FixedFiles,
    /// `None` for a program that is never given files in place of standard input and output.
    pub(crate) file_names: Option<FileNames>,
    pub(crate) quota: Quota,
    pub(crate) standard: Option<String>,
    pub(crate) caps_own_heap: bool,
    /// Its executable asks for its stack, so the system's limit on that does not apply.
    pub(crate) has_own_stack: bool,
    /// It is a Python solver whose output may depend on the hash seed, which a judge leaves to chance.
    pub(crate) varies_hash_seed: bool,
    /// A new process would only load what its host has loaded, so a fork of that stands in for one. That holds for
    /// a Python function, which always runs in a harness.
    pub(crate) forks_afresh: bool,
    /// Its harness can make many runs for one request, each with the source's globals made anew.
    pub(crate) takes_batches: bool,
    /// The name that a JVM's stack traces give its source, if that is not the file's own.
    pub(crate) java_file: Option<String>,
    /// Its host restores all of its memory between runs, so a run leaves no more trace than a fork would.
    pub(crate) is_restored_whole: bool,
    /// All that decides what it prints for a request. `None` if it may read files that stress does not know of.
    pub(crate) identity: Option<CacheKey>,
    pub(crate) notify: Notify,
}

pub(crate) struct Launcher {
    pub(crate) plan: RunPlan,
    pub(crate) cold: WorkerPool,
    pub(crate) warm: Option<WorkerPool>,
    pub(crate) flushing: Option<WorkerPool>,
    first_files: SuppliedFiles,
    traced_files: OnceLock<SuppliedFiles>,
    /// Held while tracing, so that only one thread does it.
    tracing: Mutex<()>,
    has_printed: AtomicBool,
    /// The file that has been taken for its output.
    output_file: OnceLock<String>,
}

impl Launcher {
    pub(crate) fn new(plan: RunPlan) -> Self {
        Self {
            cold: WorkerPool::new(plan.cold.clone()),
            warm: plan.warm.clone().map(WorkerPool::new),
            flushing: plan.flushing.clone().map(WorkerPool::new),
            first_files: plan.file_names.as_ref().map(SuppliedFiles::at_first).unwrap_or_default(),
            traced_files: OnceLock::new(),
            tracing: Mutex::default(),
            has_printed: AtomicBool::new(false),
            output_file: OnceLock::new(),
            plan,
        }
    }

    pub(crate) fn tell(&self, notice: Notice) {
        (self.plan.notify)(&self.plan.path, notice);
    }

    /// The file that it needs in place of standard input, and the one that it writes in place of standard output.
    pub(crate) fn hard_coded_files(&self) -> [Option<&String>; 2] {
        [self.traced_files.get().and_then(|files| files.hard_coded.first()), self.output_file.get()]
    }

    pub(crate) fn has_printed(&self) -> bool {
        self.has_printed.load(Relaxed)
    }

    /// Runs the program, and runs it again if it turns out to need files.
    pub(crate) fn run(&self, pool: &WorkerPool, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let files = self.traced_files.get().unwrap_or(&self.first_files);
        let run = self.run_with(files, pool, request, cancel)?;
        let Some(names) = self.plan.file_names.as_ref().filter(|_| !run.read_stdin) else { return Ok(run) };
        let needed = self.needed_files(names, request, cancel)?;
        if needed == files { Ok(run) } else { self.run_with(needed, pool, request, cancel) }
    }

    /// A cold run, made by a fork of a warm host.
    pub(crate) fn run_afresh(&self, hosts: &WorkerPool, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let quota = self.quota_for(&self.cold, request);
        let mut worker = hosts.take(self.variant_for(request.stdin), &self.plan.fixed_files, cancel)?;
        let run = worker.run_as(Order::Afresh, request, &self.first_files, quota, cancel)?;
        hosts.give_back(worker);
        Ok(self.judged(run, &self.cold, quota))
    }

    /// Its time says nothing of a single run's, so the pool does not learn it.
    pub(crate) fn run_batch(
        &self,
        hosts: &WorkerPool,
        variant: WorkerVariant,
        request: &Request,
        cancel: Cancel,
    ) -> io::Result<Run> {
        let mut worker = hosts.take(variant, &self.plan.fixed_files, cancel)?;
        let mut run = worker.run(request, &self.first_files, self.quota_for(hosts, request), cancel)?;
        hosts.give_back(worker);
        (run.cost.was_warm, run.cost.memory_share) = (true, run.cost.memory as f64 / self.plan.quota.memory as f64);
        Ok(run)
    }

    fn needed_files(&self, names: &FileNames, request: &Request, cancel: Cancel) -> io::Result<&SuppliedFiles> {
        let _tracing = self.tracing.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(files) = self.traced_files.get() {
            return Ok(files);
        }
        // Reading an empty input looks the same as not reading it.
        let stdin = if request.stdin.is_empty() { b"\n" } else { request.stdin };
        let quota = Quota { time: TRACE_TIME, ..self.enforced_quota() };
        let RunPlan { cold, fixed_files, .. } = &self.plan;
        let own_files: Vec<_> = fixed_files.iter().map(|(name, _)| name.as_path()).collect();
        let trace = |files: &_| Worker::trace(cold, fixed_files, stdin, files, quota, cancel);
        let files = SuppliedFiles::discover(names, &own_files, trace)?;
        files
            .hard_coded
            .iter()
            .for_each(|name| self.tell(Notice::HardCodedFile { name: name.clone(), stream: "input" }));
        Ok(self.traced_files.get_or_init(|| files))
    }

    fn run_with(&self, files: &SuppliedFiles, pool: &WorkerPool, request: &Request, cancel: Cancel) -> io::Result<Run> {
        let quota = self.quota_for(pool, request);
        let mut worker = pool.take(self.variant_for(request.stdin), &self.plan.fixed_files, cancel)?;
        let mut run = worker.run(request, files, quota, cancel)?;
        if request.files.is_some() {
            worker.add_judge_message(&mut run)?;
        }
        if self.may_print_to_a_file(&run, files)
            && let Some(name) = worker.take_output_file(&mut run, files)?
        {
            self.output_file.get_or_init(|| name.clone());
            self.tell(Notice::HardCodedFile { name, stream: "output" });
        }
        pool.give_back(worker);
        Ok(self.judged(run, pool, quota))
    }

    /// The input decides the hash seed, so that a search meets several orders of a set, and any run can be repeated.
    pub(crate) fn variant_for(&self, input: &[u8]) -> WorkerVariant {
        let hash_seed =
            self.plan.varies_hash_seed.then(|| CacheKey::default().with(input).into_bytes()[0] % HASH_SEEDS);
        WorkerVariant { talks: false, hash_seed }
    }

    pub(crate) fn quota_for(&self, pool: &WorkerPool, request: &Request) -> Quota {
        let mut quota = self.enforced_quota();
        quota.time = request.time_limit.map_or(quota.time, |limit| limit.min(quota.time));
        if request.mode == RunMode::Quick && request.time_limit.is_none() {
            quota.time = quota.time.min(pool.quick_limit().unwrap_or(quota.time / 10));
        } else if self.plan.caps_own_heap {
            quota.overtime = JVM_OVERTIME;
        }
        quota
    }

    /// A finished run, with the limits applied and its cost filled in.
    pub(crate) fn judged(&self, mut run: Run, pool: &WorkerPool, quota: Quota) -> Run {
        run.ending = self.judged_ending(&run, quota);
        if let Some(copy) = self.plan.java_file.as_ref().filter(|_| !run.stderr.is_empty()) {
            run.stderr = crash::with_file_renamed(&run.stderr, copy, &self.plan.path);
        }
        run.cost.time_share = run.cost.time.div_duration_f64(self.plan.quota.time);
        run.cost.memory_share = run.cost.memory as f64 / self.plan.quota.memory as f64;
        run.cost.was_warm = !std::ptr::eq(pool, &self.cold);
        if !matches!(run.ending, Ending::TimeLimit(_)) {
            pool.record_finished_run(run.cost.time);
        }
        let Cost { time, memory, was_warm, .. } = run.cost;
        tracing::debug!(path = %self.plan.path.display(), warm = was_warm, ending = ?run.ending, ?time, memory, "ran");
        run
    }

    /// Once a program that needs no files has printed something, its silence is an answer and not a redirection.
    fn may_print_to_a_file(&self, run: &Run, files: &SuppliedFiles) -> bool {
        if !run.stdout.is_empty() {
            self.has_printed.store(true, Relaxed);
        }
        let is_silent = run.stdout.is_empty() && !self.has_printed.load(Relaxed);
        self.plan.file_names.is_some() && (is_silent || !files.inputs.is_empty())
    }

    fn enforced_quota(&self) -> Quota {
        let mut quota = self.plan.quota;
        if self.plan.caps_own_heap {
            // This only protects the machine. It leaves room for the heap, a full stack and the runtime itself.
            quota.memory = quota.memory.saturating_mul(3).saturating_add(256 * MB);
        }
        quota
    }

    /// Applies the limits to a run that ended between two samples, or that its runtime stopped.
    fn judged_ending(&self, run: &Run, quota: Quota) -> Ending {
        let crashed = run.has_crashed();
        match &run.ending {
            Ending::TimeLimit(_) | Ending::OutputLimit => run.ending.clone(),
            Ending::MemoryLimit(_) => Ending::MemoryLimit(self.plan.quota.memory),
            // Endless recursion fills a stack as large as the memory limit. That is a crash, whatever it used.
            Ending::Signalled(signal) if signal == "SIGSEGV" => run.ending.clone(),
            _ if run.cost.memory > quota.memory || (crashed && crash::ran_out_of_memory(&run.stderr)) => {
                Ending::MemoryLimit(self.plan.quota.memory)
            }
            _ if !crashed && run.cost.time > quota.time => Ending::TimeLimit(quota.time),
            _ => run.ending.clone(),
        }
    }
}
