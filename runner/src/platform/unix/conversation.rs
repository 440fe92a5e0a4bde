//! The pipes of a program that talks with another. `stress` holds a reading end of both, so no write to them ever
//! raises SIGPIPE.
//!
//! On Linux they last as long as the supervisor, so that a warm host serves many conversations: each run gets a new
//! writing end of standard input, and closing that is the end of the input.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::fd::AsFd;
use std::time::Instant;

use nix::poll::{PollFd, PollFlags};
use nix::sys::signal::Signal;

use super::link::{Link, never_block, poll_until};
use super::tree;
use crate::platform::talk::{Activity, Interest, News};
use crate::platform::{kernel, protocol};

/// The writing end of standard input. It does not block.
pub(in crate::platform) type Feed = File;

impl Link {
    /// Begins a run that talks.
    pub(in crate::platform) fn begin_talking(&mut self) -> io::Result<Feed> {
        // A host may have printed something as it started.
        self.read_output(&mut Vec::new(), u64::MAX)?;
        self.stderr_tail.clear();
        let feed =
            self.feed.take().map_or_else(|| kernel::another_end(&self.stdin, File::options().write(true)), Ok)?;
        protocol::write_request(&self.requests, protocol::Order::Plain).map(|()| feed)
    }

    /// Appends up to `most` of the bytes that are waiting.
    pub(in crate::platform) fn read_output(&mut self, said: &mut Vec<u8>, most: u64) -> io::Result<()> {
        read_waiting(&self.stdout, said, most).map(|has_ended| self.has_output_ended |= has_ended)
    }

    /// How much of its input a finished run has left.
    pub(in crate::platform) fn unread_input(&mut self) -> io::Result<usize> {
        let mut unread = Vec::new();
        never_block(&self.stdin)?;
        read_waiting(&self.stdin, &mut unread, u64::MAX).map(|_| unread.len())
    }

    /// What a run that is not busy is waiting for.
    pub(in crate::platform) fn activity(&self) -> io::Result<Activity> {
        kernel::activity_below(self.root(), &self.stdin)
    }

    pub(in crate::platform) fn has_closed_its_output(&self) -> io::Result<bool> {
        Ok(self.has_output_ended || kernel::has_closed(self.root(), &self.stdout)?)
    }

    pub(in crate::platform) fn ask_to_flush(&mut self) {
        tree::signal_descendants(self.root(), Signal::SIGTERM);
    }
}

/// Waits until a party that still runs has news, or room for more input, or until the deadline passes.
pub(in crate::platform) fn await_news(parties: [Option<Interest>; 2], deadline: Instant) -> io::Result<[News; 2]> {
    let wanted = parties.map(|party| {
        let Some(Interest { link, listens, feed }) = party else { return [None; 4] };
        let [reply, stderr] = [&link.replies, &link.stderr].map(|pipe| Some((pipe.as_fd(), PollFlags::POLLIN)));
        let output = (listens && !link.has_output_ended).then(|| (link.stdout.as_fd(), PollFlags::POLLIN));
        [reply, stderr, output, feed.map(|feed| (feed.as_fd(), PollFlags::POLLOUT))]
    });
    let mut pipes: Vec<_> = wanted.iter().flatten().flatten().map(|&(pipe, event)| PollFd::new(pipe, event)).collect();
    poll_until(&mut pipes, deadline)?;
    let mut ready = pipes.iter().map(|pipe| pipe.any().unwrap_or_default());
    Ok(wanted.map(|pipes| {
        let [reply, stderr, output, _] = pipes.map(|pipe| pipe.is_some() && ready.next() == Some(true));
        News { reply, stderr, output }
    }))
}

/// Tells whether the pipe has ended.
fn read_waiting(pipe: &File, bytes: &mut Vec<u8>, most: u64) -> io::Result<bool> {
    match pipe.take(most).read_to_end(bytes) {
        Err(cause) if cause.kind() == ErrorKind::WouldBlock => Ok(false),
        read => read.map(|count| (count as u64) < most),
    }
}
