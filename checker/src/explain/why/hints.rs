//! What the right answer and the reference suggest to the edits.

use std::collections::BTreeMap;

use stress_syntax::edits::{EditableSource, Hints};

use super::baseline::Baseline;
use super::findings::Findings;
use super::repair::Repair;
use crate::Error;

const MOST_EXPECTED_WORDS: usize = 8;
const LONGEST_ANSWER: usize = 20;
/// The two programs are watched on the failing input, and on this many that pass.
const WATCHED_PASSES: usize = 8;

/// For a variable of the reference's, the user's own that plays the same part.
pub(super) type Counterparts = BTreeMap<String, String>;

impl Repair<'_> {
    pub(super) fn hints<'a>(&self, source: &EditableSource, answer: &'a str, counterparts: &Counterparts) -> Hints<'a> {
        let ingredients = self.reference.map(|(_, reference)| reference.ingredients(source.language(), counterparts));
        Hints {
            expected_words: expected_words(answer),
            answer: Some(answer.trim()).filter(|it| (1..=LONGEST_ANSWER).contains(&it.len()) && !it.contains('\n')),
            ingredients: ingredients.unwrap_or_default(),
            ..Hints::default()
        }
    }

    /// People take their names from the statement, so these are known before anything is run.
    pub(super) fn namesakes(&self, source: &EditableSource) -> Counterparts {
        let own = source.variables();
        let namesake = |theirs: &str| own.get(theirs).or_else(|| own.iter().find(|it| it.eq_ignore_ascii_case(theirs)));
        let theirs = self.reference.into_iter().flat_map(|(_, reference)| reference.variables());
        theirs.filter_map(|name| Some((name.to_owned(), (*namesake(name)?).to_owned()))).collect()
    }

    /// Matches the variables by their values, and notes those values and where the two programs part.
    pub(super) fn counterparts(
        &self,
        source: &EditableSource,
        baseline: &Baseline,
        findings: &Findings,
    ) -> Result<Counterparts, Error> {
        // The first cases are at the borders, where most variables hold the same few values.
        let passing = baseline.passing.iter().rev().filter(|it| it.test.case.text().len() < 200).take(WATCHED_PASSES);
        let cases: Vec<_> = [&baseline.target].into_iter().chain(passing).map(|it| &it.test.case).collect();
        let (own, theirs) = self.session.pool.join(
            || self.watch(self.recipe, source, &cases),
            || self.reference.map(|(recipe, reference)| self.watch(recipe, reference, &cases)).transpose(),
        );
        let (own, theirs) = (own?, theirs?.unwrap_or_default());
        let (matched, mut all) = (own.counterparts(&theirs), self.namesakes(source));
        findings.note_values(own.divergence(&theirs, &matched), own);
        all.retain(|_, name| !matched.values().any(|taken| taken == name));
        all.extend(matched);
        Ok(all)
    }
}

/// The words of an answer that a misspelt string may have been meant to be.
fn expected_words(answer: &str) -> Vec<&str> {
    let lines = answer.lines().map(|line| line.trim().trim_matches('"'));
    let mut words = Vec::new();
    for word in lines.flat_map(|line| line.split(' ').chain([line])).take(100) {
        if word.contains(char::is_alphabetic) && word.len() <= 80 && !words.contains(&word) {
            words.push(word);
        }
    }
    words.truncate(MOST_EXPECTED_WORDS);
    words
}
