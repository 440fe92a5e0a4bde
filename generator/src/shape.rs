//! A way to build inputs, and the usual ways to choose their size.

use std::ops::RangeInclusive;

use stress_solvers::Problem;

use crate::dice::Dice;

/// The sizes that the options allow.
pub(crate) type Sizes = RangeInclusive<usize>;

/// A way to build inputs, aimed at one kind of situation.
pub struct Shape<P: Problem> {
    /// The name for `--shape`.
    pub name: &'static str,
    /// What its inputs are like, in a few words.
    pub about: &'static str,
    /// Its share of the default mix.
    pub(crate) weight: usize,
    /// Chooses among the allowed sizes.
    pub(crate) size: fn(&mut Dice, Sizes) -> usize,
    /// Builds an input of exactly this size, which may be any that the problem allows.
    pub(crate) build: fn(&mut Dice, usize) -> P::Input,
}

pub(crate) fn any_size(dice: &mut Dice, sizes: Sizes) -> usize {
    dice.within(sizes)
}

/// The largest size half the time, as that is where arrays and sentinels give out.
pub(crate) fn often_largest(dice: &mut Dice, sizes: Sizes) -> usize {
    if dice.one_in(2) { *sizes.end() } else { dice.within(sizes) }
}

/// A size from `LEAST` to `MOST` as far as allowed, but any size once in `ODDS` times.
pub(crate) fn mostly<const LEAST: usize, const MOST: usize, const ODDS: usize>(dice: &mut Dice, sizes: Sizes) -> usize {
    if dice.one_in(ODDS) {
        return dice.within(sizes);
    }
    dice.within(LEAST.min(*sizes.end())..=MOST.min(*sizes.end()))
}
