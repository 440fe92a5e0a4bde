//! One pass over the edits of one text: the likeliest first, and then the rest, with what the reference suggests.

use std::collections::HashSet;

use stress_syntax::Language;
use stress_syntax::edits::{EditableSource, Hints};

use super::baseline::Baseline;
use super::findings::Findings;
use super::order;
use super::repair::Repair;
use super::suite::Suite;
use super::trials::Trials;
use crate::Error;

/// This many edits come before the programs' variables are compared.
const LIKELIEST: usize = 1000;
const LIKELIEST_IN_JAVA: usize = 500;
/// A program may have this many mistakes.
const MOST_EDITS: usize = 3;
/// The least likelihood of an edit that another is built on, before every single edit has been tried and after.
const LEAST_EARLY_PARTIAL: f64 = 2.0;
const LEAST_PARTIAL: f64 = 0.3;

pub(super) enum RoundOutcome {
    Mended {
        text: String,
        cases: u64,
    },
    Nothing,
    /// The unedited program does not fail again.
    Unsteady,
}

#[derive(Clone, Copy)]
pub(super) struct Round<'a> {
    pub(super) repair: &'a Repair<'a>,
    pub(super) findings: &'a Findings,
    /// The user's own text.
    pub(super) original: &'a str,
    /// That text with the edits of earlier rounds.
    pub(super) source: &'a EditableSource,
    pub(super) earlier_edits: usize,
    tries_every_edit: bool,
}

impl<'a> Round<'a> {
    pub(super) fn first(repair: &'a Repair, source: &'a EditableSource, findings: &'a Findings) -> Self {
        Self { repair, findings, original: source.text(), source, earlier_edits: 0, tries_every_edit: true }
    }

    pub(super) fn search(self, suite: Suite) -> Result<RoundOutcome, Error> {
        let Self { repair, source, findings, .. } = self;
        let Some((builder, baseline)) = Baseline::measure(repair, source, suite)? else {
            return Ok(RoundOutcome::Unsteady);
        };
        let answer = String::from_utf8_lossy(baseline.target.test.answer.as_deref().unwrap_or_default()).into_owned();
        let unreached = baseline.unreached_lines();
        let edits_with = |counterparts| {
            let hints = Hints { unreached_lines: unreached.clone(), ..repair.hints(source, &answer, &counterparts) };
            source.edits(&hints, &|| repair.is_over())
        };
        let rank = |edits, baseline: &Baseline| {
            order::ranked(edits, baseline, repair.found, |line| findings.implication(line))
        };
        let edits = edits_with(repair.namesakes(source));
        findings.note_coverage(&edits, |line| baseline.suspicion(line));
        if repair.found.intermittent.is_some() {
            return Ok(RoundOutcome::Unsteady);
        }

        let mut trials = Trials::new(self, &builder, baseline);
        let count = if source.language() == Language::Java { LIKELIEST_IN_JAVA } else { LIKELIEST };
        let likeliest = order::likeliest(rank(edits, &trials.baseline), count, &builder);
        let tried: HashSet<_> = likeliest.iter().map(|it| it.edit.fingerprint()).collect();
        if let Some(mended) = trials.try_edits(likeliest)? {
            return Ok(mended);
        }
        if let Some(mended) = self.with_another_edit(&trials, false)? {
            return Ok(mended);
        }
        if !self.tries_every_edit {
            return Ok(RoundOutcome::Nothing);
        }

        let mut edits = edits_with(repair.counterparts(source, &trials.baseline, findings)?);
        edits.retain(|edit| !tried.contains(&edit.fingerprint()));
        let rest = rank(edits, &trials.baseline);
        Ok(match trials.try_edits(rest)? {
            Some(mended) => mended,
            None => self.with_another_edit(&trials, true)?.unwrap_or(RoundOutcome::Nothing),
        })
    }

    /// An edit that mends some failures and breaks nothing may undo one of several mistakes.
    fn with_another_edit(self, trials: &Trials, tries_every_edit: bool) -> Result<Option<RoundOutcome>, Error> {
        let earlier_edits = self.earlier_edits + 1;
        let least = if tries_every_edit { LEAST_PARTIAL } else { LEAST_EARLY_PARTIAL };
        let Some((text, rest)) = trials.best_partial(least)?.filter(|_| earlier_edits < MOST_EDITS) else {
            return Ok(None);
        };
        let Ok(source) = &EditableSource::parse(self.source.language(), text) else { return Ok(None) };
        let next = Round { source, earlier_edits, tries_every_edit, ..self };
        let outcome = self.findings.without_ranking(|| next.search(rest))?;
        Ok(Some(outcome).filter(|outcome| matches!(outcome, RoundOutcome::Mended { .. })))
    }
}
