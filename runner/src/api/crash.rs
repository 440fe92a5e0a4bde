//! Reads the cause of a crash from what a runtime printed on standard error.

use std::path::Path;
use std::sync::LazyLock;

use regex_lite::Regex;
use stress_locale::tr;

use crate::api::limits::MB;
use crate::{Ending, OUTPUT_CAP, Run};

const LONGEST_CAUSE: usize = 200;

/// The first group is the cause. The more telling patterns come first.
static CAUSES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
    [
        r"SUMMARY: (AddressSanitizer: [\w-]+)",
        r": (runtime error: .*)",
        r#"Exception in thread "[^"]*" (.+)"#,
        r"terminate called after throwing an instance of '(.+)'",
        r"terminating (?:with|due to) uncaught exception of type ([\w:]*\w)",
        r"(Assertion .* failed)",
        r"(Assertion failed: .*?), (?:function|file) ",
        r"(?s)(Assertion failed!).*Expression: ",
        r"thread '.*' .*?(has overflowed its stack)",
        r"thread '.*' .*?(panicked at .*\n.*)",
        r"(?m)^((?:panic|fatal error): .*)",
        r"(?m)^((?:[\w.]+(?:Error|Exception)|Error|Exception|StopIteration)\b.*)",
        r"Traceback \(most recent call last\):\n(?: .*\n)+(.+)",
    ]
    .iter()
    .map(|pattern| Regex::new(pattern).expect("the pattern is valid"))
    .collect()
});

const OUT_OF_MEMORY: [&str; 8] = [
    "'std::bad_alloc'",
    "type std::bad_alloc",
    "\nMemoryError",
    "java.lang.OutOfMemoryError",
    "JavaScript heap out of memory",
    "memory allocation of ",
    "runtime: out of memory",
    "AddressSanitizer: out-of-memory",
];

/// The last is Python's, when a program asks for a larger stack and is refused.
const STACK_OVERFLOW: [&str; 3] =
    ["AddressSanitizer: stack-overflow", "has overflowed its stack", "not allowed to raise maximum limit"];

/// The runtimes' words for a recursion, a container or a number that has outgrown what it may be.
const OUT_OF_ROOM: [&str; 9] = [
    "RecursionError",
    "java.lang.StackOverflowError",
    "Maximum call stack size exceeded",
    "OverflowError",
    "Exceeds the limit (",
    "std::length_error",
    "std::bad_array_new_length",
    "RangeError: Invalid string length",
    "capacity overflow",
];

/// Only `assert` has a backquote, or on Windows and macOS no quotes. The C++ library's own checks, which find real faults, have plain quotes.
static FAILED_ASSERTION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(java\.lang\.)?AssertionError\b|^Assertion (`.*' )?failed|^panicked at .* assertion (`.*` )?failed")
        .expect("the pattern is valid")
});

impl Run {
    /// How it ended, in a few words: the exception or signal by name, or the limit.
    pub fn detail(&self) -> String {
        match (&self.ending, self.exception()) {
            (Ending::Exited(_), Some(cause)) => cause,
            (Ending::Exited(status), None) => tr!("exit status {status}"),
            (Ending::Signalled(signal), Some(cause)) => format!("{signal}: {cause}"),
            (Ending::Signalled(signal), None) => signal.clone(),
            (Ending::TimeLimit(limit), _) => tr!("still running after {limit:?}"),
            (Ending::MemoryLimit(limit), _) => tr!("needs more than {} MB", limit.div_ceil(MB)),
            (Ending::OutputLimit, _) => tr!("prints more than {} MB", OUTPUT_CAP / MB),
        }
    }

    /// The exception, panic or failed check that standard error tells of.
    pub fn exception(&self) -> Option<String> {
        cause(&self.stderr)
    }

    /// Whether one of the program's own assertions ended it.
    pub fn failed_assertion(&self) -> bool {
        self.has_crashed() && self.exception().is_some_and(|cause| FAILED_ASSERTION.is_match(&cause))
    }

    /// Whether it ended for want of stack or memory, or because a number or a container grew too large.
    pub fn ran_out_of_room(&self) -> bool {
        let mut signs = OUT_OF_ROOM.iter().chain(&OUT_OF_MEMORY).chain(&STACK_OVERFLOW);
        matches!(self.ending, Ending::MemoryLimit(_))
            || (self.has_crashed() && signs.any(|it| self.stderr.contains(it)))
    }

    pub(crate) fn has_crashed(&self) -> bool {
        !self.succeeded() || self.lost_a_thread()
    }

    /// Whether an exception ended a second thread. Java and Python exit with status 0 all the same.
    pub fn lost_a_thread(&self) -> bool {
        self.stderr.lines().any(|line| line.starts_with("Exception in thread "))
    }

    /// Whether it was stopped at its own time limit or at its trial's.
    pub fn ran_out_of_time(&self) -> bool {
        match &self.ending {
            Ending::TimeLimit(_) => true,
            Ending::Signalled(signal) => signal == "SIGPROF",
            _ => self.stderr.contains("StressTrial$OutOfTime"),
        }
    }

    /// Whether the system's limit on the stack may be what ended it.
    pub(crate) fn may_have_overflowed_the_stack(&self) -> bool {
        match &self.ending {
            Ending::Signalled(signal) if signal == "SIGSEGV" => true,
            _ => !self.succeeded() && STACK_OVERFLOW.iter().any(|sign| self.stderr.contains(sign)),
        }
    }

    /// Whether its runtime says that it recursed too deeply.
    pub(crate) fn recursed_too_deeply(&self) -> bool {
        ["java.lang.StackOverflowError", "RecursionError"].iter().any(|sign| self.stderr.contains(sign))
    }
}

/// A JVM's standard error, with the user's own name for the source that was compiled as `copy`.
pub(crate) fn with_file_renamed(stderr: &str, copy: &str, original: &Path) -> String {
    let (from, to) = (format!("({copy}:"), format!("({}:", original.file_name().unwrap_or_default().display()));
    // The user's Stack.java is not the library's.
    let rename =
        |line: &str| if line.trim_start().starts_with("at java.") { line.into() } else { line.replace(&from, &to) };
    stderr.split_inclusive('\n').map(rename).collect()
}

pub(crate) fn ran_out_of_memory(stderr: &str) -> bool {
    OUT_OF_MEMORY.iter().any(|sign| stderr.contains(sign))
}

pub(super) fn cause(stderr: &str) -> Option<String> {
    let found = CAUSES.iter().find_map(|pattern| pattern.captures_iter(stderr).last())?;
    Some(found[1].trim().replace('\n', " ").chars().take(LONGEST_CAUSE).collect())
}
