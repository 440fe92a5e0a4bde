//! The mistakes that people are known to make on a built-in problem, as programs to compare a subject with.

use crate::Diagnosis;
use crate::input::Case;
use crate::program::solver::BuiltInSolver;

pub(crate) struct KnownBugs {
    /// Those with one bug come first.
    pub(crate) hypotheses: fn() -> Vec<Hypothesis>,
    /// Programs with a mistake that is on no list, and is easily taken for one that is.
    pub(crate) near_misses: Vec<BuiltInSolver>,
    pub(crate) right: BuiltInSolver,
    /// Makes the inputs on which a subject is compared with a hypothesis.
    pub(crate) probe: Box<dyn Fn(u64) -> Case + Send + Sync>,
    /// Draws the right run, and marks where the bug of this name leaves it.
    pub(crate) draw: fn(&Case, Option<&str>) -> stress_solvers::Explanation,
}

/// A program with one or two known bugs, which the subject may be.
pub(crate) struct Hypothesis {
    pub(crate) bugs: Vec<Diagnosis>,
    /// For each of its bugs, the place of the hypothesis that has that bug alone.
    pub(crate) parts: Vec<usize>,
    pub(crate) solver: BuiltInSolver,
    /// Draws the right run, and marks where this program leaves it.
    pub(crate) draw: Box<dyn Fn(&Case) -> stress_solvers::Explanation + Send + Sync>,
}
