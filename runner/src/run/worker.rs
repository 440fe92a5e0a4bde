//! A process with a scratch folder of its own, and the files that each run needs there.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use walkdir::WalkDir;

use crate::api::draws::{self, RECORD_FILE, SCRIPT_FILE};
use crate::api::limits::Quota;
use crate::api::run::{CHECKER_FILES, Cost};
use crate::platform::{self, Exit, Launch, LaunchMode, Opened, Order, Process};
use crate::run::files::{self, FileTrace, SuppliedFiles};
use crate::run::scratch::{self, FixedFiles, Scratch};
use crate::{Cancel, Ending, OUTPUT_CAP, Request, Run, trial};

/// Where an ICPC output validator explains its verdict.
const JUDGE_MESSAGE: &str = "judgemessage.txt";
const LONGEST_JUDGE_MESSAGE: u64 = 4 << 10;
/// A run that is dropped takes its host with it, and a new one takes longer than this to start.
const HOSTS_GRACE: Duration = Duration::from_millis(25);

/// What sets apart the workers of one pool.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct WorkerVariant {
    pub(crate) talks: bool,
    /// Python's, in place of the launch's own.
    pub(crate) hash_seed: Option<u8>,
}

pub(crate) struct Worker {
    // Declared before the scratch folder, so that it has stopped when that is removed.
    process: Process,
    pub(crate) scratch: Scratch,
    pub(crate) variant: WorkerVariant,
    /// The last run is known to have left the folder as it was.
    is_clean: bool,
    /// How long a run goes on although it is no longer wanted.
    grace: Duration,
}

impl Worker {
    pub(crate) fn start(launch: &Launch, fixed_files: &FixedFiles, cancel: Cancel) -> io::Result<Self> {
        Self::start_as(WorkerVariant::default(), launch, fixed_files, cancel)
    }

    pub(crate) fn start_as(
        variant: WorkerVariant,
        launch: &Launch,
        fixed_files: &FixedFiles,
        cancel: Cancel,
    ) -> io::Result<Self> {
        let scratch = Scratch::new(fixed_files)?;
        let mut launch = Launch { talks: variant.talks, ..launch.clone() };
        launch.env.extend(variant.hash_seed.map(|seed| ("PYTHONHASHSEED".into(), seed.to_string().into())));
        if let Some(confinement) = &mut launch.confinement {
            confinement.writable.push(scratch.root.clone());
            // Go builds nothing without a cache that it can write to.
            launch.env.push(("GOCACHE".into(), scratch.root.join(".go").into()));
        }
        launch.env.push(("TMPDIR".into(), scratch.root.clone().into()));
        let process = Process::start(&launch, &scratch.root, &scratch.working_folder, cancel)?;
        let grace = if launch.mode == LaunchMode::Host { HOSTS_GRACE } else { Duration::ZERO };
        Ok(Self { process, scratch, variant, is_clean: false, grace })
    }

    /// Runs a program once in a new process, to see what it opens.
    pub(crate) fn trace(
        launch: &Launch,
        fixed_files: &FixedFiles,
        stdin: &[u8],
        files: &SuppliedFiles,
        quota: Quota,
        cancel: Cancel,
    ) -> io::Result<FileTrace> {
        let mut worker = Self::start(&Launch { mode: LaunchMode::Traced, ..launch.clone() }, fixed_files, cancel)?;
        let run = worker.run(&Request { stdin, ..Request::default() }, files, quota, cancel)?;
        let relative = |file: Opened| Opened { name: worker.scratch.relative_name(&file.name), ..file };
        let opened =
            platform::opened_files(&worker.scratch.root).map(|files| files.into_iter().map(relative).collect());
        Ok(FileTrace { opened, read_stdin: run.read_stdin })
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.scratch.working_folder
    }

    /// Runs the program once. What it writes stays in the folder until [`Self::clean`].
    pub(crate) fn run(
        &mut self,
        request: &Request,
        files: &SuppliedFiles,
        quota: Quota,
        cancel: Cancel,
    ) -> io::Result<Run> {
        self.run_as(request.seed.map_or(Order::Plain, Order::Seeded), request, files, quota, cancel)
    }

    pub(crate) fn run_as(
        &mut self,
        order: Order,
        request: &Request,
        files: &SuppliedFiles,
        quota: Quota,
        cancel: Cancel,
    ) -> io::Result<Run> {
        self.supply(request, files)?;
        let started = Instant::now();
        let gives_up = || started.elapsed() >= self.grace && cancel();
        let exit = self.process.run(request.stdin, order, quota, &gives_up)?;
        let was_given_files = request.files.is_some() || request.trial.is_some() || request.script.is_some();
        self.is_clean = exit.made_no_file && !was_given_files && files.inputs.is_empty() && files.folders.is_empty();
        Ok(self.run_of(exit, request))
    }

    pub(crate) fn process(&mut self) -> &mut Process {
        &mut self.process
    }

    /// The run that has just ended with `exit`.
    pub(crate) fn run_of(&self, exit: Exit, request: &Request) -> Run {
        let record = request.script.and_then(|_| fs::read(self.folder().join(RECORD_FILE)).ok());
        let notes = request.trial.filter(|trial| trial.takes_notes);
        let notes = notes.and_then(|_| fs::read(self.folder().join(trial::LINES_FILE)).ok());
        Run {
            ending: exit.ending,
            stdout: exit.stdout,
            stderr: self.readable(&exit.stderr),
            draws: record.map(|bytes| draws::decode_record(&bytes)).unwrap_or_default(),
            differing_run: None,
            notes: notes.map(|bytes| trial::Notes::decode(&String::from_utf8_lossy(&bytes))).unwrap_or_default(),
            read_stdin: exit.read_stdin,
            cost: Cost { time: exit.time, memory: exit.memory, shared_process: exit.shared_process, ..Cost::default() },
        }
    }

    /// If `run` wrote its output to a file, makes that its output and returns the file's name.
    pub(crate) fn take_output_file(&self, run: &mut Run, files: &SuppliedFiles) -> io::Result<Option<String>> {
        let name_of = |file: &Path| self.scratch.relative_name(&file.to_string_lossy());
        let is_input = |file: &PathBuf| files.inputs.contains(&name_of(file).into());
        let entries = self.scratch.additions().unwrap_or_default().into_iter();
        let entries = entries.flat_map(|path| WalkDir::new(path).follow_root_links(false)).flatten();
        let created = entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path);
        let created = created.filter(|file| !is_input(file)).collect();
        let Some(path) = files::output_among(created, !run.stdout.is_empty()) else { return Ok(None) };
        let file = File::open(&path)?;
        let length = file.metadata()?.len();
        if length > OUTPUT_CAP {
            run.ending = Ending::OutputLimit;
        }
        run.stdout = platform::output_in(&file, length)?;
        Ok(Some(name_of(&path)))
    }

    /// Adds to a checker's standard error what it has written for the judges, if anything.
    pub(crate) fn add_judge_message(&self, run: &mut Run) -> io::Result<()> {
        let Ok(file) = File::open(self.folder().join(JUDGE_MESSAGE)) else { return Ok(()) };
        let mut message = Vec::new();
        file.take(LONGEST_JUDGE_MESSAGE).read_to_end(&mut message)?;
        run.stderr.insert_str(0, &String::from_utf8_lossy(&message));
        Ok(())
    }

    /// Removes what the last run left. `None` if this worker cannot serve another run.
    pub(crate) fn clean(self) -> Option<Self> {
        let clean = || self.scratch.additions().and_then(|paths| scratch::remove(&paths)).is_ok();
        (!self.process.is_spent() && (self.is_clean || clean())).then_some(self)
    }

    fn supply(&self, request: &Request, files: &SuppliedFiles) -> io::Result<()> {
        for folder in &files.folders {
            fs::create_dir_all(self.folder().join(folder))?;
        }
        for name in &files.inputs {
            self.scratch.write(name, request.stdin)?;
        }
        for (name, content) in CHECKER_FILES.iter().zip(request.files.into_iter().flatten()) {
            self.scratch.write(name, content)?;
        }
        if let Some(trial) = &request.trial {
            self.scratch.write(trial::ORDER_FILE, trial.order().as_bytes())?;
            trial.script.map_or(Ok(()), |script| self.scratch.write(trial::SCRIPT_FILE, script.as_bytes()))?;
        }
        request.script.map_or(Ok(()), |script| self.scratch.write(SCRIPT_FILE, &script.encode()))
    }

    /// Standard error, without the scratch folder's random name or ASan's memory map.
    fn readable(&self, stderr: &[u8]) -> String {
        if stderr.is_empty() {
            return String::new();
        }
        let text = String::from_utf8_lossy(stderr).replace(&format!("{}{MAIN_SEPARATOR}", self.folder().display()), "");
        let mut parts = text.split("Shadow bytes around the buggy address:\n");
        let start = parts.next().unwrap_or_default();
        let is_map = |line: &&str| line.starts_with("  0x") || line.starts_with("=>") || line.ends_with("ABORTING\n");
        [start].into_iter().chain(parts.flat_map(|part| part.split_inclusive('\n').skip_while(is_map))).collect()
    }
}
