//! One party's side of a conversation: what has gone through its two pipes, and how its run ended.

use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

use super::{Activity, Interest, LONGEST_TICK, News};
use crate::api::limits::Quota;
use crate::platform::current::{Feed, ending_of};
use crate::platform::meter::Meter;
use crate::platform::protocol::HostReply;
use crate::platform::{Exit, IS_LINUX, Process, ResourceUsage};
use crate::{Ending, OUTPUT_CAP, Output};

const PIPEFUL: u64 = 1 << 16;
/// A JVM host is replaced if its run has to be killed, so the run first gets this long to end by itself.
const HOST_GRACE: Duration = Duration::from_millis(50);
/// A program is charged for waking `stress`, which in a virtual machine can cost it about this much CPU time.
const WAKING_TIME: Duration = Duration::from_micros(20);
const WAKING_PATIENCE: Duration = Duration::from_secs(1);
const FLUSH_TIME: Duration = Duration::from_secs(5);

pub(super) struct Side<'a> {
    process: &'a mut Process,
    meter: Meter,
    /// The writing end of its standard input, until that input ends.
    feed: Option<Feed>,
    pub(super) said: Vec<u8>,
    /// How much of the other party's output it has been sent.
    pub(super) heard: usize,
    pub(super) has_closed_its_output: bool,
    /// `None` while it runs.
    pub(super) ending: Option<Ending>,
    reply: HostReply,
}

impl<'a> Side<'a> {
    pub(super) fn start(process: &'a mut Process, quota: Quota) -> io::Result<Self> {
        let feed = Some(process.link.begin_talking()?);
        let meter = Meter::start(quota, process.link.runs_in_host());
        let (said, heard, has_closed_its_output, ending, reply) = Default::default();
        Ok(Self { process, meter, feed, said, heard, has_closed_its_output, ending, reply })
    }

    pub(super) fn is_running(&self) -> bool {
        self.ending.is_none()
    }

    /// `None` once it has ended.
    pub(super) fn interest(&self, listens: bool, has_backlog: bool) -> Option<Interest<'_>> {
        let feed = self.feed.as_ref().filter(|_| has_backlog);
        self.is_running().then_some(Interest { link: &self.process.link, listens, feed })
    }

    pub(super) fn listen(&mut self, news: News) -> io::Result<()> {
        if news.stderr {
            self.process.link.read_stderr();
        }
        if news.output {
            self.process.link.read_output(&mut self.said, PIPEFUL)?;
        }
        if self.said.len() as u64 > OUTPUT_CAP && self.is_running() {
            return self.kill(Ending::OutputLimit);
        }
        if news.reply
            && let Some(reply) = self.process.link.await_reply(Instant::now())?
        {
            self.end(reply, None)?;
        }
        Ok(())
    }

    /// Sends it as much of the other party's output as fits.
    pub(super) fn tell(&mut self, said: &[u8]) -> io::Result<()> {
        let Some(feed) = self.feed.as_mut().filter(|_| self.heard < said.len()) else { return Ok(()) };
        match feed.write(&said[self.heard..]) {
            Ok(count) => self.heard += count,
            Err(cause) if cause.kind() == ErrorKind::WouldBlock => {}
            Err(cause) => return Err(cause),
        }
        Ok(())
    }

    pub(super) fn count_a_turn(&mut self) {
        self.meter.overhead += WAKING_TIME;
    }

    /// Tells whether its input was still open.
    pub(super) fn end_input(&mut self) -> bool {
        self.feed.take().is_some()
    }

    pub(super) fn observe(&mut self) -> io::Result<(ResourceUsage, Activity)> {
        if !self.is_running() {
            return Ok((ResourceUsage::default(), Activity::Idle));
        }
        let usage = self.process.link.usage();
        let activity = if usage.is_busy { Activity::Busy } else { self.process.link.activity()? };
        Ok((usage, activity))
    }

    /// Ends the run if it has broken a limit.
    pub(super) fn enforce_limits(&mut self, usage: &ResourceUsage, is_kept_waiting: bool) -> io::Result<()> {
        if !self.is_running() {
            return Ok(());
        }
        let breach = if is_kept_waiting { self.meter.sample_kept_waiting(usage) } else { self.meter.sample(usage) };
        breach.map_or(Ok(()), |breach| self.kill(breach))
    }

    pub(super) fn check_its_output(&mut self) -> io::Result<()> {
        self.has_closed_its_output = self.process.link.has_closed_its_output()?;
        Ok(())
    }

    /// Asks a program that was started for it to flush and end, and returns what it then prints.
    pub(super) fn flush(&mut self) -> io::Result<Vec<u8>> {
        self.process.link.ask_to_flush();
        let (before, started) = (self.said.len(), Instant::now());
        while self.is_running() && started.elapsed() < FLUSH_TIME {
            self.process.link.read_output(&mut self.said, PIPEFUL)?;
            if let Some(reply) = self.process.link.await_reply(Instant::now() + LONGEST_TICK)? {
                self.end(reply, None)?;
            }
        }
        Ok(self.said.split_off(before))
    }

    /// Ends its input, and tells whether that leaves it asleep. If so, it was not waiting for input.
    pub(super) fn sleeps_through_the_end_of_input(&mut self) -> io::Result<bool> {
        self.end_input();
        let started = Instant::now();
        while started.elapsed() < WAKING_PATIENCE {
            if let Some(reply) = self.process.link.await_reply(Instant::now() + LONGEST_TICK)? {
                let length = self.said.len();
                self.end(reply, Some(stopped()))?;
                self.said.truncate(length);
                return Ok(false);
            }
        }
        Ok(!self.process.link.usage().is_busy)
    }

    /// Stops it if it still runs. Returns its exit, and how many of the bytes that it was sent it has read.
    pub(super) fn finish(mut self) -> io::Result<(Exit, usize)> {
        if self.is_running() {
            let (length, mut reply) = (self.said.len(), None);
            if self.process.link.runs_in_host() {
                self.end_input();
                reply = self.process.link.await_reply(Instant::now() + HOST_GRACE)?;
            }
            let reply = reply.map_or_else(|| self.process.link.kill_run(), Ok)?;
            self.end(reply, Some(stopped()))?;
            self.said.truncate(length);
        }
        // Only Linux can open a pipe anew once its input has ended.
        self.process.is_spent |= !IS_LINUX;
        let read = self.heard.saturating_sub(self.process.link.unread_input()?);
        let mut time = self.meter.without_overhead(Duration::from_micros(self.reply.micros as u64));
        if self.process.link.runs_in_host() {
            // A JVM host reports wall time, which includes the waits for the other party.
            time = time.min(self.meter.used + LONGEST_TICK);
        }
        let exit = Exit {
            ending: self.ending.expect("it has ended"),
            stdout: Output::from(self.said),
            stderr: self.process.link.take_stderr(),
            time,
            memory: self.reply.peak_kb as u64 * 1024,
            read_stdin: read > 0,
            shared_process: self.reply.shared_process,
            made_no_file: false,
        };
        Ok((exit, read))
    }

    pub(super) fn kill(&mut self, breach: Ending) -> io::Result<()> {
        let reply = self.process.link.kill_run()?;
        self.end(reply, Some(breach))
    }

    fn end(&mut self, reply: HostReply, breach: Option<Ending>) -> io::Result<()> {
        self.process.take_in(reply)?;
        self.process.link.read_output(&mut self.said, u64::MAX)?;
        self.ending = Some(breach.unwrap_or_else(|| ending_of(reply)));
        (self.reply, self.feed) = (reply, None);
        Ok(())
    }
}

/// The ending of a party that was stopped.
fn stopped() -> Ending {
    Ending::Signalled("SIGKILL".to_owned())
}
