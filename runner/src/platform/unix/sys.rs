//! The two POSIX calls that have no safe wrapper.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::mem::MaybeUninit;
use std::os::fd::{FromRawFd, RawFd};

use nix::sys::time::{TimeVal, TimeValLike};

use crate::platform::protocol::HostReply;

/// `ru_maxrss` counts bytes on macOS, and kilobytes on Linux.
const RSS_UNITS_PER_KB: i64 = if cfg!(target_os = "macos") { 1024 } else { 1 };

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

/// Waits for one child, and reports what that child alone used.
pub(super) fn wait_for(child: u32) -> io::Result<HostReply> {
    let (mut status, mut usage) = (0, MaybeUninit::<libc::rusage>::uninit());
    // SAFETY: both pointers are valid for writes, and a successful call fills in `usage`.
    let usage = unsafe {
        if libc::wait4(child.cast_signed(), &raw mut status, 0, usage.as_mut_ptr()) < 0 {
            return Err(io::Error::last_os_error());
        }
        usage.assume_init()
    };
    let micros = [usage.ru_utime, usage.ru_stime].map(|time| TimeVal::from(time).num_microseconds()).iter().sum();
    Ok(HostReply { status: status.into(), micros, peak_kb: usage.ru_maxrss / RSS_UNITS_PER_KB, ..HostReply::default() })
}
