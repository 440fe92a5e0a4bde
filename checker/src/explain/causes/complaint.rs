//! What the sanitizers print, in plain words and on the user's own lines.

use std::sync::LazyLock;

use regex_lite::Regex;
use stress_locale::{tr, untranslated};
use stress_runner::probe::SourceListing;

use crate::CauseKind::{self, Exception, OutOfRange, Overflow, RecursionDepth};

/// The first line of a report. An abort's own report is left out, so that its stack joins the reason for it.
static HEADING: LazyLock<Regex> = LazyLock::new(|| {
    let own_words = r"runtime error: |Assertion .* failed|terminate called ";
    Regex::new(&format!(r"{own_words}|ERROR: AddressSanitizer: (?:[^A]|A[^B])")).expect("the pattern is valid")
});

/// Whether the plain program can do the same and carry on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Quiet,
    Crash,
}

/// What a report says, and what that means. The first that matches counts, and any other report is ignored.
const MEANINGS: &[(&str, CauseKind, Effect, &str)] = {
    use Effect::{Crash, Quiet};
    &[
        (
            r"overflow: (.+) cannot be represented in type '(.+?)'",
            Overflow,
            Quiet,
            untranslated("$1 does not fit in $2."),
        ),
        (
            r"error: (negation of \S+) cannot be represented in type '(.+?)'",
            Overflow,
            Quiet,
            untranslated("The $1 does not fit in $2."),
        ),
        (
            r"shift exponent (\d+) is too large for .* type '(.+?)'",
            Overflow,
            Quiet,
            untranslated("A shift by $1 is too far for $2."),
        ),
        (
            r"shift of (\d+) by (\d+) places .* type '(.+?)'",
            Overflow,
            Quiet,
            untranslated("$1 << $2 does not fit in $3."),
        ),
        (r"(\S+) is outside the range .* of type '(.+?)'", Overflow, Quiet, untranslated("$1 does not fit in $2.")),
        (
            r"'std::out_of_range'\s+what\(\):\s+(sto\w+)",
            Overflow,
            Crash,
            untranslated("The number is too large for $1."),
        ),
        (
            r"index (\S+) out of bounds for type '(.+?)'",
            OutOfRange,
            Quiet,
            untranslated("Index $1 is out of range for $2."),
        ),
        (
            r"Assertion '!(?:this->)?empty\(\)' failed",
            OutOfRange,
            Quiet,
            untranslated("It takes an item from an empty container."),
        ),
        (
            r"Assertion '.* <=? (?:this->)?size\(\)' failed",
            OutOfRange,
            Quiet,
            untranslated("An index is out of range."),
        ),
        (
            r"'std::out_of_range'\s+what\(\):\s+(.+)",
            OutOfRange,
            Crash,
            untranslated("An index or a key is out of range ($1)."),
        ),
        (r"Sanitizer: \S+-(?:over|under)flow .*\nREAD", OutOfRange, Quiet, untranslated("It reads outside an array.")),
        (
            r"Sanitizer: \S+-(?:over|under)flow .*\nWRITE",
            OutOfRange,
            Quiet,
            untranslated("It writes outside an array."),
        ),
        (
            r"Sanitizer: \S+-use-after-",
            OutOfRange,
            Quiet,
            untranslated("It uses memory that has been freed, as a stale iterator does."),
        ),
        (
            r"reference binding to null",
            Exception,
            Crash,
            untranslated("A reference is to nothing, or to a local that is gone."),
        ),
        (
            r"(?:load of|store to|within|call on) null pointer",
            Exception,
            Crash,
            untranslated("It follows a null pointer."),
        ),
        (
            r"Sanitizer: SEGV",
            OutOfRange,
            Crash,
            untranslated("It uses an address that is not its own, by a bad index or pointer."),
        ),
        (r"Sanitizer: stack-overflow", RecursionDepth, Crash, untranslated("The stack overflows.")),
        (r"error: division by zero", Exception, Crash, untranslated("It divides by zero.")),
        (
            r"end of a value-returning function",
            Exception,
            Quiet,
            untranslated("This function ends without returning a value."),
        ),
        (
            r"'(std::[\w:]+)'\s+what\(\):\s+(.+)",
            Exception,
            Crash,
            untranslated("An exception ends the program ($1: $2)."),
        ),
        (r"an instance of '(.+)'", Exception, Crash, untranslated("An exception ends the program ($1).")),
        (r"Assertion `(.+)' failed", Exception, Crash, untranslated("The assertion $1 fails.")),
    ]
};
static PATTERNS: LazyLock<Vec<Regex>> =
    LazyLock::new(|| MEANINGS.iter().map(|(pattern, ..)| Regex::new(pattern).expect("the pattern is valid")).collect());

#[derive(Debug)]
pub(super) struct Complaint {
    pub(super) kind: CauseKind,
    pub(super) effect: Effect,
    pub(super) sentence: String,
    pub(super) is_about_int: bool,
    pub(super) line: u32,
    /// The lines of the calls in progress, the innermost first.
    pub(super) calls: Vec<u32>,
}

impl Complaint {
    /// The complaints about the user's own lines, in the order in which they were made.
    pub(super) fn all_in(stderr: &str, listing: &SourceListing) -> Vec<Self> {
        let line_start = |at: usize| stderr[..at].rfind('\n').map_or(0, |end| end + 1);
        let starts: Vec<_> = HEADING.find_iter(stderr).map(|it| line_start(it.start())).chain([stderr.len()]).collect();
        starts.windows(2).filter_map(|report| Self::read(&stderr[report[0]..report[1]], listing)).collect()
    }

    fn read(report: &str, listing: &SourceListing) -> Option<Self> {
        let (kind, effect, sentence) = meaning_of(report)?;
        let calls: Vec<_> = listing.lines_named_in(report).collect();
        let is_about_int = report.lines().next()?.trim_end().ends_with("type 'int'");
        Some(Self { kind, effect, sentence, is_about_int, line: *calls.first()?, calls })
    }

    pub(super) fn is_like(&self, other: &Self) -> bool {
        (self.kind, self.line) == (other.kind, other.line)
    }
}

pub(super) fn meaning_of(report: &str) -> Option<(CauseKind, Effect, String)> {
    PATTERNS.iter().zip(MEANINGS).find_map(|(pattern, &(_, kind, effect, template))| {
        let mut sentence = String::new();
        pattern.captures(report)?.expand(tr(template), &mut sentence);
        Some((kind, effect, sentence.replace("long int", "long").replace(" [", "[")))
    })
}
