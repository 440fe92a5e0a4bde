//! Running a source with edits in it, without touching its file. The other side is in `hosts/trial/`.

use std::time::Duration;

/// These names start with a dot, so that they are never taken for a program's own input or output.
pub(crate) const ORDER_FILE: &str = ".stress-trial";
pub(crate) const SCRIPT_FILE: &str = ".stress-script";
pub(crate) const LINES_FILE: &str = ".stress-lines";

pub(crate) const PYTHON: (&str, &str) = ("stress_trial.py", include_str!("../../hosts/trial/stress_trial.py"));
pub(crate) const C: (&str, &str) = ("stress_trial.c", include_str!("../../hosts/trial/stress_trial.c"));
pub(crate) const C_HEADER: (&str, &str) = ("stress_trial.h", include_str!("../../hosts/trial/stress_trial.h"));
pub(crate) const JAVA: &str = include_str!("../../hosts/trial/StressTrial.java");
pub(crate) const JAVASCRIPT: &str = include_str!("../../hosts/trial/stress_trial.js");

/// A text to build in place of the file's own.
#[derive(Clone, Debug, Default)]
pub struct EditedSource {
    pub text: String,
    /// Whether its runs take a [`Trial`]. If it does not compile, the error then holds all that the compiler said.
    pub takes_trials: bool,
    /// Build C and C++ quickly, into slower code.
    pub is_unoptimized: bool,
    /// The one C or C++ standard to build it under.
    pub standard: Option<String>,
}

/// What one run of a [`EditedSource`] is to try.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trial<'a> {
    /// The number of the edit to switch on in a compiled program; 0 for none.
    pub edit: usize,
    /// The text that a Python program runs in place of its own.
    pub script: Option<&'a str>,
    /// The program stops itself after this much CPU time. That is quicker than killing it, and spares a JVM.
    pub time: Duration,
    /// Whether to note the lines that it reaches, and the values that its text watches.
    pub takes_notes: bool,
}

impl Trial<'_> {
    pub(crate) fn order(&self) -> String {
        format!("{} {} {}", self.edit, self.time.as_micros().max(1), u8::from(self.takes_notes))
    }
}

/// What a trial has noted.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub lines: Vec<usize>,
    /// In the order in which they were seen.
    pub values: Vec<Sighting>,
}

/// The value of a variable at a line.
#[derive(Clone, Debug)]
pub struct Sighting {
    pub line: usize,
    pub name: String,
    pub value: String,
}

impl Notes {
    pub(crate) fn decode(notes: &str) -> Self {
        let sighting = |note: &str| {
            let mut parts = note.splitn(3, ' ');
            Some(Sighting {
                line: parts.next()?.parse().ok()?,
                name: parts.next()?.into(),
                value: parts.next()?.into(),
            })
        };
        let lines = notes.lines().filter_map(|line| line.parse().ok()).collect();
        Self { lines, values: notes.lines().filter_map(sighting).collect() }
    }
}
