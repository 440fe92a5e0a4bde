//! Running programs on Windows. `stress` starts each one itself, in a job object that measures and ends it together
//! with all that it starts.

mod conversation;
mod host;
mod job;
mod link;
mod sys;
mod tools;

use std::path::Path;

pub(super) use conversation::{Feed, await_news};
pub(super) use job::ending_of;
pub(super) use link::Link;
pub(crate) use link::output_in;
pub(crate) use tools::{find_tool, real_path};

use super::Opened;

pub(super) fn can_confine() -> bool {
    false
}

/// An executable asks for its own stack, and gets it.
pub(crate) fn hard_stack_limit() -> u64 {
    u64::MAX
}

/// Windows has no way to trace a program.
pub(crate) fn opened_files(_scratch: &Path) -> Option<Vec<Opened>> {
    None
}

/// Text-mode output has CRLF where a judge would have seen LF.
fn without_crlf(mut bytes: Vec<u8>) -> Vec<u8> {
    // Each LF takes the place of a CR just before it.
    bytes.dedup_by(|next, last| {
        let is_crlf = (*last, *next) == (b'\r', b'\n');
        if is_crlf {
            *last = b'\n';
        }
        is_crlf
    });
    bytes
}
