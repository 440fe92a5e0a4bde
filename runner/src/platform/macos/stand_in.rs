//! Answers from Linux's `/proc` what `sys.rs` asks of `libproc`, and no more, so that the tests can run on Linux.

use std::time::Duration;

use nix::unistd::Pid;
use procfs::process::{Process, Stat, all_processes};

use crate::platform::ResourceUsage;

pub(in crate::platform) fn children(parent: Pid) -> Vec<Pid> {
    let threads = Process::new(parent.as_raw()).and_then(|process| process.tasks()).into_iter().flatten().flatten();
    threads.flat_map(|thread| thread.children().unwrap_or_default()).map(|id| Pid::from_raw(id.cast_signed())).collect()
}

pub(super) fn members(group: Pid) -> Vec<Pid> {
    let stats = all_processes().into_iter().flatten().flatten().filter_map(|process| process.stat().ok());
    stats.filter(|stat| stat.pgrp == group.as_raw()).map(|stat| Pid::from_raw(stat.pid)).collect()
}

pub(in crate::platform) fn usage_of(id: Pid) -> Option<ResourceUsage> {
    let process = Process::new(id.as_raw()).ok()?;
    let Stat { utime, stime, rss, .. } = process.stat().ok().filter(|stat| stat.state != 'Z')?;
    Some(ResourceUsage {
        time: Duration::from_millis((utime + stime) * 1000 / procfs::ticks_per_second()),
        memory: rss * procfs::page_size(),
        is_busy: process
            .tasks()
            .ok()?
            .flatten()
            .any(|thread| thread.stat().is_ok_and(|stat| "RD".contains(stat.state))),
    })
}
