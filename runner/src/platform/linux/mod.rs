//! Running programs on Linux. Each [`Process`] is a supervisor that outlives `stress` just long enough
//! to clean up, and that either starts the program for each run or starts a warm host once.

mod meter;
mod open_watch;
mod process;
mod protocol;
mod supervisor;
mod sys;
mod tree;

pub(crate) use open_watch::OpenWatch;
pub(crate) use process::Process;
pub(super) use supervisor::supervise_if_asked;

pub(crate) const HAS_WARM_HOSTS: bool = true;
