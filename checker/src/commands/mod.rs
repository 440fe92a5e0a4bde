//! The commands, and the registry that picks the kind of problem for them.

mod conclude;
mod confirm;
mod replay;
mod run;
mod single;

use std::marker::PhantomData;
use std::ops::{ControlFlow, Range};
use std::path::{self, Path};

use stress_solvers::{Bread, HideAndSeek, Shark};

use crate::problem::{BuiltIn, Custom, Domain};
use crate::{
    Error, GeneratedCase, Input, Listing, Named, ProblemListing, Replay, Report, Sampling, Search, Session, Setup,
    Shrinking, Solved,
};

/// The registry. A new built-in problem is one more line here.
const BUILT_IN: &[&dyn Commands] = &[
    &For::<BuiltIn<Shark>>(PhantomData),
    &For::<BuiltIn<HideAndSeek>>(PhantomData),
    &For::<BuiltIn<Bread>>(PhantomData),
];

type Receiver<'a> = &'a mut dyn FnMut(GeneratedCase) -> ControlFlow<()>;

/// The commands with the kind of problem erased. Inside each of them it is a type.
trait Commands: Sync {
    fn listing(&self) -> Option<ProblemListing>;
    fn run(&self, session: &Session, setup: &Setup, search: &Search, shrinking: &Shrinking) -> Result<Report, Error>;
    fn shrink(
        &self,
        session: &Session,
        setup: &Setup,
        input: &Input,
        seed: u64,
        shrinking: &Shrinking,
    ) -> Result<Report, Error>;
    fn replay(&self, session: &Session, setup: &Setup, replay: &mut Replay) -> Result<(), Error>;
    fn solve(&self, session: &Session, setup: &Setup, input: &Input) -> Result<Solved, Error>;
    fn explain(&self, session: &Session, setup: &Setup, input: &Input) -> Result<String, Error>;
    fn generate(&self, session: &Session, setup: &Setup, batch: single::Batch, receive: Receiver) -> Result<(), Error>;
}

struct For<D>(PhantomData<fn() -> D>);

impl<D: Domain> Commands for For<D> {
    fn listing(&self) -> Option<ProblemListing> {
        D::listing()
    }

    fn run(&self, session: &Session, setup: &Setup, search: &Search, shrinking: &Shrinking) -> Result<Report, Error> {
        run::run::<D>(session, setup, search, shrinking)
    }

    fn shrink(
        &self,
        session: &Session,
        setup: &Setup,
        input: &Input,
        seed: u64,
        shrinking: &Shrinking,
    ) -> Result<Report, Error> {
        single::shrink::<D>(session, setup, input, seed, shrinking)
    }

    fn replay(&self, session: &Session, setup: &Setup, replay: &mut Replay) -> Result<(), Error> {
        replay::replay::<D>(session, setup, replay)
    }

    fn solve(&self, session: &Session, setup: &Setup, input: &Input) -> Result<Solved, Error> {
        single::solve::<D>(session, setup, input)
    }

    fn explain(&self, session: &Session, setup: &Setup, input: &Input) -> Result<String, Error> {
        single::explain::<D>(session, setup, input)
    }

    fn generate(&self, session: &Session, setup: &Setup, batch: single::Batch, receive: Receiver) -> Result<(), Error> {
        single::generate::<D>(session, setup, batch, receive)
    }
}

impl Session {
    /// Searches for a counterexample, and minimizes it.
    pub fn run(&self, setup: &Setup, search: &Search, shrinking: &Shrinking) -> Result<Report, Error> {
        choose(setup)?.run(self, setup, search, shrinking)
    }

    /// Minimizes a given input. `seed` is for the generator, if there is one to draw smaller inputs from.
    pub fn shrink(&self, setup: &Setup, input: &Input, seed: u64, shrinking: &Shrinking) -> Result<Report, Error> {
        choose(setup)?.shrink(self, setup, input, seed, shrinking)
    }

    /// Checks the saved counterexamples of a problem, or with none named, of every built-in one.
    pub fn replay(&self, setup: &Setup) -> Result<Replay, Error> {
        let problems = if names_a_problem(setup) || setup.solution.is_some() {
            vec![choose(setup)?]
        } else {
            let has_solver = |listing: ProblemListing| {
                listing.solvers.iter().any(|solver| Some(&solver.name) == setup.solver.as_ref())
            };
            let with_solver: Vec<_> =
                BUILT_IN.iter().copied().filter(|problem| problem.listing().is_some_and(has_solver)).collect();
            if with_solver.is_empty() { BUILT_IN.to_vec() } else { with_solver }
        };
        let mut replay = Replay::default();
        let ended = problems.iter().try_for_each(|problem| problem.replay(self, setup, &mut replay));
        replay::finish(self, setup, replay, ended)
    }

    /// Validates an input and answers it.
    pub fn solve(&self, setup: &Setup, input: &Input) -> Result<Solved, Error> {
        choose(setup)?.solve(self, setup, input)
    }

    /// Draws the reference's run, and where the setup's solver leaves it if that is a known bug.
    pub fn explain(&self, setup: &Setup, input: &Input) -> Result<String, Error> {
        choose(setup)?.explain(self, setup, input)
    }

    /// Hands over the cases with these indices, in order, until `receive` has had enough.
    pub fn generate(
        &self,
        setup: &Setup,
        sampling: &Sampling,
        indices: Range<u64>,
        with_answers: bool,
        mut receive: impl FnMut(GeneratedCase) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        choose(setup)?.generate(self, setup, single::Batch { sampling, indices, with_answers }, &mut receive)
    }

    /// The built-in problems, or the one named, and the languages.
    pub fn list(&self, problem: Option<&Path>) -> Result<Listing, Error> {
        let problems = problem.map(built_in).transpose()?.map_or(BUILT_IN.to_vec(), |problem| vec![problem]);
        let dotted =
            |extensions: &[String]| extensions.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>();
        let languages =
            self.toolbox()?.languages().map(|(name, extensions)| Named::new(name, &dotted(extensions).join(" ")));
        Ok(Listing {
            problems: problems.iter().filter_map(|problem| problem.listing()).collect(),
            languages: languages.collect(),
        })
    }
}

fn names_a_problem(setup: &Setup) -> bool {
    let files = [&setup.problem, &setup.reference, &setup.generator, &setup.validator, &setup.checker];
    files.iter().any(|file| file.is_some()) || setup.name.is_some()
}

fn choose(setup: &Setup) -> Result<&'static dyn Commands, Error> {
    let is_folder =
        |problem: &Path| problem.to_string_lossy().contains(path::is_separator) || problem.file_name().is_none();
    match &setup.problem {
        Some(problem) if !is_folder(problem) || problem.as_os_str().is_empty() => built_in(problem),
        _ if names_a_problem(setup) => Ok(&For::<Custom>(PhantomData)),
        _ => Err(Error::Usage(format!(
            "name a problem with --problem ({}, or a folder), or give your own --reference and --generator",
            built_in_names()
        ))),
    }
}

fn built_in(name: &Path) -> Result<&'static dyn Commands, Error> {
    let is_named =
        |listing: ProblemListing| listing.aliases.iter().chain([&listing.name]).any(|known| name == Path::new(known));
    BUILT_IN.iter().copied().find(|problem| problem.listing().is_some_and(is_named)).ok_or_else(|| {
        let name = name.display();
        Error::Usage(format!(
            "unknown problem `{name}`; the built-in ones are {}. For any other, give its --reference and --generator, \
             or the path of its folder, such as ./{name} or testcase-ac/testcase/boj/{name}",
            built_in_names()
        ))
    })
}

fn built_in_names() -> String {
    BUILT_IN.iter().filter_map(|problem| problem.listing()).map(|listing| listing.name).collect::<Vec<_>>().join(", ")
}
