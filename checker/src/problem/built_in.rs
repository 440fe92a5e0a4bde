//! A built-in problem as a [`Domain`].

use std::borrow::Cow;
use std::marker::PhantomData;

use stress_generator::Generate;
use stress_runner::decode_text;

use super::{Cases, Domain};
use crate::judge::Finding;
use crate::minimize::{self, Minimizer};
use crate::solver::{BuiltInSolver, FAST, REFERENCE, Solver};
use crate::source::Generated;
use crate::{Diagnosis, Error, Named, ProblemListing, Sampling, Session, diagnose};

pub(crate) struct BuiltIn<P>(PhantomData<fn() -> P>);

impl<P: Generate> BuiltIn<P> {
    fn solvers() -> impl Iterator<Item = (BuiltInSolver<Self>, &'static str)> {
        let right: [(BuiltInSolver<Self>, _); 2] = [
            (BuiltInSolver { name: FAST, solve: |input| Some(P::fast(input)) }, "the tuned solver"),
            (BuiltInSolver { name: REFERENCE, solve: |input| Some(P::reference(input)) }, "the statement, written out"),
        ];
        right
            .into_iter()
            .chain(P::BUGS.iter().map(|bug| (BuiltInSolver { name: bug.name, solve: bug.solve }, bug.mistake)))
    }
}

impl<P: Generate> Domain for BuiltIn<P> {
    type Input = P::Input;
    type Answer = P::Answer;

    const NAME: Option<&'static str> = Some(P::INFO.name);
    const SAMPLES: &'static [&'static str] = P::INFO.samples;
    const LARGEST_INPUT: u64 = 1 << 20;

    fn listing() -> Option<ProblemListing> {
        Some(ProblemListing {
            name: P::INFO.name,
            aliases: P::INFO.aliases,
            title: P::INFO.title,
            min_size: *P::INFO.sizes.start(),
            max_size: *P::INFO.sizes.end(),
            solvers: Self::solvers().map(|(solver, about)| Named::new(solver.name, about)).collect(),
            shapes: P::SHAPES.iter().map(|shape| Named::new(shape.name, shape.about)).collect(),
        })
    }

    fn parse(bytes: &[u8]) -> Result<P::Input, String> {
        P::parse(&decode_text(bytes)).map_err(|error| error.to_string())
    }

    fn text(input: &P::Input) -> Cow<'_, [u8]> {
        input.to_string().into_bytes().into()
    }

    fn solver(name: &str) -> Result<BuiltInSolver<Self>, Error> {
        let solvers = || Self::solvers().map(|(solver, _)| solver);
        solvers().find(|solver| solver.name == name).ok_or_else(|| {
            let known: Vec<_> = solvers().map(|solver| solver.name).collect();
            Error::Usage(format!("unknown solver `{name}`; the solvers of {} are {}", P::INFO.name, known.join(", ")))
        })
    }

    fn cases(sampling: &Sampling) -> Result<Option<Cases<P::Input>>, Error> {
        let cases = stress_generator::Cases::<P>::new(sampling.seed, sampling.max_size, sampling.shape.as_deref());
        let cases = cases.map_err(|error| Error::Usage(error.to_string()))?;
        Ok(Some(Box::new(move |index| cases.case(index))))
    }

    fn minimize(minimizer: &mut Minimizer<Self>, _seed: Option<Generated>) {
        minimize::built_in(minimizer);
    }

    fn diagnose(session: &Session, subject: &Solver<Self>, findings: [&Finding<Self>; 2]) -> Vec<Diagnosis> {
        diagnose::known_bugs(session, subject, findings)
    }

    fn explain(input: &P::Input, mistake: Option<&str>) -> Option<String> {
        Some(P::explain(input, P::BUGS.iter().find(|bug| Some(bug.name) == mistake)))
    }
}
