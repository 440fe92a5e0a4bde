//! The pipes of a program that talks with another. Windows cannot wait for several pipes at once, so a thread waits in
//! each, and wakes the one that relays.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use super::job::Job;
use super::link::Link;
use super::without_crlf;
use crate::platform::Order;
use crate::platform::process::lost;
use crate::platform::talk::{Activity, Interest, News};

const CHUNK_BYTES: usize = 1 << 16;
/// A program's end wakes nobody, so it is looked for this often once the program has closed its output.
const END_TICK: Duration = Duration::from_millis(1);
/// A program that was started to flush on request looks for this file.
const FLUSH_FILE: &str = ".stress-flush";

pub(super) struct Pipes {
    /// `stress` holds a reading end too, so that no write fails, and what is left can be counted.
    input: PipeReader,
    output: Receiver<Vec<u8>>,
    has_closed_output: Arc<AtomicBool>,
}

/// The writing end of standard input. It does not block.
pub(in crate::platform) struct Feed(SyncSender<Vec<u8>>);

impl Write for Feed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let chunk = &bytes[..bytes.len().min(CHUNK_BYTES)];
        self.0.try_send(chunk.to_vec()).map(|()| chunk.len()).map_err(|_| ErrorKind::WouldBlock.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Link {
    /// Begins a run that talks.
    pub(in crate::platform) fn begin_talking(&mut self) -> io::Result<Feed> {
        let ((input, writer), (reader, their_output)) = (io::pipe()?, io::pipe()?);
        self.job = Some(Job::start(self.command(Order::Plain)?.stdin(input.try_clone()?).stdout(their_output))?);
        let ((feed, fed), (said, output)) = (mpsc::sync_channel(1), mpsc::sync_channel(1));
        let has_closed_output = Arc::<AtomicBool>::default();
        let (relay, closed) = (thread::current(), Arc::clone(&has_closed_output));
        thread::Builder::new().spawn(move || {
            let _ = pass_output(reader, &said, &relay);
            closed.store(true, Relaxed);
            relay.unpark();
        })?;
        let relay = thread::current();
        thread::Builder::new().spawn(move || pass_input(&fed, writer, &relay))?;
        self.pipes = Some(Pipes { input, output, has_closed_output });
        Ok(Feed(feed))
    }

    /// Appends what is waiting. With no bound on that, the run must be over, and all of its output is waited for.
    pub(in crate::platform) fn read_output(&mut self, said: &mut Vec<u8>, most: u64) -> io::Result<()> {
        let output = &self.pipes.as_ref().ok_or_else(lost)?.output;
        if most == u64::MAX {
            said.extend(output.iter().flatten());
        } else if let Ok(chunk) = output.try_recv() {
            said.extend(chunk);
        }
        Ok(())
    }

    /// How much of its input a finished run has left.
    pub(in crate::platform) fn unread_input(&mut self) -> io::Result<usize> {
        Ok(io::copy(&mut self.pipes.take().ok_or_else(lost)?.input, &mut io::sink())? as usize)
    }

    /// Windows does not say what a thread waits for.
    pub(in crate::platform) fn activity(&self) -> io::Result<Activity> {
        Ok(Activity::MayBeReading)
    }

    pub(in crate::platform) fn has_closed_its_output(&self) -> io::Result<bool> {
        Ok(self.pipes.as_ref().is_some_and(|pipes| pipes.has_closed_output.load(Relaxed)))
    }

    pub(in crate::platform) fn ask_to_flush(&mut self) {
        // If this fails, the program is only not known to have held anything back.
        let _ = std::fs::write(self.folder.join(FLUSH_FILE), "");
    }
}

/// Waits until a party that still runs may have news, or until the deadline passes.
pub(in crate::platform) fn await_news(parties: [Option<Interest>; 2], deadline: Instant) -> io::Result<[News; 2]> {
    let is_ending = parties.iter().flatten().any(|party| party.link.has_closed_its_output().unwrap_or_default());
    let left = deadline.saturating_duration_since(Instant::now());
    thread::park_timeout(if is_ending { left.min(END_TICK) } else { left });
    Ok(parties.map(|party| News { reply: party.is_some(), stderr: false, output: party.is_some_and(|it| it.listens) }))
}

fn pass_output(mut pipe: PipeReader, said: &SyncSender<Vec<u8>>, relay: &Thread) -> io::Result<()> {
    let (mut buffer, mut held) = (vec![0; CHUNK_BYTES], None);
    loop {
        let count = pipe.read(&mut buffer)?;
        let mut chunk: Vec<u8> = held.into_iter().chain(buffer[..count].iter().copied()).collect();
        // Its LF may be in the next chunk.
        held = chunk.pop_if(|last| *last == b'\r' && count > 0);
        said.send(without_crlf(chunk)).map_err(io::Error::other)?;
        relay.unpark();
        if count == 0 {
            return Ok(());
        }
    }
}

fn pass_input(fed: &Receiver<Vec<u8>>, mut pipe: PipeWriter, relay: &Thread) -> io::Result<()> {
    fed.iter().try_for_each(|chunk| {
        relay.unpark();
        pipe.write_all(&chunk)
    })
}
