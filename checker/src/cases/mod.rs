//! Where generated cases come from. Each maker of cases is one file that implements [`CaseSource`].

mod admission;
mod climb;
mod drawn;
mod examples;
mod generator;
mod like_examples;
mod mutation;
mod reversed;
mod schedule;
mod shapes;
mod spec;
mod structures;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use admission::Admission;
pub(crate) use drawn::Drawn;
pub(crate) use examples::Examples;
pub(crate) use generator::{GeneratorRun, Generators};
pub(crate) use like_examples::LikeExamples;
pub(crate) use mutation::Mutation;
pub(crate) use reversed::{ReversedValidator, serve as serve_reversed_validator};
pub(crate) use schedule::Schedule;
use stress_generator::Size;
use stress_generator::draw::{Killer, Plan, Tape, Theme};
use stress_locale::tr;
use stress_runner::Cancel;
pub(crate) use structures::Structures;

use crate::input::Case;
use crate::session::Session;
use crate::validate::Validator;
use crate::{Error, Maker};

pub(crate) trait CaseSource: Send + Sync {
    fn maker(&self) -> Maker;

    /// A valid case, or `None` if it has none for this turn. [`Admission`] asks the validator.
    fn make(&self, turn: CaseTurn, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error>;

    /// Its share of the cases of one size, as against the other sources' shares. By default, only small ones.
    fn weight(&self, size: Size) -> usize {
        if size == Size::Small { 2 } else { 0 }
    }

    /// Hears how the cases of a finished round fared, whichever source made them.
    fn learn(&self, _round: &[Feedback]) {}
}

/// What a source is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CaseTurn {
    pub(crate) size: Size,
    /// How many cases of this size it has been asked for before.
    pub(crate) number: u64,
    /// How many of those were in this round.
    pub(crate) rank: u64,
}

/// What a source may use while it makes a case.
#[derive(Clone, Copy)]
pub(crate) struct CaseContext<'a> {
    pub(crate) session: &'a Session,
    pub(crate) validator: &'a Validator,
}

#[derive(Clone)]
pub(crate) struct Generated {
    pub(crate) case: Case,
    pub(crate) maker: Maker,
    /// The name of the shape or generator.
    pub(crate) shape: Cow<'static, str>,
    pub(crate) provenance: Provenance,
    /// Whether earlier cases had a say in it, so that its index alone does not give it again.
    pub(crate) is_steered: bool,
}

impl Generated {
    pub(crate) fn new(case: Case, maker: Maker, shape: impl Into<Cow<'static, str>>) -> Self {
        Self { case, maker, shape: shape.into(), provenance: Provenance::Unknown, is_steered: false }
    }
}

/// How a case was made, as far as that helps to make a smaller one.
#[derive(Clone, Default)]
pub(crate) enum Provenance {
    #[default]
    Unknown,
    Generator(GeneratorRun),
    /// The plan that was followed, and what it drew.
    Drawn(Arc<Plan>, Arc<Tape>),
}

impl Provenance {
    pub(crate) fn killer(&self) -> Option<Killer> {
        let Self::Drawn(plan, _) = self else { return None };
        if let Theme::Killer(killer) = plan.theme { Some(killer) } else { None }
    }

    /// The case with this index, for a message.
    pub(crate) fn name_case(&self, index: u64) -> String {
        match self {
            Self::Generator(run) => tr!("case {index}, from {run}"),
            _ => tr!("case {index}"),
        }
    }
}

/// How a case that passed fared.
pub(crate) struct Feedback {
    pub(crate) size: Size,
    /// The case itself, unless it is large.
    pub(crate) case: Option<Case>,
    pub(crate) provenance: Provenance,
    /// The subject's CPU time.
    pub(crate) time: Duration,
    pub(crate) was_judged: bool,
    /// Whether its answer is of a kind that no earlier case had.
    pub(crate) is_novel: bool,
}
