//! Builds and runs other people's programs under limits. It knows no problem.
//!
//! A [`Toolbox`] turns a [`Recipe`] into a [`Program`], which answers each [`Request`] with a [`Run`].
//! A binary that uses this crate calls [`supervise_if_asked`] first thing in `main`.

mod api;
mod build;
mod cache;
mod function;
mod platform;
pub mod probe;
mod run;
#[cfg(test)]
mod tests;
mod text;
pub mod trust;

pub use api::draws::{Draw, DrawScript};
pub use api::error::Error;
pub use api::limits::{Limit, Limits};
pub use api::notice::Notice;
pub use api::recipe::{Purpose, Recipe};
pub use api::run::{Cancel, Cost, Ending, OUTPUT_CAP, Output, Request, Run, RunMode};
pub use api::{conversation, trial};
pub use build::Toolbox;
pub use build::residents::ResidentCompilers;
pub use cache::{cached_file, cached_folder};
pub use platform::{can_confine, supervise_if_asked};
pub use run::batch::RunsAhead;
pub use run::interact::Interaction;
pub use run::program::Program;
pub use run::reversed;
pub use text::decode_text;
