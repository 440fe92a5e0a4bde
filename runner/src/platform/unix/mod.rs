//! Running programs on Linux and macOS. Each [`Link`] is to a supervisor that outlives `stress` just long enough
//! to clean up, and that either starts the program for each run or starts a warm host once.

mod conversation;
mod link;
mod supervisor;
mod sys;
pub(super) mod tree;

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

pub(super) use conversation::{Feed, await_news};
pub(super) use link::{Link, ending_of};
pub(crate) use supervisor::hard_stack_limit;
pub(super) use supervisor::supervise_if_asked;

pub(super) use super::kernel::can_confine;
pub(crate) use super::kernel::opened_files;
use crate::Output;

pub(crate) fn find_tool(name: &OsStr) -> Option<PathBuf> {
    which::which(name).ok()
}

/// The absolute path of an existing file or folder, in a form that any compiler takes.
pub(crate) fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// What a program has written to a file of this length.
pub(crate) fn output_in(file: &File, length: u64) -> io::Result<Output> {
    Output::capture(file, length)
}
