//! Recursion that is too deep, as against endless. A far deeper stack tells the two apart.

use std::collections::BTreeMap;
use std::time::Duration;

use stress_locale::tr;
use stress_runner::probe::Probe;

use super::checks::Checked;
use super::investigation::{Investigation, RetryOutcome};
use crate::{Cause, CauseKind, Verdict};

const STACK_OVERFLOWS: [&str; 3] = ["RecursionError", "StackOverflowError", "Maximum call stack size exceeded"];
/// A sanitizer lists about 250 calls. If a full stack holds far fewer, it is their variables that are large.
const MANY_CALLS: usize = 100;
const PATIENCE: Duration = Duration::from_secs(6);

pub(super) fn cause(investigation: &Investigation, checked: Option<&Checked>) -> Option<Cause> {
    let (listing, failure) = (&investigation.listing, investigation.failure);
    let has_segfault = failure.detail.as_deref().is_some_and(|detail| detail.starts_with("SIGSEGV"));
    // Endless recursion may use up the time or the memory first, and a compiler may have made it a loop.
    let has_run_away = investigation.is_input_small()
        && failure.verdict != Verdict::WrongAnswer
        && failure.verdict != Verdict::RuntimeError;
    let calls = if listing.is_native() {
        let overflow = checked?.complaints.iter().find(|complaint| complaint.kind == CauseKind::RecursionDepth);
        let may_be_the_stack = has_segfault || has_run_away || failure.verdict == Verdict::MemoryLimit;
        overflow.filter(|_| may_be_the_stack)?.calls.clone()
    } else if tells_of_overflow(&failure.stderr) {
        listing.calls_before_exception(&failure.stderr)
    } else if listing.is_python() && (has_segfault || (has_run_away && failure.verdict != Verdict::TimeLimit)) {
        Vec::new()
    } else {
        return None;
    };

    let patience = if failure.verdict == Verdict::TimeLimit { PATIENCE / 4 } else { PATIENCE };
    let deeper = investigation.retry(&investigation.build(Probe::DeepStack)?, patience)?;
    let has_ended = deeper.failure.as_ref().is_none_or(|failure| failure.verdict == Verdict::WrongAnswer);
    if has_ended && (has_segfault || !calls.is_empty()) && failure.verdict != Verdict::TimeLimit {
        return Some(too_deep(investigation, &calls, deeper.outcome));
    }
    // Only the sanitized run of C and C++ says that a crash was the stack's.
    let overflows_again =
        if listing.is_native() { calls.len() >= MANY_CALLS } else { tells_of_overflow(&deeper.stderr) };
    if has_ended || !overflows_again {
        return None;
    }
    let line = most_repeated(&if calls.is_empty() { listing.calls_before_exception(&deeper.stderr) } else { calls });
    if investigation.is_input_small() {
        let message = tr("The recursion seems endless: on this small input, even a very deep stack is not enough.");
        return Some(Cause::new(CauseKind::EndlessRecursion, line, message));
    }
    let message = tr("The recursion fills the stack, and even a very deep one is not enough.");
    (deeper.outcome != RetryOutcome::Unfinished).then(|| Cause::new(CauseKind::Exception, line, message))
}

fn too_deep(investigation: &Investigation, calls: &[u32], outcome: RetryOutcome) -> Cause {
    let listing = &investigation.listing;
    let result = if outcome == RetryOutcome::Passes {
        investigation.success()
    } else {
        tr("it ends, though with a wrong answer")
    };
    if listing.is_native() && calls.len() < MANY_CALLS {
        let message = tr!("The local variables are too large for the stack. With a larger one, {result}.");
        return Cause::new(CauseKind::Exception, calls.first().copied(), message);
    }
    let is_pythons_limit = listing.is_python() && !calls.is_empty();
    let remedy = if is_pythons_limit { tr("a higher sys.setrecursionlimit") } else { tr("a deeper stack") };
    let message = tr!("The recursion is too deep, but not endless. With {remedy}, {result}.");
    Cause::new(CauseKind::RecursionDepth, most_repeated(calls), message)
}

fn tells_of_overflow(stderr: &str) -> bool {
    STACK_OVERFLOWS.iter().any(|sign| stderr.contains(sign))
}

/// The line of the recursive call. The innermost line is only where the stack happened to run out.
fn most_repeated(calls: &[u32]) -> Option<u32> {
    let mut counts = BTreeMap::new();
    calls.iter().for_each(|&line| *counts.entry(line).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(line, _)| line)
}
