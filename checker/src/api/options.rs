//! What a command is asked to do.

use std::fmt;
use std::ops::Not;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use stress_locale::tr;

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    /// The same words, however they are spaced.
    #[default]
    Tokens,
    /// The same lines, but for spaces at their ends and blank lines at the end.
    Lines,
    Exact,
}

/// A kind of source of generated cases.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Maker {
    /// The problem's own generators, or a built-in problem's shapes.
    Generator,
    Spec,
    /// A testlib validator, run backwards.
    Validator,
    /// Valid inputs, grown and changed.
    Mutation,
}

impl Maker {
    /// What a problem must have for this source to work.
    pub(crate) fn needs(self) -> &'static str {
        match self {
            Self::Generator => tr("a --generator"),
            Self::Spec => tr("a --spec"),
            Self::Validator => tr("a testlib --validator"),
            Self::Mutation => tr("a --validator, and a sample or a generator to start from"),
        }
    }
}

impl fmt::Display for Maker {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(formatter)
    }
}

/// The problem, the subject and how to judge it. Each file named here replaces that part of the problem.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// A built-in problem's name or alias, a problem folder, or the name of one in a library.
    pub problem: Option<PathBuf>,
    pub reference: Option<PathBuf>,
    /// They must agree with the reference, and the fastest of them all judges.
    pub other_references: Vec<PathBuf>,
    /// The problem's page, or `-` for standard input.
    pub statement: Option<PathBuf>,
    /// Rules in the spec language, on top of whichever spec makes the inputs.
    pub required: Vec<String>,
    pub generator: Option<PathBuf>,
    /// Fixed arguments for the generators, which get them before the seed.
    pub generator_arguments: Vec<String>,
    pub validator: Option<PathBuf>,
    /// A spec's file, or its text. Replaces the problem's spec.
    pub spec: Option<PathBuf>,
    pub checker: Option<PathBuf>,
    /// Replaces the problem's interactor, or makes the problem interactive.
    pub interactor: Option<PathBuf>,
    /// A file or folder of samples, which are tried before the problem's own.
    pub samples: Option<PathBuf>,
    /// The function or method to call, where a file leaves a doubt.
    pub function: Option<String>,
    pub solution: Option<PathBuf>,
    /// The built-in solver to test when there is no solution; `fast` by default.
    pub solver: Option<String>,
    /// Folders of C and C++ headers.
    pub includes: Vec<PathBuf>,
    /// The corpus name of a problem of the user's own.
    pub name: Option<String>,
    /// The corpus; `corpus` by default.
    pub corpus: Option<PathBuf>,
    /// The limit for every program but the solution; 30 s by default.
    pub helper_time_limit: Option<Duration>,
    /// A new process for every run.
    pub cold: bool,
    pub judging: Judging,
}

/// How a subject is judged. A corpus entry keeps this, so that it is replayed as it was found.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Judging {
    /// How outputs are compared; by tokens by default.
    pub compare: Option<Compare>,
    /// The absolute or relative error allowed in numbers.
    pub tolerance: Option<f64>,
    #[serde(skip_serializing_if = "Not::not")]
    pub ignore_case: bool,
    /// Lines may come in any order.
    #[serde(skip_serializing_if = "Not::not")]
    pub unordered: bool,
    /// Replaces the problem's time limit and the language's allowance.
    #[serde(with = "humantime_serde")]
    pub time_limit: Option<Duration>,
    /// Replaces the problem's memory limit and the language's allowance, in bytes.
    pub memory_limit: Option<u64>,
    /// Build with ASan and UBSan.
    pub sanitize: bool,
    /// The solution's language, if its extension is not to decide.
    pub language: Option<String>,
}

impl Judging {
    /// These choices, and `stored` wherever none was made.
    pub(crate) fn or(&self, stored: Self) -> Self {
        Self {
            compare: self.compare.or(stored.compare),
            tolerance: self.tolerance.or(stored.tolerance),
            ignore_case: self.ignore_case || stored.ignore_case,
            unordered: self.unordered || stored.unordered,
            time_limit: self.time_limit.or(stored.time_limit),
            memory_limit: self.memory_limit.or(stored.memory_limit),
            sanitize: self.sanitize || stored.sanitize,
            language: self.language.clone().or(stored.language),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sampling {
    /// With the other fields and a case's index, it decides the case.
    pub seed: u64,
    /// The largest size, for a built-in generator.
    pub max_size: Option<u32>,
    /// The one shape to use, for a built-in generator.
    pub shape: Option<String>,
    /// The sources to use; with none named, all that the problem has.
    pub from: Vec<Maker>,
}

/// How far a search goes. With neither bound it tries 10,000 cases, for at most 60 s.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub sampling: Sampling,
    pub iters: Option<u64>,
    pub duration: Option<Duration>,
    pub shard: Shard,
    /// Skip the samples, fixed cases and saved cases.
    pub generated_only: bool,
    /// A case to try before any other.
    pub last_failure: Option<LastFailure>,
}

/// The case that the search before this one found.
#[derive(Clone, Debug)]
pub enum LastFailure {
    /// It is a sample, a fixed case or a saved one.
    File(PathBuf),
    /// It was not saved.
    Text(String),
}

/// What happens to a counterexample.
#[derive(Clone, Debug, Default)]
pub struct Shrinking {
    /// Report it as it was found.
    pub skip: bool,
    /// The minimizer's budget; 30 s by default, and less for a program that hangs.
    pub budget: Option<Duration>,
    pub no_save: bool,
    pub no_causes: bool,
}

#[derive(Clone, Debug)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        if path.as_os_str() == "-" { Self::Stdin } else { Self::File(path) }
    }
}

/// One of several equal parts of a search. It parses from `I/N`, where I counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(crate) first: u64,
    pub(crate) step: u64,
}

impl Default for Shard {
    fn default() -> Self {
        Self { first: 0, step: 1 }
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('/').map(|(part, parts)| (part.parse::<u64>(), parts.parse())) {
            Some((Ok(part), Ok(step))) if (1..=step).contains(&part) => Ok(Self { first: part - 1, step }),
            _ => Err(tr("a shard is I/N with I from 1 to N, such as 2/8").to_owned()),
        }
    }
}
