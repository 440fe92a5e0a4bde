//! A problem that is ready to judge: the parts of a [`Package`] that a command needs, built.

mod basis;
pub(crate) mod inputs;
mod misreading;
pub(crate) mod passes;
mod sources;

use std::sync::Arc;
use std::time::Duration;

use stress_generator::draw::Tape;
use stress_generator::guess::Habits;
use stress_runner::{Cancel, Program, Purpose, Recipe};

use crate::cases::{CaseContext, CaseSource, Drawn, Examples, Generators, Mutation, Schedule};
use crate::input::Case;
use crate::judge::{Checker, Comparison, Drawings, Oracle, Reference, Unquoted, Witness, Witnesses};
use crate::load::package::{KnownBugs, Package, SolverRecipe};
use crate::problem::inputs::{checks_bounds, spec_to_draw};
use crate::problem::passes::Passes;
use crate::problem::sources::{add_own_sources, chosen, shapes};
use crate::program::solver::Solver;
use crate::session::{Lazy, Session};
use crate::validate::spec::{NamedSpec, SpecOrigin};
use crate::validate::{Groups, InputValidator, Validator};
use crate::{Compare, Error, Judging, Sampling};

pub(crate) struct Problem {
    pub(crate) sources: Schedule,
    /// The generator programs, which the shrinker runs too.
    pub(crate) generators: Option<Arc<Generators>>,
    /// The source that draws from a grammar. It also measures and shrinks inputs from anywhere else.
    pub(crate) drawn: Option<Arc<Drawn>>,
    pub(crate) examples: Arc<Examples>,
    pub(crate) validator: Validator,
    pub(crate) spec: Option<Arc<NamedSpec>>,
    pub(crate) oracle: Oracle,
    pub(crate) known_bugs: Option<Arc<KnownBugs>>,
    pub(crate) passes: Passes,
    /// The solution is in Python, and its site would let it run under PyPy.
    pub(crate) may_need_pypy: bool,
    habits: Lazy<Habits>,
    unstated_test_bound: Option<i64>,
}

/// The parts that a command needs besides the validator. Nothing else is built.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs<'a> {
    pub(crate) subjects: &'a [SolverRecipe],
    pub(crate) reference: bool,
    pub(crate) checker: bool,
    pub(crate) sources: Option<&'a Sampling>,
    /// Whether the helpers' runs are kept for the next search with this seed.
    pub(crate) keeps_runs: bool,
}

impl<'a> Needs<'a> {
    /// Enough to judge these subjects on inputs that are at hand.
    pub(crate) fn to_judge(subjects: &'a [SolverRecipe]) -> Self {
        Self { subjects, reference: true, checker: true, sources: None, keeps_runs: false }
    }
}

impl Problem {
    /// Builds the problem and the subjects, all at once.
    pub(crate) fn assemble(
        session: &Session,
        package: &Package,
        judging: &Judging,
        needs: Needs,
    ) -> Result<(Self, Vec<Solver>), Error> {
        package.warnings.iter().for_each(|warning| session.warn(warning.clone()));
        let shapes = needs.sources.map(|sampling| shapes(package, sampling)).transpose()?.flatten();
        let reference = package.references.first().filter(|_| needs.reference);
        let generators = if needs.sources.is_some() { &package.generators[..] } else { &[] };
        let checker = package.checker.as_ref().filter(|_| needs.checker);
        let interactor = package.interactor.as_ref().filter(|_| needs.checker || needs.reference);

        let solvers = needs.subjects.iter().chain(reference).filter_map(SolverRecipe::program);
        let recipes: Vec<&Recipe> = solvers
            .chain(checker)
            .chain(interactor)
            .chain(package.validators.iter().flatten())
            .chain(generators)
            .collect();
        // With a validator, there are other sources of cases than a package's own generators.
        let has_other_sources = package.conventions.skips_invalid_generated && !package.validators.is_empty();
        let mut built = session.build(&recipes, |recipe| has_other_sources && recipe.purpose == Purpose::Generator)?;
        if let Some(sampling) = needs.sources.filter(|_| needs.keeps_runs) {
            let subjects = needs.subjects.iter().filter_map(SolverRecipe::program).count();
            built.iter().skip(subjects).flatten().for_each(|helper| helper.keep_runs(sampling.seed));
        }
        let first_generator = recipes.len() - generators.len();
        let generators = generators.iter().cloned().zip(built.split_off(first_generator));
        let generators: Vec<_> =
            generators.filter_map(|(recipe, program)| Some((Arc::new(recipe), program?))).collect();
        let mut built = built.into_iter().flatten();
        let mut next = || built.next().expect("each recipe is built");
        let mut solver = |recipe: &SolverRecipe| match recipe {
            SolverRecipe::BuiltIn(solver) => Solver::BuiltIn(solver.clone()),
            SolverRecipe::Program(_) => Solver::from(next()),
        };
        let subjects = needs.subjects.iter().map(&mut solver).collect();
        let reference = reference.map(solver);
        let checker = checker.map(|_| Checker::new(next(), package.conventions.trims_for_checker));
        let interactor = interactor.map(|recipe| (next(), recipe.purpose));
        let built_reference = reference.as_ref().and_then(Solver::program);
        let groups: Vec<_> = package.validators.iter().map(|group| group.iter().map(|_| next()).collect()).collect();
        let validators = (!groups.is_empty()).then(|| Arc::new(Groups(groups)));
        let mut spec = if needs.sources.is_some() {
            spec_to_draw(session, package, built_reference)?
        } else {
            package.spec.clone()
        };
        // A validator that knows the bounds takes the search further than a guess would let it.
        let is_only_guessed = spec
            .as_ref()
            .map_or(package.likeness.is_some() || package.structures.is_some(), |it| it.origin == SpecOrigin::Guess);
        let drops_guess = match &validators {
            Some(validators) if is_only_guessed && package.required.is_empty() => {
                checks_bounds(session, package, validators)?
            }
            _ => false,
        };
        spec.take_if(|_| drops_guess);
        let package = &Package {
            likeness: package.likeness.clone().filter(|_| spec.is_none() && !drops_guess),
            structures: package.structures.clone().filter(|_| spec.is_none() && !drops_guess),
            ..package.clone()
        };
        // The spec comes first, since it costs no process.
        let mut checks: Vec<_> = spec.iter().map(|spec| spec.clone() as Arc<dyn InputValidator>).collect();
        checks.extend(validators.map(|validators| validators as Arc<dyn InputValidator>));
        checks.extend(package.likeness.clone().map(|likeness| likeness as Arc<dyn InputValidator>));
        checks.extend(package.structures.clone().map(|guess| guess as Arc<dyn InputValidator>));

        let generators = needs.sources.filter(|_| !generators.is_empty()).map(|sampling| {
            let may_slip = package.conventions.skips_invalid_generated || !package.required.is_empty();
            Arc::new(Generators::new(generators, sampling.seed, may_slip))
        });
        let examples = Arc::new(Examples::new(&package.fixed, generators.clone()));
        let mut sources: Vec<Arc<dyn CaseSource>> = shapes.into_iter().collect();
        sources.extend(generators.clone().map(|generators| generators as Arc<dyn CaseSource>));
        let drawn = match needs.sources {
            Some(&Sampling { seed, .. }) => {
                add_own_sources(&mut sources, session, package, spec.as_ref(), &examples, seed, needs.keeps_runs)?
            }
            None => None,
        };

        let drawings = match package.conventions {
            _ if judging.compare.is_some() => Drawings::Never,
            conventions if conventions.compares_drawings => Drawings::AnySpacing,
            conventions if conventions.ignores_layout || package.signature.is_some() => Drawings::Never,
            _ => Drawings::Evident,
        };
        let minds_spaces = package.default_validator.is_some_and(|validator| validator.space_change_sensitive);
        let as_witness = |recipe: &Recipe| {
            // One whose language is missing is never run.
            let limit = session.toolbox()?.time_limit(&package.under_limits(recipe.clone(), &Judging::default()));
            let limit = limit.unwrap_or(Duration::MAX);
            Ok((limit, Witness::new(package.name_of(recipe), recipe.clone(), limit)))
        };
        let programs = package.references.iter().map_while(SolverRecipe::program).filter(|_| needs.reference);
        let (time_limits, witnesses): (Vec<_>, Vec<_>) = programs.map(as_witness).collect::<Result<_, Error>>()?;
        let reference = reference.map(|solver| {
            let name = witnesses.first().map_or_else(|| solver.name().into(), |witness| witness.name.clone());
            let time_limit = time_limits.first().copied().unwrap_or(Duration::MAX);
            Reference::new(solver, name, time_limit, package.conventions.references_keep_limits)
        });
        let judging = &judging.or(package.stated_judging());
        let mut oracle = Oracle {
            witnesses: Witnesses::new(witnesses),
            has_several_answers: checker.is_none() && package.has_several_answers(),
            reference,
            checker,
            checker_needs_answer: package.misses_its_reference(),
            comparison: Comparison {
                drawings,
                values: package.signature.as_deref().map(crate::judge::ValueRules::of),
                compare: judging.compare.or(minds_spaces.then_some(Compare::Exact)).unwrap_or_default(),
                default_validator: package.default_validator,
                ..Comparison::of(judging)
            },
            package_rules: package.rules.clone(),
            has_official_answers: package.conventions.has_official_tests,
            unquoted: Unquoted::new(package.untyped_examples()),
            ..Oracle::default()
        };
        if let Some((program, purpose)) = interactor {
            oracle.judge_by_interactor(program, purpose);
        }
        let rescuer = needs.sources.filter(|sampling| sampling.from.is_empty() && spec.is_some()).map(|sampling| {
            Arc::new(Mutation::new(examples.clone(), Arc::default(), sampling.seed).of_survivors())
                as Arc<dyn CaseSource>
        });
        let is_cpython = |subject: &SolverRecipe| {
            subject.program().is_some_and(|it| it.language.is_none() && it.path.extension() == Some("py".as_ref()))
        };
        let problem = Self {
            sources: Schedule::new(chosen(sources, needs.sources.map_or(&[], |sampling| &sampling.from))?)
                .with_rescuer(rescuer),
            may_need_pypy: package.offers_pypy()
                && judging.time_limit.is_none()
                && needs.subjects.iter().any(is_cpython),
            generators,
            drawn,
            examples,
            validator: Validator { format: package.format, signature: package.signature.clone(), checks },
            spec,
            oracle,
            known_bugs: package.known_bugs.clone(),
            passes: Passes::default(),
            habits: Lazy::default(),
            unstated_test_bound: package.conventions.unstated_test_bound,
        };
        Ok((problem, subjects))
    }

    /// The programs that run on every case: the reference and the subjects.
    pub(crate) fn programs_with<'a>(&'a self, subjects: &'a [Solver]) -> impl Iterator<Item = &'a Program> {
        let reference = self.oracle.reference.iter().map(|reference| &reference.solver);
        reference.chain(subjects).filter_map(Solver::program)
    }

    pub(crate) fn context<'a>(&'a self, session: &'a Session) -> CaseContext<'a> {
        CaseContext { session, validator: &self.validator }
    }

    /// What each site of its grammar reads in a case, if it has a grammar.
    pub(crate) fn measure(&self, case: &Case, session: &Session, cancel: Cancel) -> Option<Tape> {
        self.drawn.as_ref()?.scan(case, false, self.context(session), cancel).ok()?
    }

    /// A case's number of tests, if the validator may allow that many only because the statement gives no bound.
    pub(crate) fn tests_without_a_bound(&self, case: &Case, session: &Session, cancel: Cancel) -> Option<i64> {
        let bound = self.unstated_test_bound?;
        let count = self.measure(case, session, cancel)?.sites.into_iter().next()?;
        let name = count.name.to_lowercase();
        let counts_tests = ["t", "tc"].contains(&&*name) || name.contains("test") || name.contains("case");
        (counts_tests && count.high == bound).then_some(count.greatest)
    }

    /// Counts the rules that all the samples keep and an input breaks. With legal inputs there is no need to ask.
    pub(crate) fn habits(&self, session: &Session) -> Option<&Habits> {
        let cancel = || session.is_interrupted();
        let learn = || {
            let samples: Vec<_> = self.examples.get(self.context(session), &cancel)?.iter().map(Case::text).collect();
            Ok(Habits::of(&samples.iter().map(|sample| &**sample).collect::<Vec<_>>()))
        };
        if self.validator.standing().is_legal() { None } else { self.habits.get(&cancel, learn).ok() }
    }
}
