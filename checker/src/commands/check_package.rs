//! Checking a package against itself: its inputs are valid, its references agree with each other and with
//! the stored answers, and each of its wrong solutions fails.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use stress_runner::{Cancel, Pace, Recipe};

use crate::case::Case;
use crate::oracle::{Answer, Witnesses};
use crate::package::{Package, SolverRecipe};
use crate::problem::{Needs, Problem};
use crate::search::Examiner;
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
        (package.conventions.generators_may_slip, package.conventions.references_keep_limits) = (false, false);
        // The first reference gives the answers, unless an interactor judges it like any other.
        let others = package
            .references
            .iter()
            .skip(package.interactor.is_none().into())
            .filter_map(SolverRecipe::program)
            .cloned();
        let others = self.installed(others)?;
        let rejected = package.rejected.iter().map(|recipe| package.under_limits(recipe.clone(), &setup.judging));
        let solutions = [others.clone(), self.installed(rejected)?].concat();

        let mut search = search.clone();
        if search.sampling.from.is_empty() {
            let written = [(Maker::Generator, !package.generators.is_empty()), (Maker::Spec, package.spec.is_some())];
            search.sampling.from.extend(written.into_iter().filter_map(|(maker, is_there)| is_there.then_some(maker)));
        }
        let sources = (!search.sampling.from.is_empty()).then_some(&search.sampling);
        let needs = Needs { sources, ..Needs::to_judge(&solutions) };
        let (mut problem, solutions) = Problem::assemble(self, &package, &setup.judging, needs)?;
        problem.oracle.witnesses = Witnesses::default();
        let (others, rejected) = solutions.split_at(others.len());

        let has_failed: Vec<_> = rejected.iter().map(|_| AtomicBool::new(false)).collect();
        let still_passing = || rejected.iter().zip(&has_failed).filter(|(_, has_failed)| !has_failed.load(Relaxed));
        let try_rejected = |case: &Case, answer: Option<&Answer>, cancel: Cancel| {
            problem.oracle.check_checker(case, answer.map(|answer| &**answer), cancel)?;
            still_passing().try_for_each(|(solution, has_failed)| {
                let judgement = problem.oracle.judge(solution, case, answer, Pace::Usual, cancel)?;
                has_failed.fetch_or(judgement.failure.is_some(), Relaxed);
                Ok(())
            })
        };
        let examiner = Examiner { session: self, problem: &problem, subjects: others, observer: Some(&try_rejected) };
        let mut report = self.search_with(examiner, &package, setup, &search, shrinking)?;
        if report.counterexample.is_none() {
            "the folder".clone_into(&mut report.subject);
        }
        match still_passing().next().filter(|_| report.status == Status::Passed) {
            None => Ok(report),
            Some((solution, _)) => {
                let (name, cases) = (solution.name(), report.cases + report.fixed_cases);
                Err(Error::Helper(format!("{name} is meant to be rejected, but it passed all {cases} cases")))
            }
        }
    }

    /// A package can be checked without those of its extra solutions whose language is missing.
    fn installed(&self, recipes: impl Iterator<Item = Recipe>) -> Result<Vec<SolverRecipe>, Error> {
        let toolbox = self.toolbox()?;
        let is_installed = |recipe: &Recipe| {
            let skip =
                |error: stress_runner::Error| Warning::Skipped { path: recipe.path.clone(), cause: error.to_string() };
            toolbox.check_tools(recipe).map_err(|error| self.warn(skip(error))).is_ok()
        };
        Ok(recipes.filter(is_installed).map(SolverRecipe::Program).collect())
    }
}
