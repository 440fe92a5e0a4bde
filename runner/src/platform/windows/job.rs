//! One started program with all that it starts: what that uses, and how it ended.

use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::sync::OnceLock;
use std::time::{Duration, Instant};
use std::{io, thread};

use stress_locale::tr;
use windows_sys::Win32::Foundation::*;
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

use super::sys::{self, JobObject};
use crate::Ending;
use crate::platform::ResourceUsage;
use crate::platform::protocol::HostReply;

/// CPU time grows in steps, so a program counts as busy for this long after each.
const BUSY_AFTER_A_STEP: Duration = Duration::from_millis(100);
const END_PATIENCE: Duration = Duration::from_secs(5);

/// In a reply's status the exit code starts at the second byte, as in a wait status. This marks it as an exception's.
const CRASHED: i64 = 1;
/// The signal that a judge would report for each exception.
const SIGNALS: [(&[NTSTATUS], &str); 5] = [
    (&[STATUS_ACCESS_VIOLATION, STATUS_STACK_OVERFLOW, STATUS_GUARD_PAGE_VIOLATION], "SIGSEGV"),
    (&[STATUS_INTEGER_DIVIDE_BY_ZERO, STATUS_INTEGER_OVERFLOW, STATUS_FLOAT_DIVIDE_BY_ZERO], "SIGFPE"),
    (&[STATUS_ILLEGAL_INSTRUCTION, STATUS_PRIVILEGED_INSTRUCTION], "SIGILL"),
    (&[STATUS_STACK_BUFFER_OVERRUN, STATUS_HEAP_CORRUPTION, STATUS_FATAL_APP_EXIT], "SIGABRT"),
    (&[STATUS_BREAKPOINT], "SIGTRAP"),
];
/// With these the program never ran, so it is not to blame.
const LOADER_FAILURES: [NTSTATUS; 4] =
    [STATUS_DLL_NOT_FOUND, STATUS_DLL_INIT_FAILED, STATUS_ENTRYPOINT_NOT_FOUND, STATUS_INVALID_IMAGE_FORMAT];

pub(super) struct Job {
    object: JobObject,
    child: Child,
    time: Duration,
    last_step: Instant,
    peak_memory: u64,
}

impl Job {
    pub(super) fn start(command: &mut Command) -> io::Result<Self> {
        prepare_for_children();
        let object = JobObject::new()?;
        // In a group of its own, it does not hear Ctrl-C.
        let mut child = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        object.adopt(&child).inspect_err(|_| drop(child.kill()))?;
        Ok(Self { object, child, time: Duration::ZERO, last_step: Instant::now(), peak_memory: 0 })
    }

    /// How the program ended, if it has by the deadline. Whatever it left running is ended too.
    pub(super) fn await_end(&mut self, deadline: Instant) -> io::Result<Option<HostReply>> {
        sys::await_end(&self.child, deadline.saturating_duration_since(Instant::now()));
        let Some(code) = self.child.try_wait()?.and_then(|status| status.code()) else { return Ok(None) };
        if LOADER_FAILURES.contains(&code) {
            return Err(io::Error::other(tr("a DLL that it needs is missing or unfit")));
        }
        let is_an_exception = code.cast_unsigned() >> 16 == 0xC000 || signal_for(code).is_some();
        let status =
            if is_an_exception { i64::from(code.cast_unsigned()) << 8 | CRASHED } else { i64::from(code as u8) << 8 };
        Ok(Some(HostReply { status, ..self.end() }))
    }

    pub(super) fn usage(&mut self) -> ResourceUsage {
        let (ids, mut memory) = (self.object.process_ids(), 0);
        for (now, peak) in ids.iter().filter_map(|&id| sys::open_process(id)).map(|it| sys::working_set(&it)) {
            memory += now;
            self.peak_memory = self.peak_memory.max(peak);
        }
        let counted = self.object.cpu_time();
        // A program that has used no more time may be waiting for a core.
        let (time, wants_a_core) = if counted > self.time { (counted, true) } else { sys::scheduling_of(&ids) };
        if time > self.time {
            (self.time, self.last_step) = (time, Instant::now());
        }
        ResourceUsage { time: self.time, memory, is_busy: wants_a_core || self.last_step.elapsed() < BUSY_AFTER_A_STEP }
    }

    /// Ends all of it, and waits until that has let go of its files. The reply tells what it used.
    pub(super) fn end(&mut self) -> HostReply {
        let (_, peak) = sys::working_set(&self.child);
        let started = Instant::now();
        self.object.terminate();
        sys::await_end(&self.child, END_PATIENCE);
        while !self.object.process_ids().is_empty() && started.elapsed() < END_PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
        let micros = self.time.max(self.object.cpu_time()).as_micros() as i64;
        HostReply { micros, peak_kb: (self.peak_memory.max(peak) / 1024).cast_signed(), ..HostReply::default() }
    }
}

pub(in crate::platform) fn ending_of(reply: HostReply) -> Ending {
    let code = (reply.status >> 8) as NTSTATUS;
    if has_crashed(reply) {
        Ending::Signalled(signal_for(code).map_or_else(|| format!("exception {code:#X}"), str::to_owned))
    } else {
        Ending::Exited(code)
    }
}

pub(super) fn has_crashed(reply: HostReply) -> bool {
    reply.status & CRASHED != 0
}

fn signal_for(code: NTSTATUS) -> Option<&'static str> {
    SIGNALS.iter().find(|(codes, _)| codes.contains(&code)).map(|&(_, signal)| signal)
}

/// A child is in no job of its own for a moment, so `stress` joins one too. It does that only now, so that a browser
/// which it has opened stays outside.
fn prepare_for_children() {
    static OWN_JOB: OnceLock<io::Result<JobObject>> = OnceLock::new();
    /// Otherwise the job could end `stress` before its exit status is in place.
    extern "C" fn release() {
        OWN_JOB.get().into_iter().flatten().for_each(|job| drop(job.set_flags(0)));
    }
    OWN_JOB.get_or_init(|| {
        sys::show_no_error_boxes();
        sys::atexit(release);
        JobObject::new().and_then(|job| job.join().map(|()| job))
    });
}
