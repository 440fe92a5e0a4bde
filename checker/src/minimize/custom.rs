//! Minimizing an input of the user's own problem, by whichever methods its programs allow, safest first.

use stress_runner::Pace;

use super::{Minimizer, draws, text};
use crate::Method;
use crate::problem::Custom;
use crate::source::{Generated, read_generated};

/// Far from the indices of any search, whose cases have been tried already.
pub(super) const FIRST_SPARE_CASE: u64 = 500_000_000;
/// More seeds to try when they are all that there is, and when a better method has been used.
const SEEDS_ALONE: u64 = 1_000;
const SEEDS_AS_A_CHECK: u64 = 100;

pub(crate) fn custom(minimizer: &mut Minimizer<Custom>, mut origin: Option<Generated>) {
    let has_validator = minimizer.judge.validator.is_some();
    let mut has_replayed = false;
    let mut next_case = FIRST_SPARE_CASE;
    loop {
        has_replayed |= origin.take().is_some_and(|origin| draws::minimize(minimizer, origin));
        if has_validator {
            text::minimize(minimizer);
        }
        let end = FIRST_SPARE_CASE + if has_replayed || has_validator { SEEDS_AS_A_CHECK } else { SEEDS_ALONE };
        while let Some(found) = more_seeds(minimizer, &mut next_case, end) {
            origin = Some(found);
        }
        next_case = end;
        if origin.is_none() {
            break;
        }
    }

    let has_generator = minimizer.source.generators().is_some();
    minimizer.shrink.advice = match (has_validator, has_replayed, has_generator) {
        (true, ..) => None,
        (false, false, true) if minimizer.is_out_of_time() => None,
        (false, true, _) => Some("A --validator would check the result, and allow edits to the text itself."),
        (false, false, true) => Some(
            "To go further, give a --validator, or let the failing case come from a generator whose draws can be \
             replayed: Python's random, testlib's rnd, std::mt19937 or rand().",
        ),
        (false, false, false) => Some("A --validator or a --generator would supply smaller inputs."),
    };
}

/// Looks among the cases from `next` to `end` for a smaller failure. It works for any generator.
fn more_seeds(minimizer: &mut Minimizer<Custom>, next: &mut u64, end: u64) -> Option<Generated> {
    let (generators, judge) = (minimizer.source.generators()?, minimizer.judge);
    let turns = (*next..end).map(|index| generators.turn(index));
    let (position, turn) = minimizer.attempt(Method::Seeds, turns, |turn, cancel| {
        Some((read_generated(&generators.print(turn, Pace::Hurried, cancel).ok()?, judge).ok()?, turn))
    })?;
    *next += position as u64 + 1;
    Some(turn)
}
