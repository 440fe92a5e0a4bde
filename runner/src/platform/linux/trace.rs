//! Follows a program's system calls with `ptrace`, to list the files that it tries to open.
//!
//! The supervisor writes the list to a file in the scratch folder, and `stress` reads it after the run.

use std::collections::BTreeSet;
use std::ffi::CStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::FileExt;
use std::path::Path;

use nix::sys::ptrace::{self, Options};
use nix::sys::signal::Signal;
use nix::sys::wait::{WaitPidFlag, WaitStatus, waitpid};
use nix::unistd::Pid;

use crate::platform::Opened;

const LIST: &str = ".opened";
const CREATES: &str = "+";
const READS: &str = "-";

/// Follows `child`, which asked to be traced, with its threads and children, until it ends.
pub(super) fn follow(child: Pid, scratch: &Path) -> io::Result<()> {
    if !matches!(waitpid(child, None)?, WaitStatus::Stopped(_, Signal::SIGTRAP)) {
        // The system allows no tracing, so it has simply run.
        return Ok(());
    }
    let follows = Options::PTRACE_O_TRACECLONE | Options::PTRACE_O_TRACEFORK | Options::PTRACE_O_TRACEVFORK;
    ptrace::setoptions(child, follows | Options::PTRACE_O_TRACEEXEC | Options::PTRACE_O_TRACESYSGOOD)?;
    ptrace::syscall(child, None)?;
    let (mut list, mut seen) = (File::create(scratch.join(LIST))?, BTreeSet::new());
    loop {
        let (thread, signal) = match waitpid(None, Some(WaitPidFlag::__WALL))? {
            WaitStatus::Exited(ended, _) | WaitStatus::Signaled(ended, ..) if ended == child => return Ok(()),
            WaitStatus::PtraceSyscall(thread) => {
                if let Some(file) = file_being_opened(thread).filter(|file| seen.insert(file.clone())) {
                    list.write_all([if file.creates { CREATES } else { READS }, &file.name, "\0"].concat().as_bytes())?;
                }
                (thread, None)
            }
            // Each new thread starts with a SIGSTOP that is meant for the tracer.
            WaitStatus::Stopped(thread, Signal::SIGSTOP) | WaitStatus::PtraceEvent(thread, ..) => (thread, None),
            WaitStatus::Stopped(thread, signal) => (thread, Some(signal)),
            _ => continue,
        };
        // It may have been killed since it stopped.
        let _ = ptrace::syscall(thread, signal);
    }
}

/// What [`follow`] saw, in order. `None` if it could not trace.
pub(crate) fn opened_files(scratch: &Path) -> Option<Vec<Opened>> {
    let list = fs::read_to_string(scratch.join(LIST)).ok()?;
    let entries = list.split('\0').filter_map(|entry| entry.split_at_checked(CREATES.len()));
    Some(entries.map(|(mode, name)| Opened { name: name.to_owned(), creates: mode == CREATES }).collect())
}

fn file_being_opened(thread: Pid) -> Option<Opened> {
    // The call's number in decimal, then its arguments in hexadecimal.
    let call = fs::read_to_string(format!("/proc/{thread}/syscall")).ok()?;
    let mut words = call.split(' ');
    let before_name = match words.next()?.parse().ok()? {
        libc::SYS_openat => 1,
        #[cfg(target_arch = "x86_64")]
        libc::SYS_open => 0,
        _ => return None,
    };
    let mut arguments = words.skip(before_name).map(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    let (address, flags) = (arguments.next()??, arguments.next()?? as i32);
    let mut bytes = [0; libc::PATH_MAX as usize];
    File::open(format!("/proc/{thread}/mem")).ok()?.read_at(&mut bytes, address).ok()?;
    let name = CStr::from_bytes_until_nul(&bytes).ok()?.to_str().ok()?.to_owned();
    (flags & libc::O_DIRECTORY == 0).then_some(Opened { name, creates: flags & libc::O_CREAT != 0 })
}
