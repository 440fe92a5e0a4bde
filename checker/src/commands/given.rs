//! The commands that take one input: `shrink`, `solve` and `explain`.

use std::borrow::Cow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{io, thread};

use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, RunMode};

use super::conclude::Conclusion;
use crate::api::excerpt::OUTPUT_SHOWN;
use crate::input::Case;
use crate::input::files::{RawInput, read_capped};
use crate::judge::Witnesses;
use crate::load::package::{Package, SolverRecipe};
use crate::problem::{Needs, Problem};
use crate::program::solver::{REFERENCE, Solver};
use crate::search::{Finding, Lineup, Suspect};
use crate::verdict::{Candidate, Examiner};
use crate::{
    Error, Input, Origin, Reason, Report, Sampling, Session, Setup, Shrinking, Solved, Status, Stopped, Warning,
};

impl Session {
    /// Minimizes a given input. `seed` is for the generator, if there is one to draw smaller inputs from.
    pub fn shrink(&self, setup: &Setup, input: &Input, seed: u64, shrinking: &Shrinking) -> Result<Report, Error> {
        let package = self.open(setup)?;
        let subject = [package.subject(setup, &setup.judging)?];
        let sampling = Sampling { seed, ..Sampling::default() };
        let needs = Needs { sources: Some(&sampling), ..Needs::to_judge(&subject) };
        let (problem, subjects, case) = self.prepare(&package, setup, input, needs)?;

        let lineup = Lineup::new(Examiner { session: self, problem: &problem }, &subjects);
        let conclusion = Conclusion::new(lineup.examiner, setup, &package, seed, shrinking, None)?;
        let (candidate, cancel, started) =
            (Candidate::new(case, Origin::Given), || self.is_interrupted(), Instant::now());
        let finding = lineup.try_case(&candidate, &cancel, &cancel)?;
        let mut report = Report {
            problem: conclusion.folder.name.clone(),
            subject: subjects[0].name().into_owned(),
            seed,
            fixed_cases: 1,
            seconds: started.elapsed().as_secs_f64(),
            rests_on: problem.basis(),
            unread: problem.unread(),
            ..Report::default()
        };
        report.tried.largest_bytes = candidate.case.text().len() as u64;
        lineup.check_reference_prints()?;
        match finding {
            Finding::Suspect(subject, examined) => {
                report.counterexample = conclusion.conclude(Suspect { subject, candidate, examined })?;
            }
            Finding::Clear(cleared) => match cleared.unjudged {
                None => problem.oracle.audit()?,
                Some(unjudged) if unjudged.reason == Reason::NoReference => self.warn(Warning::CrashesOnly),
                Some(unjudged) => {
                    return Err(Error::Helper(tr!("this input cannot be judged, because {}", unjudged.reason)));
                }
            },
        }
        if report.counterexample.is_none() && self.is_interrupted() {
            return Err(Error::Cancelled);
        }
        if let Some(found) = &report.counterexample {
            report.status = if self.is_interrupted() { Status::Interrupted } else { found.status() };
            report.stopped = Stopped::Counterexample;
        }
        conclusion.add_causes(&subjects, &mut report);
        Ok(report)
    }

    /// Validates an input and answers it.
    pub fn solve(&self, setup: &Setup, input: &Input) -> Result<Solved, Error> {
        let package = self.with_time_limit(Package::load_if_named(setup)?, setup)?;
        if package.interactor.is_some() {
            return self.solve_interactively(&package, setup, input);
        }
        let asks_reference = setup.solution.is_none()
            && package.references.first().and_then(SolverRecipe::program).is_some()
            && setup.solver.as_deref().is_none_or(|name| name == REFERENCE);
        let subject = (!asks_reference).then(|| package.subject(setup, &setup.judging)).transpose()?;
        let needs = Needs { subjects: subject.as_slice(), reference: asks_reference, ..Needs::default() };
        let (problem, subjects, case) = self.prepare(&package, setup, input, needs)?;

        let cancel = || self.is_interrupted();
        let text = |bytes: Cow<[u8]>| String::from_utf8_lossy(&bytes).into_owned();
        let Some(subject) = subjects.first() else {
            let answer = problem.oracle.answer(&case, RunMode::Cold, &cancel)?.unwrap_or_default();
            return Ok(Solved { output: text((*answer).into()), ..Solved::default() });
        };
        let reply = subject.solve(&case, RunMode::Cold, &cancel)?;
        let (verdict, detail) = reply.breakdown().unzip();
        let most = if verdict.is_some() { OUTPUT_SHOWN as u64 } else { OUTPUT_CAP };
        Ok(Solved { output: text(reply.output(most)?), verdict, detail, stderr: reply.stderr(), conversation: None })
    }

    /// Has the solution, or else the reference, talk with the interactor.
    fn solve_interactively(&self, package: &Package, setup: &Setup, input: &Input) -> Result<Solved, Error> {
        let reference = package.references.first().filter(|_| setup.solution.is_none()).cloned();
        let subject = [reference.map_or_else(|| package.subject(setup, &setup.judging), Ok)?];
        let (mut problem, subjects, case) = self.prepare(package, setup, input, Needs::to_judge(&subject))?;
        // The conversation is wanted even on an input that the reference fails on.
        problem.oracle.witnesses = Witnesses::default();
        let interactor = problem.oracle.interactor.as_ref().expect("the package has one");
        interactor.converse(&problem.oracle, &subjects[0], &case, &|| self.is_interrupted())
    }

    /// Draws the reference's run, and where the setup's solver leaves it if that is a known bug.
    pub fn explain(&self, setup: &Setup, input: &Input) -> Result<String, Error> {
        let package = Package::load(&Setup { reference: None, checker: None, ..setup.clone() })?;
        let not_built_in = || Error::Usage(tr("only a built-in problem can be explained").to_owned());
        let known_bugs = package.known_bugs.as_ref().ok_or_else(not_built_in)?;
        let mistake = setup.solver.as_deref().map(|name| package.solver(name)).transpose()?;
        let (_, _, case) = self.read_given(&package, input)?;
        Ok((known_bugs.draw)(&case, mistake.map(|solver| solver.name)).text)
    }

    /// Reads a given input and builds the problem. A fault in the input's format is reported before any build.
    fn prepare(
        &self,
        package: &Package,
        setup: &Setup,
        input: &Input,
        needs: Needs,
    ) -> Result<(Problem, Vec<Solver>, Case), Error> {
        let (name, raw, _) = self.read_given(package, input)?;
        let (problem, subjects) = Problem::assemble(self, package, &setup.judging, needs)?;
        let case = problem.validator.admit(&name, &raw, &|| self.is_interrupted())?;
        Ok((problem, subjects, case))
    }

    /// The name of a given input, its bytes, and what they parse to.
    fn read_given(&self, package: &Package, input: &Input) -> Result<(String, RawInput, Case), Error> {
        // On a thread of its own, since Ctrl-C does not end a read from a terminal or a pipe.
        let (sender, receiver) = mpsc::channel();
        let (input, largest) = (input.clone(), package.format.largest_input);
        thread::spawn(move || {
            sender.send(match input {
                Input::File(path) => RawInput::read(&path, largest).map(|raw| (path.display().to_string(), raw)),
                Input::Stdin => {
                    let name = tr("standard input");
                    let bytes = read_capped(io::stdin(), largest).map_err(Error::read(name.as_ref()));
                    bytes.map(|bytes| (name.to_owned(), RawInput::Handwritten(bytes)))
                }
            })
        });
        let (name, raw) = loop {
            match receiver.recv_timeout(Duration::from_millis(20)) {
                Ok(read) => break read?,
                Err(RecvTimeoutError::Timeout) if !self.is_interrupted() => {}
                Err(_) => return Err(Error::Cancelled),
            }
        };
        match (package.format.parse)(raw.bytes()) {
            Ok(case) => Ok((name, raw, case)),
            Err(cause) => Err(Error::InvalidInput { name, cause }),
        }
    }
}
