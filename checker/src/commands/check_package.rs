//! Checking a package against itself: its inputs are valid, its references agree with each other and with
//! the stored answers, and its other submissions get the verdicts that it expects.

use stress_locale::tr;
use stress_runner::{Cancel, OUTPUT_CAP, Recipe, RunMode};

use super::expected_verdicts::Scorecard;
use crate::input::Case;
use crate::input::files::read_file;
use crate::judge::{Answer, Witnesses};
use crate::load::expectation::{Expectations, JudgedOutput};
use crate::load::package::{Package, SolverRecipe};
use crate::problem::{Needs, Problem};
use crate::search::Lineup;
use crate::verdict::Examiner;
use crate::{Error, Maker, Report, Search, Session, Setup, Shrinking, Status, Warning};

impl Session {
    pub(super) fn check_package(
        &self,
        mut package: Package,
        setup: &Setup,
        search: &Search,
        shrinking: &Shrinking,
    ) -> Result<Report, Error> {
        // What a search for someone else's bug would put up with is a finding here.
        (package.conventions.skips_invalid_generated, package.conventions.references_keep_limits) = (false, false);
        let mut expectations = std::mem::take(&mut package.expectations);
        expectations.skipped.drain(..).for_each(|warning| self.warn(warning));
        if package.validators.is_empty() {
            package.validators.append(&mut expectations.partial_validators);
        }
        let mut search = search.clone();
        if package.conventions.has_official_tests && search.sampling.from.is_empty() {
            // The tests are few and large, so a warm host would save less than its spot checks cost.
            package.each_recipe(|recipe| recipe.cold = true);
            expectations.submissions.iter_mut().for_each(|submission| submission.recipe.cold = true);
        } else if search.sampling.from.is_empty() {
            let written = [(Maker::Generator, !package.generators.is_empty()), (Maker::Spec, package.spec.is_some())];
            search.sampling.from.extend(written.into_iter().filter_map(|(maker, is_there)| is_there.then_some(maker)));
        }
        let toolbox = self.toolbox()?;
        // A package can be checked without those of its extra solutions whose language is missing.
        let is_installed = |recipe: &Recipe| {
            let skip =
                |error: stress_runner::Error| Warning::Skipped { path: recipe.path.clone(), cause: error.to_string() };
            toolbox.check_tools(recipe).map_err(|error| self.warn(skip(error))).is_ok()
        };
        // The first reference gives the answers, unless an interactor judges it like any other.
        let others = package
            .references
            .iter()
            .skip(package.interactor.is_none().into())
            .filter(|other| other.program().is_some_and(is_installed));
        let mut solutions: Vec<_> = others.cloned().collect();
        expectations.submissions.retain(|submission| is_installed(&submission.recipe));
        let limited = expectations.submissions.iter().map(|it| package.under_limits(it.recipe.clone(), &setup.judging));
        solutions.extend(limited.map(SolverRecipe::from));

        let sources = (!search.sampling.from.is_empty()).then_some(&search.sampling);
        let needs = Needs { sources, ..Needs::to_judge(&solutions) };
        let (mut problem, solutions) = Problem::assemble(self, &package, &setup.judging, needs)?;
        problem.oracle.witnesses = Witnesses::default();
        self.test_validators(&problem, &expectations)?;

        let (others, submitted) = solutions.split_at(solutions.len() - expectations.submissions.len());
        let scorecards: Vec<_> = submitted
            .iter()
            .zip(&expectations.submissions)
            .map(|(solver, it)| Scorecard::new(solver, &it.expected))
            .collect();
        let try_submissions = |case: &Case, answer: Option<&Answer>, cancel: Cancel| {
            problem.oracle.check_checker(case, answer.map(|answer| &**answer), cancel)?;
            scorecards.iter().try_for_each(|card| card.try_case(&problem.oracle, case, answer, cancel))
        };
        let examiner = Examiner { session: self, problem: &problem };
        let lineup = Lineup { examiner, subjects: others, observer: Some(&try_submissions), variations: None };
        let mut report = self.search_with(lineup, &package, setup, &search, shrinking)?;
        if report.counterexample.is_none() {
            tr("the folder").clone_into(&mut report.subject);
        }
        if report.status == Status::Passed {
            scorecards.iter().try_for_each(|card| card.conclude(report.cases + report.fixed_cases))?;
        }
        Ok(report)
    }

    /// Tries the validators on the inputs and outputs that the package has for that.
    fn test_validators(&self, problem: &Problem, expectations: &Expectations) -> Result<(), Error> {
        let interrupted = || self.is_interrupted();
        for file in &expectations.invalid_inputs {
            let case = Case::of_text(&read_file(file, OUTPUT_CAP)?);
            if problem.validator.objection(&case, RunMode::Normal, &interrupted)?.is_none() {
                return Err(Error::Helper(tr!("{} is meant to be invalid, but it is accepted", file.display())));
            }
        }
        for JudgedOutput { file, is_right } in &expectations.outputs {
            let read = |end| read_file(&file.with_extension(end), OUTPUT_CAP);
            let (case, answer) = (Case::of_text(&read("in")?), read("ans")?);
            let rejection =
                problem.oracle.rejection(&case, Some(&answer), &read("out")?, RunMode::Normal, &interrupted)?;
            if rejection.is_none() != *is_right {
                let [meant, found] = if *is_right { ["accepted", "rejected"] } else { ["rejected", "accepted"] };
                return Err(Error::Helper(tr!("{} is meant to be {meant}, but it is {found}", file.display())));
            }
        }
        Ok(())
    }
}
