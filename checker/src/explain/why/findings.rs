//! The evidence against each line, and the ranking that comes of it.

use std::collections::BTreeMap;
use std::sync::Mutex;

use stress_syntax::edits::{Edit, EditableSource, Remedy};

use super::screen::Screened;
use super::values::Sightings;
use crate::session::lock;
use crate::{Cause, CauseKind, Divergence, LineEdit, Mending, Why};

const MOST_SUSPECTS: usize = 10;
const MOST_CALLERS: usize = 2;
const SUSPECTS_WITH_VALUES: usize = 3;
/// The evidence of being where the program first parts from the reference.
const DIVERGENCE: f64 = 0.5;
/// The evidence of an edit that changes the wrong answer and no right one, where a mend's would be 1.
const INFLUENCE: f64 = 0.35;
/// These outweigh all other evidence, in this order.
const FIRST_MENDED: f64 = 100.0;
const PLACE_OF_A_CAUSE: f64 = 50.0;
const ALSO_MENDED: f64 = 25.0;

pub(crate) struct Findings {
    /// How far the causes point at a line, from 0 to 1.
    implicated: BTreeMap<usize, f64>,
    record: Mutex<FindingsSoFar>,
}

#[derive(Default)]
struct FindingsSoFar {
    lines: BTreeMap<usize, LineEvidence>,
    /// Set while the edits are to another text than the user's, whose lines may be numbered otherwise.
    is_closed: bool,
    edits: Vec<LineEdit>,
    mending: Mending,
    sightings: Sightings,
    divergence: Option<Divergence>,
}

#[derive(Clone, Copy, Default)]
struct LineEvidence {
    /// From the runs that reach the line.
    suspicion: f64,
    /// From the best of its edits.
    improvement: f64,
    /// The sum of its edits' likelihoods: how much there is to get wrong.
    intricacy: f64,
}

impl Findings {
    pub(crate) fn new(source: &EditableSource, causes: &[Cause]) -> Self {
        let mut implicated = BTreeMap::new();
        for cause in causes {
            let Some(line) = cause.line.map(|line| line as usize) else { continue };
            // The mistake is often in the size or the type of what the line uses.
            let remedy = match cause.kind {
                CauseKind::OutOfRange => Some(Remedy::LargerArray),
                CauseKind::Overflow => Some(Remedy::WiderType),
                _ => None,
            };
            for declaration in remedy.into_iter().flat_map(|remedy| source.declarations_for(line, remedy)) {
                implicated.entry(declaration).or_insert(0.5);
            }
            // A helper that crashes was often only given the wrong argument.
            for &caller in cause.callers.iter().take(MOST_CALLERS) {
                implicated.entry(caller as usize).or_insert(0.5);
            }
            implicated.insert(line, if cause.kind == CauseKind::HotLine { 0.5 } else { 1.0 });
        }
        Self { implicated, record: Mutex::default() }
    }

    pub(super) fn implication(&self, line: usize) -> f64 {
        let is_closed = lock(&self.record).is_closed;
        self.implicated.get(&line).copied().filter(|_| !is_closed).unwrap_or_default()
    }

    pub(super) fn tried(&self) -> u64 {
        lock(&self.record).mending.tried
    }

    pub(super) fn note_tried(&self, edits: usize) {
        lock(&self.record).mending.tried += edits as u64;
    }

    pub(super) fn note_coverage(&self, edits: &[Edit], suspicion: impl Fn(usize) -> f64) {
        for edit in edits {
            self.change(edit.line, |evidence| {
                if evidence.intricacy == 0.0 {
                    evidence.suspicion = suspicion(edit.line);
                }
                evidence.intricacy += edit.likelihood;
            });
        }
    }

    pub(super) fn note_screening(&self, edit: &Edit, screened: Screened) {
        let improvement = match screened {
            Screened::Useless | Screened::Slow => 0.0,
            Screened::Differs => 0.1,
            Screened::Breaks { after } => 0.2 + 0.02 * after.min(15) as f64,
            Screened::Partial { unmended } => 1.0 - 0.5 * unmended,
            Screened::Passes => 1.0,
        };
        // With enough unlikely edits, one on almost any line gets somewhere by chance.
        self.improve(edit, improvement * edit.likelihood.min(2.0).powf(0.15));
    }

    pub(super) fn wants_influence(&self, edit: &Edit) -> bool {
        let record = lock(&self.record);
        !record.is_closed
            && edit.likelihood >= 0.5
            && record.lines.get(&edit.line).is_some_and(|it| it.improvement < INFLUENCE)
    }

    pub(super) fn note_influence(&self, edit: &Edit) {
        self.improve(edit, INFLUENCE);
    }

    pub(super) fn without_ranking<T>(&self, work: impl FnOnce() -> T) -> T {
        let was_closed = std::mem::replace(&mut lock(&self.record).is_closed, true);
        let result = work();
        lock(&self.record).is_closed = was_closed;
        result
    }

    pub(super) fn note_values(&self, divergence: Option<Divergence>, sightings: Sightings) {
        let mut record = lock(&self.record);
        if !record.is_closed {
            (record.divergence, record.sightings) = (divergence, sightings);
        }
    }

    pub(super) fn note_mend(&self, edits: Vec<LineEdit>, cases: u64) {
        let mut record = lock(&self.record);
        (record.edits, record.mending.cases) = (edits, cases);
    }

    fn improve(&self, edit: &Edit, improvement: f64) {
        // A special case says nothing of the line that it is put before.
        if edit.remedy != Remedy::SpecialCase {
            self.change(edit.line, |evidence| evidence.improvement = evidence.improvement.max(improvement));
        }
    }

    fn change(&self, line: usize, change: impl FnOnce(&mut LineEvidence)) {
        let mut record = lock(&self.record);
        if !record.is_closed {
            change(record.lines.entry(line).or_default());
        }
    }

    pub(crate) fn into_report(self, source: &EditableSource) -> Why {
        let FindingsSoFar { mut lines, edits, mending, sightings, divergence, .. } =
            std::mem::take(&mut *lock(&self.record));
        for line in self.implicated.keys().copied().chain(edits.iter().map(|edit| edit.line)) {
            lines.entry(line).or_default();
        }
        let score = |line: &usize| {
            let LineEvidence { suspicion, improvement, intricacy } = lines[line];
            let implication = self.implicated.get(line).copied().unwrap_or_default();
            // A wider type may change many lines, and those must not crowd out the one that overflows.
            let certain = match edits.iter().position(|edit| edit.line == *line) {
                Some(0) => FIRST_MENDED,
                _ if implication == 1.0 => PLACE_OF_A_CAUSE,
                Some(_) => ALSO_MENDED,
                None => 3.0 * implication,
            };
            let diverges = if divergence.as_ref().is_some_and(|it| it.line == *line) { DIVERGENCE } else { 0.0 };
            certain + diverges + 2.0 * improvement + suspicion * (1.0 + 0.05 * intricacy.ln_1p())
        };
        let mut suspects: Vec<_> = lines.keys().copied().filter(|line| score(line) > 0.0).collect();
        suspects.sort_by(|one, other| score(other).total_cmp(&score(one)));
        suspects.truncate(MOST_SUSPECTS);
        let numbered = (1..).zip(source.text().lines()).filter(|(line, _)| suspects.contains(line));
        let code = numbered.map(|(line, code)| (line, code.to_owned())).collect();
        let values = suspects.iter().take(SUSPECTS_WITH_VALUES).flat_map(|line| sightings.on_line(*line)).collect();
        Why { code, suspects, edits, mending, values, divergence, ..Why::default() }
    }
}

#[cfg(test)]
mod tests {
    use stress_syntax::Language;

    use super::*;

    #[test]
    fn the_line_of_a_cause_comes_right_after_the_first_line_of_a_long_mend() {
        let source =
            EditableSource::parse(Language::Java, "int a;\nint b;\nint c;\nint d;\nint e;\n".to_owned()).unwrap();
        let findings = Findings::new(&source, &[Cause::new(CauseKind::Overflow, Some(5), "")]);
        let widened = |line| LineEdit { line, before: "int".to_owned(), after: "long".to_owned() };
        findings.note_mend([1, 2, 3].map(widened).into(), 200);
        assert_eq!(findings.into_report(&source).suspects, [1, 5, 2, 3]);
    }
}
