//! The command line. The comments on these types are the text of `--help`.

mod groups;
mod help;
mod library;
mod samples;
mod short_forms;
mod values;
mod why;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgMatches, Args, CommandFactory, FromArgMatches, Parser, Subcommand, ValueHint};
pub(crate) use groups::Common;
use groups::{Corpus, Files, Given, Minimizing, Narrowing, ProblemOptions, Seed, SubjectOptions};
pub(crate) use help::{adopt_locale, worded_refusal};
pub(crate) use library::LibraryAction;
use library::LibraryOptions;
use samples::{SolveOptions, TestOptions};
use stress_checker::{Search, Setup, Shard};
pub(crate) use why::WhyOptions;

/// Finds an input that breaks a solution, shrinks it to the smallest one, and keeps it as a regression test.
#[derive(Parser)]
#[command(name = "stress", bin_name = "stress", version, max_term_width = 100)]
#[command(args_conflicts_with_subcommands = true, arg_required_else_help = true)]
pub(crate) struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: RunOptions,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Open a local page to paste a problem and code into
    Ui(UiOptions),
    /// Search for a counterexample and minimize it (the default)
    Run(RunOptions),
    /// Run a solution on its samples, and show each verdict
    Test(TestOptions),
    /// Find a failure, then look for the line at fault and an edit that mends it
    Why(WhyOptions),
    /// Check the saved counterexamples
    Replay(ReplayOptions),
    /// Minimize a failing input that you already have
    Shrink(ShrinkOptions),
    /// Run a solution on one input, or print a problem's answer to it
    Solve(SolveOptions),
    /// Draw the reference's run on a built-in problem, step by step
    Explain(ExplainOptions),
    /// Print generated cases, or write them as .in/.out pairs
    Gen(GenOptions),
    /// Read a spec from a statement or guess one from samples, and write it as input.spec
    Init(InitOptions),
    /// List the problems, solvers, shapes and languages, or find a problem by number or title
    List(ListOptions),
    /// Remember collections of problems, so that --problem takes a number
    Library(LibraryOptions),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub(crate) struct RunOptions {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    subject: SubjectOptions,
    /// Generated cases to try [default: 10000, for at most 60s]
    #[arg(short = 'n', long, value_name = "N")]
    iters: Option<u64>,
    /// Stop searching after this long, such as 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = values::duration)]
    duration: Option<Duration>,
    #[command(flatten)]
    pub(crate) seed: Seed,
    #[command(flatten)]
    narrowing: Narrowing,
    /// Try only the I-th of N equal parts of the cases; needs --seed
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// Skip the samples, fixed cases and saved cases
    #[arg(long)]
    generated_only: bool,
    /// Search again whenever the solution is saved, the last failure first
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    pub(crate) minimizing: Minimizing,
    #[command(flatten)]
    corpus: Corpus,
    #[command(flatten)]
    common: Common,
}

impl RunOptions {
    pub(crate) fn search(&self) -> Search {
        let Self { iters, duration, generated_only, shard, .. } = *self;
        let sampling = self.narrowing.sampling(self.seed.get());
        Search { sampling, iters, duration, shard: shard.unwrap_or_default(), generated_only, last_failure: None }
    }
}

#[derive(Args)]
pub(crate) struct UiOptions {
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    pub(crate) port: Option<u16>,
    /// Print the address, and open no browser
    #[arg(long)]
    pub(crate) no_open: bool,
    /// Where the problems are kept [default: stress-problems in your data folder]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) folder: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct ReplayOptions {
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    subject: SubjectOptions,
    #[command(flatten)]
    corpus: Corpus,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(crate) struct ShrinkOptions {
    #[command(flatten)]
    pub(crate) input: Given,
    #[command(flatten)]
    problem: ProblemOptions,
    #[command(flatten)]
    subject: SubjectOptions,
    #[command(flatten)]
    pub(crate) seed: Seed,
    #[command(flatten)]
    pub(crate) minimizing: Minimizing,
    #[command(flatten)]
    corpus: Corpus,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(crate) struct ExplainOptions {
    #[command(flatten)]
    pub(crate) input: Given,
    /// A built-in problem: shark, hide-and-seek or bread
    #[arg(short, long, value_name = "NAME")]
    problem: PathBuf,
    /// Mark the first step at which this known bug goes another way
    #[arg(long, value_name = "NAME")]
    solver: Option<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(crate) struct GenOptions {
    #[command(flatten)]
    problem: ProblemOptions,
    /// A function, whose parameters the inputs are for
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    solution: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) seed: Seed,
    #[command(flatten)]
    pub(crate) narrowing: Narrowing,
    /// The index of the first case, as a run reports it
    #[arg(long, value_name = "I", default_value_t = 0, value_parser = values::exact_integer())]
    pub(crate) case: u64,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::exact_integer())]
    pub(crate) count: u64,
    /// Write SEED-CASE.in and .out files to this folder
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub(crate) out: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(crate) struct InitOptions {
    /// A statement, sample inputs, a function's examples, or folders of them [default: the current folder]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub(crate) paths: Vec<PathBuf>,
    /// The problem's page, as text, Markdown or HTML
    #[arg(long, value_name = "FILE|-", value_hint = ValueHint::FilePath)]
    statement: Option<PathBuf>,
    /// One more rule for the spec, such as 'distinct(a)'; may be repeated
    #[arg(long, value_name = "RULE", allow_hyphen_values = true)]
    require: Vec<String>,
    /// The function whose parameters the spec names [default: one in the current folder]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    solution: Option<PathBuf>,
    /// A program that is known to be right, to choose among the layouts that fit
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    reference: Option<PathBuf>,
    /// The function or method to call, where a file leaves a doubt
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub(crate) struct ListOptions {
    /// A built-in problem, to see what each of its solvers and shapes does; or a number or title in a library
    #[arg(value_name = "PROBLEM")]
    name: Vec<String>,
    /// The same as PROBLEM
    #[arg(short, long, value_name = "NAME", conflicts_with = "name")]
    problem: Option<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Command {
    pub(crate) fn common(&self) -> Common {
        match self {
            Self::Run(RunOptions { common, .. })
            | Self::Why(WhyOptions { run: RunOptions { common, .. }, .. })
            | Self::Replay(ReplayOptions { common, .. })
            | Self::Shrink(ShrinkOptions { common, .. })
            | Self::Solve(SolveOptions { common, .. })
            | Self::Test(TestOptions { common, .. })
            | Self::Explain(ExplainOptions { common, .. })
            | Self::Gen(GenOptions { common, .. })
            | Self::Init(InitOptions { common, .. })
            | Self::List(ListOptions { common, .. }) => *common,
            Self::Library(library) => Common { jobs: Some(NonZeroUsize::MIN), json: library.json },
            Self::Ui(_) | Self::Completions { .. } => Common { jobs: Some(NonZeroUsize::MIN), json: false },
        }
    }

    pub(crate) fn watches(&self) -> bool {
        matches!(self, Self::Run(RunOptions { watch: true, .. }) | Self::Test(TestOptions { watch: true, .. }))
    }

    pub(crate) fn setup(&self) -> Setup {
        let none = Setup::default();
        let mut setup = match self {
            Self::Run(RunOptions { problem, subject, corpus, .. })
            | Self::Why(WhyOptions { run: RunOptions { problem, subject, corpus, .. }, .. })
            | Self::Replay(ReplayOptions { problem, subject, corpus, .. })
            | Self::Shrink(ShrinkOptions { problem, subject, corpus, .. }) => {
                Setup { corpus: corpus.corpus.clone(), name: corpus.name.clone(), ..subject.on(problem, None) }
            }
            Self::Solve(solve) => solve.setup(),
            Self::Test(test) => test.setup(),
            Self::Gen(GenOptions { problem, solution, .. }) => Setup { solution: solution.clone(), ..problem.setup() },
            Self::Explain(it) => Setup { problem: Some(it.problem.clone()), solver: it.solver.clone(), ..none },
            Self::List(ListOptions { name, problem, .. }) => {
                Setup { problem: (!name.is_empty()).then(|| name.join(" ").into()).or(problem.clone()), ..none }
            }
            Self::Init(InitOptions { solution, reference, function, statement, require, .. }) => Setup {
                solution: solution.clone(),
                reference: reference.clone(),
                function: function.clone(),
                statement: statement.clone(),
                required: require.clone(),
                ..none
            },
            Self::Ui(_) | Self::Library(_) | Self::Completions { .. } => none,
        };
        if let Self::Run(RunOptions { files, .. })
        | Self::Why(WhyOptions { run: RunOptions { files, .. }, .. })
        | Self::Replay(ReplayOptions { files, .. }) = self
        {
            files.apply(&mut setup);
        }
        setup
    }
}

/// A command, and its options as they were typed.
pub(crate) struct Invocation {
    pub(crate) command: Command,
    pub(crate) typed: ArgMatches,
}

impl Invocation {
    pub(crate) fn parse(words: Vec<OsString>) -> Result<Self, clap::Error> {
        refuse_mistyped_command(&words[..words.len().min(2)])?;
        let words = why::spelled_out(words);
        let invocation = short_forms::as_test(&words).map_or_else(|| Self::of(words), Ok)?;
        short_forms::refuse_misplaced_words(&invocation.command)?;
        Ok(invocation)
    }

    fn of(words: Vec<OsString>) -> Result<Self, clap::Error> {
        let mut matches = help::worded(CommandLine::command()).try_get_matches_from(words)?;
        let CommandLine { command, run } = CommandLine::from_arg_matches(&matches)?;
        let typed = matches.remove_subcommand().map_or(matches, |(_, own)| own);
        Ok(Self { command: command.unwrap_or(Command::Run(run)), typed })
    }
}

/// A first word that is nothing like a file was meant as a command, and clap can suggest which.
fn refuse_mistyped_command(words: &[OsString]) -> Result<(), clap::Error> {
    let Some(first) = words.get(1).and_then(|word| word.to_str()) else { return Ok(()) };
    let is_a_word = first.chars().all(char::is_alphabetic) && first != "help" && !Path::new(first).exists();
    if is_a_word && !Command::has_subcommand(first) {
        Command::augment_subcommands(clap::Command::new("stress").bin_name("stress")).try_get_matches_from(words)?;
    }
    Ok(())
}
