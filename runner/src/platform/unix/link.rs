//! The side of a supervisor that `stress` holds.
//!
//! Standard input and output are files whose offsets all parties share, so a program that never reads cannot block
//! `stress`, and `/dev/stdin`, `fstat` and `mmap` work as they do on a judge. For a program that talks with another
//! they are pipes.

use std::fs::File;
use std::io::{self, PipeReader, PipeWriter, Read, Seek};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, ExitStatus};
use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use nix::errno::Errno;
use nix::fcntl::{FcntlArg, OFlag, fcntl};
use nix::poll::{PollFd, PollFlags, poll};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::sys::signal::Signal;
use nix::unistd::Pid;

use super::{supervisor, tree};
use crate::platform::process::lost;
use crate::platform::protocol::{self, HostReply, Order};
use crate::platform::{IS_MACOS, Launch, ResourceUsage, kernel};
use crate::{Ending, Output};

const KILL_PATIENCE: Duration = Duration::from_millis(100);

/// On macOS a new pipe is inheritable for a moment, in which no other supervisor may start.
static STARTING: Mutex<()> = Mutex::new(());

pub(in crate::platform) struct Link {
    supervisor: Child,
    lifeline: Option<PipeWriter>,
    pub(super) requests: PipeWriter,
    pub(super) replies: PipeReader,
    pub(super) stdin: File,
    stdin_bytes: usize,
    /// The writing end of standard input, if that is a pipe, until the first conversation.
    pub(super) feed: Option<File>,
    pub(super) stdout: File,
    /// Its standard output is a pipe that nobody can write to any more.
    pub(super) has_output_ended: bool,
    pub(super) stderr: PipeReader,
    pub(super) stderr_tail: Vec<u8>,
    stderr_kept: usize,
    /// The process whose children are the runs; `None` for a host that runs them in itself.
    parent_of_runs: Option<Pid>,
}

impl Link {
    /// Starts a supervisor in `folder`. It removes `scratch` when it ends.
    pub(in crate::platform) fn start(launch: &Launch, scratch: &Path, folder: &Path) -> io::Result<Self> {
        allow_many_descriptors();
        let _starting = IS_MACOS.then(|| STARTING.lock());
        let ([stdin, their_stdin, stdout, their_stdout], feed) = if launch.talks {
            let ([input, feed], [output, their_output]) = (pipe_ends()?, pipe_ends()?);
            [&feed, &output].into_iter().try_for_each(never_block)?;
            ([kernel::another_end(&input, File::options().read(true))?, input, output, their_output], Some(feed))
        } else {
            let (input, output) = (kernel::nameless_file("stdin")?, kernel::nameless_file("stdout")?);
            ([input.try_clone()?, input, output.try_clone()?, output], None)
        };
        let (stderr, their_stderr) = io::pipe()?;
        let (their_requests, requests) = io::pipe()?;
        let (replies, their_replies) = io::pipe()?;
        let (their_lifeline, lifeline) = io::pipe()?;
        never_block(&stderr)?;

        // The command holds the far ends of the pipes, and closes them as this function returns.
        let mut command = supervisor::command(launch, scratch)?;
        command.current_dir(folder).stdin(their_stdin).stdout(their_stdout).stderr(their_stderr);
        supervisor::pass_pipes(&mut command, [their_requests.into(), their_replies.into(), their_lifeline.into()])?;
        Ok(Self {
            supervisor: command.spawn()?,
            lifeline: Some(lifeline),
            requests,
            replies,
            stdin,
            stdin_bytes: 0,
            feed,
            stdout,
            has_output_ended: false,
            stderr,
            stderr_tail: Vec::new(),
            stderr_kept: launch.stderr_kept(),
            parent_of_runs: None,
        })
    }

    /// Whether it is ready for requests by the deadline.
    pub(in crate::platform) fn await_greeting(&mut self, deadline: Instant) -> io::Result<bool> {
        let Some(greeting) = self.await_reply(deadline)? else { return Ok(false) };
        // The children of this id get killed at a limit, so it must be a process that we started.
        let (claimed, supervisor) = (Pid::from_raw(greeting.status as i32), self.supervisor_id());
        let is_ours = claimed == supervisor || tree::descendants(supervisor).contains(&claimed);
        self.parent_of_runs = is_ours.then_some(claimed);
        Ok(true)
    }

    /// Whether the runs are made in the host's own process.
    pub(in crate::platform) fn runs_in_host(&self) -> bool {
        self.parent_of_runs.is_none()
    }

    pub(in crate::platform) fn set_input(&mut self, input: &[u8]) -> io::Result<()> {
        self.stdin.write_all_at(input, 0)?;
        if input.len() < std::mem::replace(&mut self.stdin_bytes, input.len()) {
            self.stdin.set_len(input.len() as u64)?;
        }
        Ok(())
    }

    /// Begins a run on the input that is in place.
    pub(in crate::platform) fn request(&mut self, order: Order) -> io::Result<()> {
        self.stdin.rewind()?;
        self.stdout.set_len(0)?;
        self.stdout.rewind()?;
        self.stderr_tail.clear();
        protocol::write_request(&self.requests, order)
    }

    /// Drains standard error until a reply comes or the deadline passes.
    pub(in crate::platform) fn await_reply(&mut self, deadline: Instant) -> io::Result<Option<HostReply>> {
        loop {
            let mut pipes = [&self.replies, &self.stderr].map(|pipe| PollFd::new(pipe.as_fd(), PollFlags::POLLIN));
            let had_time = poll_until(&mut pipes, deadline)?;
            let [has_reply, has_stderr] = pipes.map(|pipe| pipe.any().unwrap_or_default());
            if has_stderr {
                self.read_stderr();
            }
            if has_reply {
                return HostReply::read(&self.replies).map(Some).map_err(|_| lost());
            }
            if !had_time {
                return Ok(None);
            }
        }
    }

    pub(in crate::platform) fn usage(&mut self) -> ResourceUsage {
        tree::usage_below(self.root())
    }

    /// The length of the output so far.
    pub(in crate::platform) fn printed(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    pub(in crate::platform) fn kill_run(&mut self) -> io::Result<HostReply> {
        if let Some(parent) = self.parent_of_runs {
            tree::signal_descendants(parent, Signal::SIGKILL);
            if let Some(reply) = self.await_reply(Instant::now() + KILL_PATIENCE)? {
                // A resident that was killed just as it replied could take the next request with it.
                return Ok(HostReply { spent: reply.spent || reply.shared_process, declined: false, ..reply });
            }
        }
        Ok(HostReply { spent: true, ..HostReply::default() })
    }

    /// The output and its length. Most outputs are so short that one system call gives both.
    pub(in crate::platform) fn take_output(&self) -> io::Result<(Output, u64)> {
        let mut start = [0; 1024];
        let count = self.stdout.read_at(&mut start, 0)?;
        if count < start.len() {
            return Ok((start[..count].to_vec().into(), count as u64));
        }
        let printed = self.printed()?;
        Ok((Output::capture(&self.stdout, printed)?, printed))
    }

    pub(in crate::platform) fn has_read_input(&mut self) -> io::Result<bool> {
        let position = self.stdin.stream_position()?;
        // A program that writes to its standard input makes the file longer.
        self.stdin_bytes = self.stdin_bytes.max(position as usize);
        Ok(position > 0)
    }

    /// Reads at most one pipeful, so that endless text cannot keep the limits from being checked.
    pub(in crate::platform) fn read_stderr(&mut self) {
        // The pipe does not block, so this ends in an error as soon as it is empty.
        let _ = (&self.stderr).take(1 << 16).read_to_end(&mut self.stderr_tail);
        self.stderr_tail.drain(..self.stderr_tail.len().saturating_sub(self.stderr_kept));
    }

    pub(in crate::platform) fn take_stderr(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.stderr_tail)
    }

    /// Has the supervisor end everything below it, and waits until it has.
    pub(in crate::platform) fn stop(&mut self) {
        self.lifeline = None;
        let _ = self.supervisor.wait();
    }

    /// The run in flight is among this process's descendants.
    pub(super) fn root(&self) -> Pid {
        self.parent_of_runs.unwrap_or(self.supervisor_id())
    }

    fn supervisor_id(&self) -> Pid {
        Pid::from_raw(self.supervisor.id().cast_signed())
    }
}

pub(in crate::platform) fn ending_of(reply: HostReply) -> Ending {
    let status = ExitStatus::from_raw(reply.status as i32);
    match status.signal() {
        None => Ending::Exited(status.code().unwrap_or_default()),
        Some(number) => Ending::Signalled(
            Signal::try_from(number).map_or_else(|_| format!("signal {number}"), |name| name.to_string()),
        ),
    }
}

/// Tells whether there was any time left to wait.
pub(super) fn poll_until(pipes: &mut [PollFd], deadline: Instant) -> io::Result<bool> {
    let millis = deadline.saturating_duration_since(Instant::now()).as_micros().div_ceil(1000);
    match poll(pipes, millis as u16) {
        Ok(_) | Err(Errno::EINTR) => Ok(millis > 0),
        Err(cause) => Err(cause.into()),
    }
}

pub(super) fn never_block(pipe: &impl AsFd) -> io::Result<()> {
    Ok(fcntl(pipe, FcntlArg::F_SETFL(OFlag::O_NONBLOCK)).map(drop)?)
}

/// The reading end of a new pipe, and its writing end.
fn pipe_ends() -> io::Result<[File; 2]> {
    let (reader, writer) = io::pipe()?;
    Ok([OwnedFd::from(reader).into(), OwnedFd::from(writer).into()])
}

/// Each process takes six descriptors, so a many-core machine outgrows the usual 1,024. macOS refuses more
/// than 10,240.
fn allow_many_descriptors() {
    static RAISE: Once = Once::new();
    RAISE.call_once(|| {
        if let Ok((soft, hard)) = getrlimit(Resource::RLIMIT_NOFILE) {
            let _ = setrlimit(Resource::RLIMIT_NOFILE, hard.min(10_240).max(soft), hard);
        }
    });
}
