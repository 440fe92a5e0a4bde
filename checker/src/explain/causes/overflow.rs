//! Integer overflow. Much of it is harmless, as in a hash, so the program is also run with other arithmetic.

use stress_generator::text::{integer, tokens};
use stress_locale::tr;
use stress_runner::probe::Probe;

use super::checks::{Checked, Control, not_on_passes};
use super::complaint::{Complaint, Effect};
use super::investigation::{Investigation, RetryOutcome};
use crate::{Cause, CauseKind, Verdict};

/// With no number as large as this in sight, a value is unlikely to have been cut down to an `int`.
const LARGE_NUMBER: u64 = 30_000;
/// Each halving of these costs a build.
const MOST_DECLARATIONS: usize = 32;

pub(super) fn cause(investigation: &Investigation, checked: &Checked) -> Option<Cause> {
    let is_overflow = |it: &&Complaint| it.kind == CauseKind::Overflow && it.effect == Effect::Quiet;
    // After a stray read, an overflow is only the arithmetic of what was read.
    let before_any_fault = |it: &&Complaint| it.kind == CauseKind::Overflow || !checked.is_new(it, investigation);
    let overflows: Vec<_> = checked.complaints.iter().take_while(before_any_fault).filter(is_overflow).collect();
    if overflows.is_empty() && !may_be_cut_down(investigation, checked) {
        return None;
    }

    let is_native = investigation.listing.is_native();
    let other = investigation.build(if is_native { Probe::WideIntegers(None) } else { Probe::Saturation });
    let retry =
        other.filter(|_| investigation.is_steady()).and_then(|it| investigation.retry(&it, investigation.patience()));
    let outcome = retry.map(|retry| retry.outcome);
    if outcome == Some(RetryOutcome::Passes) && checked.retry.outcome != RetryOutcome::Passes {
        return mended(investigation, checked, &overflows);
    }
    // The widening leaves a `long long` as it is, so it says nothing about one.
    let was_changed = |overflow: &Complaint| !is_native || overflow.is_about_int;
    let matters = |overflow: &Complaint| outcome != Some(RetryOutcome::FailsAlike) || !was_changed(overflow);
    overflows.into_iter().filter(|it| matters(it) && checked.is_new(it, investigation)).find_map(|overflow| {
        let clean = || checked.controls(investigation).iter().filter(|control| control.is_free_of(overflow));
        // A hash does not overflow on a short input either.
        let is_comparable = |control: &Control| control.bytes * 2 >= investigation.case.text().len();
        let message = overflow.sentence.clone() + &not_on_passes(clean().count());
        clean().any(is_comparable).then(|| Cause::new(CauseKind::Overflow, Some(overflow.line), message))
    })
}

/// Other arithmetic has mended the program. The overflow to blame is the one that is rarest on passing inputs.
fn mended(investigation: &Investigation, checked: &Checked, overflows: &[&Complaint]) -> Option<Cause> {
    let is_native = investigation.listing.is_native();
    let change =
        if is_native { tr("With 64 bits in place of int") } else { tr("If it stops at the type's bound instead") };
    let grounds = format!("{change}, {}.", investigation.success());
    let passes_with =
        |overflow: &Complaint| checked.controls(investigation).iter().filter(|control| control.has(overflow)).count();
    let is_not_everywhere = |it: &&Complaint| passes_with(it) < checked.controls(investigation).len().max(1);
    match overflows.iter().copied().filter(is_not_everywhere).min_by_key(|overflow| passes_with(overflow)) {
        Some(it) => Some(Cause::new(CauseKind::Overflow, Some(it.line), format!("{} {grounds}", it.sentence))),
        None if !is_native => None,
        None => {
            let line = narrow_declaration(investigation);
            let grounds = line.map_or(grounds, |_| tr!("With 64 bits on this line, {}.", investigation.success()));
            Some(Cause::new(CauseKind::Overflow, line, tr!("A number does not fit in int. {grounds}")))
        }
    }
}

/// The one line whose `int`s need to be wider, found by halving.
fn narrow_declaration(investigation: &Investigation) -> Option<u32> {
    let mends = |lines: &&[u32]| {
        let program = investigation.build(Probe::WideIntegers(Some(lines.to_vec())));
        let retry = program.and_then(|program| investigation.retry(&program, investigation.patience()));
        retry.is_some_and(|retry| retry.outcome == RetryOutcome::Passes)
    };
    let lines = investigation.listing.int_lines();
    let mut suspects = Some(&lines[..]).filter(|lines| (1..=MOST_DECLARATIONS).contains(&lines.len()))?;
    // To save builds, the second half is taken on trust until one line is left.
    let mut is_proved = false;
    while suspects.len() > 1 {
        let (first, second) = suspects.split_at(suspects.len() / 2);
        is_proved = mends(&first);
        suspects = if is_proved { first } else { second };
    }
    (is_proved || mends(&suspects)).then_some(suspects[0])
}

/// C and C++ read or assign a large number into an `int` with no complaint from the sanitizers.
fn may_be_cut_down(investigation: &Investigation, checked: &Checked) -> bool {
    let (input, failure) = (investigation.case.text(), investigation.failure);
    let has_large_number = |text: &[u8]| {
        // A function's numbers are between commas and brackets.
        let mut numbers = tokens(text).flat_map(|token| token.split(|byte| b",[]".contains(byte))).filter_map(integer);
        numbers.any(|number| number.unsigned_abs() >= LARGE_NUMBER)
    };
    let is_in_sight = match failure.verdict {
        // A loop may never reach a bound that was cut down. A large input is slow for other reasons.
        Verdict::TimeLimit => input.len() < 1 << 10 && has_large_number(&input),
        _ => has_large_number(&input) || failure.expected.as_deref().is_some_and(has_large_number),
    };
    investigation.listing.is_native()
        && checked.retry.outcome == RetryOutcome::FailsAlike
        && is_in_sight
        && checked.complaints.iter().all(|complaint| !checked.is_new(complaint, investigation))
}
