//! Builds the programs that a command needs, and no others, all at once.

use stress_runner::{Program, Recipe};

use crate::compare::Comparison;
use crate::judge::Judge;
use crate::problem::{Domain, Files};
use crate::solver::{FAST, REFERENCE, Solver};
use crate::source::{Generators, Source};
use crate::{Error, Judging, Sampling, Session, Warning};

/// What a command needs besides the validator.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs<'a> {
    pub(crate) subject: bool,
    pub(crate) reference: bool,
    pub(crate) checker: bool,
    pub(crate) generator: Option<&'a Sampling>,
    pub(crate) single_inputs: bool,
    /// With no subject named, a folder is checked against itself.
    pub(crate) folder_check: bool,
}

impl Needs<'_> {
    /// Enough to judge a subject on inputs that are at hand.
    pub(crate) fn judging() -> Self {
        Self { subject: true, reference: true, checker: true, ..Self::default() }
    }
}

pub(crate) struct Parties<D: Domain> {
    pub(crate) judge: Judge<D>,
    /// One, except when a folder is checked against itself: then its other references.
    pub(crate) subjects: Vec<Solver<D>>,
    /// A folder's wrong solutions, when it is checked against itself.
    pub(crate) rejected: Vec<Solver<D>>,
    pub(crate) source: Source<D>,
    pub(crate) single_inputs: Vec<Program>,
}

impl<D: Domain> Parties<D> {
    pub(crate) fn gather(session: &Session, files: &Files, judging: &Judging, needs: Needs) -> Result<Self, Error> {
        let solver = files.setup.solver.as_deref();
        let mut subjects = Vec::new();
        let (mut tested, mut rejected) = (Vec::new(), Vec::new());
        match files.solution(judging) {
            _ if !needs.subject => {}
            Some(solution) => tested.push(solution),
            None if needs.folder_check && files.is_folder() && solver.is_none_or(|name| name == REFERENCE) => {
                tested = buildable(session, files.other_references())?;
                rejected = buildable(session, files.rejected())?;
            }
            None if D::NAME.is_none() && solver.is_none() => {
                return Err(Error::Usage("name the program to test with --solution".to_owned()));
            }
            None => subjects.push(Solver::BuiltIn(D::solver(solver.unwrap_or(FAST))?)),
        }
        let built_in_cases = match needs.generator {
            Some(sampling) if files.generators.is_empty() && D::NAME.is_some() => D::cases(sampling)?,
            Some(Sampling { max_size: Some(_), .. } | Sampling { shape: Some(_), .. }) => {
                return Err(Error::Usage("--max-size and --shape narrow only a built-in generator".to_owned()));
            }
            _ => None,
        };

        let groups: [&[Recipe]; 7] = [
            &tested,
            &rejected,
            needed(needs.reference, files.reference.as_slice()),
            needed(needs.generator.is_some(), &files.generators),
            needed(needs.single_inputs, &files.single_inputs),
            needed(needs.checker, files.checker.as_slice()),
            files.validator.as_slice(),
        ];
        let mut built = session.build(&groups.iter().copied().flatten().collect::<Vec<_>>())?.into_iter();
        let [tested, rejected, mut reference, generators, single_inputs, mut checker, mut validator] =
            groups.map(|group| built.by_ref().take(group.len()).collect::<Vec<_>>());

        subjects.extend(tested.into_iter().map(Solver::from));
        let source = match (built_in_cases, needs.generator) {
            (Some(cases), _) => Source::BuiltIn(cases),
            (None, Some(sampling)) if !generators.is_empty() => {
                Source::Programs(Generators::new(generators, files.generators.clone(), sampling.seed))
            }
            _ => Source::Nothing,
        };
        let judge = Judge {
            reference: reference
                .pop()
                .map(Solver::from)
                .or_else(|| D::solver(REFERENCE).ok().filter(|_| needs.reference).map(Solver::BuiltIn)),
            validator: validator.pop(),
            checker: checker.pop(),
            comparison: Comparison {
                compare: judging.compare.unwrap_or_default(),
                tolerance: judging.tolerance,
                trims_for_checker: files.is_folder(),
            },
            ..Judge::default()
        };
        Ok(Self { judge, subjects, rejected: rejected.into_iter().map(Solver::from).collect(), source, single_inputs })
    }
}

fn needed(is_needed: bool, recipes: &[Recipe]) -> &[Recipe] {
    if is_needed { recipes } else { &[] }
}

/// A folder can be checked without those of its extra solutions whose language is missing.
fn buildable(session: &Session, recipes: impl Iterator<Item = Recipe>) -> Result<Vec<Recipe>, Error> {
    let toolbox = session.toolbox()?;
    let is_buildable = |recipe: &Recipe| {
        let skip =
            |error: stress_runner::Error| Warning::Skipped { path: recipe.path.clone(), cause: error.to_string() };
        toolbox.check_tools(recipe).map_err(|error| session.warn(skip(error))).is_ok()
    };
    Ok(recipes.filter(is_buildable).collect())
}
