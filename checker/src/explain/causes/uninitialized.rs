//! A read of memory that was never set, in C or C++. It shows as a result that depends on what that memory holds.

use std::ops::Range;

use stress_locale::tr;
use stress_runner::probe::{Poison, Probe};

use super::checks::Checked;
use super::investigation::{Investigation, Retry, RetryOutcome, are_alike};
use crate::{Cause, CauseKind, Verdict};

/// Each type is then large and positive, and the sum of two still fits.
const JUNK_BYTE: u8 = 0x3f;

/// The checked run had zeros in all such memory.
pub(super) fn cause(investigation: &Investigation, checked: &Checked) -> Option<Cause> {
    let (zeros, variables) = (&checked.retry, investigation.listing.unset_variables());
    let is_still_slow =
        investigation.failure.verdict == Verdict::TimeLimit && zeros.outcome == RetryOutcome::FailsAlike;
    if !investigation.listing.is_native() || zeros.outcome == RetryOutcome::Unfinished || is_still_slow {
        return None;
    }
    // The heap counts as one more variable, after the last.
    let with_junk_in = |places: Range<usize>| {
        let junk = Poison { byte: JUNK_BYTE, heap: places.contains(&variables.len()), variables: places };
        investigation.retry(&investigation.build(Probe::Checks(junk))?, investigation.patience())
    };
    let matters = |places| with_junk_in(places).filter(|junk| differ(junk, zeros));

    let mut places = 0..variables.len() + 1;
    let mut junk = matters(places.clone())?;
    // If either run is what the plain program did and neither passes, the mistake that showed is another.
    let outcomes = [zeros.outcome, junk.outcome];
    if (outcomes.contains(&RetryOutcome::FailsAlike) && !outcomes.contains(&RetryOutcome::Passes))
        || varies(&with_junk_in, zeros)
    {
        return None;
    }
    while places.len() > 1 {
        let middle = places.start + places.len() / 2;
        let mut halves = [places.start..middle, middle..places.end].into_iter();
        (junk, places) = halves.find_map(|half| Some((matters(half.clone())?, half)))?;
    }

    let grounds = match (zeros.outcome, junk.outcome) {
        (RetryOutcome::Passes, _) => tr!("If it starts as zero, {}.", investigation.success()),
        (_, RetryOutcome::Passes) => tr!("If it starts as a large number, {}.", investigation.success()),
        _ => tr("The result changes with what it happens to hold.").to_owned(),
    };
    let variable = variables.get(places.start);
    let name = variable.map_or(tr("Memory from malloc or new").to_owned(), |variable| format!("`{}`", variable.name));
    let message = tr!("{name} is read before it has a value. {grounds}");
    Some(Cause::new(CauseKind::Uninitialized, variable.map(|variable| variable.line), message))
}

/// Whether runs differ with no junk at all, as those of a program that draws random numbers do.
fn varies(with_junk_in: &impl Fn(Range<usize>) -> Option<Retry>, zeros: &Retry) -> bool {
    (0..3).any(|_| with_junk_in(0..0).is_none_or(|again| differ(&again, zeros)))
}

fn differ(one: &Retry, other: &Retry) -> bool {
    match (&one.failure, &other.failure) {
        (Some(one), Some(other)) => !are_alike(one, other),
        (one, other) => one.is_some() != other.is_some(),
    }
}
