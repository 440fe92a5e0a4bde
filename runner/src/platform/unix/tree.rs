//! A process's descendants. A process that has just ended is left out.

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::platform::{IS_MACOS, ResourceUsage, kernel};

pub(in crate::platform) fn descendants(root: Pid) -> Vec<Pid> {
    let mut found = kernel::children(root);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(kernel::children(parent));
        next += 1;
    }
    found
}

pub(in crate::platform) fn signal_descendants(root: Pid, signal: Signal) {
    for process in descendants(root) {
        // It may have ended since it was listed.
        let _ = kill(process, signal);
    }
}

pub(super) fn usage_below(root: Pid) -> ResourceUsage {
    let usages: Vec<_> = descendants(root).into_iter().filter_map(kernel::usage_of).collect();
    // macOS shows nothing of a run that has yet to start or has just ended, and neither is sleep.
    let mut total = ResourceUsage { is_busy: IS_MACOS && usages.is_empty(), ..ResourceUsage::default() };
    for usage in usages {
        total.time += usage.time;
        total.memory += usage.memory;
        total.is_busy |= usage.is_busy;
    }
    total
}
