//! Seeded cases for the built-in problems, and smaller inputs for the minimizer.

mod afresh;
mod bread;
mod cases;
mod dice;
mod geometry;
mod hide_and_seek;
mod shape;
mod shark;

use stress_solvers::Problem;

pub use cases::{Cases, OptionError};
pub use shape::Shape;

/// A problem whose inputs can be generated and made smaller.
pub trait Generate: Problem {
    /// The ways to build an input. One is called `uniform`.
    const SHAPES: &'static [Shape<Self>];

    /// Valid inputs near `input`, boldest cuts first. Not all of them are smaller.
    fn simplify(input: &Self::Input) -> impl Iterator<Item = Self::Input> + Send + '_;

    /// For when the descent stalls: valid inputs smaller than `than`, most promising first. The stream
    /// is deterministic and never repeats an input; it may be endless.
    fn afresh(than: &Self::Input) -> impl Iterator<Item = Self::Input> + Send + '_;
}
