//! The calls to Windows that the standard library lacks.
#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::mem::offset_of;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::io::{AsRawHandle, HandleOrInvalid, HandleOrNull, OwnedHandle};
use std::path::{Path, PathBuf};
use std::process::Child;
use std::time::Duration;
use std::{io, ptr};

use windows_sys::Wdk::System::SystemInformation::{NtQuerySystemInformation, SystemProcessInformation};
use windows_sys::Win32::Foundation::{ERROR_PIPE_CONNECTED, HANDLE, NTSTATUS, STATUS_INFO_LENGTH_MISMATCH};
use windows_sys::Win32::Storage::FileSystem::{FILE_FLAG_FIRST_PIPE_INSTANCE, GetShortPathNameW, PIPE_ACCESS_DUPLEX};
use windows_sys::Win32::System::Diagnostics::Debug::{SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode};
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Pipes::{ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{
    GetCurrentProcess, OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, WaitForSingleObject,
};
use windows_sys::Win32::System::WindowsProgramming::{SYSTEM_PROCESS_INFORMATION, SYSTEM_THREAD_INFORMATION};
use windows_sys::core::BOOL;

const MOST_LISTED: usize = 256;
const LONGEST_PATH: usize = 1 << 15;
const PIPE_BYTES: u32 = 4096;
/// The states of a thread that has ended, and of one that waits for anything but a core.
const RESTING_STATES: [u32; 2] = [4, 5];
/// Where a process's user and kernel times lie among the bytes that the SDK calls reserved.
const TIME_OFFSETS: [usize; 2] = [32, 40];

#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    /// The standard library keeps no handle to a child's thread, so `ResumeThread` cannot be used.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

unsafe extern "C" {
    pub(super) safe fn atexit(call: extern "C" fn()) -> std::ffi::c_int;
}

/// A job object. Its processes end when it is closed, as it is even when `stress` is killed.
pub(super) struct JobObject(OwnedHandle);

impl JobObject {
    pub(super) fn new() -> io::Result<Self> {
        // SAFETY: a new handle has no other owner.
        let created = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(ptr::null(), ptr::null())) };
        let job = Self(created.try_into().map_err(|_| io::Error::last_os_error())?);
        job.set_flags(JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION).map(|()| job)
    }

    /// Puts `stress` itself in it, and with that each child from the child's first moment.
    pub(super) fn join(&self) -> io::Result<()> {
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.handle(), GetCurrentProcess()) })
    }

    pub(super) fn set_flags(&self, flags: JOB_OBJECT_LIMIT) -> io::Result<()> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = flags;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
        // SAFETY: `limits` has the type and the size that its class stands for.
        checked(unsafe { SetInformationJobObject(self.handle(), class, (&raw const limits).cast(), size) })
    }

    /// Takes in a child that was started suspended, and lets it run.
    pub(super) fn adopt(&self, child: &Child) -> io::Result<()> {
        // SAFETY: both handles are open.
        unsafe {
            checked(AssignProcessToJobObject(self.handle(), child.as_raw_handle()))?;
            if NtResumeProcess(child.as_raw_handle()) < 0 {
                Err(io::ErrorKind::PermissionDenied.into())
            } else {
                Ok(())
            }
        }
    }

    pub(super) fn terminate(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.handle(), 1) };
    }

    /// That of all its processes, including those that have ended.
    pub(super) fn cpu_time(&self) -> Duration {
        let mut totals = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let (class, size) = (JobObjectBasicAccountingInformation, size_of_val(&totals) as u32);
        // SAFETY: `totals` has the type and the size that its class stands for.
        unsafe { QueryInformationJobObject(self.handle(), class, (&raw mut totals).cast(), size, ptr::null_mut()) };
        from_ticks(totals.TotalUserTime + totals.TotalKernelTime)
    }

    pub(super) fn process_ids(&self) -> Vec<usize> {
        const HEADER_WORDS: usize = offset_of!(JOBOBJECT_BASIC_PROCESS_ID_LIST, ProcessIdList) / size_of::<usize>();
        let mut list = [0_usize; MOST_LISTED];
        let (class, size) = (JobObjectBasicProcessIdList, size_of_val(&list) as u32);
        // SAFETY: the list is aligned as its header must be, and has the size that is given.
        unsafe { QueryInformationJobObject(self.handle(), class, list.as_mut_ptr().cast(), size, ptr::null_mut()) };
        list.into_iter().skip(HEADER_WORDS).take_while(|&id| id != 0).collect()
    }

    fn handle(&self) -> HANDLE {
        self.0.as_raw_handle()
    }
}

/// Children inherit this, so that a crash or a missing DLL opens no window that waits for a click.
pub(super) fn show_no_error_boxes() {
    // SAFETY: it only sets flags.
    unsafe { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX) };
}

pub(super) fn await_end(process: &impl AsRawHandle, longest: Duration) {
    // SAFETY: the handle is open.
    unsafe { WaitForSingleObject(process.as_raw_handle(), longest.as_micros().div_ceil(1000) as u32) };
}

pub(super) fn open_process(id: usize) -> Option<OwnedHandle> {
    // SAFETY: a new handle has no other owner.
    unsafe { HandleOrNull::from_raw_handle(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, 0, id as u32)) }
        .try_into()
        .ok()
}

/// The bytes that a process has in memory, and the most that it has had.
pub(super) fn working_set(process: &impl AsRawHandle) -> (u64, u64) {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    // SAFETY: the handle is open, and `counters` has the size that is given.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &raw mut counters, size_of_val(&counters) as u32) };
    (counters.WorkingSetSize as u64, counters.PeakWorkingSetSize as u64)
}

/// The CPU time of these processes, and whether any of their threads wants a core. It lists every process, so it is slow.
pub(super) fn scheduling_of(ids: &[usize]) -> (Duration, bool) {
    let (mut ticks, mut wants_a_core) = (0, false);
    let list = process_list();
    let mut next = list.as_deref().map(|list| list.as_ptr().cast::<SYSTEM_PROCESS_INFORMATION>());
    while let Some(entry) = next {
        // SAFETY: the system has filled the list with entries, which Wine does not align. Each is followed by its
        // threads, and gives the offset of the next one.
        let (process, mut threads) = unsafe {
            let process = entry.read_unaligned();
            next = (process.NextEntryOffset != 0).then(|| entry.byte_add(process.NextEntryOffset as usize));
            let first = entry.add(1).cast::<SYSTEM_THREAD_INFORMATION>();
            (process, (0..process.NumberOfThreads as usize).map(move |place| first.add(place).read_unaligned()))
        };
        if ids.contains(&process.UniqueProcessId.addr()) {
            let times = TIME_OFFSETS.iter().filter_map(|&at| process.Reserved1[at..].first_chunk());
            ticks += times.map(|&bytes| i64::from_le_bytes(bytes)).sum::<i64>();
            // A thread that is still being set up is in state 0, as every thread is under Wine.
            wants_a_core |= threads.any(|it| it.ThreadState != 0 && !RESTING_STATES.contains(&it.ThreadState));
        }
    }
    (from_ticks(ticks), wants_a_core)
}

fn process_list() -> Option<Vec<u64>> {
    let mut needed: u32 = 1 << 18;
    loop {
        // More processes may have started since the last try.
        let mut list = vec![0_u64; needed as usize / 4];
        let size = size_of_val(&list[..]) as u32;
        // SAFETY: the buffer has the size that is given.
        match unsafe {
            NtQuerySystemInformation(SystemProcessInformation, list.as_mut_ptr().cast(), size, &raw mut needed)
        } {
            STATUS_INFO_LENGTH_MISMATCH => needed = needed.max(size),
            status => return (status >= 0).then_some(list),
        }
    }
}

/// A named pipe for one client on this machine. It fails if the name is taken.
pub(super) fn create_pipe(name: &OsStr) -> io::Result<File> {
    let (name, mode) = (wide(name), PIPE_ACCESS_DUPLEX | FILE_FLAG_FIRST_PIPE_INSTANCE);
    // SAFETY: the name ends in a zero, and a new handle has no other owner.
    let created = unsafe {
        let pipe = CreateNamedPipeW(
            name.as_ptr(),
            mode,
            PIPE_REJECT_REMOTE_CLIENTS,
            1,
            PIPE_BYTES,
            PIPE_BYTES,
            0,
            ptr::null(),
        );
        HandleOrInvalid::from_raw_handle(pipe)
    };
    OwnedHandle::try_from(created).map(File::from).map_err(|_| io::Error::last_os_error())
}

pub(super) fn await_client(pipe: &File) -> io::Result<()> {
    // SAFETY: the handle is open, and is not one for overlapped calls.
    match checked(unsafe { ConnectNamedPipe(pipe.as_raw_handle(), ptr::null_mut()) }) {
        Err(cause) if cause.raw_os_error() == Some(ERROR_PIPE_CONNECTED.cast_signed()) => Ok(()),
        connected => connected,
    }
}

/// The path in names such as `PROGRA~1`, as far as its volume keeps them.
pub(super) fn short_path(path: &Path) -> Option<PathBuf> {
    let (long, mut short) = (wide(path.as_os_str()), vec![0; LONGEST_PATH]);
    // SAFETY: the path ends in a zero, and the buffer has the length that is given.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), LONGEST_PATH as u32) };
    short.get(..length as usize).filter(|short| !short.is_empty()).map(|short| OsString::from_wide(short).into())
}

fn wide(text: &OsStr) -> Vec<u16> {
    text.encode_wide().chain([0]).collect()
}

fn from_ticks(ticks: i64) -> Duration {
    Duration::from_nanos(ticks.cast_unsigned() * 100)
}

fn checked(succeeded: BOOL) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
