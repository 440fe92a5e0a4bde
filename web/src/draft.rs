//! What is in the page's boxes.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use stress_locale::Locale;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Draft {
    pub(crate) statement: String,
    /// The same page as it was pasted, until its text is edited. It keeps the superscripts and the tables.
    pub(crate) html: Option<String>,
    pub(crate) solution: Source,
    pub(crate) reference: Source,
    /// The user's own, in place of the one that is read from the statement.
    pub(crate) spec: Option<String>,
    pub(crate) options: Options,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Source {
    pub(crate) code: String,
    /// `None` leaves it to be recognised.
    pub(crate) language: Option<String>,
}

/// What the command line takes as options. Each is as it was typed, and is empty if it is not set.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Options {
    pub(crate) problem: String,
    pub(crate) rules: Vec<String>,
    pub(crate) seconds: String,
    pub(crate) tolerance: String,
    pub(crate) unordered: bool,
}

impl Draft {
    pub(crate) fn example() -> Self {
        let source = |code: &str| Source { code: code.to_owned(), language: None };
        let statement = match Locale::in_use() {
            Locale::English => include_str!("../example/problem.en.txt"),
            Locale::Korean => include_str!("../example/problem.ko.txt"),
        };
        Self {
            statement: statement.to_owned(),
            solution: source(include_str!("../example/greedy.py")),
            reference: source(include_str!("../example/every_stretch.py")),
            ..Self::default()
        }
    }

    /// Changes whenever anything in it does.
    pub(crate) fn revision(&self) -> String {
        hex::encode(&Sha256::digest(serde_json::to_vec(self).expect("it is plain data"))[..8])
    }

    pub(crate) fn title(&self) -> String {
        let first_line = |text: &str| text.lines().map(str::trim).find(|line| !line.is_empty()).map(str::to_owned);
        let title =
            [&self.options.problem, &self.statement, &self.solution.code].into_iter().find_map(|it| first_line(it));
        title.unwrap_or_default().trim_start_matches(['#', ' ']).chars().take(60).collect()
    }
}
