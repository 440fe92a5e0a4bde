//! `test` and `solve`, which take a solution and then the inputs to run it on.

use std::path::PathBuf;

use clap::builder::Resettable;
use clap::{Arg, Args, ValueHint};
use stress_checker::{Input, Setup, is_source, may_hold_samples};

use super::groups::{Common, Problem, Subject};

#[derive(Args)]
#[command(override_usage = "stress test [OPTIONS] SOLUTION [PATH]...", mut_arg("language", for_any_file))]
pub(crate) struct Test {
    /// The solution, then input and answer files or folders of them [default: the --problem's own, or those beside
    /// the solution]
    #[arg(value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub(super) files: Vec<PathBuf>,
    /// Run again whenever the solution is saved, the last failures first
    #[arg(long)]
    pub(super) watch: bool,
    #[command(flatten)]
    problem: Problem,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Args)]
#[command(override_usage = "stress solve [OPTIONS] [SOLUTION] [INPUT]", mut_arg("language", for_any_file))]
pub(crate) struct Solve {
    /// The solution, then the input's file [default: standard input]
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath, num_args = ..=2)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    problem: Problem,
    #[command(flatten)]
    subject: Subject,
    #[command(flatten)]
    pub(super) common: Common,
}

/// Here the solution is one of several files, so clap cannot tell whether there is one.
fn for_any_file(language: Arg) -> Arg {
    language.requires(Resettable::Reset)
}

impl Test {
    pub(super) fn apply(&self, setup: &mut Setup) {
        self.problem.apply(setup);
        self.subject.apply(setup);
        setup.solution = setup.solution.take().or(self.solution_and_paths().0);
    }

    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.solution_and_paths().1
    }

    fn solution_and_paths(&self) -> (Option<PathBuf>, Vec<PathBuf>) {
        if self.subject.is_named() { (None, self.files.clone()) } else { take_solution(&self.files, &self.subject) }
    }
}

impl Solve {
    pub(super) fn apply(&self, setup: &mut Setup) {
        self.problem.apply(setup);
        self.subject.apply(setup);
        setup.solution = setup.solution.take().or(self.solution_and_inputs().0);
    }

    pub(crate) fn input(&self) -> Input {
        let file = self.solution_and_inputs().1.pop();
        file.filter(|path| path.as_os_str() != "-").map_or(Input::Stdin, Input::File)
    }

    pub(super) fn solution_and_inputs(&self) -> (Option<PathBuf>, Vec<PathBuf>) {
        let mut setup = Setup::default();
        self.problem.apply(&mut setup);
        // A problem can answer an input by itself, so there a lone file is the input, unless it is a source.
        let is_an_input = matches!(&self.files[..], [file] if setup.describes_a_problem() && !is_source(file));
        if self.subject.is_named() || is_an_input {
            (None, self.files.clone())
        } else {
            take_solution(&self.files, &self.subject)
        }
    }
}

/// The solution is the first file that is no sample. With a `--language` it may have any name, and comes first.
fn take_solution(files: &[PathBuf], subject: &Subject) -> (Option<PathBuf>, Vec<PathBuf>) {
    let mut rest = files.to_vec();
    let place =
        files.iter().position(|file| subject.has_a_language() || (file.as_os_str() != "-" && !may_hold_samples(file)));
    (place.map(|place| rest.remove(place)), rest)
}
