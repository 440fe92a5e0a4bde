//! From a failing case to a counterexample: minimize, confirm, diagnose, save.

use std::path::{Path, PathBuf};

use stress_runner::Cancel;

use crate::compare::{is_amid_extra_output, is_nearly_equal};
use crate::corpus::{FORMAT, Judged, Kind, NewEntry, Record, Shelf, Subject};
use crate::judge::{Failure, Finding};
use crate::parties::Parties;
use crate::problem::Domain;
use crate::report::{OUTPUT_SHOWN, excerpt};
use crate::solver::Solver;
use crate::{Counterexample, Error, Event, Judging, Origin, Session, Setup, Shrinking, Verdict, Warning};

/// A failure that is settled, or else a time limit: that is too costly to confirm twice.
pub(super) struct Suspect<'a, D: Domain> {
    pub(super) subject: &'a Solver<D>,
    pub(super) finding: Finding<D>,
    pub(super) origin: Origin,
    pub(super) case: Option<u64>,
}

pub(super) struct Trial<'a, D: Domain> {
    pub(super) session: &'a Session,
    pub(super) setup: &'a Setup,
    pub(super) parties: &'a Parties<D>,
    pub(super) shelf: &'a Shelf,
    pub(super) seed: u64,
    pub(super) shrinking: &'a Shrinking,
}

impl<'a, D: Domain> Trial<'a, D> {
    /// Settles a failure, unless it is a time limit.
    pub(super) fn screen(
        &self,
        subject: &Solver<D>,
        input: &D::Input,
        seen: Failure,
        cancel: Cancel,
    ) -> Result<Option<Failure>, Error> {
        if seen.verdict == Verdict::TimeLimit {
            return Ok(Some(seen));
        }
        self.parties.judge.settle(self.session, subject, input, seen, cancel)
    }

    /// `None` if the suspect is cleared after all.
    pub(super) fn conclude(&self, suspect: &Suspect<'a, D>) -> Result<Option<Counterexample>, Error> {
        self.session.emit(Event::Shrinking);
        let Some((smallest, shrink)) = self.minimize(suspect)? else { return Ok(None) };
        let judge = &self.parties.judge;
        let findings = [&smallest, &suspect.finding];

        let outputs_are = |related: fn(&[u8], &[u8]) -> bool| {
            let holds = |Failure { verdict, expected, actual, .. }: &Failure| {
                *verdict == Verdict::WrongAnswer
                    && expected.as_ref().is_some_and(|answer| related(answer, actual.as_bytes()))
            };
            judge.checker.is_none() && findings.iter().all(|found| holds(&found.failure))
        };
        if judge.comparison.tolerance.is_none() && outputs_are(is_nearly_equal) {
            self.session.warn(Warning::NearlyEqual);
        }
        let is_judged_as_built_in =
            judge.checker.is_none() && judge.reference.as_ref().is_some_and(|reference| reference.program().is_none());
        let is_diagnosed = is_judged_as_built_in && !self.session.is_interrupted();
        let diagnosis = if is_diagnosed { D::diagnose(self.session, suspect.subject, findings) } else { Vec::new() };

        let [input, original_input] =
            findings.map(|found| String::from_utf8_lossy(&D::text(&found.input)).into_owned());
        let failure = &smallest.failure;
        let mut counterexample = Counterexample {
            verdict: failure.verdict,
            input,
            expected: failure.expected.as_deref().map(|answer| excerpt(answer, OUTPUT_SHOWN).into_owned()),
            actual: failure.actual.clone(),
            detail: failure.detail.clone(),
            stderr: failure.stderr.clone(),
            source: suspect.origin,
            case: suspect.case,
            original_input,
            validated: judge.validates(),
            shrink,
            extra_output: outputs_are(is_amid_extra_output),
            picture: D::explain(&smallest.input, diagnosis.first().map(|bug| bug.name))
                .filter(|_| is_judged_as_built_in),
            diagnosis,
            saved: None,
        };
        if !self.shrinking.no_save {
            counterexample.saved = self.save(suspect.subject, &smallest, &counterexample);
        }
        Ok(Some(counterexample))
    }

    fn save(&self, subject: &Solver<D>, smallest: &Finding<D>, counterexample: &Counterexample) -> Option<PathBuf> {
        let file_name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let name = file_name(Path::new(&*subject.name()));
        let judge = &self.parties.judge;
        let record = Record {
            format: FORMAT,
            verdict: counterexample.verdict,
            actual: &counterexample.actual,
            source: counterexample.source,
            seed: counterexample.case.map(|_| self.seed),
            case: counterexample.case,
            original_input: &counterexample.original_input,
            subject: Subject {
                name: name.clone(),
                kind: if subject.program().is_some() { Kind::Program } else { Kind::BuiltIn },
            },
            judged: Judged {
                checker: judge.checker.as_ref().map(|checker| file_name(checker.path())),
                judging: Judging { compare: Some(judge.comparison.compare), ..self.setup.judging.clone() },
            },
        };
        let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        let entry = NewEntry {
            stem: &stem,
            input: &D::text(&smallest.input),
            answer: smallest.failure.expected.as_deref(),
            record,
        };
        let warn = |cause| {
            self.session
                .warn(Warning::NotSaved { cause: format!("cannot write to {}: {cause}", self.shelf.folder.display()) })
        };
        self.shelf.save(&entry).map_err(warn).ok()
    }
}
