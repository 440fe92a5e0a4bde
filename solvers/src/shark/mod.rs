//! A shark eats its way across a board, always going to the nearest smaller fish.

mod bugs;
mod explain;
mod fast;
mod input;
mod reference;

pub use input::Board;

use crate::{Bug, BuiltInProblem, InputError, ProblemInfo, Time};

/// BOJ 16236, "Baby shark".
pub struct Shark;

impl BuiltInProblem for Shark {
    type Input = Board;
    type Answer = Time;
    type Switch = bugs::SharkMistake;

    const INFO: ProblemInfo = ProblemInfo {
        name: "shark",
        aliases: &["16236", "baby-shark"],
        title: "BOJ 16236, 아기 상어",
        sizes: input::MIN_SIDE as u32..=input::MAX_SIDE as u32,
        samples: &[
            "3\n0 0 0\n0 0 0\n0 9 0\n",
            "3\n0 0 1\n0 0 0\n0 9 0\n",
            "4\n4 3 2 1\n0 0 0 0\n0 0 9 0\n1 2 3 4\n",
            "6\n5 4 3 2 3 4\n4 3 2 3 4 5\n3 2 9 5 6 6\n2 1 2 3 4 5\n3 2 1 6 5 4\n6 6 6 6 6 6\n",
            "6\n6 0 6 0 6 1\n0 0 0 0 0 2\n2 3 4 5 6 6\n0 0 0 0 0 2\n0 2 0 0 0 0\n3 9 3 0 0 1\n",
            "6\n1 1 1 1 1 1\n2 2 6 2 2 3\n2 2 5 2 2 3\n2 2 2 4 6 3\n0 0 0 0 0 6\n0 0 0 0 0 9\n",
        ],
    };
    const BUGS: &'static [Bug<Self>] = bugs::BUGS;

    fn parse(text: &str) -> Result<Board, InputError> {
        input::parse(text)
    }

    fn size(board: &Board) -> u32 {
        board.fish().side() as u32
    }

    fn reference(board: &Board) -> Time {
        Time(reference::run(board, drop))
    }

    fn fast(board: &Board) -> Time {
        Time(fast::solve(board))
    }

    fn solve_with(board: &Board, switches: &[Self::Switch]) -> Option<Time> {
        bugs::solve(board, switches)
    }

    fn explain(board: &Board, bugs: &[&Bug<Self>]) -> crate::Explanation {
        explain::explain(board, bugs)
    }

    fn exclude(one: Self::Switch, other: Self::Switch) -> bool {
        bugs::EXCLUSIVE.contains(&(one, other))
    }
}
