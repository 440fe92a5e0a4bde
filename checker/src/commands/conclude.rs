//! From a failing case to a counterexample: minimize, confirm, diagnose, save.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use stress_runner::{Cancel, Pace};

use crate::compare::is_amid_extra_output;
use crate::corpus::{FORMAT, Judged, Kind, NewEntry, Record, Shelf, Subject};
use crate::judge::{Failure, Finding};
use crate::minimize::Minimizer;
use crate::parties::Parties;
use crate::problem::Domain;
use crate::report::{OUTPUT_SHOWN, excerpt};
use crate::solver::Solver;
use crate::{Counterexample, Error, Event, Judging, Origin, Session, Setup, Shrink, Shrinking, Verdict, Warning};

const USUAL_BUDGET: Duration = Duration::from_secs(30);
/// A hang is reported within four time limits and five seconds. This is the minimizer's share of that,
/// before the run that found it and the run that confirms it are taken off.
const HANG_LIMITS: f64 = 3.75;
const HANG_EXTRA: Duration = Duration::from_secs(3);
/// After Ctrl-C, the best input so far still gets this long to be confirmed.
const GRACE: Duration = Duration::from_secs(1);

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

        let has_extra_output = |found: &&Finding<D>| {
            let Failure { verdict, expected, actual, .. } = &found.failure;
            *verdict == Verdict::WrongAnswer
                && expected.as_ref().is_some_and(|answer| is_amid_extra_output(answer, actual.as_bytes()))
        };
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
            extra_output: judge.checker.is_none() && findings.iter().all(has_extra_output),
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

    fn minimize(&self, suspect: &Suspect<'a, D>) -> Result<Option<(Finding<D>, Shrink)>, Error> {
        let Suspect { subject, finding: original, .. } = suspect;
        let Parties { judge, source, .. } = self.parties;
        let interrupted_at = OnceLock::new();
        let cancel = || self.session.is_interrupted() && interrupted_at.get_or_init(Instant::now).elapsed() > GRACE;

        let mut shrink = Shrink::default();
        if !self.shrinking.skip {
            let seed = source.generators().zip(suspect.case).map(|(generators, index)| generators.turn(index));
            let mut minimizer =
                Minimizer::new(self.session, judge, subject, source, original.clone(), self.budget(suspect));
            // Each further round is slower and surer: the subject has gone cold, or its short limit has grown.
            for _ in 0..8 {
                D::minimize(&mut minimizer, seed);
                shrink = minimizer.summary();
                if minimizer.best.input == original.input {
                    break;
                }
                if let Ok(Some(failure)) = self.confirm(subject, &minimizer.best, &cancel) {
                    return Ok(Some((Finding { input: minimizer.best.input, failure }, shrink)));
                }
                minimizer.restart(original.clone());
                shrink.finished = false;
            }
        }

        let mut original = original.clone();
        if original.failure.verdict == Verdict::TimeLimit {
            match judge.settle(self.session, subject, &original.input, original.failure.clone(), &cancel) {
                Ok(Some(failure)) => original.failure = failure,
                Ok(None) => return Ok(None),
                Err(Error::Cancelled) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(Some((original, shrink)))
    }

    /// Repeats a hurried failure under the full limits, in a new process.
    fn confirm(&self, subject: &Solver<D>, found: &Finding<D>, cancel: Cancel) -> Result<Option<Failure>, Error> {
        let judge = &self.parties.judge;
        if found.failure.verdict != Verdict::TimeLimit {
            return judge.settle(self.session, subject, &found.input, found.failure.clone(), cancel);
        }
        let failure = judge.test(subject, &found.input, Pace::Cold, cancel)?;
        if failure.as_ref().is_some_and(|failure| failure.verdict == Verdict::TimeLimit) {
            return Ok(failure);
        }
        // A finished run of this input teaches the short limit how slow the program can be.
        judge.test(subject, &found.input, Pace::Usual, cancel).map(|_| None)
    }

    fn budget(&self, suspect: &Suspect<D>) -> Duration {
        let failure = &suspect.finding.failure;
        let hanging = suspect.subject.program().filter(|_| failure.verdict == Verdict::TimeLimit);
        let for_a_hang = hanging
            .map(|program| program.time_limit().mul_f64(HANG_LIMITS).saturating_sub(2 * failure.took) + HANG_EXTRA);
        self.shrinking.budget.unwrap_or(for_a_hang.map_or(USUAL_BUDGET, |budget| budget.min(USUAL_BUDGET)))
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
