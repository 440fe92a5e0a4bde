//! What the commands return. The serialized names are the JSON format, and so are fixed.

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

/// How much of an output a report holds.
pub(crate) const OUTPUT_SHOWN: usize = 64 << 10;
const STDERR_SHOWN: usize = 4 << 10;

/// How a command ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it")]
pub enum Status {
    #[default]
    Passed,
    Failed,
    Error,
    Interrupted,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Stopped {
    /// Every case was tried.
    #[default]
    Iters,
    /// The time was up.
    Duration,
    /// A case failed.
    Counterexample,
    /// Ctrl-C.
    Interrupted,
    /// Trouble.
    Error,
}

/// The way in which a subject failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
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
            Self::WrongAnswer => "wrong answer",
            Self::RuntimeError => "runtime error",
            Self::TimeLimit => "time limit",
            Self::MemoryLimit => "memory limit",
            Self::OutputLimit => "output limit",
        })
    }
}

/// Where a case came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Origin {
    Generated,
    Sample,
    Fixed,
    Saved,
    Given,
}

/// A source of smaller inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Method {
    /// A built-in problem's own neighbours and shapes.
    BuiltIn,
    /// The generator, replayed on edited random draws.
    Draws,
    /// The generator, on more seeds.
    Seeds,
    /// Edits to the text that the validator accepts.
    Text,
}

/// The result of `run` or `shrink`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub status: Status,
    /// Why the search ended.
    pub stopped: Stopped,
    /// The problem's name in the corpus.
    pub problem: String,
    /// The solver's name, or the solution's file.
    pub subject: String,
    /// The seed of the generated cases.
    pub seed: u64,
    /// Generated cases tried, up to and including a failing one.
    pub cases: u64,
    /// Samples, fixed cases and saved cases tried.
    pub fixed_cases: u64,
    /// The search alone, without compiling or shrinking.
    pub seconds: f64,
    /// The failing case, if there was one.
    pub counterexample: Option<Counterexample>,
}

/// A failing case.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Counterexample {
    /// How the subject failed.
    pub verdict: Verdict,
    /// The minimized input, whole.
    pub input: String,
    /// The reference's answer, if there is a reference.
    pub expected: Option<String>,
    /// What the subject printed.
    pub actual: String,
    /// The signal, exception, limit or checker's message.
    pub detail: Option<String>,
    /// The tail of the subject's standard error.
    pub stderr: String,
    /// Where the original input came from.
    pub source: Origin,
    /// The index of a generated case.
    pub case: Option<u64>,
    /// The input before it was minimized.
    pub original_input: String,
    /// Whether the problem's rules or a validator checked the input.
    pub validated: bool,
    /// What the minimizer did.
    pub shrink: Shrink,
    /// The known bugs that the subject behaves as.
    pub diagnosis: Vec<Diagnosis>,
    /// Whether the right answer is there amid other output.
    pub extra_output: bool,
    /// The reference's run on a built-in problem, drawn.
    #[serde(skip)]
    pub picture: Option<String>,
    /// The corpus file that holds the input.
    #[serde(serialize_with = "optional_path")]
    pub saved: Option<PathBuf>,
}

/// What the minimizer did.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Shrink {
    /// Candidates judged.
    pub runs: u64,
    /// Whether it went on until nothing helped.
    pub finished: bool,
    /// The methods that made the input smaller, or if none did, those that were tried.
    pub methods: Vec<Method>,
    /// What would let it go further.
    pub advice: Option<&'static str>,
}

/// A known bug. It serializes as its name.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its name as a solver.
    pub name: &'static str,
    /// What it does, completing "It …".
    #[serde(skip)]
    pub mistake: &'static str,
    /// The rule that it breaks.
    #[serde(skip)]
    pub rule: &'static str,
}

/// The result of `replay`.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Replay {
    /// How it ended.
    pub status: Status,
    /// Cases judged.
    pub cases: u64,
    /// Every failure.
    pub failures: Vec<ReplayFailure>,
    /// The entries that could not be judged.
    pub damaged: Vec<Damaged>,
}

/// A saved case that fails.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are those of a counterexample")]
pub struct ReplayFailure {
    #[serde(serialize_with = "path")]
    pub file: PathBuf,
    pub subject: String,
    pub verdict: Verdict,
    pub input: String,
    pub expected: Option<String>,
    pub actual: String,
    pub detail: Option<String>,
}

/// A corpus entry that cannot be judged.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Damaged {
    /// Its input file.
    #[serde(serialize_with = "path")]
    pub file: PathBuf,
    /// What is wrong with it.
    pub message: String,
}

/// The result of `solve`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Solved {
    /// What the solver printed, whole.
    pub output: String,
    /// How it failed, if it crashed or broke a limit.
    pub verdict: Option<Verdict>,
    /// The signal, exception or limit.
    pub detail: Option<String>,
    /// The tail of its standard error.
    pub stderr: String,
}

/// One case of `gen`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneratedCase {
    /// Its index.
    pub case: u64,
    /// The shape or the generator that made it.
    pub shape: String,
    /// The input.
    pub input: Vec<u8>,
    /// The reference's answer, if it was asked for and there is a reference.
    pub expected: Option<Vec<u8>>,
}

/// The result of `list`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The built-in problems.
    pub problems: Vec<ProblemListing>,
    /// The languages, each with its extensions.
    pub languages: Vec<Named>,
}

/// A built-in problem.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct ProblemListing {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub min_size: u32,
    pub max_size: u32,
    pub solvers: Vec<Named>,
    pub shapes: Vec<Named>,
}

/// A name that an option accepts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Named {
    /// The name.
    pub name: String,
    /// What it stands for.
    pub about: String,
}

impl Named {
    pub(crate) fn new(name: &str, about: &str) -> Self {
        Self { name: name.to_owned(), about: about.to_owned() }
    }
}

/// The first `most` bytes as text, with a visible mark if there were more.
pub(crate) fn excerpt(bytes: &[u8], most: usize) -> Cow<'_, str> {
    if bytes.len() <= most {
        return String::from_utf8_lossy(bytes);
    }
    format!("{}\n[cut at {} KB]\n", String::from_utf8_lossy(&bytes[..most]), most >> 10).into()
}

pub(crate) fn stderr_tail(stderr: &str) -> String {
    let start = (stderr.len().saturating_sub(STDERR_SHOWN)..).find(|&at| stderr.is_char_boundary(at));
    stderr[start.unwrap_or_default()..].to_owned()
}

// Serde refuses a path that is not UTF-8.
fn path<S: Serializer>(path: &Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}

fn optional_path<S: Serializer>(path: &Option<PathBuf>, serializer: S) -> Result<S::Ok, S::Error> {
    path.as_deref().map(Path::to_string_lossy).serialize(serializer)
}
