//! The engine: search, compare, minimize, diagnose and corpus. It emits [`Event`]s and returns reports,
//! and prints nothing. Each command is a method of [`Session`].

mod case;
mod commands;
mod corpus;
mod diagnose;
mod error;
mod event;
mod excerpt;
mod expectation;
mod files;
mod fixed;
mod helper;
mod library;
mod misreading;
mod options;
mod oracle;
mod package;
mod problem;
mod report;
mod samples;
mod search;
mod seed;
mod session;
mod settle;
mod shrink;
mod signature;
mod solver;
mod source;
mod spec;
mod validator;
mod why;

pub use error::Error;
pub use event::{Event, Warning};
#[doc(hidden)]
pub use options::LastFailure;
pub use options::{Compare, Input, Judging, Maker, Sampling, Search, Setup, Shard, Shrinking};
pub use report::{
    Basis, Cause, CauseKind, Conversation, Counterexample, Damaged, Diagnosis, Difference, FoundProblem, Frequency,
    GeneratedCase, Initialized, LibraryListing, LineEdit, Listing, Mending, MendingStopped, Message, Method, Named,
    Origin, ProblemListing, Range, Replay, ReplayFailure, Report, Resemblance, Shrink, Solved, Speaker, Status,
    Stopped, Tested, TestedCase, Tried, Unjudged, Verdict, Why,
};
#[doc(hidden)]
pub use samples::{is_source, may_hold_samples};
#[doc(hidden)]
pub use seed::seed_for;
pub use session::Session;

/// Does the work of a helper process, and never returns, if this process was started as one. A binary that
/// uses this crate calls it first thing in `main`.
pub fn supervise_if_asked() {
    stress_runner::supervise_if_asked();
    stress_runner::reversed::host_if_asked(source::serve_reversed_validator);
}
