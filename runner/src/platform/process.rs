//! Makes the runs of one program, one after another, and holds each to its limits.

use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use stress_locale::tr;

use super::current::{Link, ending_of};
use super::meter::Meter;
use super::protocol::{HostReply, Order};
use super::{Exit, Launch, LaunchMode, cancelled};
use crate::api::limits::Quota;
use crate::{Cancel, Ending, OUTPUT_CAP};

const START_UP_LIMIT: Duration = Duration::from_secs(30);
const PATIENCE: Duration = Duration::from_millis(10);

pub(crate) struct Process {
    pub(super) link: Link,
    is_host: bool,
    pub(super) is_spent: bool,
}

impl Process {
    /// Gets ready to make runs in `folder`, which lies in `scratch`.
    pub(crate) fn start(launch: &Launch, scratch: &Path, folder: &Path, cancel: Cancel) -> io::Result<Self> {
        let link = Link::start(launch, scratch, folder)?;
        let mut process = Self { link, is_host: launch.mode == LaunchMode::Host, is_spent: false };
        process.await_greeting(cancel)?;
        Ok(process)
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.is_spent
    }

    /// Runs the program once. After an error this process is of no more use.
    pub(crate) fn run(&mut self, stdin: &[u8], order: Order, quota: Quota, cancel: Cancel) -> io::Result<Exit> {
        self.link.set_input(stdin)?;
        let (mut reply, mut breach) = self.request(order, quota, cancel)?;
        if reply.declined && !reply.spent {
            (reply, breach) = self.request(order, quota, cancel)?;
        }
        if reply.declined {
            return Err(io::ErrorKind::Unsupported.into());
        }
        let (stdout, printed) = self.link.take_output()?;
        let ending = match breach {
            _ if printed > OUTPUT_CAP => Ending::OutputLimit,
            Some(breach) => breach,
            None => ending_of(reply),
        };
        self.is_spent |= stdout.is_large();
        Ok(Exit {
            ending,
            stdout,
            stderr: self.link.take_stderr(),
            time: Duration::from_micros(reply.micros as u64),
            memory: reply.peak_kb as u64 * 1024,
            read_stdin: self.link.has_read_input()?,
            shared_process: reply.shared_process,
            made_no_file: reply.made_no_file,
        })
    }

    /// Asks for a run on the input that is in place, and waits for its end.
    fn request(&mut self, order: Order, quota: Quota, cancel: Cancel) -> io::Result<(HostReply, Option<Ending>)> {
        self.link.request(order)?;
        let (reply, breach) = self.watch(quota, cancel)?;
        self.take_in(reply)?;
        Ok((reply, breach))
    }

    /// Fails if the run did not start. Otherwise stops a spent host, and reads the rest of standard error.
    pub(super) fn take_in(&mut self, reply: HostReply) -> io::Result<()> {
        if reply.status < 0 {
            return Err(io::Error::from_raw_os_error(-reply.status as i32));
        }
        if reply.spent {
            self.stop();
        }
        // A resident prints nothing after its reply, so `await_reply` has already read it all.
        if !reply.shared_process || reply.spent {
            self.link.read_stderr();
        }
        Ok(())
    }

    /// Ends all that it has started, and waits until that is gone.
    fn stop(&mut self) {
        self.is_spent = true;
        self.link.stop();
    }

    fn await_greeting(&mut self, cancel: Cancel) -> io::Result<()> {
        let started = Instant::now();
        while !self.link.await_greeting(Instant::now() + PATIENCE)? {
            if cancel() {
                return Err(cancelled());
            } else if started.elapsed() > START_UP_LIMIT {
                return Err(io::ErrorKind::TimedOut.into());
            }
        }
        Ok(())
    }

    /// Waits for the run to end, and ends it at the first limit that it breaks.
    fn watch(&mut self, quota: Quota, cancel: Cancel) -> io::Result<(HostReply, Option<Ending>)> {
        let mut meter = Meter::start(quota, self.is_host);
        loop {
            if let Some(reply) = self.link.await_reply(meter.next_sample())? {
                return Ok((reply, None));
            }
            if cancel() {
                return Err(cancelled());
            }
            let usage = self.link.usage();
            let overflows = self.link.printed()? > OUTPUT_CAP;
            if let Some(breach) = overflows.then_some(Ending::OutputLimit).or_else(|| meter.sample(&usage)) {
                return Ok((self.link.kill_run()?, Some(breach)));
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.stop();
    }
}

/// The error of a run whose supervisor or host is gone.
pub(super) fn lost() -> io::Error {
    io::Error::other(tr("the process that was watching it has died"))
}
