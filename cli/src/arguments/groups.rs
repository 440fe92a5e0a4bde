//! The options that several commands share.

use std::env;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::OnceLock;
use std::time::Duration;

use clap::{Args, ValueHint};
use stress_checker::{Compare, Input, Judging, Maker, Sampling, Setup, Shrinking};

use super::values;

/// The solution, in either of its spellings.
const ANY_SOLUTION: &str = "any_solution";

/// The short form. Each field is named after the option that it stands for, with `_file` added.
#[derive(Args)]
pub(crate) struct Files {
    /// Short for --solution
    #[arg(value_name = "SOLUTION", value_hint = ValueHint::FilePath, group = ANY_SOLUTION)]
    solution_file: Option<PathBuf>,
    /// Short for --reference
    #[arg(value_name = "REFERENCE", value_hint = ValueHint::FilePath)]
    reference_file: Option<PathBuf>,
    /// Short for --generator
    #[arg(value_name = "GENERATOR", value_hint = ValueHint::FilePath, conflicts_with = "generator")]
    generator_file: Option<PathBuf>,
}

impl Files {
    pub(super) fn typed(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.solution_file, &self.reference_file, &self.generator_file].into_iter().flatten()
    }

    pub(super) fn apply(&self, setup: &mut Setup) {
        setup.solution = setup.solution.take().or(self.solution_file.clone());
        if let Some(first) = &self.reference_file {
            setup.other_references.splice(..0, setup.reference.replace(first.clone()));
        }
        setup.generator = setup.generator.take().or(self.generator_file.clone());
    }
}

#[derive(Args, Clone)]
pub(crate) struct ProblemOptions {
    /// shark, hide-and-seek or bread, a problem folder or package, or a problem in a library, such as 1753
    #[arg(short, long, value_name = "P", value_hint = ValueHint::DirPath)]
    problem: Option<PathBuf>,
    /// A program that is known to be right, however slow; may be repeated, and they must then agree
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    reference: Vec<PathBuf>,
    /// The problem's page, as text, Markdown or HTML; it gives the samples, the limits and the constraints
    #[arg(long, value_name = "FILE|-", value_hint = ValueHint::FilePath)]
    statement: Option<PathBuf>,
    /// One more rule for the inputs, such as 'distinct(a)'; may be repeated
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    require: Vec<String>,
    /// The input's description, such as 'n: 1..2e5; a[n]: -1e9..1e9'; it generates, validates and shrinks
    #[arg(long, value_name = "FILE|TEXT", value_hint = ValueHint::FilePath, allow_hyphen_values = true)]
    spec: Option<PathBuf>,
    /// A program that gets a seed as its argument and prints one input
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    generator: Option<PathBuf>,
    /// Fixed arguments for the generator, which gets them before the seed
    #[arg(long, value_name = "'A B'", allow_hyphen_values = true, value_parser = values::words)]
    generator_args: Option<values::ArgumentWords>,
    /// A program that reads an input and exits with 0 if it is valid
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    validator: Option<PathBuf>,
    /// A testlib-style checker, for a problem with several right answers
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    checker: Option<PathBuf>,
    /// A testlib-style interactor, which gets the hidden input and talks with the solution
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    interactor: Option<PathBuf>,
    /// A file or folder of samples, such as 1.in and 1.out or a function's table of examples
    #[arg(long, value_name = "PATH", value_hint = ValueHint::AnyPath)]
    samples: Option<PathBuf>,
    /// The function or method to call, where a file leaves a doubt
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// A folder of C and C++ headers, such as testlib.h; may be repeated
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    include: Vec<PathBuf>,
    /// The time limit of every program but the solution [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit)]
    helper_time_limit: Option<Duration>,
    /// Start a new process for every run of every program, and reuse no earlier search's runs
    #[arg(long)]
    cold: bool,
}

impl ProblemOptions {
    pub(super) fn setup(&self) -> Setup {
        let Self { problem, statement, spec, generator, validator, checker, interactor, samples, function, .. } =
            self.clone();
        let (generator_arguments, includes) = (self.generator_args.clone().unwrap_or_default(), self.include.clone());
        let mut references = self.reference.iter().cloned();
        let (reference, other_references, required) = (references.next(), references.collect(), self.require.clone());
        let parts = Setup {
            problem,
            reference,
            other_references,
            statement,
            required,
            spec,
            generator,
            validator,
            checker,
            interactor,
            ..Setup::default()
        };
        Setup {
            samples,
            function,
            generator_arguments,
            includes,
            helper_time_limit: self.helper_time_limit,
            cold: self.cold,
            ..parts
        }
    }
}

#[derive(Args, Clone)]
pub(crate) struct SubjectOptions {
    /// Your source file, or any executable
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, group = ANY_SOLUTION)]
    solution: Option<PathBuf>,
    /// A built-in solver instead: fast (the default), reference or a known bug
    #[arg(long, value_name = "NAME", conflicts_with = ANY_SOLUTION)]
    solver: Option<String>,
    /// The solution's language, if its extension is not to decide, such as pypy or cpp17
    #[arg(long, value_name = "L", requires = ANY_SOLUTION)]
    language: Option<String>,
    /// Build C and C++ with ASan and UBSan, to expose undefined behaviour
    #[arg(long)]
    sanitize: bool,
    /// CPU time, such as 2s [default: the problem's, plus the language's allowance]
    #[arg(long, value_name = "TIME", value_parser = values::time_limit)]
    time_limit: Option<Duration>,
    /// Memory, such as 512MB [default: the problem's, plus the language's allowance]
    #[arg(long, value_name = "SIZE", value_parser = values::memory_limit)]
    memory_limit: Option<u64>,
    /// What counts as the same output [default: tokens]
    #[arg(long, value_name = "HOW", value_parser = values::comparison())]
    compare: Option<Compare>,
    /// The absolute or relative error allowed in numbers, such as 1e-6
    #[arg(long, value_name = "ERROR", value_parser = values::tolerance)]
    tolerance: Option<f64>,
    /// Take letters to be the same in either case
    #[arg(long)]
    ignore_case: bool,
    /// Accept the answer's lines, or a returned list's items, in any order
    #[arg(long)]
    unordered: bool,
}

impl SubjectOptions {
    pub(super) fn has_a_language(&self) -> bool {
        self.language.is_some()
    }

    pub(super) fn is_named(&self) -> bool {
        self.solution.is_some() || self.solver.is_some()
    }

    /// Adds it to a problem. `file` is the solution in its short form.
    pub(super) fn on(&self, problem: &ProblemOptions, file: Option<PathBuf>) -> Setup {
        let Self {
            solution,
            solver,
            language,
            sanitize,
            time_limit,
            memory_limit,
            compare,
            tolerance,
            ignore_case,
            unordered,
        } = self.clone();
        let judging =
            Judging { language, sanitize, time_limit, memory_limit, compare, tolerance, ignore_case, unordered };
        Setup { solution: solution.or(file), solver, judging, ..problem.setup() }
    }
}

#[derive(Args)]
pub(crate) struct Seed {
    /// Decides the generated cases [default: random; a search after an edit to the solution keeps its last seed]
    #[arg(long, value_name = "S", value_parser = values::exact_integer())]
    seed: Option<u64>,
}

/// The seed of a command that was given none. It is the same for the whole process.
static CHOSEN_SEED: OnceLock<u64> = OnceLock::new();

fn random_seed() -> u64 {
    getrandom::u32().unwrap_or_else(|_| std::process::id()).into()
}

impl Seed {
    pub(crate) fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| *CHOSEN_SEED.get_or_init(random_seed))
    }

    /// Takes the seed of the last search of this solution, if it has been edited since.
    pub(crate) fn follow_edits_of(&self, solution: &std::path::Path) {
        if self.is_random() {
            CHOSEN_SEED.get_or_init(|| stress_checker::seed_for(solution, random_seed()));
        }
    }

    pub(crate) fn is_random(&self) -> bool {
        self.seed.is_none()
    }
}

#[derive(Args)]
pub(crate) struct Narrowing {
    /// The largest size of a built-in problem's cases
    #[arg(long, value_name = "N")]
    max_size: Option<u32>,
    /// Use only this shape of a built-in problem's cases (see `stress list`)
    #[arg(long, value_name = "NAME")]
    shape: Option<String>,
    /// Use only these sources of generated cases [default: all that the problem has]
    #[arg(long, value_name = "SOURCES", value_delimiter = ',', value_parser = values::maker())]
    from: Vec<Maker>,
}

impl Narrowing {
    pub(crate) fn sampling(&self, seed: u64) -> Sampling {
        Sampling { seed, max_size: self.max_size, shape: self.shape.clone(), from: self.from.clone() }
    }
}

#[derive(Args)]
pub(crate) struct Minimizing {
    /// Report the failing input as it was found
    #[arg(long)]
    no_shrink: bool,
    /// The minimizer's budget [default: 30s, and less for a time limit]
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    shrink_time: Option<Duration>,
    /// Write nothing to the corpus
    #[arg(long)]
    no_save: bool,
    /// Do not look for the cause of a failure; setting STRESS_NO_CAUSES does the same
    #[arg(long)]
    no_causes: bool,
}

impl Minimizing {
    pub(crate) fn shrinking(&self) -> Shrinking {
        let no_causes = self.no_causes || env::var_os("STRESS_NO_CAUSES").is_some_and(|value| !value.is_empty());
        Shrinking { skip: self.no_shrink, budget: self.shrink_time, no_save: self.no_save, no_causes }
    }
}

#[derive(Args)]
pub(crate) struct Corpus {
    /// The folder of saved counterexamples [default: corpus]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(super) corpus: Option<PathBuf>,
    /// The name that a problem of your own has in the corpus
    #[arg(long, value_name = "NAME")]
    pub(super) name: Option<String>,
}

#[derive(Args)]
pub(crate) struct Given {
    /// The input's file [default: standard input]
    #[arg(value_name = "INPUT", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
}

impl Given {
    pub(crate) fn get(&self) -> Input {
        self.input.clone().map_or(Input::Stdin, Input::from)
    }
}

#[derive(Args, Clone, Copy)]
pub(crate) struct Common {
    /// Parallel workers [default: one for each core]
    #[arg(long, value_name = "J", value_parser = values::jobs)]
    pub(crate) jobs: Option<NonZeroUsize>,
    /// Print JSON, and nothing else, on standard output
    #[arg(long)]
    pub(crate) json: bool,
}
