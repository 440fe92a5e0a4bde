//! What `list` returns.

use serde::Serialize;

/// The result of `list`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// The built-in problems.
    pub problems: Vec<ProblemListing>,
    /// The languages, each with its extensions.
    pub languages: Vec<Named>,
}

/// A built-in problem.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub struct ProblemListing {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub title: &'static str,
    pub min_size: u32,
    pub max_size: u32,
    pub solvers: Vec<Named>,
    pub shapes: Vec<Named>,
}

/// A name that an option accepts.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Named {
    /// The name.
    pub name: String,
    /// What it stands for.
    pub about: String,
}

impl Named {
    pub(crate) fn new(name: &str, about: &str) -> Self {
        Self { name: name.to_owned(), about: about.to_owned() }
    }
}
