//! A process's children and what it uses, as `/proc` shows them.

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use nix::time::ClockId;
use nix::unistd::Pid;
use procfs::process::{Process, Task, all_processes};

use crate::platform::ResourceUsage;

/// Some kernels are built without the lists of children.
static LISTS_CHILDREN: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

pub(in crate::platform) fn usage_of(id: Pid) -> Option<ResourceUsage> {
    let stat = Process::new(id.as_raw()).and_then(|process| process.stat()).ok()?;
    // The clock is exact, where `stat` counts in ticks of 10 ms.
    let own_time = ClockId::pid_cpu_clock_id(id).and_then(ClockId::now).map(Duration::from);
    let reaped_millis = (stat.cutime + stat.cstime).cast_unsigned() * 1000 / procfs::ticks_per_second();
    Some(ResourceUsage {
        time: own_time.unwrap_or_default() + Duration::from_millis(reaped_millis),
        memory: stat.rss * procfs::page_size(),
        is_busy: threads(id).any(|thread| thread.stat().is_ok_and(|stat| "RDt".contains(stat.state))),
    })
}

pub(in crate::platform) fn children(parent: Pid) -> Vec<Pid> {
    if *LISTS_CHILDREN {
        let ids = threads(parent).flat_map(|thread| thread.children().unwrap_or_default());
        ids.map(|id| Pid::from_raw(id.cast_signed())).collect()
    } else {
        let stats = all_processes().into_iter().flatten().flatten().filter_map(|process| process.stat().ok());
        stats.filter(|stat| stat.ppid == parent.as_raw()).map(|stat| Pid::from_raw(stat.pid)).collect()
    }
}

pub(super) fn threads(process: Pid) -> impl Iterator<Item = Task> {
    Process::new(process.as_raw()).and_then(|process| process.tasks()).into_iter().flatten().flatten()
}
