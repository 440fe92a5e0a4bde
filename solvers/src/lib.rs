//! The built-in problems: for each an input type, a naive reference, a fast solver and its known bugs.

mod problem;

pub use problem::{Bug, Info, InputError, Problem};
