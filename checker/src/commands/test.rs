//! `test`: a solution on its samples, with a verdict for each.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use stress_locale::tr;
use stress_runner::{Cancel, RunMode};

use crate::api::excerpt::{OUTPUT_SHOWN, excerpt};
use crate::load::fixed::FixedCase;
use crate::load::package::Package;
use crate::problem::{Needs, Problem};
use crate::program::solver::{Solver, Variation};
use crate::search::Variations;
use crate::session::lock;
use crate::verdict::{Candidate, Examiner, Outcome, SlowRuns};
use crate::{Error, Resemblance, Session, Setup, Status, Tested, TestedCase, Warning};

impl Session {
    /// Runs the subject on the samples at `paths`. With none, it takes the problem's own, or else those beside the
    /// solution. The cases named in `first` go first. `receive` hears of each case in order, as soon as it can.
    pub fn test(
        &self,
        setup: &Setup,
        paths: &[PathBuf],
        first: &[String],
        receive: impl Fn(&TestedCase) + Sync,
    ) -> Result<Tested, Error> {
        // A few cases do not repay a warm host, and a new process has the time and memory that a judge would see.
        let setup = &Setup { cold: true, ..setup.clone() };
        let package = self.with_time_limit(Package::load_for_test(setup, paths)?, setup)?;
        if package.fixed.is_empty() {
            return Err(no_samples(setup, paths));
        }
        let mut cases: Vec<_> = names(&package).into_iter().zip(&package.fixed).collect();
        cases.sort_by_key(|(name, _)| !first.contains(name));

        let subject = [package.subject(setup, &setup.judging)?];
        let reference = setup.reference.is_some() || !package.fixed.iter().all(FixedCase::has_an_answer);
        let needs = Needs { reference, ..Needs::to_judge(&subject) };
        let (mut problem, subjects) = Problem::assemble(self, &package, &setup.judging, needs)?;
        problem.oracle.keeps_output = true;
        let examiner = Examiner { session: self, problem: &problem };
        let tester = Tester { examiner, subject: &subjects[0], package: &package, slow_runs: SlowRuns::default() };

        let finished = Mutex::new(InOrder::default());
        let trouble = self.earliest(cases.into_iter(), &|| self.is_interrupted(), |place, (name, case), cancel| {
            tester.test(name, case, cancel).map(|case| lock(&finished).add(place, case, &receive)).err()
        });
        let mut cases = std::mem::take(&mut lock(&finished).delivered);
        if let Some((_, error)) = trouble.filter(|_| !self.is_interrupted()) {
            return Err(error);
        }
        if let Some(recipe) = subject[0].program().filter(|_| cases.iter().all(|case| case.verdict.is_none())) {
            let as_its_judge = tester.test_as_its_judge(&Variations::new(examiner, &subjects[0], recipe))?;
            as_its_judge.iter().for_each(&receive);
            cases.extend(as_its_judge);
        }
        let status = match () {
            () if self.is_interrupted() => Status::Interrupted,
            () if cases.iter().any(|case| case.verdict.is_some()) => Status::Failed,
            () if cases.iter().any(|case| case.differs) => Status::Differs,
            () if !cases.iter().any(|case| case.judged) => Status::Error,
            () => problem.oracle.audit().map(|()| Status::Passed)?,
        };
        let trouble = (status == Status::Error).then(|| {
            tr("could not test: no case has an answer to compare with. Save each beside its input, as 1.out for 1.in, or give a --reference").to_owned()
        });
        if status == Status::Passed {
            self.warn_of_other_layout(&package, setup, &problem);
        }
        Ok(Tested { status, cases, trouble })
    }
}

/// Holds a case back until those before it have finished.
#[derive(Default)]
struct InOrder {
    delivered: Vec<TestedCase>,
    waiting: BTreeMap<usize, TestedCase>,
}

impl InOrder {
    fn add(&mut self, place: usize, case: TestedCase, receive: impl Fn(&TestedCase)) {
        self.waiting.insert(place, case);
        while let Some(next) = self.waiting.remove(&self.delivered.len()) {
            receive(&next);
            self.delivered.push(next);
        }
    }
}

struct Tester<'a> {
    examiner: Examiner<'a>,
    subject: &'a Solver,
    package: &'a Package,
    slow_runs: SlowRuns,
}

impl Tester<'_> {
    fn test(&self, name: String, fixed: &FixedCase, cancel: Cancel) -> Result<TestedCase, Error> {
        let candidate = self.examiner.load_or_fail(fixed, cancel)?;
        self.test_loaded(name, self.subject, &candidate, cancel)
            .map_err(|error| error.on_case(&fixed.name(), &candidate.case.text()))
    }

    /// The last case again, run as the site would run it, if it fails then.
    fn test_as_its_judge(&self, variations: &Variations) -> Result<Option<TestedCase>, Error> {
        let cancel = || self.examiner.session.is_interrupted();
        let Some((last, earlier)) = self.package.fixed.split_last().filter(|_| !cancel()) else { return Ok(None) };
        let load = |case| self.examiner.load_or_fail(case, &cancel);
        let mut subject = variations.without_its_file(&cancel)?;
        if subject.is_none() && !earlier.is_empty() && self.package.signature.is_some() {
            subject =
                variations.after_calls(earlier.iter().map(|case| Ok(load(case)?.case)).collect::<Result<_, Error>>()?);
        }
        let Some(subject) = subject else { return Ok(None) };
        let name = tr!("{}, as the judge runs it", names(self.package).pop().unwrap_or_default());
        let mut case = self.test_loaded(name, &subject, &load(last)?, &cancel)?;
        if let Some(cause) = subject.variation().and_then(Variation::cause) {
            let place = cause.line.map(|line| tr!("Line {line}: ")).unwrap_or_default();
            case.cause = Some(place + &cause.message);
        }
        Ok(case.verdict.is_some().then_some(case))
    }

    fn test_loaded(
        &self,
        name: String,
        subject: &Solver,
        candidate: &Candidate,
        cancel: Cancel,
    ) -> Result<TestedCase, Error> {
        let examiner @ Examiner { session, problem } = self.examiner;
        let (oracle, case) = (&problem.oracle, &candidate.case);
        let mut examined =
            examiner.examine(subject, candidate, examiner.expected(candidate, cancel)?, RunMode::Cold, cancel)?;
        let failure = examiner.confirm(subject, &mut examined, &self.slow_runs, cancel)?.map(|it| it.failing.failure);
        let doubt = match &examined.outcome {
            Outcome::Unjudged(reason) if !examined.ended_well() => Some(reason.to_string()),
            _ => None,
        };
        let differs = matches!(examined.outcome, Outcome::Differs(..));
        let (judgement, answer) = (examined.judgement.unwrap_or_default(), examined.answer);
        let resemblance = failure.as_ref().and_then(|failure| oracle.resemblance(failure));
        if resemblance == Some(Resemblance::Rounding) {
            session.warn(Warning::NearlyEqual);
        }
        let [actual, stderr] = *judgement.printed.unwrap_or_default();
        let stored_in = candidate.stored.as_ref().map(|stored| stored.file.display().to_string());
        Ok(TestedCase {
            file: candidate.file.clone(),
            name,
            verdict: failure.as_ref().map(|failure| failure.verdict).filter(|_| !differs),
            differs,
            cause: None,
            earlier_calls: subject.earlier_calls(),
            judged: matches!(examined.outcome, Outcome::Pass | Outcome::Fail(_)),
            seconds: judgement.cost.time.as_secs_f64(),
            memory: judgement.cost.memory,
            input: excerpt(&case.text(), OUTPUT_SHOWN).into_owned(),
            parameters: self.package.parameters(),
            answer_from: stored_in.or_else(|| problem.basis().answer),
            expected: answer.map(|answer| excerpt(&answer, OUTPUT_SHOWN).into_owned()),
            actual,
            stderr,
            difference: failure.as_ref().and_then(|failure| oracle.difference(failure)),
            conversation: failure.as_ref().and_then(|failure| failure.conversation.as_deref().cloned()),
            detail: failure.and_then(|failure| failure.detail).or(doubt),
            resemblance,
        })
    }
}

/// A different name for each case.
fn names(package: &Package) -> Vec<String> {
    let short = |file: &Path| {
        let inside = package.folder.as_ref().and_then(|folder| file.strip_prefix(folder).ok());
        // The name of cph's file is mostly a hash.
        let is_cph = file.extension().is_some_and(|extension| extension == "prob");
        if is_cph { "cph".to_owned() } else { inside.unwrap_or(file).display().to_string() }
    };
    let files: Vec<_> = package.fixed.iter().map(|case| case.path().map_or("sample".to_owned(), short)).collect();
    let mut counts: HashMap<&str, [usize; 2]> = HashMap::new();
    files.iter().for_each(|file| counts.entry(file).or_default()[0] += 1);
    let numbered = |file: &String| {
        let [total, seen] = counts.get_mut(file.as_str()).expect("each file was counted");
        *seen += 1;
        if *total == 1 { file.clone() } else { format!("{file} #{seen}") }
    };
    files.iter().map(numbered).collect()
}

fn no_samples(setup: &Setup, paths: &[PathBuf]) -> Error {
    let solution = setup.solution.as_deref().unwrap_or("SOLUTION".as_ref()).display();
    Error::Usage(match (paths.first().or(setup.samples.as_ref()), &setup.problem) {
        (Some(path), _) => tr!("{} holds no sample", path.display()),
        (None, Some(problem)) => tr!(
            "the problem {0} comes with no samples, and there are none beside {solution}. Save the statement's as \
             1.in and 1.out, or search for a failing input with `stress {solution} -p {0}`",
            problem.display()
        ),
        (None, None) => tr!("found no samples for {solution}. Save them beside it as 1.in and 1.out, or name them: \
             `stress test {solution} PATH`. `stress solve {solution}` runs it on what you type. To search for a \
             failing input, name a --problem, or give a --reference and a --spec"),
    })
}
