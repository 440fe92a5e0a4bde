//! What every step of the search for a mend shares.

use stress_runner::trial::EditedSource;
use stress_runner::{Program, Recipe};
use stress_syntax::edits::EditableSource;

use super::FreshCases;
use crate::load::fixed::FixedCase;
use crate::problem::Problem;
use crate::program::solver::Solver;
use crate::verdict::Examiner;
use crate::{Counterexample, Error, Report, Search, Session};

#[derive(Clone, Copy)]
pub(crate) struct Repair<'a> {
    /// The user's session, which hears of the progress.
    pub(crate) audience: &'a Session,
    /// Ends with the budget. What it would warn of is about edited programs, so nobody hears it.
    pub(crate) session: &'a Session,
    /// Its sources have another seed than the search that found the failure.
    pub(crate) problem: &'a Problem,
    /// The samples, the fixed cases and the saved ones.
    pub(crate) fixed: &'a [FixedCase],
    pub(crate) fresh: &'a FreshCases,
    pub(crate) search: &'a Search,
    pub(crate) report: &'a Report,
    pub(crate) found: &'a Counterexample,
    /// The user's own program.
    pub(crate) original: &'a Solver,
    pub(crate) recipe: &'a Recipe,
    /// A reference whose source can be read.
    pub(crate) reference: Option<(&'a Recipe, &'a EditableSource)>,
}

impl Repair<'_> {
    pub(super) fn program(&self) -> &Program {
        self.original.program().expect("it was built from a recipe")
    }

    pub(super) fn is_over(&self) -> bool {
        self.session.is_interrupted()
    }

    /// Whether new cases can be made, and a wrong answer to one can be told from a right one.
    pub(super) fn has_fresh_cases(&self) -> bool {
        let oracle = &self.problem.oracle;
        !self.problem.sources.is_empty() && (oracle.reference.is_some() || oracle.can_judge(None))
    }

    pub(super) fn examiner(&self) -> Examiner<'_> {
        Examiner { session: self.session, problem: self.problem }
    }

    /// Builds another text as the user's file was built. The inner error is what the compiler said.
    pub(super) fn build(&self, draft: EditedSource) -> Result<Result<Program, String>, Error> {
        match self.session.build_one(&self.recipe_for(draft), &|| self.is_over()) {
            Err(Error::Program(stress_runner::Error::Compile { message, .. })) => Ok(Err(message)),
            built => built.inspect(Program::skip_spot_checks).map(Ok),
        }
    }

    pub(super) fn recipe_for(&self, draft: EditedSource) -> Recipe {
        let mut recipe = self.recipe.clone();
        // Trials are only a filter, so they may be warm even where the user has asked for cold runs.
        recipe.cold &= !draft.takes_trials;
        recipe.edited = Some(EditedSource { standard: self.program().standard().map(str::to_owned), ..draft }.into());
        recipe
    }
}
