//! `replay`: the saved cases as regression tests.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;
use stress_locale::tr;
use stress_runner::RunMode;

use crate::api::excerpt::{OUTPUT_SHOWN, excerpt};
use crate::corpus::{self, CaseFolder, CorpusEntry, SavedRecord, SubjectKind};
use crate::input::Case;
use crate::load::fixed::FixedCase;
use crate::load::package::{BUILT_IN, Package, names_a_problem};
use crate::problem::{Needs, Problem};
use crate::program::solver::{FAST, REFERENCE, Solver, Variation};
use crate::validate::Standing;
use crate::verdict::{Candidate, Examiner, ExpectedAnswer, Outcome, SlowRuns};
use crate::{Compare, Damaged, Error, Judging, Reason, Replay, ReplayFailure, Session, Setup, Status, Warning};

/// A case that failed once in n runs is run this many times n, for at most this long.
const INTERMITTENT_FACTOR: u32 = 5;
const INTERMITTENT_TIME: Duration = Duration::from_secs(20);

impl Session {
    /// Checks the saved counterexamples of a problem, or with none named, of every built-in one.
    pub fn replay(&self, setup: &Setup) -> Result<Replay, Error> {
        let (setup, mut packages) = (&with_its_folder(setup)?, Vec::new());
        if names_a_problem(setup) || setup.solution.is_some() {
            packages.push(self.open(setup)?);
        } else {
            packages.extend(BUILT_IN.iter().map(|problem| (problem.load)()));
            let has_solver = |package: &Package| setup.solver.as_ref().is_some_and(|name| package.solver(name).is_ok());
            if packages.iter().any(has_solver) {
                packages.retain(has_solver);
            }
        }
        let mut replay = Replay::default();
        let ended = packages.iter().try_for_each(|package| self.replay_package(package, setup, &mut replay));

        let custom = corpus::custom_folder(corpus::root(setup));
        if !names_a_problem(setup) && custom.is_dir() {
            let cause = tr("cases of your own problems need their --problem, --reference or --name, and a --solution");
            self.warn(Warning::Skipped { path: custom, cause: cause.to_owned() });
        }
        replay.failures.sort_by(|left, right| left.file.cmp(&right.file));
        replay.status = match ended {
            _ if self.is_interrupted() => Status::Interrupted,
            Err(error) => return Err(error),
            Ok(()) if !replay.damaged.is_empty() => Status::Error,
            Ok(()) if replay.cases == 0 => return Err(nothing_to_replay(setup)),
            Ok(()) if replay.failures.is_empty() => Status::Passed,
            Ok(()) if replay.failures.iter().all(|failure| failure.differs_because.is_some()) => Status::Differs,
            Ok(()) => Status::Failed,
        };
        Ok(replay)
    }

    fn replay_package(&self, package: &Package, setup: &Setup, replay: &mut Replay) -> Result<(), Error> {
        let has_subject = setup.solution.is_some() || setup.solver.is_some();
        if !has_subject && package.solvers.is_empty() {
            return Err(Error::Usage(tr("name the program to replay these cases on with --solution").to_owned()));
        }
        setup.solver.as_deref().map(|name| package.solver(name)).transpose()?;

        // Entries that were judged alike share one build. They are read again when their turn comes, so that
        // they are never all in memory.
        let mut groups: Vec<(Judging, Vec<PathBuf>)> = Vec::new();
        for file in package.case_folder(setup)?.inputs()? {
            let entry = CorpusEntry::read(&file, package.format.largest_input);
            match entry.and_then(|entry| judging_of(entry.record, package, setup)) {
                Err(message) => replay.damaged.push(Damaged { file, message }),
                Ok(judging) => match groups.iter_mut().find(|(known, _)| *known == judging) {
                    Some((_, members)) => members.push(file),
                    None => groups.push((judging, vec![file])),
                },
            }
        }

        for (judging, members) in groups {
            let subject = has_subject.then(|| package.subject(setup, &judging)).transpose()?;
            let (problem, subjects) = Problem::assemble(self, package, &judging, Needs::to_judge(subject.as_slice()))?;
            let examiner = Examiner { session: self, problem: &problem };
            let replayer = Replayer { examiner, package, subject: subjects.first(), slow_runs: SlowRuns::default() };
            let results: Vec<_> =
                self.pool.install(|| members.par_iter().with_max_len(1).map(|file| replayer.check(file)).collect());
            for (file, result) in members.into_iter().zip(results) {
                match result {
                    Ok((failure, has_answer)) => {
                        replay.cases += 1;
                        replay.unanswered += u64::from(!has_answer);
                        replay.failures.extend(failure);
                    }
                    Err(Error::Cancelled) => {}
                    Err(error @ Error::Program(_)) => return Err(error),
                    Err(error) => replay.damaged.push(Damaged { file, message: error.to_string() }),
                }
            }
            problem.oracle.audit()?;
        }
        Ok(())
    }
}

/// A solution alone means the cases that its searches have saved, if those are all of one problem.
fn with_its_folder(setup: &Setup) -> Result<Setup, Error> {
    let stem = setup.solution.as_deref().and_then(Path::file_stem).filter(|_| !names_a_problem(setup));
    let mut names =
        stem.map(|stem| CaseFolder::derived_from(corpus::root(setup), &stem.to_string_lossy())).unwrap_or_default();
    if names.len() > 1 {
        return Err(Error::Usage(tr!(
            "a file of that name has cases for several references. Name the reference too, or choose with --name among {}",
            names.join(", ")
        )));
    }
    Ok(Setup { name: names.pop().or(setup.name.clone()), ..setup.clone() })
}

/// How an entry is judged: as it was when found, unless the options say otherwise.
fn judging_of(record: Option<SavedRecord>, package: &Package, setup: &Setup) -> Result<Judging, String> {
    let Some(SavedRecord { subject, judged, .. }) = record else { return Ok(setup.judging.clone()) };
    if let (Some(checker), None, None) = (&judged.checker, &package.checker, setup.judging.compare) {
        return Err(tr!("it was judged by the checker {checker}; name that with --checker"));
    }
    if let (Some(interactor), None) = (&judged.interactor, &package.interactor) {
        return Err(tr!("it was judged by the interactor {interactor}; name that with --interactor"));
    }
    let mut stored = judged.judging;
    // The language belongs to the program that failed, and not to the case.
    stored.language.take_if(|_| setup.solution.as_deref().and_then(Path::file_name) != Some(subject.name.as_ref()));
    stored.compare.take_if(|compare| *compare == Compare::default());
    Ok(setup.judging.or(stored))
}

struct Replayer<'a> {
    examiner: Examiner<'a>,
    package: &'a Package,
    /// With none, the entry itself is checked, against the built-in solvers.
    subject: Option<&'a Solver>,
    slow_runs: SlowRuns,
}

impl Replayer<'_> {
    /// The failure on one entry, if any, and whether there was an answer to hold the subject to.
    fn check(&self, file: &Path) -> Result<(Option<ReplayFailure>, bool), Error> {
        let Examiner { session, problem } = self.examiner;
        let (oracle, cancel) = (&problem.oracle, || session.is_interrupted());
        if cancel() {
            return Err(Error::Cancelled);
        }
        let entry = self.examiner.load_or_fail(&FixedCase::saved(file.to_owned()), &cancel)?;
        let stored = entry.stored.as_ref().map(|stored| stored.answer.clone());
        let computed = match &oracle.reference {
            Some(reference) if entry.was_saved_without_answer() => {
                reference.answer_if_able(&entry.case, RunMode::Normal, &cancel)?.ok()
            }
            _ => oracle.answer(&entry.case, RunMode::Normal, &cancel)?,
        };
        let Some(subject) = self.subject else {
            return Ok((self.check_entry(&entry, &stored.or(computed).ok_or(Reason::NoReference))?, true));
        };

        // A stored answer that the reference contradicts must not be held against the subject.
        if let Some(stored) = &stored
            && let Some(contradiction) = oracle.contradiction(&entry.case, computed.as_deref(), stored, &cancel)?
        {
            return Err(Error::Helper(contradiction));
        }
        let expected = computed.or(stored).ok_or(Reason::NoReference);
        let earlier =
            entry.record.iter().flat_map(|record| &record.earlier_calls).map(|call| Case::of_text(call.as_bytes()));
        let after_calls = Some(earlier.collect::<Vec<_>>())
            .filter(|earlier| !earlier.is_empty() && problem.validator.signature.is_some());
        let subject =
            &after_calls.and_then(|earlier| subject.varied(Variation::AfterCalls(earlier))).unwrap_or(subject.clone());
        Ok((self.failure_of(subject, &entry, &expected)?, oracle.can_judge(expected.as_deref().ok())))
    }

    /// The right solvers must give the answer, and the known bug that the entry names must not.
    fn check_entry(&self, entry: &Candidate, expected: &ExpectedAnswer) -> Result<Option<ReplayFailure>, Error> {
        let failure_of = |name| self.failure_of(&Solver::BuiltIn(self.package.solver(name)?), entry, expected);
        if let Some(failure) = [FAST, REFERENCE].into_iter().find_map(|name| failure_of(name).transpose()) {
            return failure.map(Some);
        }
        let subject = entry.record.as_ref().map(|record| &record.subject);
        match subject
            .filter(|subject| subject.kind == SubjectKind::BuiltIn && ![FAST, REFERENCE].contains(&&*subject.name))
        {
            Some(bug) if failure_of(&bug.name)?.is_none() => {
                Err(Error::Helper(tr!("the known bug {} no longer fails on it", bug.name)))
            }
            _ => Ok(None),
        }
    }

    fn failure_of(
        &self,
        subject: &Solver,
        entry: &Candidate,
        expected: &ExpectedAnswer,
    ) -> Result<Option<ReplayFailure>, Error> {
        let examiner @ Examiner { session, problem } = self.examiner;
        let (record, started, cancel) = (entry.record.as_ref(), Instant::now(), || session.is_interrupted());
        let intermittent = record.and_then(|record| record.intermittent);
        let runs =
            intermittent.map_or(1, |seen| (seen.runs / seen.failures.max(1)).saturating_mul(INTERMITTENT_FACTOR));
        let run = |_| {
            let mut examined = examiner.examine(subject, entry, expected.clone(), RunMode::Cold, &cancel)?;
            let confirmed = examiner.confirm(subject, &mut examined, &self.slow_runs, &cancel)?;
            match &examined.outcome {
                Outcome::Unjudged(reason) if !examined.ended_well() => Err(Error::Helper(reason.to_string())),
                _ => Ok(confirmed.map(|confirmed| (confirmed.failing.failure, confirmed.uncertainty))),
            }
        };
        let attempts = (0..runs.max(1)).take_while(|_| started.elapsed() < INTERMITTENT_TIME);
        Ok(attempts.map(run).find_map(Result::transpose).transpose()?.map(|(failure, differs_because)| ReplayFailure {
            differs_because,
            earlier_calls: subject.earlier_calls(),
            file: entry.file.clone().unwrap_or_default(),
            subject: subject.name().into_owned(),
            verdict: failure.verdict,
            input: entry.case.to_lossy_string(),
            expected: failure.expected.as_deref().map(|answer| excerpt(answer, OUTPUT_SHOWN).into_owned()),
            actual: excerpt(&failure.actual, OUTPUT_SHOWN).into_owned(),
            difference: problem.oracle.difference(&failure),
            conversation: failure.conversation.as_deref().cloned(),
            detail: failure.detail,
            validated: problem.validator.standing() == Standing::Checked
                || record.is_some_and(|record| record.standing(Standing::Given).is_validated()),
            generator_changed: record.is_some_and(|record| record.has_other_generator(&self.package.generators)),
        }))
    }
}

fn nothing_to_replay(setup: &Setup) -> Error {
    const MOST_NAMES: usize = 10;
    let root = corpus::root(setup);
    let mut message = tr!("there is nothing to replay: the folder {} holds no case of this problem", root.display());
    let folders = fs::read_dir(corpus::custom_folder(root)).into_iter().flatten().flatten().take(MOST_NAMES);
    let names: Vec<_> = folders.map(|folder| folder.file_name().to_string_lossy().into_owned()).collect();
    if !names.is_empty() {
        message += tr(". An edited reference or a renamed solution counts as another problem; --name chooses among ");
        message += &names.join(", ");
    }
    Error::Usage(message)
}
