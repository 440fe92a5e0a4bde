//! The three calls that have no safe wrapper. This is the only `unsafe` in the workspace.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::Command;

use nix::sys::signal::Signal;
use nix::sys::{prctl, ptrace};

use super::protocol::Reply;
use crate::platform::Mode;

/// Takes a descriptor that the supervisor was started with. Call it once for each.
pub(super) fn inherit(descriptor: RawFd) -> io::Result<File> {
    // SAFETY: `fcntl` only fails on a descriptor that is not open. Once it is known to be open, nothing
    // else in this process owns it, since the supervisor has opened nothing with such a number.
    unsafe {
        if libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) < 0 {
            return Err(io::Error::last_os_error());
        }
        Ok(File::from_raw_fd(descriptor))
    }
}

/// Makes the child die with the supervisor. A host becomes a subreaper, so it sees what its runs leave running.
pub(super) fn tie_to_parent(command: &mut Command, mode: Mode) {
    let tie = move || {
        prctl::set_pdeathsig(Signal::SIGKILL)?;
        if mode == Mode::Traced {
            // Where tracing is forbidden, the program runs untraced.
            let _ = ptrace::traceme();
        }
        Ok(prctl::set_child_subreaper(mode == Mode::Host)?)
    };
    // SAFETY: between fork and exec the closure only makes system calls. It neither allocates nor locks.
    unsafe { command.pre_exec(tie) };
}

/// Waits for one child, and reports what that child alone used.
pub(super) fn wait_for(child: u32) -> io::Result<Reply> {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::uninit());
    // SAFETY: both pointers are valid for writes, and a successful call fills in `usage`.
    let usage = unsafe {
        if libc::wait4(child.cast_signed(), &raw mut status, 0, usage.as_mut_ptr()) < 0 {
            return Err(io::Error::last_os_error());
        }
        usage.assume_init()
    };
    let micros = [usage.ru_utime, usage.ru_stime].iter().map(|time| time.tv_sec * 1_000_000 + time.tv_usec).sum();
    Ok(Reply { status: status.into(), micros, peak_kb: usage.ru_maxrss, spent: false })
}
