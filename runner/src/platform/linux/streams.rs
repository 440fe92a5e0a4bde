//! The files and pipes behind a program's standard input and output.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::fd::AsRawFd;
use std::os::unix::fs::OpenOptionsExt;

use nix::sys::memfd::{MFdFlags, memfd_create};

pub(in crate::platform) fn nameless_file(label: &str) -> io::Result<File> {
    Ok(memfd_create(label, MFdFlags::MFD_CLOEXEC)?.into())
}

/// A new end of a pipe. It does not block, and the other ends stay as they are.
pub(in crate::platform) fn another_end(pipe: &File, options: &mut OpenOptions) -> io::Result<File> {
    options.custom_flags(libc::O_NONBLOCK).open(format!("/proc/self/fd/{}", pipe.as_raw_fd()))
}
