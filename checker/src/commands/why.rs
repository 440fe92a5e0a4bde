//! `why`: after `run` or `shrink` has found a failure, look for the line at fault and an edit that mends it.

use std::time::{Duration, Instant};

use stress_locale::tr;
use stress_runner::{Program, Recipe};
use stress_syntax::edits::EditableSource;

use crate::explain::why::{Findings, FreshCases, Repair};
use crate::load::fixed::FixedCase;
use crate::load::package::{Package, SolverRecipe};
use crate::problem::{Needs, Problem};
use crate::program::solver::Solver;
use crate::{Error, Event, MendingStopped, Report, Sampling, Search, Session, Setup, Why};

impl Session {
    /// Fails, with the reason, unless [`Self::why`] can work on this subject. It builds and runs nothing.
    pub fn check_why(&self, setup: &Setup) -> Result<(), Error> {
        self.explainable(setup).map(drop)
    }

    /// Looks for a mend of the counterexample in `report`, for about as long as `budget`. It changes no file.
    pub fn why(&self, setup: &Setup, search: &Search, report: &Report, budget: Duration) -> Result<Why, Error> {
        let Some(found) = &report.counterexample else { return Ok(Why::default()) };
        let started = Instant::now();
        let (mut package, recipe, source) = self.explainable(setup)?;
        keep_chosen_references(&mut package, &report.rests_on.references);
        self.emit(Event::Editing { tried: 0, planned: 1 });

        let (unhurried, budgeted) = (self.aside(None)?, self.aside(started.checked_add(budget))?);
        let sampling = Sampling { seed: search.sampling.seed.wrapping_add(1), ..search.sampling.clone() };
        let subject = [SolverRecipe::from(recipe.clone())];
        let needs = Needs { sources: Some(&sampling), ..Needs::to_judge(&subject) };
        let (problem, subjects): (_, Vec<Solver>) = Problem::assemble(&unhurried, &package, &setup.judging, needs)?;
        problem.programs_with(&subjects).for_each(Program::skip_spot_checks);
        // The first search has already warned of a corpus that cannot be read.
        let saved = package.case_folder(setup)?.inputs().unwrap_or_default();
        let fixed: Vec<_> = package.fixed.iter().cloned().chain(saved.into_iter().map(FixedCase::saved)).collect();
        let reference = self.readable_reference(&package, source.as_ref());
        let repair = Repair {
            audience: self,
            session: &budgeted,
            problem: &problem,
            fixed: &fixed,
            fresh: &FreshCases::default(),
            search,
            report,
            found,
            original: &subjects[0],
            recipe: &recipe,
            reference: reference.as_ref().map(|(recipe, source)| (*recipe, source)),
        };

        let (mut why, mut stopped) = (Why::default(), MendingStopped::OtherLanguage);
        if let Some(source) = &source {
            let findings = Findings::new(source, &found.causes);
            stopped = match repair.mend(source, &findings) {
                Err(Error::Cancelled) => MendingStopped::Budget,
                stopped => stopped?,
            };
            why = findings.into_report(source);
        }
        if stopped != MendingStopped::Mended {
            Repair { session: &unhurried, ..repair }.describe(&mut why);
        }
        why.mending.stopped = Some(if self.is_interrupted() { MendingStopped::Interrupted } else { stopped });
        why.mending.seconds = started.elapsed().as_secs_f64();
        Ok(why)
    }

    /// The source is `None` in a language that cannot be edited.
    fn explainable(&self, setup: &Setup) -> Result<(Package, Recipe, Option<EditableSource>), Error> {
        let no_source = || Error::Usage(tr("why needs your source file, as in `stress why shark sol.py`").to_owned());
        let path = setup.solution.as_ref().ok_or_else(no_source)?.display();
        let package = self.open_for_search(setup)?;
        if package.interactor.is_some() {
            return Err(Error::Usage(tr("why does not work on an interactive problem").to_owned()));
        }
        let SolverRecipe::Program(recipe) = package.subject(setup, &setup.judging)? else { return Err(no_source()) };
        let source =
            self.toolbox()?.editable_source(&recipe)?.map(|(language, text)| EditableSource::parse(language, text));
        let source = source.transpose().map_err(|cause| Error::Usage(tr!("why cannot edit {path}: {cause}")))?;
        Ok((package, *recipe, source))
    }

    /// One in the user's own language has the most to give.
    fn readable_reference<'a>(
        &self,
        package: &'a Package,
        own: Option<&EditableSource>,
    ) -> Option<(&'a Recipe, EditableSource)> {
        let readable = package.references.iter().filter_map(SolverRecipe::program).filter_map(|recipe| {
            let (language, text) = self.toolbox().ok()?.editable_source(recipe).ok()??;
            Some((recipe, EditableSource::parse(language, text).ok()?))
        });
        readable.min_by_key(|(_, source)| own.map(EditableSource::language) != Some(source.language()))
    }
}

/// The search has chosen among the references already, and put them in this order.
fn keep_chosen_references(package: &mut Package, names: &[String]) {
    let named = |name: &String| {
        package.references.iter().find(|it| it.program().is_some_and(|it| package.name_of(it) == *name))
    };
    let chosen: Vec<_> = names.iter().filter_map(named).cloned().collect();
    if !chosen.is_empty() {
        package.references = chosen;
    }
}
