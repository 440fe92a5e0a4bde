//! Why a program fails, as far as an experiment has shown it.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Cause {
    pub kind: CauseKind,
    /// The line of the user's file, from 1.
    pub line: Option<u32>,
    /// What happens there, and what showed it.
    pub message: String,
    /// The text of that line.
    #[serde(skip)]
    pub code: Option<String>,
    /// The lines of the calls that led to it, the innermost first.
    #[serde(skip)]
    pub callers: Vec<u32>,
    #[serde(skip)]
    pub growth: Option<Growth>,
}

/// The times that a [`CauseKind::Growth`] rests on.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Growth {
    /// What the size is of.
    pub measure: String,
    /// Each size, with its time in seconds.
    pub timings: Vec<(u64, f64)>,
    pub failing_size: u64,
    pub time_limit: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum CauseKind {
    Overflow,
    /// An index or a pointer is outside its array.
    OutOfRange,
    Uninitialized,
    /// The recursion ends, but only with a deeper stack.
    RecursionDepth,
    /// The recursion fills a far deeper stack too.
    EndlessRecursion,
    /// A test passes alone, and fails after another.
    StaleState,
    /// The output depends on the order of a Python set, which changes from run to run.
    HashOrder,
    /// The input was made so that its keys or words collide.
    HashCollisions,
    /// The input was made against a quicksort.
    SortKiller,
    /// The input was made against SPFA.
    SpfaKiller,
    /// What it prints stays in a buffer.
    UnflushedOutput,
    /// How the time grows with the input.
    Growth,
    /// It does not end on a small input, and ends at once on others.
    EndlessLoop,
    /// A line where much of the time is spent.
    HotLine,
    /// Any other exception or crash, such as a division by zero.
    Exception,
}

impl Cause {
    pub(crate) fn new(kind: CauseKind, line: Option<u32>, message: impl Into<String>) -> Self {
        Self { kind, line, message: message.into(), code: None, callers: Vec::new(), growth: None }
    }
}
