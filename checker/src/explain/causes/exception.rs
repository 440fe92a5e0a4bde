//! An exception that ended the run, placed on the user's own line.

use std::sync::LazyLock;

use regex_lite::Regex;
use stress_locale::tr;

use super::investigation::Investigation;
use crate::{Cause, CauseKind, Verdict};

/// What a runtime prints, and what that means. The first that matches counts.
static MEANINGS: LazyLock<Vec<(Regex, CauseKind, &str)>> = LazyLock::new(|| {
    use CauseKind::{Exception, OutOfRange, Overflow, Uninitialized};
    [
        (r#"For input string: "-?\d{10,}""#, Overflow, tr("The number is too large for the type that it is read into")),
        (r"^IndexError: .*empty|EmptyStackException", OutOfRange, tr("It takes an item from an empty container")),
        (r"^IndexError|IndexOutOfBounds|out of bounds|out of range \[", OutOfRange, tr("An index is out of range")),
        (r"^UnboundLocalError|before initialization", Uninitialized, tr("A variable is read before it has a value")),
        (r"^ZeroDivisionError|/ by zero|divide by zero", Exception, tr("It divides by zero")),
        (r"^EOFError", Exception, tr("It reads past the end of the input")),
    ]
    .map(|(pattern, kind, meaning)| (Regex::new(pattern).expect("the pattern is valid"), kind, meaning))
    .into()
});

/// C and C++ print no trace, so their crashes are placed by the checked run.
pub(super) fn cause(Investigation { listing, failure, .. }: &Investigation) -> Option<Cause> {
    if listing.is_native() || failure.verdict != Verdict::RuntimeError {
        return None;
    }
    let calls = listing.calls_before_exception(&failure.stderr);
    let (&line, callers) = calls.split_first()?;
    // Java wraps what a static field's initializer throws.
    let wrapped = failure.stderr.lines().rev().find_map(|line| line.strip_prefix("Caused by: "));
    let exception = wrapped.or(failure.detail.as_deref()).filter(|detail| !detail.starts_with("exit status"))?;
    let (kind, meaning) = meaning_of(exception);
    Some(Cause { callers: callers.to_vec(), ..Cause::new(kind, Some(line), format!("{meaning} ({exception}).")) })
}

pub(super) fn meaning_of(exception: &str) -> (CauseKind, &'static str) {
    let known = MEANINGS.iter().find(|(pattern, ..)| pattern.is_match(exception));
    known.map_or((CauseKind::Exception, tr("An exception ends the program")), |&(_, kind, meaning)| (kind, meaning))
}
