//! Builds edits in batches, screens them in order, and confirms the plainest of those that pass.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use stress_runner::trial::Trial;
use stress_syntax::Language;
use stress_syntax::edits::{Edit, Remedy};

use super::baseline::Baseline;
use super::confirm::Confirmation;
use super::mutants::{Mutant, MutantBuilder};
use super::order::{self, Ranked};
use super::round::{Round, RoundOutcome};
use super::screen::{Screen, Screened};
use super::suite::Suite;
use crate::session::lock;
use crate::{Error, Event};

const TIME_AFTER_A_MEND: Duration = Duration::from_millis(600);
const MOST_SECOND_CHANCES: usize = 12;

#[derive(Clone)]
struct BuiltEdit {
    edit: Arc<Edit>,
    variant: Mutant,
}

pub(super) struct Trials<'a> {
    round: Round<'a>,
    builder: &'a MutantBuilder<'a>,
    pub(super) baseline: Baseline,
    planned: u64,
    /// The edits that are worth another look, and how far each got.
    screened: Vec<(BuiltEdit, Screened)>,
}

impl<'a> Trials<'a> {
    pub(super) fn new(round: Round<'a>, builder: &'a MutantBuilder<'a>, baseline: Baseline) -> Self {
        Self { round, builder, baseline, planned: 0, screened: Vec::new() }
    }

    pub(super) fn try_edits(&mut self, mut ranked: Vec<Ranked>) -> Result<Option<RoundOutcome>, Error> {
        // Special cases one after another would only list the failures that were seen.
        ranked.retain(|it| it.edit.remedy != Remedy::SpecialCase || self.round.earlier_edits == 0);
        let batches = order::batches(ranked, self.builder, self.round.source.language());
        self.planned = self.round.findings.tried() + batches.iter().map(|batch| batch.len() as u64).sum::<u64>();
        // Each worker builds one batch. Java's builds share one warm compiler, so they gain nothing by that.
        let pool = &self.round.repair.session.pool;
        let at_once = if self.round.source.language() == Language::Cpp { pool.current_num_threads() } else { 1 };
        for batches in batches.chunks(at_once) {
            let built =
                pool.install(|| batches.par_iter().map(|batch| self.build(batch)).collect::<Result<Vec<_>, _>>());
            let entries = built?.concat();
            if let Some(mended) = self.try_all(entries, self.baseline.quick_limit())? {
                return Ok(Some(mended));
            }
            self.note_influences()?;
        }
        // The right program may do far more work than the wrong one did.
        let (quick, patient) = (self.baseline.quick_limit(), self.baseline.patient_limit(&self.baseline.target));
        let slow = self.screened.extract_if(.., |(_, screened)| *screened == Screened::Slow);
        let mut slow: Vec<_> = slow.map(|(entry, _)| entry).collect();
        slow.truncate(if patient > 2 * quick { MOST_SECOND_CHANCES } else { 0 });
        self.planned = self.round.findings.tried() + slow.len() as u64;
        self.try_all(slow, patient)
    }

    fn build(&self, batch: &[Edit]) -> Result<Vec<BuiltEdit>, Error> {
        let variants = self.builder.variants(&batch.iter().collect::<Vec<_>>())?;
        // Where a failure rests on undefined behaviour, a build may pass with no edit at all.
        if let Some(unedited) = variants.iter().flatten().find_map(Mutant::switched_off) {
            let (target, is_over) = (&self.baseline.target, || self.round.repair.is_over());
            let trial = Trial { time: self.baseline.quick_limit(), ..Trial::default() };
            if self.builder.attempt(&unedited, trial, &target.test, &is_over)?.failure.is_none() {
                return Ok(Vec::new());
            }
        }
        let built = batch.iter().cloned().zip(variants);
        Ok(built.filter_map(|(edit, variant)| Some(BuiltEdit { edit: edit.into(), variant: variant? })).collect())
    }

    /// Screens edits in order, until one is confirmed.
    fn try_all(&mut self, mut entries: Vec<BuiltEdit>, limit: Duration) -> Result<Option<RoundOutcome>, Error> {
        let (repair, text) = (self.round.repair, self.round.source.text());
        // A test that could as well be left out is offered as left out.
        let intricacy = |entry: &BuiltEdit| (!entry.edit.drops_a_test, entry.edit.intricacy(text));
        let (mut second_best, is_over) = (Vec::new(), || repair.is_over());
        while let Some(place) = self.first_to_pass(&entries, limit)? {
            let passer = entries.drain(..=place).next_back().expect("it is one of them");
            let screen = Screen::new(self.builder, &self.baseline);
            if !screen.ready(&passer.edit, &passer.variant, &is_over).holds_outside_the_guess()? {
                second_best.push(passer);
                continue;
            }
            let is_plainer =
                |it: &mut BuiltEdit| it.edit.line == passer.edit.line && intricacy(it) < intricacy(&passer);
            let mut plainer: Vec<_> = entries.extract_if(.., is_plainer).collect();
            plainer.sort_by_key(intricacy);
            if let Some(mended) = self.confirm_plainest(plainer, &passer, limit)? {
                self.note_other_mends(entries, &passer.edit, limit);
                return Ok(Some(mended));
            }
        }
        second_best.iter().find_map(|passer| self.confirm(passer).transpose()).transpose()
    }

    fn confirm_plainest(
        &mut self,
        mut plainer: Vec<BuiltEdit>,
        passer: &BuiltEdit,
        limit: Duration,
    ) -> Result<Option<RoundOutcome>, Error> {
        while let Some(place) = self.first_to_pass(&plainer, limit)? {
            if let Some(mended) = self.confirm(&plainer[place])? {
                return Ok(Some(mended));
            }
            plainer.drain(..=place);
        }
        self.confirm(passer)
    }

    /// A mistake can often be made up for a little further down, so the other lines where an edit passes are suspects too.
    fn note_other_mends(&self, mut entries: Vec<BuiltEdit>, mend: &Edit, limit: Duration) {
        let (Round { repair, findings, earlier_edits, .. }, started) = (self.round, Instant::now());
        // The lines of an edited text are not ranked.
        if earlier_edits > 0 {
            return;
        }
        let promise = |it: &BuiltEdit| it.edit.likelihood / it.edit.line.abs_diff(mend.line) as f64;
        entries.retain(|it| it.edit.line != mend.line);
        entries.sort_by(|one, other| promise(other).total_cmp(&promise(one)));
        let screen = Screen::new(self.builder, &self.baseline);
        let is_over = || started.elapsed() > TIME_AFTER_A_MEND || repair.is_over();
        repair.session.earliest(entries.iter(), &is_over, |_, BuiltEdit { edit, variant }, cancel| {
            findings.note_screening(edit, screen.ready(edit, variant, cancel).screen(limit).ok()?);
            None::<()>
        });
    }

    fn confirm(&mut self, entry: &BuiltEdit) -> Result<Option<RoundOutcome>, Error> {
        let (Round { repair, findings, source, original, .. }, baseline) = (self.round, &self.baseline);
        let whole = entry.edit.apply(source.text());
        let failures: Vec<_> = [&baseline.target].into_iter().chain(&baseline.failing).map(|it| &it.test).collect();
        let known: Vec<_> = failures.iter().copied().chain(baseline.passing.iter().map(|it| &it.test)).collect();
        let cut_short = |_: &Error| findings.note_screening(&entry.edit, Screened::Passes);
        let mut confirmation = Confirmation::Refuted;
        for text in repair.pruned(original, &whole, &known).inspect_err(cut_short)?.into_iter().chain([whole]) {
            repair.build_ahead(&text);
            confirmation = repair.confirm(original, text.clone(), &failures).inspect_err(cut_short)?;
            if let Confirmation::Passed(cases) = confirmation
                && !repair.relies_on_undefined_behaviour(&text, source.text(), baseline)?
            {
                return Ok(Some(RoundOutcome::Mended { text, cases }));
            }
        }
        // The new test turns away the edits that are wrong in the same way.
        if let Confirmation::FailedOn(test) = confirmation {
            let fails_anyway = self.baseline.add(repair, self.builder, &test)?;
            let screened =
                if fails_anyway { Screened::Partial { unmended: 0.0 } } else { Screened::Breaks { after: usize::MAX } };
            findings.note_screening(&entry.edit, screened);
            self.screened.push((entry.clone(), screened));
        }
        Ok(None)
    }

    fn first_to_pass(&mut self, entries: &[BuiltEdit], limit: Duration) -> Result<Option<usize>, Error> {
        let (Round { repair, findings, source, .. }, planned) = (self.round, self.planned);
        let (screen, results) = (Screen::new(self.builder, &self.baseline), Mutex::new(Vec::new()));
        let hit = repair.session.earliest(entries.iter(), &|| repair.is_over(), |place, entry, cancel| {
            let screened = match screen.ready(&entry.edit, &entry.variant, cancel).screen(limit) {
                // Such a change is offered only as the deletion that it is.
                Ok(Screened::Passes | Screened::Partial { .. }) if source.settles_a_test(&entry.edit) => {
                    Screened::Useless
                }
                Ok(screened) => screened,
                Err(Error::Cancelled) => return None,
                Err(error) => return Some(Err(error)),
            };
            repair.audience.emit(Event::Editing { tried: findings.tried() + lock(&results).len() as u64, planned });
            lock(&results).push((place, screened));
            (screened == Screened::Passes && repair.has_fresh_cases()).then_some(Ok(()))
        });

        // Edits after a hit are screened again if it is refuted.
        let mut results = std::mem::take(&mut *lock(&results));
        results.retain(|(place, _)| hit.as_ref().is_none_or(|(passed, _)| place <= passed));
        results.sort_by_key(|(place, _)| *place);
        findings.note_tried(results.len());
        for (place, screened) in results {
            if hit.as_ref().is_none_or(|(passed, _)| place != *passed) || repair.is_over() {
                findings.note_screening(&entries[place].edit, screened);
            }
            if matches!(screened, Screened::Slow | Screened::Differs | Screened::Partial { .. }) {
                self.screened.push((entries[place].clone(), screened));
            }
        }
        match hit {
            _ if repair.is_over() => Err(Error::Cancelled),
            Some((place, passed)) => passed.map(|()| Some(place)),
            None => Ok(None),
        }
    }

    /// A line is suspect if an edit there changes the wrong answer, and leaves the right ones alone.
    fn note_influences(&mut self) -> Result<(), Error> {
        let Round { repair, findings, .. } = self.round;
        let (screen, is_over) = (Screen::new(self.builder, &self.baseline), || repair.is_over());
        for (BuiltEdit { edit, variant }, _) in self.screened.extract_if(.., |(_, it)| *it == Screened::Differs) {
            if !self.baseline.passing.is_empty()
                && findings.wants_influence(&edit)
                && screen.ready(&edit, &variant, &is_over).is_harmless()?
            {
                findings.note_influence(&edit);
            }
        }
        Ok(())
    }

    /// The text with the edit that mends the most failures and breaks nothing, and the suite for the next edit.
    /// With enough unlikely edits one mends something by chance, so it must have the `least` likelihood.
    pub(super) fn best_partial(&self, least: f64) -> Result<Option<(String, Suite)>, Error> {
        let repair = self.round.repair;
        let likely = self.screened.iter().filter(|(entry, _)| entry.edit.likelihood >= least);
        let partial = likely.filter_map(|(entry, screened)| match screened {
            Screened::Partial { unmended } if entry.edit.remedy != Remedy::SpecialCase => Some((entry, *unmended)),
            _ => None,
        });
        let best = partial.min_by(|one, other| one.1.total_cmp(&other.1)).filter(|_| repair.has_fresh_cases());
        let Some((entry, _)) = best else { return Ok(None) };
        let (screen, is_over) = (Screen::new(self.builder, &self.baseline), || repair.is_over());
        let unmended = screen.ready(&entry.edit, &entry.variant, &is_over).unmended()?;

        let Baseline { target, failing, passing, .. } = &self.baseline;
        let others = [target].into_iter().chain(failing).chain(passing).map(|measured| measured.test.clone());
        let rest = unmended.first().map(|&next| Suite { target: failing[next].test.clone(), others: others.collect() });
        Ok(rest.map(|rest| (entry.edit.apply(self.round.source.text()), rest)))
    }
}
