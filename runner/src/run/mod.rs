//! Runs a built program. A `Program` decides whether a run is warm, its `Launcher` applies the limits, and a
//! `Worker` is a process with a scratch folder.

pub(crate) mod batch;
pub(crate) mod files;
pub(crate) mod interact;
mod kept;
pub(crate) mod launcher;
mod pool;
pub(crate) mod program;
pub mod reversed;
pub(crate) mod scratch;
#[cfg(test)]
mod tests;
pub(crate) mod worker;
