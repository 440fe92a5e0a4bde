//! Starts a program for each run, or its warm host once.
//!
//! The standard streams are temporary files whose offsets all parties share, so a program that never reads cannot
//! block `stress`. For a program that talks with another, input and output are pipes.

use std::env;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use super::conversation::Pipes;
use super::host::HostPipes;
use super::job::{Job, has_crashed};
use super::without_crlf;
use crate::api::limits::MB;
use crate::platform::process::lost;
use crate::platform::protocol::{self, HostReply, Order};
use crate::platform::{Launch, LaunchMode, ResourceUsage};
use crate::{OUTPUT_CAP, Output};

/// A host's pipe closes a moment before its exit code is known.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

pub(in crate::platform) struct Link {
    launch: Launch,
    scratch: PathBuf,
    pub(super) folder: PathBuf,
    stdin: File,
    stdout: File,
    stderr: File,
    /// The host, or else the run in flight.
    pub(super) job: Option<Job>,
    host: Option<HostPipes>,
    pub(super) pipes: Option<Pipes>,
}

impl Link {
    pub(in crate::platform) fn start(launch: &Launch, scratch: &Path, folder: &Path) -> io::Result<Self> {
        let mut link = Self {
            launch: launch.clone(),
            scratch: scratch.to_owned(),
            folder: folder.to_owned(),
            stdin: tempfile::tempfile()?,
            stdout: tempfile::tempfile()?,
            stderr: tempfile::tempfile()?,
            job: None,
            host: None,
            pipes: None,
        };
        if launch.mode == LaunchMode::Host {
            let mut command = link.command(Order::Plain)?;
            link.host = Some(HostPipes::create(scratch, &mut command)?);
            link.job = Some(Job::start(&mut command)?);
        }
        Ok(link)
    }

    /// Whether it is ready for requests by the deadline.
    pub(in crate::platform) fn await_greeting(&mut self, deadline: Instant) -> io::Result<bool> {
        match self.runs_in_host().then(|| self.await_reply(deadline)).transpose()? {
            Some(Some(greeting)) if greeting.spent => Err(lost()),
            Some(None) => Ok(false),
            _ => Ok(true),
        }
    }

    /// Whether the runs are made in the host's own process.
    pub(in crate::platform) fn runs_in_host(&self) -> bool {
        self.host.is_some()
    }

    pub(in crate::platform) fn set_input(&mut self, input: &[u8]) -> io::Result<()> {
        self.stdin.rewind()?;
        self.stdin.write_all(input)?;
        self.stdin.set_len(input.len() as u64)
    }

    /// Begins a run on the input that is in place.
    pub(in crate::platform) fn request(&mut self, order: Order) -> io::Result<()> {
        self.stdin.rewind()?;
        [&self.stdout, &self.stderr].into_iter().try_for_each(empty)?;
        match &self.host {
            Some(host) => protocol::write_request(&host.requests, order),
            None => Job::start(&mut self.command(order)?).map(|job| self.job = Some(job)),
        }
    }

    pub(in crate::platform) fn await_reply(&mut self, deadline: Instant) -> io::Result<Option<HostReply>> {
        let job = self.job.as_mut().ok_or_else(lost)?;
        let Some(host) = &self.host else { return job.await_end(deadline) };
        let end = match host.replies.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(reply) => return Ok(Some(reply)),
            Err(RecvTimeoutError::Timeout) => job.await_end(deadline)?,
            Err(RecvTimeoutError::Disconnected) => {
                Some(job.await_end(Instant::now() + EXIT_PATIENCE)?.ok_or_else(lost)?)
            }
        };
        match end {
            // A run that crashes takes its host with it.
            Some(end) if has_crashed(end) => {
                Ok(Some(HostReply { micros: 0, spent: true, shared_process: true, ..end }))
            }
            // A spent host ends just after its last reply.
            Some(_) => host.replies.recv_timeout(EXIT_PATIENCE).map(Some).map_err(|_| lost()),
            None => Ok(None),
        }
    }

    pub(in crate::platform) fn usage(&mut self) -> ResourceUsage {
        if self.stderr.metadata().is_ok_and(|file| file.len() > OUTPUT_CAP) {
            // Only its tail is wanted, so endless text need not fill the disk.
            let _ = empty(&self.stderr);
        }
        self.job.as_mut().map(Job::usage).unwrap_or_default()
    }

    /// The length of the output so far.
    pub(in crate::platform) fn printed(&self) -> io::Result<u64> {
        Ok(self.stdout.metadata()?.len())
    }

    pub(in crate::platform) fn kill_run(&mut self) -> io::Result<HostReply> {
        let used = self.job.take().ok_or_else(lost)?.end();
        Ok(if self.runs_in_host() { HostReply { spent: true, ..HostReply::default() } } else { used })
    }

    /// The output, and the length that it was printed with.
    pub(in crate::platform) fn take_output(&self) -> io::Result<(Output, u64)> {
        let printed = self.printed()?;
        Ok((output_in(&self.stdout, printed)?, printed))
    }

    pub(in crate::platform) fn has_read_input(&mut self) -> io::Result<bool> {
        Ok(self.stdin.stream_position()? > 0)
    }

    /// A file never fills up, so it is read only once the run is over.
    pub(in crate::platform) fn read_stderr(&mut self) {}

    pub(in crate::platform) fn take_stderr(&mut self) -> Vec<u8> {
        let length = self.stderr.metadata().map_or(0, |file| file.len());
        let kept = length.min(self.launch.stderr_kept() as u64);
        without_crlf(read(&self.stderr, length - kept, kept).unwrap_or_default())
    }

    /// Ends all that it has started, and waits until that is gone.
    pub(in crate::platform) fn stop(&mut self) {
        if let Some(mut job) = self.job.take() {
            job.end();
        }
    }

    pub(super) fn command(&self, order: Order) -> io::Result<Command> {
        let mut argv = self.launch.argv.clone();
        if let (Order::Seeded(seed), Some(last)) = (order, argv.last_mut()) {
            *last = seed.to_string().into();
        }
        let (program, arguments) = argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(arguments).current_dir(&self.folder).envs(["TMP", "TEMP"].map(|name| (name, &self.scratch)));
        // A compiler's parts find their DLLs by the path, where another toolchain's may come first.
        let (own_folder, path) =
            (Path::new(program).parent().map(Path::to_owned), env::var_os("PATH").unwrap_or_default());
        command.env("PATH", env::join_paths(own_folder.into_iter().chain(env::split_paths(&path))).unwrap_or(path));
        command.envs(self.launch.stack.map(|bytes| ("STRESS_STACK", bytes.to_string())));
        command.envs(self.launch.env.iter().cloned());
        command.stdin(self.stdin.try_clone()?).stdout(self.stdout.try_clone()?).stderr(self.stderr.try_clone()?);
        Ok(command)
    }
}

/// What a program has written to a file of this length.
pub(crate) fn output_in(file: &File, length: u64) -> io::Result<Output> {
    let text = without_crlf(read(file, 0, length.min(OUTPUT_CAP))?);
    if text.len() as u64 <= MB {
        return Ok(text.into());
    }
    let mut copy = tempfile::tempfile()?;
    copy.write_all(&text)?;
    Output::capture(&copy, text.len() as u64)
}

fn empty(mut file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()
}

fn read(mut file: &File, start: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    if length > 0 {
        file.seek(SeekFrom::Start(start))?;
        file.read_exact(&mut bytes)?;
    }
    Ok(bytes)
}
