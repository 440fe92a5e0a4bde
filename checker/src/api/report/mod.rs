//! What the commands return. The serialized names are the JSON format, and so are fixed.

mod cause;
mod conversation;
mod counterexample;
mod coverage;
mod listing;
mod reading;
mod replay;
mod tested;
mod why;

use std::fmt;
use std::path::{Path, PathBuf};

pub use cause::*;
pub use conversation::*;
pub use counterexample::*;
pub use coverage::*;
pub use listing::*;
pub use reading::*;
pub use replay::*;
use serde::{Serialize, Serializer};
use stress_locale::tr;
pub use tested::*;
pub use why::*;

use crate::Maker;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    #[default]
    Passed,
    Failed,
    /// There is a difference, but nobody can be called wrong for it.
    Differs,
    Error,
    Interrupted,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stopped {
    #[default]
    Iters,
    Duration,
    Counterexample,
    Interrupted,
    Error,
}

/// The way in which a subject failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

impl fmt::Display for Verdict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::WrongAnswer => tr("wrong answer"),
            Self::RuntimeError => tr("runtime error"),
            Self::TimeLimit => tr("time limit"),
            Self::MemoryLimit => tr("memory limit"),
            Self::OutputLimit => tr("output limit"),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Generated,
    Sample,
    Fixed,
    Saved,
    Given,
}

/// The result of `run` or `shrink`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Report {
    pub status: Status,
    pub stopped: Stopped,
    /// The problem's name in the corpus.
    pub problem: String,
    /// The solver's name, or the solution's file.
    pub subject: String,
    pub seed: u64,
    /// Generated cases tried, up to and including a failing one.
    pub cases: u64,
    /// Samples, fixed cases and saved cases tried.
    pub fixed_cases: u64,
    /// The search alone, without compiling or shrinking.
    pub seconds: f64,
    pub tried: Tried,
    pub rests_on: Basis,
    /// The statement's lines that no rule stands for.
    pub unread: Vec<String>,
    pub counterexample: Option<Counterexample>,
    /// Why a search that found nothing is no pass.
    #[serde(skip)]
    pub trouble: Option<String>,
}

/// The result of `solve`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Solved {
    /// What the solver printed, whole.
    pub output: String,
    /// How it failed, if it crashed or broke a limit.
    pub verdict: Option<Verdict>,
    /// The signal, exception or limit.
    pub detail: Option<String>,
    pub stderr: String,
    pub conversation: Option<Conversation>,
}

/// One case of `gen`.
#[derive(Clone, Debug)]
pub struct GeneratedCase {
    pub case: u64,
    /// The shape or the generator that made it.
    pub shape: String,
    pub made_by: Maker,
    pub input: Vec<u8>,
    /// The reference's answer, if it was asked for and there is a reference.
    pub expected: Option<Vec<u8>>,
}

/// The spec that `init` wrote.
#[derive(Clone, Debug, Serialize)]
pub struct Initialized {
    pub file: PathBuf,
    pub spec: String,
    pub samples: usize,
    /// Whether it was guessed from them. If not, it is only an example to start from.
    pub fits: bool,
    /// The statement that it was read from, and the lines of that which no rule stands for.
    pub statement: Option<String>,
    pub unread: Vec<String>,
}

// Serde refuses a path that is not UTF-8.
fn path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

fn optional_path<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref().map(Path::to_string_lossy).serialize(serializer)
}

fn as_text<S: Serializer>(value: &impl fmt::Display, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}
