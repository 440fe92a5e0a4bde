//! The sequence of cases. Border cases come early. The shapes take turns by weight, each case on its own stream.

use std::collections::BTreeSet;

use stress_locale::tr;
use stress_solvers::BuiltInProblem;

use crate::built_in::Generate;
use crate::built_in::random::Random;
use crate::built_in::shape::{Shape, Sizes};

/// A slow program gets only a few dozen cases, so the border cases are spread evenly over this many at the start.
/// The random cases between them find the common mistakes.
const OPENING: u64 = 20;

/// The cases of one seed. A case depends only on the problem, the options, the seed and its index.
pub struct BuiltInCases<P: Generate> {
    seed: u64,
    sizes: Sizes,
    borders: Vec<(P::Input, &'static str)>,
    schedule: Vec<ShapeSlot<P>>,
}

/// One place in the schedule, which repeats for ever.
struct ShapeSlot<P: BuiltInProblem> {
    shape: &'static Shape<P>,
    /// How many of the shape's slots come earlier in the schedule.
    rank: usize,
}

/// Why options cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

impl<P: Generate> BuiltInCases<P> {
    /// The default mix of shapes, or one `shape` alone. A `max_size` above the problem's limit is that limit.
    pub fn new(seed: u64, max_size: Option<u32>, shape: Option<&str>) -> Result<Self, OptionError> {
        let problem = P::INFO.name;
        let (least, most) = P::INFO.sizes.into_inner();
        let largest = max_size.unwrap_or(most).min(most);
        if largest < least {
            return Err(OptionError(tr!(
                "{problem} has no input of size {largest} or less: its sizes are {least} to {most}"
            )));
        }
        let schedule = schedule(|candidate| shape.is_none_or(|name| name == candidate.name));
        if let Some(name) = shape
            && schedule.is_empty()
        {
            let names: Vec<&str> = P::SHAPES.iter().map(|shape| shape.name).collect();
            let names = names.join(", ");
            return Err(OptionError(tr!("{problem} has no shape {name:?}: its shapes are {names}")));
        }
        let mut borders = if shape.is_none() { P::border_cases(largest as usize) } else { Vec::new() };
        // A low `max_size` makes some of them equal.
        let mut seen = BTreeSet::new();
        borders.retain(|(input, _)| seen.insert(input.clone()));
        Ok(Self { seed, sizes: least as usize..=largest as usize, borders, schedule })
    }

    /// The case with this index, and the name of its shape.
    pub fn case(&self, index: u64) -> (P::Input, &'static str) {
        let count = self.borders.len() as u64;
        let opening = OPENING.max(count);
        let borders_before = |index: u64| (index.min(opening) * count).div_ceil(opening);
        let earlier = borders_before(index);
        if borders_before(index.saturating_add(1)) > earlier {
            self.borders[earlier as usize].clone()
        } else {
            self.random_case(index - earlier)
        }
    }

    /// Here `index` counts only the cases that the shapes build.
    fn random_case(&self, index: u64) -> (P::Input, &'static str) {
        let round = index / self.schedule.len() as u64;
        let ShapeSlot { shape, rank } = self.schedule[(index % self.schedule.len() as u64) as usize];
        let ordinal = round * shape.weight as u64 + rank as u64;
        let mut rng = Random::new(self.seed, index, ordinal);
        let size = (shape.size)(&mut rng, self.sizes.clone());
        ((shape.build)(&mut rng, size), shape.name)
    }
}

/// Each wanted shape gets as many slots as its weight. They are spread evenly, so a short run meets every shape.
fn schedule<P: Generate>(is_wanted: impl Fn(&Shape<P>) -> bool) -> Vec<ShapeSlot<P>> {
    let shapes = P::SHAPES.iter().filter(|shape| is_wanted(shape));
    let mut schedule: Vec<ShapeSlot<P>> =
        shapes.flat_map(|shape| (0..shape.weight).map(move |rank| ShapeSlot { shape, rank })).collect();
    schedule.sort_by(|a, b| (a.rank * b.shape.weight).cmp(&(b.rank * a.shape.weight)));
    schedule
}
