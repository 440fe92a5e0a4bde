//! Everything that differs between operating systems. Watching a run and relaying a conversation are the same
//! everywhere, and reach a program through its system's `Link`: that of `windows/`, or that of `unix/`, which asks
//! `linux/` or `macos/` for whatever POSIX leaves open.

#[cfg(all(target_os = "linux", not(feature = "as-macos")))]
mod linux;
#[cfg(any(target_os = "macos", all(target_os = "linux", feature = "as-macos")))]
mod macos;
mod meter;
mod process;
mod protocol;
mod talk;
#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use current::{find_tool, hard_stack_limit, opened_files, output_in, real_path};
#[cfg(all(target_os = "linux", not(feature = "as-macos")))]
use linux as kernel;
#[cfg(all(target_os = "linux", not(feature = "as-macos")))]
pub(crate) use linux::host_validator;
#[cfg(any(target_os = "macos", all(target_os = "linux", feature = "as-macos")))]
use macos as kernel;
pub(crate) use process::Process;
pub(crate) use protocol::Order;
pub(crate) use talk::talk;
#[cfg(unix)]
use unix as current;
#[cfg(windows)]
use windows as current;

use crate::api::conversation::{Termination, Turn};
use crate::api::limits::Quota;
use crate::{Ending, Output};

/// Windows' tools, names and habits are to be expected.
pub(crate) const IS_WINDOWS: bool = cfg!(windows);
/// The same for macOS, or for Linux in its place.
pub(crate) const IS_MACOS: bool = cfg!(any(target_os = "macos", all(target_os = "linux", feature = "as-macos")));
/// Only Linux has the fork server of C, C++ and Rust, and pipes that serve one conversation after another.
pub(crate) const IS_LINUX: bool = !IS_WINDOWS && !IS_MACOS;
/// The step in which the system may count the CPU time of a run in flight.
pub(crate) const CLOCK_STEP: Duration = Duration::from_millis(if IS_LINUX { 0 } else { 16 });

/// How much of standard error is kept, usually and at most.
const STDERR_TAIL: usize = 32 << 10;
const LONG_STDERR_TAIL: usize = 16 << 20;

/// How to start a program, or the warm host that runs it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub(crate) argv: Vec<OsString>,
    pub(crate) env: Vec<(OsString, OsString)>,
    /// In bytes; `None` keeps the usual stack and lifts the cap on files, as compilers need.
    pub(crate) stack: Option<u64>,
    pub(crate) mode: LaunchMode,
    /// Its runs are conversations.
    #[cfg_attr(windows, allow(dead_code, reason = "each conversation makes its own pipes there"))]
    pub(crate) talks: bool,
    /// For a compiler whose every error is wanted.
    pub(crate) keeps_long_stderr: bool,
    pub(crate) confinement: Option<Confinement>,
}

/// All that a process may read and write, each with whatever lies below it. It has no network either.
#[derive(Clone, Debug, Default)]
#[cfg_attr(any(not(target_os = "linux"), feature = "as-macos"), allow(dead_code, reason = "only Linux confines"))]
pub(crate) struct Confinement {
    pub(crate) readable: Vec<PathBuf>,
    pub(crate) writable: Vec<PathBuf>,
}

impl Launch {
    fn stderr_kept(&self) -> usize {
        if self.keeps_long_stderr { LONG_STDERR_TAIL } else { STDERR_TAIL }
    }
}

/// How a [`Process`] makes its runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum LaunchMode {
    /// It starts the command for each run.
    #[default]
    Cold,
    /// It starts the command once, and that makes the runs.
    Host,
    /// As `Cold`, but it lists the files that the program opens, and does not report how it ended.
    Traced,
}

/// A program's attempt to open a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Opened {
    pub(crate) name: String,
    pub(crate) creates: bool,
}

/// A finished run, as the system saw it.
pub(crate) struct Exit {
    pub(crate) ending: Ending,
    pub(crate) stdout: Output,
    pub(crate) stderr: Vec<u8>,
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) read_stdin: bool,
    /// It was made in a process that makes other runs too.
    pub(crate) shared_process: bool,
    /// It is known to have left its folder as it was.
    pub(crate) made_no_file: bool,
}

/// What a run in flight has used so far.
#[derive(Default)]
struct ResourceUsage {
    time: Duration,
    memory: u64,
    /// Some thread is running, or waits only for a core, the disk or a tracer.
    is_busy: bool,
}

/// The terms of a conversation. Each pair is for the solution and the interactor.
#[derive(Clone, Copy)]
pub(crate) struct RelayOptions {
    pub(crate) quotas: [Quota; 2],
    /// How long both must wait for input, when that is not certain to be a deadlock at once.
    pub(crate) patience: Duration,
    /// Whether it flushes its output and ends on SIGTERM, which it is then sent in a deadlock.
    pub(crate) flushes: [bool; 2],
}

/// A finished conversation, as the system saw it.
pub(crate) struct InteractiveExit {
    pub(crate) exits: [Exit; 2],
    pub(crate) turns: Vec<Turn>,
    pub(crate) termination: Termination,
    pub(crate) unflushed: [Vec<u8>; 2],
}

/// Whether an interactor ended as one that accepts does, in testlib's convention or in ICPC's.
pub(crate) fn may_accept(ending: &Ending) -> bool {
    matches!(ending, Ending::Exited(0 | 42))
}

/// The error of a run that its [`crate::Cancel`] dropped.
fn cancelled() -> io::Error {
    io::ErrorKind::Interrupted.into()
}

/// Whether a host has said that it cannot run this program at all.
pub(crate) fn is_declined(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::Unsupported
}

/// Becomes a supervisor, and never returns, if this process was started as one.
pub fn supervise_if_asked() {
    #[cfg(unix)]
    unix::supervise_if_asked();
}

/// Whether this system can confine a program. If not, a confined recipe is built and run as any other.
pub fn can_confine() -> bool {
    current::can_confine()
}

pub(crate) fn is_executable(path: &Path) -> bool {
    std::path::absolute(path).is_ok_and(|path| which::which(path).is_ok())
}
