//! The supervisor: `stress` itself, started under another name. When its lifeline closes, even by `kill -9`, it ends
//! all that the program has started and removes the scratch folder.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::fd::{OwnedFd, RawFd};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{self, Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, thread};

use command_fds::{CommandFdExt, FdMapping};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use nix::unistd::Pid;

use super::sys;
use crate::OUTPUT_CAP;
use crate::platform::kernel::{self, Guardian};
use crate::platform::protocol::{self, HostReply};
use crate::platform::{Launch, LaunchMode};

const NAME: &str = "stress-supervisor";
const REQUESTS: RawFd = 200;
const REPLIES: RawFd = 201;
/// Nothing is written to it. When it closes, the supervisor knows that `stress` has finished or died.
const LIFELINE: RawFd = 202;

/// The process group of the child that is yet to be cleaned up after. Holding it keeps another from being started.
static GROUP: Mutex<Option<Pid>> = Mutex::new(None);

/// The command that starts a supervisor.
pub(super) fn command(launch: &Launch, scratch: &Path) -> io::Result<Command> {
    let mut command = Command::new(kernel::own_executable()?);
    command.arg0(NAME).arg(scratch).arg(launch.stack.map(|bytes| bytes.to_string()).unwrap_or_default());
    command.arg(format!("{:?}", launch.mode)).args(Guardian::arguments(launch));
    if launch.confinement.is_some() {
        command.env_clear().envs(env::vars_os().filter(|(name, _)| is_a_tools_setting(&name.to_string_lossy())));
    }
    command.args(&launch.argv).envs(launch.env.iter().cloned());
    // It must outlive `stress` to clean up, so it leaves the process group that Ctrl-C is sent to.
    command.process_group(0);
    Ok(command)
}

/// Whether a confined program may see an environment variable. Any other could hold a password or a key.
fn is_a_tools_setting(name: &str) -> bool {
    name == "LANG"
        || ["LC_", "STRESS_"].iter().any(|start| name.starts_with(start))
        || ["PATH", "HOME", "ROOT", "_DIR", "_PREFIX", "_VERSION", "_TOOLCHAIN"].iter().any(|end| name.ends_with(end))
}

pub(crate) fn supervise_if_asked() {
    let mut arguments = env::args_os();
    if arguments.next().is_none_or(|name| name != NAME) {
        return;
    }
    let (Some(scratch), Some(stack), Some(mode), Ok(mut lifeline)) =
        (arguments.next().map(PathBuf::from), arguments.next(), arguments.next(), sys::inherit(LIFELINE))
    else {
        process::exit(2);
    };
    let stack = stack.to_str().and_then(|bytes| bytes.parse().ok());
    let mode = [LaunchMode::Host, LaunchMode::Traced]
        .into_iter()
        .find(|known| mode == *format!("{known:?}"))
        .unwrap_or_default();
    thread::scope(|scope| {
        scope.spawn(|| {
            let _ = lifeline.read(&mut [0]);
            clean_up(&scratch);
        });
        // An error needs no report: `stress` sees the reply pipe close.
        let _ = supervise(arguments.collect(), stack, mode, &scratch);
        clean_up(&scratch);
    });
}

fn supervise(mut argv: Vec<OsString>, stack: Option<u64>, mode: LaunchMode, scratch: &Path) -> io::Result<()> {
    limit(Resource::RLIMIT_CORE, 0)?;
    if let Some(stack) = stack {
        limit(Resource::RLIMIT_STACK, stack)?;
        limit(Resource::RLIMIT_FSIZE, OUTPUT_CAP + 1)?;
    }
    let guardian = Guardian::take_from(&mut argv, mode, stack.is_none())?;
    let spawn = |argv: &[OsString], host_pipes| spawn(argv, &guardian, host_pipes);
    let (requests, replies) = (sys::inherit(REQUESTS)?, sys::inherit(REPLIES)?);
    if mode == LaunchMode::Host {
        return spawn(&argv, Some([requests, replies]))?.wait().map(drop);
    }
    HostReply { status: process::id().into(), ..HostReply::default() }.write(&replies)?;
    loop {
        if let (Some(seed), Some(last)) = (protocol::read_request(&requests)?, argv.last_mut()) {
            *last = seed.to_string().into();
        }
        let reply = match spawn(&argv, None) {
            Ok(child) if guardian.trace(id_of(&child), scratch) => HostReply::default(),
            Ok(child) => sys::wait_for(child.id())?,
            Err(cause) => {
                HostReply { status: -i64::from(cause.raw_os_error().unwrap_or(libc::EINVAL)), ..HostReply::default() }
            }
        };
        drop(end_descendants());
        reply.write(&replies)?;
    }
}

/// The most stack that the system lets a program have, in bytes.
pub(crate) fn hard_stack_limit() -> u64 {
    getrlimit(Resource::RLIMIT_STACK).map_or(u64::MAX, |(_, hard)| hard)
}

fn limit(resource: Resource, wanted: u64) -> nix::Result<()> {
    let (_, hard) = getrlimit(resource)?;
    setrlimit(resource, wanted.min(hard), hard)
}

fn spawn(argv: &[OsString], guardian: &Guardian, host_pipes: Option<[File; 2]>) -> io::Result<Child> {
    let (program, arguments) = argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
    let mut command = Command::new(program);
    command.args(arguments).process_group(0);
    guardian.prepare(&mut command)?;
    if let Some(pipes) = host_pipes {
        pass_pipes(&mut command, pipes.map(Into::into))?;
    }
    let mut group = GROUP.lock().unwrap_or_else(PoisonError::into_inner);
    let child = command.spawn()?;
    *group = Some(id_of(&child));
    guardian.step_back().map(|()| child)
}

/// Gives a child the requests, the replies and, if there is a third pipe, the lifeline.
pub(super) fn pass_pipes<const N: usize>(command: &mut Command, pipes: [OwnedFd; N]) -> io::Result<()> {
    let mappings = pipes.into_iter().zip([REQUESTS, REPLIES, LIFELINE]);
    let mappings = mappings.map(|(parent_fd, child_fd)| FdMapping { parent_fd, child_fd }).collect();
    command.fd_mappings(mappings).map(drop).map_err(io::Error::other)
}

fn id_of(child: &Child) -> Pid {
    Pid::from_raw(child.id().cast_signed())
}

/// No child is started while the result is held.
fn end_descendants() -> MutexGuard<'static, Option<Pid>> {
    let mut group = GROUP.lock().unwrap_or_else(PoisonError::into_inner);
    group.take().into_iter().for_each(kernel::end_descendants);
    group
}

fn clean_up(scratch: &Path) -> ! {
    let _no_more_spawning = end_descendants();
    let _ = fs::remove_dir_all(scratch);
    process::exit(0)
}
