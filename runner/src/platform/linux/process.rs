//! The side of a supervisor that `stress` holds: it sends a request and watches the run.
//!
//! Standard input and output are files in memory whose offsets all parties share, so a program that
//! never reads cannot block `stress`, and `/dev/stdin`, `fstat` and `mmap` work as they do on a judge.
//! For a program that talks with another they are pipes.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek};
use std::os::fd::AsFd;
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::Once;
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd::Pid;
use stress_locale::tr;

use super::meter::Meter;
use super::protocol::{self, HostReply};
use super::streams::{file_in_memory, standard_pipes};
use super::{supervisor, trace, tree};
use crate::api::limits::Quota;
use crate::platform::Opened;
use crate::platform::{Exit, Launch, LaunchMode, cancelled};
use crate::{Cancel, Ending, OUTPUT_CAP, Output};

const START_UP_LIMIT: Duration = Duration::from_secs(30);
const PATIENCE: Duration = Duration::from_millis(10);

pub(crate) struct Process {
    supervisor: Child,
    lifeline: Option<PipeWriter>,
    pub(super) requests: PipeWriter,
    pub(super) replies: PipeReader,
    pub(super) stdin: File,
    stdin_bytes: usize,
    pub(super) stdout: File,
    pub(super) stderr: PipeReader,
    pub(super) stderr_tail: Vec<u8>,
    stderr_kept: usize,
    /// The process whose children are the runs; `None` for a host that runs them in itself.
    pub(super) parent_of_runs: Option<Pid>,
    is_host: bool,
    is_spent: bool,
}

impl Process {
    /// Starts a supervisor in `folder`. It removes `scratch` when it ends.
    pub(crate) fn start(launch: &Launch, scratch: &Path, folder: &Path, cancel: Cancel) -> io::Result<Self> {
        allow_many_descriptors();
        let [(stdin, their_stdin), (stdout, their_stdout)] =
            if launch.talks { standard_pipes()? } else { [file_in_memory("stdin")?, file_in_memory("stdout")?] };
        let (stderr, their_stderr) = io::pipe()?;
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (their_lifeline, lifeline) = io::pipe()?;
        fcntl(&stderr, FcntlArg::F_SETFL(OFlag::O_NONBLOCK))?;

        let mut command = supervisor::command(launch, scratch);
        command.current_dir(folder).stdin(their_stdin).stdout(their_stdout).stderr(their_stderr);
        supervisor::pass_pipes(&mut command, [their_requests.into(), their_replies.into(), their_lifeline.into()])?;
        let supervisor = command.spawn()?;
        // The command holds the far ends of the pipes, which must close when the supervisor dies.
        drop(command);

        let mut process = Self {
            supervisor,
            lifeline: Some(lifeline),
            requests,
            replies,
            stdin,
            stdin_bytes: 0,
            stdout,
            stderr,
            stderr_tail: Vec::new(),
            stderr_kept: launch.stderr_kept(),
            parent_of_runs: None,
            is_host: launch.mode == LaunchMode::Host,
            is_spent: false,
        };
        process.await_greeting(cancel)?;
        Ok(process)
    }

    /// What a traced run in `scratch` tried to open. `None` if the system allows no tracing.
    pub(crate) fn opened_files(scratch: &Path) -> Option<Vec<Opened>> {
        trace::read_list(scratch)
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Runs the program once. After an error this process is of no more use.
    pub(crate) fn run(&mut self, stdin: &[u8], seed: Option<u32>, quota: Quota, cancel: Cancel) -> io::Result<Exit> {
        self.stdin.write_all_at(stdin, 0)?;
        if stdin.len() < std::mem::replace(&mut self.stdin_bytes, stdin.len()) {
            self.stdin.set_len(stdin.len() as u64)?;
        }
        let (mut reply, mut breach) = self.request(seed, quota, cancel)?;
        if reply.declined && !reply.spent {
            (reply, breach) = self.request(seed, quota, cancel)?;
        }
        if reply.declined {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let (stdout, printed) = self.take_output()?;
        let ending = match breach {
            _ if printed > OUTPUT_CAP => Ending::OutputLimit,
            Some(breach) => breach,
            None => ending_of(reply),
        };
        self.is_spent |= stdout.is_large();
        let position = self.stdin.stream_position()?;
        // A program that writes to its standard input makes the file longer.
        self.stdin_bytes = self.stdin_bytes.max(position as usize);
        Ok(Exit {
            ending,
            stdout,
            stderr: std::mem::take(&mut self.stderr_tail),
            time: Duration::from_micros(reply.micros as u64),
            memory: reply.peak_kb as u64 * 1024,
            read_stdin: position > 0,
            shared_process: reply.shared_process,
            made_no_file: reply.made_no_file,
        })
    }

    /// Asks for a run on the input that is in place, and waits for its end.
    fn request(&mut self, seed: Option<u32>, quota: Quota, cancel: Cancel) -> io::Result<(HostReply, Option<Ending>)> {
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;
        self.stderr_tail.clear();
        protocol::write_request(&self.requests, seed)?;
        let (reply, breach) = self.watch(quota, cancel)?;
        self.take_in(reply)?;
        Ok((reply, breach))
    }

    /// The output and its length. Most outputs are so short that one system call gives both.
    fn take_output(&self) -> io::Result<(Output, u64)> {
        let mut start = [0; 1024];
        let count = self.stdout.read_at(&mut start, 0)?;
        if count < start.len() {
            return Ok((start[..count].to_vec().into(), count as u64));
        }
        let printed = self.stdout.metadata()?.len();
        Ok((Output::capture(&self.stdout, printed)?, printed))
    }

    /// Fails if the run did not start. Otherwise stops a spent supervisor, and reads the rest of standard error.
    pub(super) fn take_in(&mut self, reply: HostReply) -> io::Result<()> {
        if reply.status < 0 {
            return Err(io::Error::from_raw_os_error(-reply.status as i32));
        }
        if reply.spent {
            self.stop();
        }
        // A resident prints nothing after its reply, so `await_reply` has already read it all.
        if !reply.shared_process || reply.spent {
            self.read_stderr();
        }
        Ok(())
    }

    /// The run in flight is among this process's descendants.
    pub(super) fn root(&self) -> Pid {
        self.parent_of_runs.unwrap_or(self.supervisor_id())
    }

    fn supervisor_id(&self) -> Pid {
        Pid::from_raw(self.supervisor.id().cast_signed())
    }

    fn await_greeting(&mut self, cancel: Cancel) -> io::Result<()> {
        let started = Instant::now();
        let greeting = loop {
            match self.await_reply(Instant::now() + PATIENCE)? {
                Some(greeting) => break greeting,
                None if cancel() => return Err(cancelled()),
                None if started.elapsed() > START_UP_LIMIT => return Err(io::ErrorKind::TimedOut.into()),
                None => {}
            }
        };
        // The children of this id get killed at a limit, so it must be a process that we started.
        let (claimed, supervisor) = (Pid::from_raw(greeting.status as i32), self.supervisor_id());
        let is_ours = claimed == supervisor || tree::descendants(supervisor).contains(&claimed);
        self.parent_of_runs = is_ours.then_some(claimed);
        Ok(())
    }

    /// Waits for the run to end, and ends it at the first limit that it breaks.
    fn watch(&mut self, quota: Quota, cancel: Cancel) -> io::Result<(HostReply, Option<Ending>)> {
        let mut meter = Meter::start(quota, self.is_host);
        loop {
            if let Some(reply) = self.await_reply(meter.next_sample())? {
                return Ok((reply, None));
            }
            if cancel() {
                return Err(cancelled());
            }
            let usage = tree::usage_below(self.root());
            let overflows = self.stdout.metadata()?.len() > OUTPUT_CAP;
            if let Some(breach) = overflows.then_some(Ending::OutputLimit).or_else(|| meter.sample(&usage)) {
                return Ok((self.kill_run()?, Some(breach)));
            }
        }
    }

    pub(super) fn kill_run(&mut self) -> io::Result<HostReply> {
        if let Some(parent) = self.parent_of_runs {
            tree::kill_descendants(parent);
            if let Some(reply) = self.await_reply(Instant::now() + 10 * PATIENCE)? {
                // A resident that was killed just as it replied could take the next request with it.
                return Ok(HostReply { spent: reply.spent || reply.shared_process, declined: false, ..reply });
            }
        }
        Ok(HostReply { spent: true, ..HostReply::default() })
    }

    /// Drains standard error until a reply comes or the deadline passes.
    pub(super) fn await_reply(&mut self, deadline: Instant) -> io::Result<Option<HostReply>> {
        loop {
            let millis = deadline.saturating_duration_since(Instant::now()).as_micros().div_ceil(1000);
            let mut pipes = [&self.replies, &self.stderr].map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN));
            match poll(&mut pipes, millis as u16) {
                Ok(_) | Err(Errno::EINTR) => {}
                Err(cause) => return Err(cause.into()),
            }
            let [has_reply, has_stderr] = pipes.map(|pipe| pipe.any().unwrap_or_default());
            if has_stderr {
                self.read_stderr();
            }
            if has_reply {
                let lost = |_| io::Error::other(tr("the process that was watching it has died"));
                return HostReply::read(&self.replies).map(Some).map_err(lost);
            }
            if millis == 0 {
                return Ok(None);
            }
        }
    }

    /// Reads at most one pipeful, so that endless text cannot keep the limits from being checked.
    pub(super) fn read_stderr(&mut self) {
        // The pipe does not block, so this ends in an error as soon as it is empty.
        let _ = (&self.stderr).take(1 << 16).read_to_end(&mut self.stderr_tail);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(self.stderr_kept));
    }

    /// Has the supervisor end everything below it, and waits until it has.
    fn stop(&mut self) {
        self.is_spent = true;
        self.lifeline = None;
        let _ = self.supervisor.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

pub(super) fn ending_of(reply: HostReply) -> Ending {
    let status = ExitStatus::from_raw(reply.status as i32);
    match status.signal() {
        None => Ending::Exited(status.code().unwrap_or_default()),
        Some(number) => Ending::Signalled(
            Signal::try_from(number).map_or_else(|_| format!("signal {number}"), |name| name.to_string()),
        ),
    }
}

/// Each process takes six descriptors, so a many-core machine outgrows the usual 1,024.
fn allow_many_descriptors() {
    static RAISE: Once = Once::new();
    RAISE.call_once(|| {
        if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
            let _ = setrlimit(Resource::RLIMIT_NOFILE, hard.min(1 << 14).max(soft), hard);
        }
    });
}
