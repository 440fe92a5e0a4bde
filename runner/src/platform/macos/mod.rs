//! What macOS adds to `unix/`. It has no `/proc`, tracing or confinement, and a process group stands for all that a
//! program has started.

#[cfg(target_os = "linux")]
mod stand_in;
#[cfg(target_os = "macos")]
mod sys;

use std::ffi::OsString;
use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{env, io, thread};

use nix::sys::signal::{Signal, killpg};
use nix::unistd::{Pid, Whence, dup2_stdout, lseek};
#[cfg(target_os = "linux")]
use stand_in as sys;
pub(super) use sys::{children, usage_of};

use super::talk::Activity;
use super::unix::tree::{descendants, signal_descendants};
use super::{Launch, LaunchMode, Opened};

pub(super) fn own_executable() -> io::Result<PathBuf> {
    env::current_exe()
}

pub(super) fn nameless_file(_label: &str) -> io::Result<File> {
    tempfile::tempfile()
}

/// A pipe can only be given more of the end that is at hand, which is all that its one conversation needs.
pub(super) fn another_end(pipe: &File, _options: &mut OpenOptions) -> io::Result<File> {
    pipe.try_clone()
}

/// A supervisor neither confines nor traces its children here.
pub(super) struct Guardian;

impl Guardian {
    pub(super) fn arguments(_launch: &Launch) -> Vec<OsString> {
        Vec::new()
    }

    pub(super) fn take_from(_argv: &mut [OsString], _mode: LaunchMode, _is_compiler: bool) -> io::Result<Self> {
        Ok(Self)
    }

    pub(super) fn prepare(&self, _command: &mut Command) -> io::Result<()> {
        Ok(())
    }

    /// A pipe serves one run, and `stress` sees the program close it only if the supervisor has too.
    pub(super) fn step_back(&self) -> io::Result<()> {
        if lseek(io::stdout(), 0, Whence::SeekCur).is_err() {
            dup2_stdout(File::create("/dev/null")?)?;
        }
        Ok(())
    }

    pub(super) fn trace(&self, _child: Pid, _scratch: &Path) -> bool {
        false
    }
}

/// Only a process that has left both the group and its parent escapes.
pub(super) fn end_descendants(group: Pid) {
    signal_descendants(Pid::this(), Signal::SIGKILL);
    // A member that has ended stays in the group until its new parent reaps it, but uses nothing.
    while killpg(group, Signal::SIGKILL).is_ok() && sys::members(group).into_iter().any(|it| usage_of(it).is_some()) {
        thread::sleep(Duration::from_micros(200));
    }
}

/// The system does not say what a thread waits for.
pub(super) fn activity_below(root: Pid, _input: &File) -> io::Result<Activity> {
    // With no process, the run has yet to start or has just ended.
    Ok(if descendants(root).is_empty() { Activity::Busy } else { Activity::MayBeReading })
}

/// Nor which pipes a process holds.
pub(super) fn has_closed(_root: Pid, _output: &File) -> io::Result<bool> {
    Ok(false)
}

pub(super) fn can_confine() -> bool {
    false
}

pub(crate) fn opened_files(_scratch: &Path) -> Option<Vec<Opened>> {
    None
}
