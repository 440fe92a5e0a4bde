//! What a program that is not running is waiting for, from the system call that each of its threads is in.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::MetadataExt;

use nix::unistd::Pid;
use procfs::process::Task;

use super::tree::threads;
use crate::platform::talk::Activity;
use crate::platform::unix::tree;

/// The calls that wait for any of several descriptors: which argument is the timeout, and its value for "none".
const POLLS: &[(libc::c_long, usize, u32)] = &[
    (libc::SYS_ppoll, 2, 0),
    (libc::SYS_pselect6, 4, 0),
    (libc::SYS_epoll_pwait, 3, u32::MAX),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_poll, 2, u32::MAX),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_select, 4, 0),
    #[cfg(target_arch = "x86_64")]
    (libc::SYS_epoll_wait, 3, u32::MAX),
];

/// The activity of the processes below `root`, whose standard input is the pipe `input`.
pub(in crate::platform) fn activity_below(root: Pid, input: &File) -> io::Result<Activity> {
    let input = &input.metadata()?;
    let threads = tree::descendants(root).into_iter().flat_map(threads);
    let activities: Vec<_> = threads.map(|thread| of_thread(&thread, input)).collect();
    // With no thread, the run has yet to start or has just ended.
    Ok(match activities.iter().copied().max().unwrap_or(Activity::Busy) {
        Activity::Reading if activities.len() > 1 => Activity::MayBeReading,
        activity => activity,
    })
}

/// Whether every process below `root` has closed the pipe `output`.
pub(in crate::platform) fn has_closed(root: Pid, output: &File) -> io::Result<bool> {
    let output = &output.metadata()?;
    Ok(tree::descendants(root).into_iter().all(|process| {
        let descriptors = fs::read_dir(format!("/proc/{process}/fd"));
        descriptors.is_ok_and(|mut all| !all.any(|entry| entry.is_ok_and(|entry| is_same(entry.path(), output))))
    }))
}

fn of_thread(thread: &Task, input: &Metadata) -> Activity {
    let folder = format!("/proc/{}/task/{}", thread.pid, thread.tid);
    let Ok(call) = fs::read_to_string(format!("{folder}/syscall")) else { return Activity::Unknown };
    let is_input = |descriptor| is_same(format!("{folder}/fd/{descriptor}"), input);
    of_call(&call, thread.pid == thread.tid, is_input)
}

/// `call` is the word "running", or a call's number in decimal and then its arguments in hexadecimal.
pub(super) fn of_call(call: &str, is_main_thread: bool, is_input: impl Fn(u32) -> bool) -> Activity {
    let mut words = call.split_whitespace();
    let Some(number) = words.next().and_then(|word| word.parse().ok()) else { return Activity::Busy };
    let mut argument = |at| words.nth(at).and_then(|word| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok());
    // A runtime's own threads poll for their own reasons.
    if let Some(&(_, timeout, none)) = POLLS.iter().find(|(poll, ..)| *poll == number && is_main_thread) {
        let has_no_timeout = argument(timeout).is_some_and(|value| value as u32 == none);
        return if has_no_timeout { Activity::MayBeReading } else { Activity::Unknown };
    }
    match number {
        libc::SYS_read | libc::SYS_readv if argument(0).is_some_and(|it| is_input(it as u32)) => Activity::Reading,
        libc::SYS_write | libc::SYS_writev => Activity::Unknown,
        libc::SYS_nanosleep | libc::SYS_clock_nanosleep => Activity::Sleeping,
        _ => Activity::Idle,
    }
}

fn is_same(path: impl AsRef<std::path::Path>, pipe: &Metadata) -> bool {
    fs::metadata(path).is_ok_and(|file| (file.dev(), file.ino()) == (pipe.dev(), pipe.ino()))
}
