//! A problem as its files describe it, before anything is built. Each format is one file that yields a
//! [`Package`], and nothing past this module knows which format a problem came in.

mod archive;
mod borrowed;
mod built_in;
mod call_forms;
mod conventions;
mod files;
mod for_init;
mod functions;
mod guessed_arguments;
mod icpc;
mod known_bugs;
mod library_checker;
mod loose;
mod named;
mod polygon;
mod programs;
mod sampled;
mod specs;
mod stated;
mod testcase_ac;
#[cfg(test)]
pub(super) mod tests;
mod tool_settings;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use built_in::{BUILT_IN, ShapedCases, built_in_named, names as built_in_names};
use conventions::Conventions;
pub(crate) use icpc::TimeLimitTrial;
pub(crate) use known_bugs::{Hypothesis, KnownBugs};
use stress_generator::guess::Likeness;
use stress_generator::json::structures::StructureGuess;
use stress_locale::tr;
use stress_runner::{Limit, Limits, OUTPUT_CAP, Purpose, Recipe};

use crate::corpus::{self, CaseFolder};
use crate::input::files::read_file;
use crate::judge::{DefaultValidator, PackageRules};
use crate::load::expectation::Expectations;
use crate::load::fixed::FixedCase;
use crate::load::page::StatementPage;
use crate::program::solver::{BuiltInSolver, FAST};
use crate::validate::Format;
use crate::validate::signature::Signature;
use crate::validate::spec::NamedSpec;
use crate::{Error, Judging, Sampling, Setup, Warning};

const USUAL_LIMITS: Limits = Limits { time: Limit::Problem(Duration::from_secs(2)), memory: Limit::Problem(512 << 20) };
const HELPER_TIME: Duration = Duration::from_secs(30);
const HELPER_MEMORY: u64 = 4 << 30;

/// Makes a built-in generator.
type Shapes = fn(&Sampling) -> Result<ShapedCases, Error>;

#[derive(Clone)]
pub(crate) struct Package {
    /// The folder that it was read from.
    pub(crate) folder: Option<PathBuf>,
    /// The name that is reserved for it in the corpus.
    pub(crate) reserved_name: Option<&'static str>,
    /// Its name in the libraries, such as `programmers/42885`.
    pub(crate) library_name: Option<String>,
    /// The file with its statement, if a library has one.
    pub(crate) statement: Option<PathBuf>,
    /// The statement that is in use, from anywhere.
    pub(crate) page: Option<Arc<StatementPage>>,
    /// The rules that `--require` adds to its spec.
    pub(crate) required: Vec<String>,
    /// Whose each reference is, if they are borrowed from libraries of solutions.
    pub(crate) authors: BTreeMap<PathBuf, String>,
    /// How its inputs are parsed.
    pub(crate) format: Format,
    /// What its solvers take, if they are functions.
    pub(crate) signature: Option<Arc<Signature>>,
    pub(crate) limits: Limits,
    /// Set if the time limit is still to be measured.
    pub(crate) timing: Option<TimeLimitTrial>,
    /// The folders of headers that a solution may use.
    pub(crate) includes: Vec<PathBuf>,
    pub(crate) fixed: Vec<FixedCase>,
    pub(crate) shapes: Option<Shapes>,
    pub(crate) generators: Vec<Recipe>,
    /// The validators of each group of tests. Most problems have one group with one validator.
    pub(crate) validators: Vec<Vec<Recipe>>,
    pub(crate) spec: Option<Arc<NamedSpec>>,
    /// What a function's examples have in common, if no spec fits them.
    pub(crate) likeness: Option<Arc<Likeness>>,
    /// The same for a design problem's calls, and for linked structures that no spec describes.
    pub(crate) structures: Option<Arc<StructureGuess>>,
    /// The first one judges. The others are asked before anyone is blamed.
    pub(crate) references: Vec<SolverRecipe>,
    pub(crate) checker: Option<Recipe>,
    /// For an interactive problem. Its purpose is its convention, `Interactor` for testlib's or `IcpcInteractor`, and
    /// its arguments are an ICPC validator's flags. The checker, if any, then judges the file that it writes.
    pub(crate) interactor: Option<Recipe>,
    pub(crate) default_validator: Option<DefaultValidator>,
    pub(crate) rules: PackageRules,
    pub(crate) expectations: Expectations,
    /// What it has that is not supported.
    pub(crate) warnings: Vec<Warning>,
    /// What `--solver` can name.
    pub(crate) solvers: Vec<BuiltInSolver>,
    pub(crate) known_bugs: Option<Arc<KnownBugs>>,
    pub(crate) conventions: Conventions,
    /// Why it cannot judge without a `--reference`, or without a `--checker`.
    pub(crate) lacks_reference: Option<&'static str>,
    pub(crate) lacks_checker: Option<&'static str>,
}

/// A solver before it is built.
#[derive(Clone)]
pub(crate) enum SolverRecipe {
    BuiltIn(BuiltInSolver),
    Program(Box<Recipe>),
}

impl From<Recipe> for SolverRecipe {
    fn from(recipe: Recipe) -> Self {
        Self::Program(Box::new(recipe))
    }
}

impl SolverRecipe {
    pub(crate) fn program(&self) -> Option<&Recipe> {
        if let Self::Program(recipe) = self { Some(recipe) } else { None }
    }

    pub(crate) fn program_mut(&mut self) -> Option<&mut Recipe> {
        if let Self::Program(recipe) = self { Some(recipe) } else { None }
    }
}

impl Default for Package {
    /// A problem with no parts yet, whose inputs are any text.
    fn default() -> Self {
        Self {
            folder: None,
            reserved_name: None,
            library_name: None,
            statement: None,
            page: None,
            required: Vec::new(),
            authors: BTreeMap::new(),
            format: Format::ANY_TEXT,
            signature: None,
            limits: USUAL_LIMITS,
            timing: None,
            includes: Vec::new(),
            fixed: Vec::new(),
            shapes: None,
            generators: Vec::new(),
            validators: Vec::new(),
            spec: None,
            likeness: None,
            structures: None,
            references: Vec::new(),
            checker: None,
            interactor: None,
            default_validator: None,
            rules: PackageRules::default(),
            expectations: Expectations::default(),
            warnings: Vec::new(),
            solvers: Vec::new(),
            known_bugs: None,
            conventions: Conventions::default(),
            lacks_reference: None,
            lacks_checker: None,
        }
    }
}

impl Package {
    /// The problem that the options name, with any loose files in place of its own parts.
    pub(crate) fn load(setup: &Setup) -> Result<Self, Error> {
        if let Some(missing) = setup.includes.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::Usage(tr!("--include {} is not a folder", missing.display())));
        }
        let setup = &stated::sorted_out(setup);
        let mut package = match &setup.problem {
            Some(name) => named::load(name, setup)?,
            None if setup.describes_a_problem() => Self::default(),
            None => {
                return Err(Error::Usage(tr!(
                    "name a problem with --problem ({}, or a folder), or give your own --reference with a --statement, \
                     a --spec, a --generator or the --samples. To run a solution on its samples alone, use `stress test`",
                    built_in::names()
                )));
            }
        };
        loose::overlay(&mut package, setup)?;
        stated::take(&mut package, setup)?;
        package.adopt_tool_settings(setup)?;
        specs::find(&mut package, setup)?;
        guessed_arguments::guess(&mut package);
        if setup.samples.is_some() || package.page.is_some() {
            specs::guess(&mut package);
        }
        // With no reference, a solution can still be tried on the stored answers, and for crashes and limits.
        match package.lacks_reference.filter(|_| setup.solution.is_none()).or(package.lacks_checker) {
            Some(cause) => Err(package.refusal(cause)),
            None => Ok(package),
        }
    }

    /// Whether it has anything to make inputs from, besides its samples.
    pub(crate) fn has_a_source(&self) -> bool {
        self.shapes.is_some()
            || !self.generators.is_empty()
            || !self.validators.is_empty()
            || self.spec.is_some()
            || self.likeness.is_some()
            || self.structures.is_some()
    }

    /// Whether only a guess could make its inputs. A validator of the user's own may check no more than one rule.
    fn needs_a_guess(&self) -> bool {
        let is_loose = self.folder.is_none() && self.reserved_name.is_none();
        !self.has_a_source() || (is_loose && !Self { validators: Vec::new(), ..self.clone() }.has_a_source())
    }

    /// What a report calls a reference: its file, or whose it is if it is borrowed.
    pub(crate) fn name_of(&self, reference: &Recipe) -> String {
        let file = reference.path.file_name().unwrap_or_default().display();
        let borrowed = self.authors.get(&reference.path).map(|author| format!("{author} ({file})"));
        borrowed.unwrap_or_else(|| reference.path.display().to_string())
    }

    /// Trouble with the folder, or if there is none, with the options.
    pub(crate) fn refusal(&self, cause: &str) -> Error {
        let cause = cause.to_owned();
        match self.folder.clone() {
            Some(path) => Error::Folder { path, cause },
            None => Error::Usage(cause),
        }
    }

    /// The solver that the options ask to test.
    pub(crate) fn subject(&self, setup: &Setup, judging: &Judging) -> Result<SolverRecipe, Error> {
        if let Some(solution) = &setup.solution {
            let mut recipe = self.under_limits(helper(setup, solution, Purpose::Solver), judging);
            (recipe.language, recipe.sanitize) = (judging.language.clone(), judging.sanitize);
            recipe.includes.extend(self.includes.iter().cloned());
            recipe.function = self.signature.as_ref().and_then(|signature| signature.function_in(solution));
            return Ok(recipe.into());
        }
        if self.solvers.is_empty() && setup.solver.is_none() {
            return Err(Error::Usage(tr("name the program to test with --solution").to_owned()));
        }
        self.solver(setup.solver.as_deref().unwrap_or(FAST)).map(SolverRecipe::BuiltIn)
    }

    pub(crate) fn solver(&self, name: &str) -> Result<BuiltInSolver, Error> {
        self.solvers.iter().find(|solver| solver.name == name).cloned().ok_or_else(|| {
            let known: Vec<_> = self.solvers.iter().map(|solver| solver.name).collect();
            Error::Usage(match self.reserved_name {
                Some(problem) => tr!("unknown solver `{name}`; the solvers of {problem} are {}", known.join(", ")),
                None => tr!("only built-in problems have a solver `{name}`; name a program with --solution"),
            })
        })
    }

    /// A program as a submission: under the problem's limits, or those that the options give.
    pub(crate) fn under_limits(&self, mut recipe: Recipe, judging: &Judging) -> Recipe {
        recipe.talks = self.interactor.is_some();
        recipe.limits = Limits {
            time: judging.time_limit.map_or(self.limits.time, Limit::Exact),
            memory: judging.memory_limit.map_or(self.limits.memory, Limit::Exact),
        };
        recipe
    }

    /// Where its cases are saved. A case must never be tried on another problem, so the folder is named
    /// after the file that defines the problem, unless the problem has a name of its own.
    pub(crate) fn case_folder(&self, setup: &Setup) -> Result<CaseFolder, Error> {
        let root = corpus::root(setup);
        if let Some(name) = &setup.name {
            return CaseFolder::named(root, name);
        }
        if let (Some(name), None) = (&self.library_name, &self.folder) {
            return Ok(CaseFolder::derived(root, &name.replace('/', "-"), name.as_bytes()));
        }
        // Borrowed references come and go with the libraries.
        let typed = setup.reference.as_ref().map(|path| helper(setup, path, Purpose::Solver));
        let own =
            self.references.first().and_then(SolverRecipe::program).filter(|it| !self.authors.contains_key(&it.path));
        let reference = typed.as_ref().or(own);
        let judges = self.interactor.iter().chain(reference).chain(&self.checker);
        let mut defining = judges.chain(&self.generators).chain(self.validators.iter().flatten());
        let identity = match (self.reserved_name, defining.next()) {
            (Some(name), None) => return Ok(CaseFolder::reserved(root, name)),
            (Some(name), Some(_)) if reference.is_none() => name.into(),
            (name, Some(recipe)) => [name.unwrap_or_default().into(), files::text_of(&recipe.path)?].concat(),
            (None, None) => {
                let unnamed = || Error::Usage(tr("name a problem with --problem, or give its --reference").to_owned());
                match self.fixed.iter().find_map(FixedCase::path) {
                    Some(sample) if sample == Path::new("-") => {
                        self.fixed[0].input_text(OUTPUT_CAP).unwrap_or_default()
                    }
                    Some(sample) => read_file(sample, OUTPUT_CAP)?,
                    None => self.spec.as_ref().ok_or_else(unnamed)?.spec.source().into(),
                }
            }
        };
        // A path that ends in a dot has a name only once it is resolved.
        let folder = self.folder.as_ref().map(|folder| folder.canonicalize().unwrap_or_else(|_| folder.clone()));
        let stem = match (&folder, &setup.solution) {
            (Some(folder), _) => folder.file_name(),
            (None, Some(solution)) => solution.file_stem(),
            (None, None) => self.reserved_name.map(AsRef::as_ref),
        };
        Ok(CaseFolder::derived(root, &stem.unwrap_or_default().to_string_lossy(), &identity))
    }
}

pub(crate) fn names_a_problem(setup: &Setup) -> bool {
    let files = [&setup.problem, &setup.reference, &setup.generator, &setup.validator, &setup.checker, &setup.samples];
    files.iter().chain([&&setup.interactor, &&setup.statement]).any(|file| file.is_some())
        || setup.spec.is_some()
        || setup.name.is_some()
}

impl Setup {
    /// Whether the options, or a spec beside the solution, say anything of the problem.
    pub fn describes_a_problem(&self) -> bool {
        names_a_problem(self) || specs::beside_solution(self).is_some()
    }
}

/// How one of a problem's own programs is built.
fn helper(setup: &Setup, path: &Path, purpose: Purpose) -> Recipe {
    let time = Limit::Exact(setup.helper_time_limit.unwrap_or(HELPER_TIME));
    let mut recipe = Recipe::new(path.to_owned(), purpose, Limits { time, memory: Limit::Exact(HELPER_MEMORY) });
    recipe.includes.clone_from(&setup.includes);
    recipe.cold = setup.cold;
    if purpose == Purpose::Generator {
        recipe.arguments.clone_from(&setup.generator_arguments);
    }
    recipe
}
