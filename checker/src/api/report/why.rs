//! What `why` finds out about a failure.

use std::collections::BTreeMap;

use serde::Serialize;

/// The lines at fault, and an edit that mends them if one was found.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Why {
    /// Line numbers, from 1, likeliest first.
    pub suspects: Vec<usize>,
    /// The lines of the one mend, in order. They are made together.
    pub edits: Vec<LineEdit>,
    pub mending: Mending,
    /// With no edit: what the failing inputs, or the wrong outputs, have in common.
    pub rule: Option<String>,
    pub nearest_pass: Option<NearestPass>,
    /// On the counterexample, for the first few suspects.
    pub values: Vec<LineValues>,
    pub divergence: Option<Divergence>,
    /// The text of each suspect line.
    #[serde(skip)]
    pub code: BTreeMap<usize, String>,
}

/// The input that is most like the counterexample, among those that pass.
#[derive(Clone, Debug, Serialize)]
pub struct NearestPass {
    pub input: String,
    pub output: String,
}

/// The values that a variable takes on a line, in order.
#[derive(Clone, Debug, Serialize)]
pub struct LineValues {
    pub line: usize,
    pub name: String,
    /// How many earlier values are left out.
    pub skipped: usize,
    pub values: Vec<String>,
}

/// Where a variable first differs from the one that plays its part in the reference.
#[derive(Clone, Debug, Serialize)]
pub struct Divergence {
    pub line: usize,
    pub name: String,
    pub value: String,
    pub expected: String,
}

/// A change to whole lines.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LineEdit {
    /// The first line that it changes, from 1, in the file as it is.
    pub line: usize,
    /// That line, or several, with no end of line after the last.
    pub before: String,
    /// What to put there. It is empty if the line is dropped.
    pub after: String,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Mending {
    /// Why it ended. `None` if there was no failure to mend.
    pub stopped: Option<MendingStopped>,
    /// The edits that were run.
    pub tried: u64,
    /// The cases that the mended program passed, besides the counterexample.
    pub cases: u64,
    pub seconds: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum MendingStopped {
    /// An edit passed every check.
    Mended,
    /// No edit that was worth trying is left.
    Exhausted,
    Budget,
    /// No fresh case can be made and judged, so no edit could be believed.
    NoFreshCases,
    /// The failure does not come every time, so an edit could pass by luck.
    Unsteady,
    /// Sources in its language are not edited.
    OtherLanguage,
    Interrupted,
}
