//! The quickest ways from N to K by the moves -1, +1 and *2.

mod bugs;
mod explain;
mod fast;
mod input;
mod reference;

use std::fmt::{self, Display};

pub use input::Pair;

use crate::{Bug, BuiltInProblem, InputError, ProblemInfo};

/// BOJ 12851, "Hide and seek 2".
pub struct HideAndSeek;

/// An answer of [`HideAndSeek`]: the least time, and how many routes take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Routes {
    seconds: u32,
    ways: u32,
}

impl Routes {
    pub fn ways(self) -> u32 {
        self.ways
    }
}

impl Display for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}\n{}", self.seconds, self.ways)
    }
}

impl BuiltInProblem for HideAndSeek {
    type Input = Pair;
    type Answer = Routes;
    type Switch = bugs::RouteMistake;

    const INFO: ProblemInfo = ProblemInfo {
        name: "hide-and-seek",
        aliases: &["12851", "hide-and-seek-2"],
        title: "BOJ 12851, 숨바꼭질 2",
        sizes: 0..=input::LAST,
        samples: &["5 17\n"],
    };
    const BUGS: &'static [Bug<Self>] = bugs::BUGS;

    fn parse(text: &str) -> Result<Pair, InputError> {
        input::parse(text)
    }

    fn size(pair: &Pair) -> u32 {
        pair.start().max(pair.target())
    }

    fn reference(pair: &Pair) -> Routes {
        reference::solve(*pair)
    }

    fn fast(pair: &Pair) -> Routes {
        fast::solve(*pair)
    }

    fn solve_with(pair: &Pair, switches: &[Self::Switch]) -> Option<Routes> {
        bugs::solve(pair, switches)
    }

    fn explain(pair: &Pair, bugs: &[&Bug<Self>]) -> crate::Explanation {
        explain::explain(*pair, bugs)
    }
}
