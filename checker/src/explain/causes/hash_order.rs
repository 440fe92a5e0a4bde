//! An output that depends on the order of a Python set. With another hash seed, the same input passes.

use stress_locale::tr;
use stress_runner::probe::Probe;

use super::investigation::{Investigation, Retry};
use crate::{Cause, CauseKind};

/// Half of all seeds put two strings in the right order, and a minimized input seldom has more than three.
const SEEDS: u8 = 16;

pub(super) fn cause(investigation: &Investigation) -> Option<Cause> {
    let lines = investigation.listing.hashing_lines();
    if lines.is_empty() || !investigation.is_steady() {
        return None;
    }
    let retry = |seed| investigation.retry(&investigation.build(Probe::HashSeed(seed))?, investigation.patience());
    let passes = |retry: Retry| retry.failure.is_none();
    let seed = (0..SEEDS).find(|&seed| retry(seed).is_some_and(passes))?;
    let message = tr!(
        "The result depends on the order of a set, or on a hash, and Python changes both at every start. \
         With PYTHONHASHSEED={seed}, {}. Sort the set, or use a dict, which keeps its order.",
        investigation.success()
    );
    let line = if let [only] = lines[..] { Some(only as u32) } else { None };
    Some(Cause::new(CauseKind::HashOrder, line, message))
}
