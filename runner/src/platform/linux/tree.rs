//! A process's descendants, as `/proc` shows them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use nix::sys::signal::{Signal, kill};
use nix::time::ClockId;
use nix::unistd::{Pid, SysconfVar, sysconf};

// Positions in a `stat` file, counted from the field after the command's name.
const STATE: usize = 0;
const PARENT: usize = 1;
const REAPED_USER_TICKS: usize = 13;
const REAPED_SYSTEM_TICKS: usize = 14;
const RESIDENT_PAGES: usize = 21;
const TICK: Duration = Duration::from_millis(10);

static PAGE_BYTES: LazyLock<u64> =
    LazyLock::new(|| sysconf(SysconfVar::PAGE_SIZE).ok().flatten().map_or(4096, |bytes| bytes as u64));
static LISTS_CHILDREN: LazyLock<bool> = LazyLock::new(|| Path::new("/proc/thread-self/children").exists());

#[derive(Default)]
pub(super) struct Usage {
    pub(super) time: Duration,
    pub(super) memory: u64,
    /// Some thread is running, or would be if it had a core.
    pub(super) is_busy: bool,
}

pub(super) fn descendants(root: Pid) -> Vec<Pid> {
    let mut found = children(root);
    let mut next = 0;
    while let Some(&parent) = found.get(next) {
        found.extend(children(parent));
        next += 1;
    }
    found
}

pub(super) fn kill_descendants(root: Pid) {
    for process in descendants(root) {
        // It may have ended since it was listed.
        let _ = kill(process, Signal::SIGKILL);
    }
}

pub(super) fn usage_below(root: Pid) -> Usage {
    let mut usage = Usage::default();
    for process in descendants(root) {
        let stat = Stat::read(Path::new(&format!("/proc/{process}")));
        let own_time = ClockId::pid_cpu_clock_id(process).and_then(ClockId::now).map(Duration::from);
        let reaped_ticks = stat.number(REAPED_USER_TICKS) + stat.number(REAPED_SYSTEM_TICKS);
        usage.time += own_time.unwrap_or_default() + TICK * reaped_ticks as u32;
        usage.memory += stat.number(RESIDENT_PAGES) * *PAGE_BYTES;
        usage.is_busy |= threads(process).any(|thread| matches!(Stat::read(&thread).field(STATE), "R" | "D"));
    }
    usage
}

fn children(parent: Pid) -> Vec<Pid> {
    let parse = |id: &str| id.parse().ok().map(Pid::from_raw);
    if *LISTS_CHILDREN {
        let lists = threads(parent).filter_map(|thread| fs::read_to_string(thread.join("children")).ok());
        lists.collect::<String>().split_whitespace().filter_map(parse).collect()
    } else {
        entries("/proc".into())
            .filter(|process| Stat::read(process).number(PARENT) == parent.as_raw() as u64)
            .filter_map(|process| parse(process.file_name()?.to_str()?))
            .collect()
    }
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    entries(format!("/proc/{process}/task"))
}

fn entries(folder: String) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// A `stat` file; empty for a process that has gone.
struct Stat(String);

impl Stat {
    fn read(process: &Path) -> Self {
        let bytes = fs::read(process.join("stat")).unwrap_or_default();
        // The command's name is in brackets, and may hold anything.
        let fields = bytes.rsplit(|&byte| byte == b')').next().unwrap_or_default();
        Self(String::from_utf8_lossy(fields).into_owned())
    }

    fn field(&self, position: usize) -> &str {
        self.0.split_whitespace().nth(position).unwrap_or_default()
    }

    fn number(&self, position: usize) -> u64 {
        self.field(position).parse().unwrap_or_default()
    }
}
