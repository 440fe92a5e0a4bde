//! What every built-in problem provides.

use std::fmt::{self, Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;

use stress_locale::tr;

pub trait BuiltInProblem: Sized + 'static {
    /// An input that is valid by construction. It prints in the judge's exact layout, final newline
    /// included, and its order is the minimizer's: the lesser input is the smaller one.
    type Input: Clone + Ord + Hash + Debug + Display + Send + Sync;
    /// An answer. It prints as the judge expects it, final newline included.
    type Answer: Copy + Eq + Debug + Display + Send + Sync;
    /// One wrong decision that the problem's usual program can be switched to.
    type Switch: Copy + Send + Sync + 'static;

    const INFO: ProblemInfo;
    /// Mistakes that people are known to make.
    const BUGS: &'static [Bug<Self>];

    /// Reads an input, however it is spaced, and checks every constraint.
    fn parse(text: &str) -> Result<Self::Input, InputError>;

    /// The measure that `--max-size` bounds.
    fn size(input: &Self::Input) -> u32;

    /// The answer by a naive solver that follows the statement word for word.
    fn reference(input: &Self::Input) -> Self::Answer;

    /// The same answer by a different, tuned algorithm.
    fn fast(input: &Self::Input) -> Self::Answer;

    /// The usual program with these switches. `None` stands for a run that would loop, crash or end with no answer.
    fn solve_with(input: &Self::Input, switches: &[Self::Switch]) -> Option<Self::Answer>;

    /// Draws the reference's run as plain text of at most 76 columns, and marks the first step at which a program
    /// with these bugs goes another way.
    fn explain(input: &Self::Input, bugs: &[&Bug<Self>]) -> crate::Explanation;

    /// [`Self::BUGS`], and then their other forms, such as each wrong order of directions.
    fn bug_forms() -> &'static [Bug<Self>] {
        Self::BUGS
    }

    /// Mistakes that are on no list, and are easily taken for one that is.
    fn near_misses() -> &'static [Self::Switch] {
        &[]
    }

    /// Whether the two decide the same thing, so that no program has both.
    fn exclude(_: Self::Switch, _: Self::Switch) -> bool {
        false
    }
}

pub struct ProblemInfo {
    /// The name on the command line and in the corpus.
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    /// The judge, and its title for the problem.
    pub title: &'static str,
    /// The range of [`BuiltInProblem::size`].
    pub sizes: RangeInclusive<u32>,
    pub samples: &'static [&'static str],
}

pub struct Bug<P: BuiltInProblem> {
    /// The name for `--solver`.
    pub name: &'static str,
    /// What a program with this bug does, completing the sentence "It …".
    pub mistake: &'static str,
    /// The rule that it breaks, as a sentence.
    pub rule: &'static str,
    pub(crate) switches: &'static [P::Switch],
}

impl<P: BuiltInProblem> Bug<P> {
    pub fn solve(&self, input: &P::Input) -> Option<P::Answer> {
        P::solve_with(input, self.switches)
    }

    /// Whether one program can have both.
    pub fn goes_with(&self, other: &Self) -> bool {
        let clash = |one, other| P::exclude(one, other) || P::exclude(other, one);
        !self.switches.iter().any(|&one| other.switches.iter().any(|&other| clash(one, other)))
    }

    pub fn switches_of(bugs: &[&Self]) -> Vec<P::Switch> {
        bugs.iter().flat_map(|bug| bug.switches).copied().collect()
    }
}

/// The first step at which a mistaken run goes another way.
pub(crate) struct Divergence {
    /// An index into the steps that `explain` lists.
    pub(crate) step: usize,
    /// What the mistaken program does there, completing the sentence "It …".
    pub(crate) instead: String,
}

/// An answer that is a single time, in the problem's own unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Time(pub(crate) u32);

impl Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.0)
    }
}

/// Why a text is not a valid input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", tr!("line {line}: {cause}"))]
pub struct InputError {
    pub(crate) line: usize,
    pub(crate) cause: String,
}
