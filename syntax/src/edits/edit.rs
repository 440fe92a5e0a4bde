//! One small change to a source.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

pub(crate) use crate::splice::{Splice, spliced};
use crate::tokens::words_in;

/// The sort of trouble that an edit is meant for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// Any mistake.
    General,
    /// Numbers that are too large for their type.
    WiderType,
    /// An array that is too short.
    LargerArray,
    /// A program that is right, but too slow.
    Speed,
    /// An input, such as `n = 1`, that needs an answer of its own.
    SpecialCase,
}

/// A change to a source.
#[derive(Clone, Debug)]
pub struct Edit {
    /// In order, and apart from each other.
    pub(crate) splices: Vec<Splice>,
    /// A change with the same effect that can go behind a switch, if its own cannot.
    pub(crate) stand_in: Vec<Splice>,
    /// Whether it takes out a condition, or a part of one.
    pub drops_a_test: bool,
    /// The line that it is about.
    pub line: usize,
    /// Whether it can matter to a run that never reaches that line.
    pub acts_elsewhere: bool,
    /// How often people make the mistake that it undoes, from 10 for `<` in place of `<=` down towards 0.
    pub likelihood: f64,
    /// The sort of trouble that it is meant for.
    pub remedy: Remedy,
}

impl Edit {
    /// The text of the source that it was made for, with this change.
    pub fn apply(&self, text: &str) -> String {
        let mut splices = self.splices.clone();
        // A line that is left empty goes as well.
        for splice in splices.iter_mut().filter(|splice| splice.text.is_empty()) {
            let (before, after) = (text[..splice.start].trim_end_matches([' ', '\t']), &text[splice.end..]);
            if before.ends_with('\n') && after.trim_start_matches([' ', '\t']).starts_with('\n') {
                splice.start = before.len() - 1;
            }
        }
        spliced(text, 0..text.len(), &splices)
    }

    pub(crate) fn switched_splices(&self) -> &[Splice] {
        if self.stand_in.is_empty() { &self.splices } else { &self.stand_in }
    }

    /// Tells it from the other edits of its source.
    pub fn fingerprint(&self) -> u64 {
        BuildHasherDefault::<DefaultHasher>::default().hash_one(&self.splices)
    }

    /// How many words and signs it adds to its source, and in how many more places than one. The fewer, the plainer.
    pub fn intricacy(&self, text: &str) -> isize {
        let tokens = |text: &str| {
            (words_in(text).count() + text.chars().filter(|it| "+-*/%()[],.!".contains(*it)).count()) as isize
        };
        // Dropping `- 1` is plain, and dropping more is no plainer.
        let growth = |splice: &Splice| (tokens(&splice.text) - tokens(&text[splice.start..splice.end])).max(-2);
        self.splices.iter().map(growth).sum::<isize>() + 3 * (self.splices.len() as isize - 1)
    }

    /// The words in the code that it writes.
    pub fn words(&self) -> BTreeSet<&str> {
        self.splices.iter().flat_map(|splice| words_in(&splice.text)).collect()
    }

    /// Where it starts, in bytes.
    pub fn position(&self) -> usize {
        self.switched_splices()[0].start
    }
}
