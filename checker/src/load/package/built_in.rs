//! The built-in problems as packages. This is the only file that knows their types.

use std::cmp::Ordering;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use stress_generator::built_in::{BuiltInCases, Generate};
use stress_locale::tr;
use stress_runner::decode_text;
use stress_solvers::{Bread, Bug, HideAndSeek, Shark};

use super::{Conventions, Hypothesis, KnownBugs, Package, SolverRecipe};
use crate::input::{Case, Cases, Typed, fingerprint};
use crate::load::fixed::FixedCase;
use crate::program::solver::{BuiltInSolver, FAST, REFERENCE};
use crate::validate::Format;
use crate::{Diagnosis, Error, Named, Origin, ProblemListing, Sampling};

/// A new built-in problem is one more line here.
pub(crate) const BUILT_IN: &[BuiltInEntry] =
    &[BuiltInEntry::of::<Shark>(), BuiltInEntry::of::<HideAndSeek>(), BuiltInEntry::of::<Bread>()];

const LARGEST_INPUT: u64 = 1 << 20;
/// The cases that tell known bugs apart come from this seed, so that a diagnosis is repeatable.
const PROBE_SEED: u64 = 0;

/// A built-in generator: the case of each number, with the name of its shape.
pub(crate) type ShapedCases = Box<dyn Fn(u64) -> (Case, &'static str) + Send + Sync>;

pub(crate) struct BuiltInEntry {
    pub(crate) listing: fn() -> ProblemListing,
    pub(crate) load: fn() -> Package,
}

impl BuiltInEntry {
    const fn of<P: Generate>() -> Self {
        Self { listing: listing::<P>, load: load::<P> }
    }
}

pub(crate) fn built_in_named(name: &Path) -> Option<&'static BuiltInEntry> {
    let is_named =
        |listing: ProblemListing| listing.aliases.iter().chain([&listing.name]).any(|known| name == Path::new(known));
    BUILT_IN.iter().find(|problem| is_named((problem.listing)()))
}

pub(crate) fn names() -> String {
    BUILT_IN.iter().map(|problem| (problem.listing)().name).collect::<Vec<_>>().join(", ")
}

fn listing<P: Generate>() -> ProblemListing {
    let right = [Named::new(FAST, tr("the tuned solver")), Named::new(REFERENCE, tr("the statement, written out"))];
    ProblemListing {
        name: P::INFO.name,
        aliases: P::INFO.aliases,
        title: P::INFO.title,
        min_size: *P::INFO.sizes.start(),
        max_size: *P::INFO.sizes.end(),
        solvers: right.into_iter().chain(P::BUGS.iter().map(|bug| Named::new(bug.name, tr(bug.mistake)))).collect(),
        shapes: P::SHAPES.iter().map(|shape| Named::new(shape.name, tr(shape.about))).collect(),
    }
}

fn load<P: Generate>() -> Package {
    let fast = solver::<P>(FAST, |input| Some(P::fast(input)));
    let reference = solver::<P>(REFERENCE, |input| Some(P::reference(input)));
    let bugs = P::BUGS.iter().map(|bug| solver::<P>(bug.name, |input| bug.solve(input)));
    let probes = BuiltInCases::<P>::new(PROBE_SEED, None, None).expect("the default options are valid");
    let known_bugs = KnownBugs {
        hypotheses: hypotheses::<P>,
        near_misses: P::near_misses()
            .iter()
            .map(|&it| solver::<P>("", move |input| P::solve_with(input, &[it])))
            .collect(),
        right: fast.clone(),
        probe: Box::new(move |index| TypedInput::<P>::case(probes.case(index).0)),
        draw: |case, bug| {
            P::explain(TypedInput::<P>::of(case), P::BUGS.iter().find(|known| Some(known.name) == bug).as_slice())
        },
    };
    let parse =
        |bytes: &[u8]| P::parse(&decode_text(bytes)).map(TypedInput::<P>::case).map_err(|error| error.to_string());
    Package {
        reserved_name: Some(P::INFO.name),
        format: Format { largest_input: LARGEST_INPUT, parse, checks_rules: true },
        fixed: P::INFO.samples.iter().map(|text| FixedCase::text(Origin::Sample, text)).collect(),
        shapes: Some(shapes::<P>),
        references: vec![SolverRecipe::BuiltIn(reference.clone())],
        solvers: [fast, reference].into_iter().chain(bugs).collect(),
        known_bugs: Some(Arc::new(known_bugs)),
        conventions: Conventions { ignores_layout: true, ..Conventions::default() },
        ..Package::default()
    }
}

/// Each form of each bug alone, and then each pair that one program can have.
fn hypotheses<P: Generate>() -> Vec<Hypothesis> {
    let forms = P::bug_forms();
    let pairs = (0..forms.len()).flat_map(|later| (0..later).map(move |earlier| vec![earlier, later]));
    let pairs = pairs.filter(|pair| forms[pair[0]].goes_with(&forms[pair[1]]));
    let hypothesis = |parts: Vec<usize>| {
        let bugs: Vec<_> = parts.iter().map(|&part| &forms[part]).collect();
        let switches = Bug::switches_of(&bugs);
        Hypothesis {
            bugs: bugs.iter().map(|bug| Diagnosis { name: bug.name, mistake: bug.mistake, rule: bug.rule }).collect(),
            parts,
            solver: solver::<P>(bugs[0].name, move |input| P::solve_with(input, &switches)),
            draw: Box::new(move |case| P::explain(TypedInput::<P>::of(case), &bugs)),
        }
    };
    (0..forms.len()).map(|alone| vec![alone]).chain(pairs).map(hypothesis).collect()
}

fn solver<P: Generate>(
    name: &'static str,
    solve: impl Fn(&P::Input) -> Option<P::Answer> + Send + Sync + 'static,
) -> BuiltInSolver {
    BuiltInSolver {
        name,
        solve: Arc::new(move |case| solve(TypedInput::<P>::of(case)).map(|answer| answer.to_string())),
    }
}

fn shapes<P: Generate>(sampling: &Sampling) -> Result<ShapedCases, Error> {
    let cases = BuiltInCases::<P>::new(sampling.seed, sampling.max_size, sampling.shape.as_deref());
    let cases = cases.map_err(|error| Error::Usage(error.to_string()))?;
    Ok(Box::new(move |number| {
        let (input, shape) = cases.case(number);
        (TypedInput::<P>::case(input), shape)
    }))
}

struct TypedInput<P: Generate>(P::Input);

impl<P: Generate> TypedInput<P> {
    fn case(input: P::Input) -> Case {
        Case::Typed(Arc::new(Self(input)))
    }

    fn of(case: &Case) -> &P::Input {
        &case.typed::<Self>().expect("every case of a problem is read in its format").0
    }
}

impl<P: Generate> fmt::Display for TypedInput<P> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<P: Generate> Typed for TypedInput<P> {
    fn compare(&self, other: &Case) -> Ordering {
        self.0.cmp(Self::of(other))
    }

    fn fingerprint(&self) -> u64 {
        fingerprint(&self.0)
    }

    fn neighbours(&self) -> Cases<'_> {
        Box::new(P::simplify(&self.0).map(Self::case))
    }

    fn smaller(&self) -> Cases<'_> {
        Box::new(P::afresh(&self.0).map(Self::case))
    }
}
