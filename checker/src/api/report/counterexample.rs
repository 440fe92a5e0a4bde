//! A failing case, and what is known about it.

use std::path::PathBuf;

use serde::Serialize;
use stress_generator::draw::Killer;
use stress_locale::tr;
pub use stress_runner::trust::Frequency;

use super::{Cause, Conversation, Origin, Status, Verdict, optional_path};
use crate::{Maker, Uncertainty};

#[derive(Clone, Debug, Serialize)]
pub struct Counterexample {
    pub verdict: Verdict,
    /// The minimized input, whole.
    pub input: String,
    /// For a function, the name of the argument on each line of the input.
    pub parameters: Vec<String>,
    /// The reference's answer, if there is a reference.
    pub expected: Option<String>,
    pub actual: String,
    /// The signal, exception, limit or checker's message.
    pub detail: Option<String>,
    pub stderr: String,
    pub conversation: Option<Conversation>,
    /// Where the original input came from.
    pub source: Origin,
    /// The index of a generated case.
    pub case: Option<u64>,
    pub made_by: Option<Maker>,
    /// Whether earlier cases steered this one, so that its seed and index may not give it again.
    pub steered: bool,
    /// Whether `stress` made an input larger than any that the problem has, so that only the validator says
    /// that its size is allowed.
    pub size_rests_on_validator: bool,
    /// A line on what a large input is like.
    pub description: Option<String>,
    /// The file that holds a sample, a fixed case or a saved one.
    #[serde(serialize_with = "optional_path")]
    pub file: Option<PathBuf>,
    /// The file that gave the answer, where no reference did.
    #[serde(skip)]
    pub(crate) answer_file: Option<PathBuf>,
    /// Whether a saved case came from a generator that has been edited since.
    pub generator_changed: bool,
    /// How often the subject fails on this input, if that is not every time.
    pub intermittent: Option<Frequency>,
    pub difference: Option<Difference>,
    pub resemblance: Option<Resemblance>,
    pub original_input: String,
    /// Whether the problem's rules or a validator checked the input.
    pub validated: bool,
    /// Whether the input was made under a guess from the samples, so that the problem may not allow it.
    pub rests_on_guess: bool,
    /// Why nobody is called wrong, if nobody is.
    pub differs_because: Option<Uncertainty>,
    /// The inputs that the same process was given first, where the failure needs them.
    pub earlier_calls: Vec<String>,
    /// Whether it shows only under the sanitizers, although nobody asked for them.
    #[serde(skip)]
    pub needs_sanitizers: bool,
    /// A rule that could be given to `--require`, for an input that may be illegal.
    #[serde(skip)]
    pub example_rule: Option<String>,
    pub shrink: Shrink,
    /// The known bugs that the subject behaves as.
    pub diagnosis: Vec<Diagnosis>,
    pub causes: Vec<Cause>,
    /// What the input was made against, if the failure needs that.
    #[serde(skip)]
    pub(crate) killer: Option<Killer>,
    /// Whether the right answer is there amid other output.
    pub extra_output: bool,
    /// The reference's run on a built-in problem, drawn.
    #[serde(skip)]
    pub picture: Option<stress_solvers::Explanation>,
    /// The arrays, grids and graphs of a small input.
    #[serde(skip)]
    pub figures: Vec<Figure>,
    /// Whether `why` can work on the subject.
    #[serde(skip)]
    pub can_be_explained: bool,
    /// The corpus file that holds the input.
    #[serde(serialize_with = "optional_path")]
    pub saved: Option<PathBuf>,
}

/// A part of an input, as it is best drawn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Figure {
    Array {
        name: String,
        values: Vec<String>,
    },
    Grid {
        name: String,
        rows: Vec<Vec<String>>,
    },
    Graph {
        name: String,
        /// A tree's root is first. An empty label stands for a child that a binary tree lacks.
        labels: Vec<String>,
        /// Two places in `labels`, and perhaps a weight.
        edges: Vec<(usize, usize, Option<String>)>,
        is_a_tree: bool,
    },
}

/// A source of smaller inputs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// A built-in problem's own neighbours and shapes.
    BuiltIn,
    /// The generator, replayed on edited random draws.
    Draws,
    /// The generator, on more seeds.
    Seeds,
    /// Edits to the text that the validator accepts.
    Text,
    /// The validator or the spec, asked for the same input with lower counts.
    Plan,
}

/// The first difference between an output and the answer.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// The line of the output, from 1.
    pub line: u64,
    /// The answer's line there, cut round the difference if it is long. `None` if the answer has ended.
    pub expected: Option<String>,
    /// The same for the output.
    pub actual: Option<String>,
    /// The lines of the output just before it.
    #[serde(skip)]
    pub context: Vec<String>,
    /// Whether lines that look different always are: there is no tolerance, and case and order count.
    #[serde(skip)]
    pub is_literal: bool,
    /// Whether the lines were sorted before they were compared and counted.
    #[serde(skip)]
    pub is_sorted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Resemblance {
    Spacing,
    LetterCase,
    LineOrder,
    /// The numbers differ only in their last decimals.
    Rounding,
    /// The answer is there, amid other output.
    ExtraOutput,
    /// It could be another right answer.
    AnotherAnswer,
}

#[derive(Clone, Debug, Default, Serialize)]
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

impl Diagnosis {
    pub fn sentences(&self) -> String {
        tr!("It behaves as the known bug {}: it {}. The rule: {}", self.name, tr(self.mistake), tr(self.rule))
    }
}

impl Counterexample {
    pub(crate) fn status(&self) -> Status {
        if self.differs_because.is_some() { Status::Differs } else { Status::Failed }
    }
}
