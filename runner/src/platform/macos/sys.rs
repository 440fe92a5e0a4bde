//! What `libproc` tells of other processes.
#![allow(unsafe_code)]

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::sync::LazyLock;
use std::time::Duration;

use mach2::mach_time::mach_timebase_info;
use nix::unistd::Pid;

use crate::platform::ResourceUsage;

const MOST_LISTED: usize = 4096;

/// A tick of CPU time is one nanosecond on Intel, and longer on Apple's chips.
static NANOS_PER_TICK: LazyLock<f64> = LazyLock::new(|| {
    let mut ratio = mach_timebase_info { numer: 1, denom: 1 };
    // SAFETY: the pointer is valid for writes.
    unsafe { mach_timebase_info(&raw mut ratio) };
    f64::from(ratio.numer) / f64::from(ratio.denom)
});

pub(in crate::platform) fn children(parent: Pid) -> Vec<Pid> {
    listed(libc::proc_listchildpids, parent)
}

pub(super) fn members(group: Pid) -> Vec<Pid> {
    listed(libc::proc_listpgrppids, group)
}

/// `None` for a process that has ended.
pub(in crate::platform) fn usage_of(id: Pid) -> Option<ResourceUsage> {
    let (mut task, size) = (MaybeUninit::<libc::proc_taskinfo>::uninit(), size_of::<libc::proc_taskinfo>() as c_int);
    // SAFETY: the buffer has the size that is given, and is read only if the call has filled all of it.
    let task = unsafe {
        let filled = libc::proc_pidinfo(id.as_raw(), libc::PROC_PIDTASKINFO, 0, task.as_mut_ptr().cast(), size);
        (filled == size).then(|| task.assume_init())?
    };
    Some(ResourceUsage {
        time: Duration::from_nanos(task.pti_total_user + task.pti_total_system).mul_f64(*NANOS_PER_TICK),
        memory: task.pti_resident_size,
        is_busy: task.pti_numrunning > 0,
    })
}

fn listed(list: unsafe extern "C" fn(libc::pid_t, *mut c_void, c_int) -> c_int, id: Pid) -> Vec<Pid> {
    let mut ids: [libc::pid_t; MOST_LISTED] = [0; MOST_LISTED];
    // SAFETY: both functions write at most the given number of bytes.
    unsafe { list(id.as_raw(), ids.as_mut_ptr().cast(), size_of_val(&ids) as c_int) };
    ids.into_iter().take_while(|&id| id > 0).map(Pid::from_raw).collect()
}
