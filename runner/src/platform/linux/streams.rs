//! A program's standard input and output. Each comes as the end that `stress` keeps and the end that it gives away.

use std::fs::{File, OpenOptions};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::fs::OpenOptionsExt;

use nix::sys::memfd::{MFdFlags, memfd_create};

pub(super) fn file_in_memory(name: &str) -> io::Result<(File, OwnedFd)> {
    let file = memfd_create(name, MFdFlags::MFD_CLOEXEC)?;
    Ok((file.try_clone()?.into(), file))
}

/// Standard input and output as pipes. `stress` keeps a reading end of each.
pub(super) fn standard_pipes() -> io::Result<[(File, OwnedFd); 2]> {
    let ((input, _), (output, their_output)) = (io::pipe()?, io::pipe()?);
    let [stdin, stdout] = [&input, &output].map(|pipe| reopen(pipe, File::options().read(true)));
    Ok([(stdin?, input.into()), (stdout?, their_output.into())])
}

/// A new end of a pipe. It does not block, and the other ends stay as they are.
pub(super) fn reopen(pipe: &impl AsRawFd, options: &mut OpenOptions) -> io::Result<File> {
    options.custom_flags(libc::O_NONBLOCK).open(format!("/proc/self/fd/{}", pipe.as_raw_fd()))
}
