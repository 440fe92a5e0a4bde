//! What Linux adds to `unix/`: `/proc`, tracing, confinement, and a supervisor that is a subreaper, and so inherits
//! whatever a program leaves behind.

mod activity;
mod confine;
mod streams;
mod sys;
#[cfg(test)]
mod tests;
mod trace;
mod tree;

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use std::{io, thread};

pub(super) use activity::{activity_below, has_closed};
use confine::Restrictions;
pub(super) use confine::can_confine;
use nix::sys::prctl;
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;
pub(super) use streams::{another_end, nameless_file};
pub(crate) use trace::opened_files;
pub(super) use tree::{children, usage_of};

use super::unix::tree::signal_descendants;
use super::{Confinement, Launch, LaunchMode};
use crate::reversed::Validate;

/// This binary, even if its file has since been replaced.
pub(super) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// What a supervisor does for each child besides starting it.
pub(super) struct Guardian {
    mode: LaunchMode,
    restrictions: Option<Restrictions>,
}

impl Guardian {
    /// These come before the command in a supervisor's arguments.
    pub(super) fn arguments(launch: &Launch) -> Vec<OsString> {
        launch.confinement.iter().flat_map(Confinement::arguments).collect()
    }

    /// Takes [`Self::arguments`] off the start of `argv`.
    pub(super) fn take_from(argv: &mut Vec<OsString>, mode: LaunchMode, is_compiler: bool) -> io::Result<Self> {
        prctl::set_child_subreaper(true)?;
        // The supervisor itself stays free, so that it can clean up, and out of the program's reach.
        let restrictions = Confinement::take_from(argv).map(|it| Restrictions::new(&it, is_compiler)).transpose()?;
        Ok(Self { mode, restrictions })
    }

    pub(super) fn prepare(&self, command: &mut Command) -> io::Result<()> {
        sys::prepare_child(command, self.mode, self.restrictions.as_ref())
    }

    /// It keeps the standard streams for the next run.
    pub(super) fn step_back(&self) -> io::Result<()> {
        Ok(())
    }

    /// Follows a child to its end if it is to be traced, and tells whether it was.
    pub(super) fn trace(&self, child: Pid, scratch: &Path) -> bool {
        // An error leaves the list as far as it got.
        (self.mode == LaunchMode::Traced).then(|| trace::follow(child, scratch)).is_some()
    }
}

/// Kills and reaps until no child is left. The children of each killed one are inherited in turn.
pub(super) fn end_descendants(_group: Pid) {
    while let Ok(status) = waitpid(None, Some(WaitPidFlag::WNOHANG | WaitPidFlag::__WALL)) {
        if status == WaitStatus::StillAlive {
            signal_descendants(Pid::this(), Signal::SIGKILL);
            thread::sleep(Duration::from_micros(200));
        }
    }
}

/// Loads a reversed validator into this process, and serves it. Returns only if it cannot be loaded.
pub(crate) fn host_validator(library: &OsStr, serve: fn(Validate) -> !) {
    match sys::ValidatorLibrary::load(library) {
        Ok(validator) => serve(&|responder| validator.run(responder)),
        Err(cause) => eprintln!("{cause}"),
    }
}
