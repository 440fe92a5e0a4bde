//! The built-in problems: for each an input type, a naive reference, a fast solver and its known bugs.

mod bfs;
mod bread;
mod grid;
mod hide_and_seek;
mod numbers;
mod picture;
mod problem;
mod shark;

pub use bread::simulation as bread_simulation;
pub use bread::{Bread, Layout};
pub use grid::{Cell, Grid};
pub use hide_and_seek::{HideAndSeek, Pair, Routes};
pub use picture::{Explanation, Frame};
pub use problem::{Bug, BuiltInProblem, InputError, ProblemInfo, Time};
pub use shark::{Board, Shark};
