//! What is known of a problem before any solution is run.

use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Reading {
    /// For a function, the name of the argument on each line of an input.
    pub parameters: Vec<String>,
    pub examples: Vec<Example>,
    /// The spec that was read from the statement, or guessed from the examples.
    pub spec: Option<String>,
    pub is_guessed: bool,
    pub rules: Vec<ReadRule>,
    pub unread: Vec<String>,
    /// What is wrong with the user's own spec.
    pub mistake: Option<SpecMistake>,
    /// A few small inputs from the spec that a search would use.
    pub samples: Vec<String>,
    pub has_a_reference: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub input: String,
    pub answer: Option<String>,
}

/// A line of a spec, and the statement's lines that it came from.
#[derive(Clone, Debug, Serialize)]
pub struct ReadRule {
    pub rule: String,
    pub sources: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct SpecMistake {
    /// In UTF-16 units, as a browser counts.
    pub start: usize,
    pub end: usize,
    pub message: String,
    pub help: String,
}
