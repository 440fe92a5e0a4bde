//! The engine: search, compare, minimize, diagnose and corpus. It emits [`Event`]s and returns reports,
//! and prints nothing. Each command is a method of [`Session`].

mod commands;
mod compare;
mod corpus;
mod diagnose;
mod error;
mod event;
mod judge;
mod minimize;
mod options;
mod parties;
mod problem;
mod report;
mod search;
mod session;
mod settle;
mod solver;
mod source;

pub use compare::Compare;
pub use error::Error;
pub use event::{Event, Warning};
pub use options::{Input, Judging, Sampling, Search, Setup, Shard, Shrinking};
pub use report::{
    Counterexample, Damaged, Diagnosis, GeneratedCase, Listing, Method, Named, Origin, ProblemListing, Replay,
    ReplayFailure, Report, Shrink, Solved, Status, Stopped, Verdict,
};
pub use session::Session;
pub use stress_runner::supervise_if_asked;
