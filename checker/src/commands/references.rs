//! Chooses among several references: those that pass the samples here, with the fastest first.

use std::time::Duration;

use rayon::prelude::*;
use stress_generator::Size;
use stress_locale::tr;
use stress_runner::trust::FinishedRun;
use stress_runner::{Program, Recipe, RunMode};

use crate::input::Case;
use crate::load::package::{Package, SolverRecipe};
use crate::problem::{Needs, Problem};
use crate::program::helper::feeding_within;
use crate::program::solver::Solver;
use crate::verdict::{Candidate, Examiner};
use crate::{Error, Origin, Sampling, Session, Setup, Verdict, Warning};

/// More would only lengthen the wait, since each is built and asked.
const MOST_KEPT: usize = 5;
/// Speed is measured on this many cases of middle size, each for at most this long.
const TIMED_CASES: usize = 3;
const LONGEST_TIMING: Duration = Duration::from_millis(500);
/// Less time than this is noise, and the order that the references came in then holds.
const NOTICEABLE: Duration = Duration::from_millis(20);

impl Session {
    pub(super) fn choose_references(&self, mut package: Package, setup: &Setup) -> Result<Package, Error> {
        let is_borrowed = !package.authors.is_empty() && setup.reference.is_none();
        if (!is_borrowed && setup.other_references.is_empty()) || package.interactor.is_some() {
            return Ok(package);
        }
        let offered: Vec<Recipe> = package.references.drain(..).filter_map(|it| it.program().cloned()).collect();
        let sampling = Sampling::default();
        let needs = Needs { sources: (offered.len() > 1).then_some(&sampling), checker: true, ..Needs::default() };
        let (problem, _) = Problem::assemble(&self.aside(None)?, &package, &setup.judging, needs)?;
        let (examiner, cancel) = (Examiner { session: self, problem: &problem }, || self.is_interrupted());
        let samples = package.fixed.iter().filter(|case| case.origin == Origin::Sample);
        let samples = samples.map(|case| examiner.load_or_fail(case, &cancel)).collect::<Result<Vec<_>, _>>()?;
        let indices =
            (0..100).filter(|&index| !problem.sources.is_empty() && problem.sources.size_of(index) == Size::Medium);
        let made = indices.filter_map(|index| problem.sources.case(index, problem.context(self), &cancel).ok()?);
        let timed: Vec<_> = made.map(|made| made.case).take(TIMED_CASES).collect();

        let (mut kept, mut first_cause, mut rest) = (Vec::new(), None, &offered[..]);
        while !rest.is_empty() && kept.len() < MOST_KEPT {
            let batch;
            (batch, rest) = rest.split_at(rest.len().min(MOST_KEPT - kept.len()));
            let try_one = |recipe: &Recipe| self.time_reference(examiner, recipe, &samples, &timed, is_borrowed);
            let tried =
                self.pool.install(|| batch.par_iter().with_max_len(1).map(try_one).collect::<Result<Vec<_>, _>>())?;
            for (recipe, tried) in batch.iter().zip(tried) {
                match tried {
                    Ok(time) => kept.push((time.max(NOTICEABLE), recipe.clone())),
                    Err(cause) => {
                        let name = package.name_of(recipe);
                        first_cause.get_or_insert(tr!("{name} is dropped, because {cause}"));
                        self.warn(Warning::DroppedReference { name, cause });
                    }
                }
            }
        }
        if let Some(cause) = first_cause.filter(|_| kept.is_empty()) {
            return Err(Error::Helper(tr!("no reference can be used: {cause}. Give one with --reference")));
        }
        kept.sort_by_key(|(time, _)| *time);
        package.references = kept.into_iter().map(|(_, recipe)| SolverRecipe::from(recipe)).collect();
        Ok(package)
    }

    /// A reference's time on the `timed` cases, or why it cannot be used.
    fn time_reference(
        &self,
        examiner: Examiner,
        recipe: &Recipe,
        samples: &[Candidate],
        timed: &[Case],
        is_borrowed: bool,
    ) -> Result<Result<Duration, String>, Error> {
        let cancel = || self.is_interrupted();
        let solver = match self.build_one(recipe, &cancel) {
            // The compiler would quote a stranger's code, which the user has not asked to see.
            Err(Error::Program(_)) if is_borrowed => return Ok(Err(tr("it cannot be built here").to_owned())),
            Err(Error::Program(error)) => return Ok(Err(error.to_string())),
            built => Solver::from(built?),
        };
        let program: &Program = solver.program().expect("it was built from a recipe");
        program.skip_spot_checks();
        for sample in samples {
            let examined =
                examiner.examine(&solver, sample, examiner.expected(sample, &cancel)?, RunMode::Normal, &cancel)?;
            let may_be_right = |verdict| verdict == Verdict::WrongAnswer && examiner.problem.oracle.has_several_answers;
            if let Some(verdict) = examined.verdict().filter(|&verdict| !may_be_right(verdict)) {
                return Ok(Err(tr!("it fails a sample ({verdict})")));
            }
        }
        let time_on = |case: &Case| {
            Ok(program.run(&feeding_within(LONGEST_TIMING, &case.text(), RunMode::Quick), &cancel)?.cost().time)
        };
        timed.iter().map(time_on).sum::<Result<_, Error>>().map(Ok)
    }
}
