//! `run`: the fixed cases, then the generated ones, until one fails.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use stress_runner::{Cancel, Pace, Request};

use super::conclude::{Suspect, Trial};
use crate::corpus::{Entry, Shelf};
use crate::judge::Finding;
use crate::parties::{Needs, Parties};
use crate::problem::{Domain, Files, FixedCase, FixedInput, read_answer, read_file};
use crate::solver::helper_output;
use crate::source::Source;
use crate::{Error, Event, Origin, Report, Search, Session, Setup, Shrinking, Status, Stopped, Warning};

const USUAL_ITERS: u64 = 10_000;
const USUAL_DURATION: Duration = Duration::from_secs(60);
/// A run that is dropped after this long may well have been a hang.
const SUSPICIOUSLY_LONG: Duration = Duration::from_secs(1);

enum Case<'a> {
    Fixed(&'a FixedCase),
    Generated(u64),
}

pub(super) fn run<D: Domain>(
    session: &Session,
    setup: &Setup,
    search: &Search,
    shrinking: &Shrinking,
) -> Result<Report, Error> {
    let files = Files::find::<D>(setup)?;
    let shelf = files.shelf::<D>()?;
    let mut fixed = if search.generated_only { Vec::new() } else { files.fixed_cases::<D>() };
    let has_generator = D::NAME.is_some() || !files.generators.is_empty();
    if !has_generator && fixed.is_empty() {
        return Err(files.refusal("there is no generator and no fixed input to try. Give a generator with --generator"));
    }
    if !search.generated_only {
        fixed.extend(saved_cases(session, &shelf));
    }
    let needs = Needs {
        generator: Some(&search.sampling),
        single_inputs: !search.generated_only,
        folder_check: true,
        ..Needs::judging()
    };
    let parties = Parties::<D>::gather(session, &files, &setup.judging, needs)?;
    if parties.judge.reference.is_none() && parties.judge.checker.is_none() {
        session.warn(Warning::CrashesOnly);
    }

    let trial = Trial { session, setup, parties: &parties, shelf: &shelf, seed: search.sampling.seed, shrinking };
    let hunt = Hunt {
        trial,
        is_folder_check: files.is_folder() && setup.solution.is_none(),
        has_failed: parties.rejected.iter().map(|_| AtomicBool::new(false)).collect(),
    };
    let report = hunt.search(search, &fixed)?;
    if let Some(repeats) = parties.source.generators().and_then(|generators| generators.repeats()) {
        session.warn(repeats);
    }

    let layout_may_matter = D::NAME.is_none() && setup.solution.is_some() && setup.judging.compare.is_none();
    if layout_may_matter && report.status == Status::Passed && parties.judge.forgave_layout.load(Relaxed) {
        session.warn(Warning::OtherLayout);
    }

    let mut rejected = parties.rejected.iter().zip(&hunt.has_failed);
    match rejected.find(|(_, has_failed)| !has_failed.load(Relaxed)) {
        _ if report.status != Status::Passed => Ok(report),
        _ if report.cases + report.fixed_cases == 0 => Err(Error::Usage(
            "no case was tried, so nothing is known; allow more with --iters or --duration".to_owned(),
        )),
        Some((solution, _)) => {
            let (name, cases) = (solution.name(), report.cases + report.fixed_cases);
            Err(Error::Helper(format!("{name} is meant to be rejected, but it passed all {cases} cases")))
        }
        None => Ok(report),
    }
}

fn saved_cases(session: &Session, shelf: &Shelf) -> impl Iterator<Item = FixedCase> {
    let warn = |error: Error| session.warn(Warning::Skipped { path: shelf.folder.clone(), cause: error.to_string() });
    let files = shelf.inputs().map_err(warn).unwrap_or_default();
    files.into_iter().map(|file| FixedCase { origin: Origin::Saved, input: FixedInput::File(file), answer: None })
}

struct Hunt<'a, D: Domain> {
    trial: Trial<'a, D>,
    is_folder_check: bool,
    /// For each of a folder's wrong solutions.
    has_failed: Vec<AtomicBool>,
}

impl<'a, D: Domain> Hunt<'a, D> {
    fn search(&self, search: &Search, fixed: &[FixedCase]) -> Result<Report, Error> {
        let Trial { session, parties, shelf, seed, .. } = self.trial;
        let (iters, duration) = match (search.iters, search.duration) {
            (None, None) => (Some(USUAL_ITERS), Some(USUAL_DURATION)),
            bounds => bounds,
        };
        let iters = if matches!(parties.source, Source::Nothing) { Some(0) } else { iters };
        let count = iters.map(|iters| iters.saturating_sub(search.shard.first).div_ceil(search.shard.step));
        let generated = (0..count.unwrap_or(u64::MAX))
            .map_while(|turn| search.shard.step.checked_mul(turn)?.checked_add(search.shard.first));
        let cases = fixed.iter().map(Case::Fixed).chain(generated.map(Case::Generated));

        let subject = match &parties.subjects[..] {
            [subject] if !self.is_folder_check => subject.name().into_owned(),
            _ => "the folder".to_owned(),
        };
        let mut report = Report { problem: shelf.name.clone(), subject, seed, ..Report::default() };
        let mut searched = Duration::ZERO;
        // A suspect may be cleared in the end, and then the search goes on after it.
        let mut done = 0;
        loop {
            session.emit(Event::Searching(count));
            let started = Instant::now();
            let is_time_up = || duration.is_some_and(|duration| searched + started.elapsed() >= duration);
            let tally = Tally::default();
            let stop = || session.is_interrupted() || is_time_up();
            let hit = session
                .earliest(cases.clone().skip(done), &stop, |_, case, cancel| self.try_case(&case, &tally, cancel));
            let was_time_up = is_time_up();
            searched += started.elapsed();
            report.seconds = searched.as_secs_f64();

            let Some((position, suspect)) = hit else {
                report.fixed_cases += tally.fixed.into_inner();
                report.cases += tally.generated.into_inner();
                if session.is_interrupted() {
                    (report.status, report.stopped) = (Status::Interrupted, Stopped::Interrupted);
                } else if was_time_up
                    && Some(report.cases) != count.filter(|_| report.fixed_cases == fixed.len() as u64)
                {
                    report.stopped = Stopped::Duration;
                    let seconds = tally.longest_dropped_seconds.into_inner();
                    if seconds >= SUSPICIOUSLY_LONG.as_secs() {
                        session.warn(Warning::DroppedSlowRun { seconds });
                    }
                }
                return Ok(report);
            };
            done += position + 1;
            report.fixed_cases = done.min(fixed.len()) as u64;
            report.cases = done as u64 - report.fixed_cases;
            let suspect = suspect?;
            report.counterexample = self.trial.conclude(&suspect)?;
            if report.counterexample.is_some() {
                report.subject = suspect.subject.name().into_owned();
                report.status = if session.is_interrupted() { Status::Interrupted } else { Status::Failed };
                report.stopped = Stopped::Counterexample;
                return Ok(report);
            }
        }
    }

    /// A suspect or trouble, either of which ends the search.
    fn try_case(&self, case: &Case, tally: &Tally, cancel: Cancel) -> Option<Result<Suspect<'a, D>, Error>> {
        let session = self.trial.session;
        let started = Instant::now();
        let (examined, passed) = match *case {
            Case::Fixed(case) => (self.try_fixed(case, cancel), &tally.fixed),
            Case::Generated(index) => (self.try_generated(index, cancel), &tally.generated),
        };
        match (examined, case) {
            (Ok(None), _) => {
                passed.fetch_add(1, Relaxed);
                if matches!(case, Case::Generated(_)) {
                    session.emit(Event::Passed);
                }
                None
            }
            (Err(Error::Cancelled), _) => {
                tally.longest_dropped_seconds.fetch_max(started.elapsed().as_secs(), Relaxed);
                None
            }
            (
                Err(error @ Error::InvalidInput { .. }),
                Case::Fixed(FixedCase { origin: Origin::Saved, input: FixedInput::File(path), .. }),
            ) => {
                session.warn(Warning::Skipped { path: path.clone(), cause: error.to_string() });
                None
            }
            (examined, _) => examined.transpose(),
        }
    }

    fn try_generated(&self, index: u64, cancel: Cancel) -> Result<Option<Suspect<'a, D>>, Error> {
        let Parties { source, judge, .. } = self.trial.parties;
        let (input, _) = source.case(index, judge, cancel)?;
        let examined = self.examine(&input, None, Origin::Generated, Some(index), cancel);
        examined.map_err(|error| error.on_case(&source.name_of(index), &D::text(&input)))
    }

    fn try_fixed(&self, case: &FixedCase, cancel: Cancel) -> Result<Option<Suspect<'a, D>>, Error> {
        let Parties { judge, single_inputs, .. } = self.trial.parties;
        let (name, bytes) = match &case.input {
            FixedInput::Sample(text) => ("a sample".to_owned(), text.as_bytes().to_vec()),
            FixedInput::File(path) if case.origin == Origin::Saved => {
                let name = "the saved case".to_owned();
                let entry = Entry::read(path, D::LARGEST_INPUT).map_err(|cause| Error::InvalidInput { name, cause })?;
                (path.display().to_string(), entry.input)
            }
            FixedInput::File(path) => (path.display().to_string(), read_file(path, D::LARGEST_INPUT)?),
            FixedInput::Printed(place) => {
                let program = &single_inputs[*place];
                let run = program.run(&Request::new(Pace::Cold), cancel)?;
                (format!("the output of {}", program.path().display()), helper_output("generator", program, &run)?)
            }
        };
        let input = judge.admit(&name, &bytes, cancel)?;
        let answer = case.answer.as_deref().map(read_answer).transpose()?;
        self.examine(&input, answer.as_deref(), case.origin, None, cancel).map_err(|error| error.on_case(&name, &bytes))
    }

    fn examine(
        &self,
        input: &D::Input,
        stored_answer: Option<&[u8]>,
        origin: Origin,
        case: Option<u64>,
        cancel: Cancel,
    ) -> Result<Option<Suspect<'a, D>>, Error> {
        let Parties { judge, subjects, rejected, .. } = self.trial.parties;
        let expected = judge.expect(input, Pace::Usual, cancel)?;
        if let Some(stored) = stored_answer {
            judge.verify(input, &expected, stored, cancel)?;
        } else if self.is_folder_check {
            judge.vouch_for(input, expected.text().as_deref(), cancel)?;
        }
        for (solution, has_failed) in
            rejected.iter().zip(&self.has_failed).filter(|(_, has_failed)| !has_failed.load(Relaxed))
        {
            has_failed
                .fetch_or(judge.test_against(&expected, solution, input, Pace::Usual, cancel)?.is_some(), Relaxed);
        }
        for subject in subjects {
            let Some(seen) = judge.test_against(&expected, subject, input, Pace::Usual, cancel)? else { continue };
            // A failure that has been seen is settled even if the search's time runs out meanwhile.
            if let Some(failure) = self.trial.screen(subject, input, seen, &|| self.trial.session.is_interrupted())? {
                return Ok(Some(Suspect { subject, finding: Finding { input: input.clone(), failure }, origin, case }));
            }
        }
        Ok(None)
    }
}

#[derive(Default)]
struct Tally {
    fixed: AtomicU64,
    generated: AtomicU64,
    longest_dropped_seconds: AtomicU64,
}
