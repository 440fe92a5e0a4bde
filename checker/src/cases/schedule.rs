//! Deals the cases out among the sources. A case's index decides its source and its size, so neither the
//! number of workers nor the speed of the programs changes what is tried.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use stress_generator::Size;
use stress_runner::Cancel;

use super::{CaseContext, CaseSource, CaseTurn, Feedback, Generated};
use crate::{Error, Maker};

/// The sources hear how their cases fared after each round of this many.
const ROUND: usize = 500;
/// With nothing to learn, a round only bounds the memory that its results take.
const PLAIN_ROUND: usize = 1_000;
/// A slow program gets through only a few dozen cases, and those must be the cheap ones.
const OPENING: usize = 40;
/// Large cases come early in a round, so that no worker waits long for one at its end.
const LARGE_CASES: usize = 8;
const LARGE_EVERY: usize = 24;
const MEDIUM_EVERY: usize = 12;
/// A source that fills another's turn numbers those turns from here, so that it repeats none of its own cases.
const FIRST_STAND_IN: u64 = 250_000_000;

pub(crate) struct Schedule {
    sources: Vec<Arc<dyn CaseSource>>,
    round: Vec<RoundSlot>,
    /// Takes every other small turn while the reference rules out most of what the sources make.
    rescuer: Option<Arc<dyn CaseSource>>,
    is_starved: AtomicBool,
}

#[derive(Clone, Copy)]
struct RoundSlot {
    source: usize,
    size: Size,
    /// How many slots of the same source and size come earlier in the round, and how many it has in all.
    rank: u64,
    per_round: u64,
}

impl Schedule {
    pub(crate) fn new(sources: Vec<Arc<dyn CaseSource>>) -> Self {
        let mut dealt = vec![[0; 3]; sources.len()];
        let mut deal = |size: Size| {
            let takers = (0..sources.len()).filter(|&source| sources[source].weight(size) > 0);
            let share = |&source: &usize| dealt[source][size as usize] * 60 / sources[source].weight(size) as u64;
            let source = takers.min_by_key(share)?;
            dealt[source][size as usize] += 1;
            Some(RoundSlot { source, size, rank: dealt[source][size as usize] - 1, per_round: 0 })
        };
        let mut round: Vec<_> =
            (0..ROUND).filter_map(|place| deal(size_at(place)).or_else(|| deal(Size::Small))).collect();
        for slot in &mut round {
            slot.per_round = dealt[slot.source][slot.size as usize];
        }
        Self { sources, round, rescuer: None, is_starved: false.into() }
    }

    pub(crate) fn with_rescuer(self, rescuer: Option<Arc<dyn CaseSource>>) -> Self {
        Self { rescuer, ..self }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.sources.is_empty()
    }

    /// Whether any source makes inputs of its own design, and so has a use for feedback.
    fn is_steered(&self) -> bool {
        self.sources.iter().any(|source| source.maker() != Maker::Generator)
    }

    pub(crate) fn round_length(&self) -> usize {
        if self.is_steered() { ROUND } else { PLAIN_ROUND }
    }

    pub(crate) fn size_of(&self, index: u64) -> Size {
        self.round[index as usize % ROUND].size
    }

    /// Whether there is a case with this index, and it is small.
    pub(crate) fn is_small(&self, index: u64) -> bool {
        !self.is_empty() && self.size_of(index) == Size::Small
    }

    /// The case with this index. If its source has none, the others stand in.
    pub(crate) fn case(&self, index: u64, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error> {
        let RoundSlot { source: own, size, rank, per_round } = self.round[index as usize % ROUND];
        let turn = CaseTurn { size, number: index / ROUND as u64 * per_round + rank, rank };
        let rescuer =
            self.rescuer.as_ref().filter(|_| size == Size::Small && index % 2 == 1 && self.is_starved.load(Relaxed));
        if let Some(rescuer) = rescuer
            && let Some(generated) = rescuer.make(CaseTurn { number: index / 2, ..turn }, context, cancel)?
        {
            return Ok(Some(Generated { is_steered: true, ..generated }));
        }
        if let Some(generated) = self.sources[own].make(turn, context, cancel)? {
            return Ok(Some(generated));
        }
        let turn = CaseTurn { size, number: FIRST_STAND_IN + index, rank: 0 };
        let others = || (0..self.sources.len()).filter(|&other| other != own).map(|other| &self.sources[other]);
        let fitting_first = others().filter(|it| it.weight(size) > 0).chain(others().filter(|it| it.weight(size) == 0));
        fitting_first.map(|other| other.make(turn, context, cancel)).find_map(Result::transpose).transpose()
    }

    pub(crate) fn learn(&self, round: &[Feedback]) {
        self.is_starved.fetch_or(round.len() < ROUND / 4, Relaxed);
        self.sources.iter().chain(&self.rescuer).for_each(|source| source.learn(round));
    }
}

fn size_at(place: usize) -> Size {
    match place.checked_sub(OPENING) {
        Some(later) if later % LARGE_EVERY == MEDIUM_EVERY / 2 && later / LARGE_EVERY < LARGE_CASES => Size::Large,
        Some(later) if later % MEDIUM_EVERY == 0 => Size::Medium,
        _ => Size::Small,
    }
}
