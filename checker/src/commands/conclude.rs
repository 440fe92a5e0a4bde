//! From a failing case to a counterexample: confirm, shrink, diagnose, save.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use stress_generator::draw::Tape;
use stress_locale::tr;
use stress_runner::RunMode;

use crate::api::excerpt::{OUTPUT_SHOWN, excerpt};
use crate::corpus::{CaseFolder, FORMAT, Judged, NewEntry, NewRecord, SavedSubject, SubjectKind, generator_hash};
use crate::explain::causes::{self, ConfirmedCase};
use crate::explain::figures::figures;
use crate::explain::next_rule::example_rule;
use crate::input::Case;
use crate::judge::{FailingCase, Failure};
use crate::load::package::{Package, SolverRecipe};
use crate::program::solver::{Solver, Variation};
use crate::search::Suspect;
use crate::shrink::Shrinker;
use crate::validate::Standing;
use crate::verdict::{Author, Confirmed, Examiner, SlowRuns};
use crate::{
    Counterexample, Error, Event, Judging, Origin, Report, Resemblance, Setup, Shrinking, Status, Verdict, Warning,
};

/// An input of more bytes than this is described, since nobody reads it.
const READABLE: usize = 1 << 10;
/// An input of up to this many bytes is shown whole, so its report need not say where it is saved.
const AT_A_GLANCE: usize = 128;

pub(super) struct Conclusion<'a> {
    examiner: Examiner<'a>,
    setup: &'a Setup,
    package: &'a Package,
    pub(super) folder: CaseFolder,
    seed: u64,
    shrinking: &'a Shrinking,
    slow_runs: SlowRuns,
    /// When `--duration` is over.
    deadline: Option<Instant>,
    /// The failure behind the counterexample.
    concluded: OnceLock<ConfirmedCase>,
}

impl<'a> Conclusion<'a> {
    pub(super) fn new(
        examiner: Examiner<'a>,
        setup: &'a Setup,
        package: &'a Package,
        seed: u64,
        shrinking: &'a Shrinking,
        duration: Option<Duration>,
    ) -> Result<Self, Error> {
        let (folder, (slow_runs, concluded)) = (package.case_folder(setup)?, Default::default());
        let deadline = duration.and_then(|duration| Instant::now().checked_add(duration));
        Ok(Self { examiner, setup, package, folder, seed, shrinking, slow_runs, deadline, concluded })
    }

    /// `None` if the subject is cleared after all.
    pub(super) fn conclude(&self, suspect: Suspect) -> Result<Option<Counterexample>, Error> {
        let (examiner @ Examiner { session, problem }, Suspect { subject, candidate, examined }) =
            (self.examiner, suspect);
        let (seen, interrupted) = (examined.failing().expect("it is a suspect"), || session.is_interrupted());
        let (subject, was_certain) = (&subject, examined.uncertainty().is_none());
        let lacks_file = matches!(subject.variation(), Some(Variation::WithoutFile { .. }));
        let shrinker = Shrinker {
            examiner,
            subject,
            options: self.shrinking,
            slow_runs: &self.slow_runs,
            time_left: self.time_left(),
            may_guess: candidate.origin == Origin::Given,
        };
        let Some((Confirmed { failing: mut smallest, intermittent, standing, uncertainty }, shrink)) =
            shrinker.shrink(*examined, &candidate.provenance)?
        else {
            return Ok(None);
        };
        if let (None, Some(reference)) = (&smallest.failure.expected, &problem.oracle.reference) {
            let answer = reference.answer_if_able(&smallest.case, RunMode::Normal, &interrupted);
            smallest.failure.expected = answer.ok().and_then(Result::ok);
        }
        // A crash may count although the answer is in doubt. That answer is not shown or saved.
        if smallest.failure.verdict != Verdict::WrongAnswer
            && (candidate.stored.is_none() || smallest.case != candidate.case)
        {
            smallest
                .failure
                .expected
                .take_if(|answer| !examiner.trusts(&smallest.case, answer, &interrupted).unwrap_or(false));
        }

        let (failure, known_bugs) = (&smallest.failure, problem.known_bugs.as_ref());
        // A hint about the output must fit the original failure too, or shrinking may have produced it by chance.
        let resemblance =
            problem.oracle.resemblance(failure).filter(|own| problem.oracle.resemblance(&seen.failure) == Some(*own));
        if resemblance == Some(Resemblance::Rounding) {
            session.warn(Warning::NearlyEqual);
        }
        let is_unchanged = smallest.case == candidate.case;
        let record = candidate.record.as_ref().filter(|_| is_unchanged);
        let stored = candidate.stored.as_ref().filter(|_| is_unchanged && problem.oracle.reference.is_none());

        let killer = candidate.provenance.killer().or(candidate.record.as_ref().and_then(|record| record.killer));
        let killed = killer.and_then(|killer| causes::killers::cause(killer, failure.verdict, &smallest.case.text()));

        let mut counterexample = Counterexample {
            verdict: failure.verdict,
            input: smallest.case.to_lossy_string(),
            parameters: self.package.parameters(),
            expected: failure.expected.as_deref().map(|answer| excerpt(answer, OUTPUT_SHOWN).into_owned()),
            actual: excerpt(&failure.actual, OUTPUT_SHOWN).into_owned(),
            detail: failure.detail.clone(),
            stderr: failure.stderr.clone(),
            conversation: failure.conversation.as_deref().cloned(),
            source: candidate.origin,
            case: candidate.index,
            made_by: candidate.maker,
            steered: candidate.is_steered,
            size_rests_on_validator: candidate.author == Author::Stress
                && problem
                    .examples
                    .are_exceeded_by(&smallest.case, problem.context(session), &interrupted)
                    .unwrap_or(true),
            description: self.description(&smallest.case),
            file: candidate.file.clone(),
            answer_file: stored.map(|stored| stored.file.clone()),
            generator_changed: record.is_some_and(|record| record.has_other_generator(&self.package.generators)),
            intermittent,
            difference: problem.oracle.difference(failure),
            resemblance,
            original_input: candidate.case.to_lossy_string(),
            validated: standing.is_validated(),
            rests_on_guess: !standing.is_legal() && !lacks_file,
            // No input is to blame for a missing file.
            differs_because: uncertainty.filter(|_| !was_certain && !lacks_file),
            earlier_calls: subject.earlier_calls(),
            needs_sanitizers: matches!(subject.variation(), Some(Variation::Sanitized)),
            example_rule: uncertainty.and_then(|_| self.example_rule(&smallest.case)),
            shrink,
            extra_output: resemblance == Some(Resemblance::ExtraOutput),
            picture: known_bugs.map(|bugs| (bugs.draw)(&smallest.case, None)),
            figures: figures(problem, &smallest.case),
            diagnosis: Vec::new(),
            killer: killer.filter(|_| killed.is_some()),
            causes: subject.variation().and_then(Variation::cause).or(killed).into_iter().collect(),
            can_be_explained: subject.program().is_some()
                && subject.variation().is_none()
                && self.package.interactor.is_none(),
            saved: None,
        };
        if let Some(bugs) = known_bugs.filter(|_| !session.is_interrupted() && intermittent.is_none()) {
            if counterexample.input.len() <= AT_A_GLANCE {
                let (subject, counterexample) = (subject.name().into_owned(), Some(counterexample.clone()));
                session.emit(Event::Minimized(&Report {
                    subject,
                    seed: self.seed,
                    counterexample,
                    ..Report::default()
                }));
            }
            if let Some(found) = bugs.diagnose(session, subject, [&smallest, &seen]) {
                (counterexample.picture, counterexample.diagnosis) = (Some((found.draw)(&smallest.case)), found.bugs);
            }
        }
        if !self.shrinking.no_save && uncertainty.is_none() && !lacks_file {
            // A saved case that fails again as it did needs no second entry.
            let again = record
                .filter(|record| {
                    record.judged == self.judged(failure, &counterexample)
                        && record.earlier_calls == counterexample.earlier_calls
                })
                .and(candidate.file.clone());
            counterexample.saved = again.or_else(|| self.save(subject, &smallest, standing, &counterexample));
        }
        let confirmed = Confirmed { failing: smallest, intermittent, standing, uncertainty };
        self.concluded.get_or_init(|| ConfirmedCase { confirmed, provenance: candidate.provenance.clone() });
        Ok(Some(counterexample))
    }

    /// Looks for the causes of a finished report's counterexample. The listener gets the report first.
    pub(super) fn add_causes(&self, subjects: &[Solver], report: &mut Report) {
        let Some(evidence) = self.concluded.get().filter(|_| !self.shrinking.no_causes) else { return };
        let is_late = report.status == Status::Differs && self.time_left() == Some(Duration::ZERO);
        if is_late || report.counterexample.as_ref().is_some_and(|found| !found.causes.is_empty()) {
            return;
        }
        let Ok(SolverRecipe::Program(recipe)) = self.package.subject(self.setup, &self.setup.judging) else { return };
        self.examiner.session.emit(Event::Found(report));
        if let Some(found) = &mut report.counterexample {
            found.causes =
                causes::find(self.examiner.session, self.examiner.problem, (&subjects[0], &recipe), evidence);
        }
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    fn example_rule(&self, case: &Case) -> Option<String> {
        let Examiner { session, problem } = self.examiner;
        let samples = problem.examples.get(problem.context(session), &|| session.is_interrupted()).ok()?;
        example_rule(problem.spec.as_ref()?, samples, case)
    }

    fn description(&self, case: &Case) -> Option<String> {
        let text = Some(case.text()).filter(|text| text.len() > READABLE)?;
        let tape =
            self.examiner.problem.measure(case, self.examiner.session, &|| self.examiner.session.is_interrupted());
        Some(tape.unwrap_or_else(|| Tape::of_unknown_format(&text, false)).describe()).filter(|line| !line.is_empty())
    }

    fn judged(&self, failure: &Failure, found: &Counterexample) -> Judged {
        let oracle = &self.examiner.problem.oracle;
        let compare = oracle.comparison.compare_for(failure.expected.as_deref().unwrap_or_default());
        let judging = self.setup.judging.or(self.package.stated_judging());
        Judged {
            checker: oracle.checker_program().map(|checker| file_name(checker.path())),
            interactor: oracle.interactor_program().map(|interactor| file_name(interactor.path())),
            judging: Judging {
                compare: Some(compare),
                sanitize: judging.sanitize || found.needs_sanitizers,
                ..judging
            },
        }
    }

    fn save(
        &self,
        subject: &Solver,
        smallest: &FailingCase,
        standing: Standing,
        counterexample: &Counterexample,
    ) -> Option<PathBuf> {
        let name = file_name(Path::new(&*subject.name()));
        let record = NewRecord {
            format: FORMAT,
            verdict: counterexample.verdict,
            actual: &counterexample.actual,
            source: counterexample.source,
            seed: counterexample.case.map(|_| self.seed),
            case: counterexample.case,
            generator: generator_hash(&self.package.generators).filter(|_| counterexample.case.is_some()),
            original_input: &counterexample.original_input,
            standing,
            earlier_calls: &counterexample.earlier_calls,
            intermittent: counterexample.intermittent,
            killer: counterexample.killer,
            subject: SavedSubject {
                name: name.clone(),
                kind: if subject.program().is_some() { SubjectKind::Program } else { SubjectKind::BuiltIn },
            },
            judged: self.judged(&smallest.failure, counterexample),
        };
        let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
        let entry = NewEntry {
            stem: &stem,
            input: &smallest.case.text(),
            answer: smallest.failure.expected.as_deref(),
            record,
        };
        let warn = |cause| {
            let cause = tr!("cannot write to {}: {cause}", self.folder.path.display());
            self.examiner.session.warn(Warning::NotSaved { cause });
        };
        self.folder.save(&entry).map_err(warn).ok()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
