//! The engine: search, compare, minimize, diagnose and corpus. It emits [`Event`]s and returns reports,
//! and prints nothing. Each command is a method of [`Session`].

mod api;
mod cases;
mod commands;
mod corpus;
mod explain;
mod input;
mod judge;
mod load;
mod problem;
mod program;
mod search;
mod session;
mod shrink;
mod validate;
mod verdict;

pub use api::error::Error;
pub use api::event::{Event, Warning};
pub use api::options::{Compare, Input, Judging, LastFailure, Maker, Sampling, Search, Setup, Shard, Shrinking};
pub use api::powershell::powershell_word;
pub use api::reason::{Doubt, Reason, Uncertainty};
pub use api::report::*;
pub use load::samples::{is_source, may_hold_samples};
pub use search::seed::seed_for;
pub use session::Session;
pub use stress_runner::{ResidentCompilers, decode_text};
pub use stress_statement::plain_text;
pub use stress_syntax::recognize_language;
pub use validate::spec::SPEC_FILE;

/// Does the work of a helper process, and never returns, if this process was started as one. A binary that
/// uses this crate calls it first thing in `main`.
pub fn supervise_if_asked() {
    stress_runner::supervise_if_asked();
    stress_runner::reversed::host_if_asked(cases::serve_reversed_validator);
}
