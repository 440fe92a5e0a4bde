//! Deals the shapes in turn, each case from a random stream of its own.

use stress_solvers::Problem;

use crate::Generate;
use crate::dice::Dice;
use crate::shape::{Shape, Sizes};

/// The cases of one seed. A case depends only on the problem, the options, the seed and its index.
pub struct Cases<P: Generate> {
    seed: u64,
    sizes: Sizes,
    deck: Vec<Card<P>>,
}

/// One of a shape's places in the round of dealing.
struct Card<P: Problem> {
    shape: &'static Shape<P>,
    /// How many of the shape's cards come earlier in the round.
    rank: usize,
}

/// Why options cannot be met.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct OptionError(String);

impl<P: Generate> Cases<P> {
    /// The default mix of shapes, or one `shape` alone. A `max_size` above the problem's limit is that limit.
    pub fn new(seed: u64, max_size: Option<u32>, shape: Option<&str>) -> Result<Self, OptionError> {
        let problem = P::INFO.name;
        let (least, most) = P::INFO.sizes.into_inner();
        let largest = max_size.unwrap_or(most).min(most);
        if largest < least {
            return Err(OptionError(format!(
                "{problem} has no input of size {largest} or less: its sizes are {least} to {most}"
            )));
        }
        let deck = deck(|candidate| shape.is_none_or(|name| name == candidate.name));
        if let Some(name) = shape
            && deck.is_empty()
        {
            let names: Vec<&str> = P::SHAPES.iter().map(|shape| shape.name).collect();
            let names = names.join(", ");
            return Err(OptionError(format!("{problem} has no shape {name:?}: its shapes are {names}")));
        }
        let sizes = least as usize..=largest as usize;
        Ok(Self { seed, sizes, deck })
    }

    /// The case with this index, and the name of its shape.
    pub fn case(&self, index: u64) -> (P::Input, &'static str) {
        let round = index / self.deck.len() as u64;
        let Card { shape, rank } = self.deck[(index % self.deck.len() as u64) as usize];
        let turn = round * shape.weight as u64 + rank as u64;
        let mut dice = Dice::new(self.seed, index, turn);
        let size = self.opening_size(index).filter(|_| self.deck.len() > shape.weight);
        let size = size.unwrap_or_else(|| (shape.size)(&mut dice, self.sizes.clone()));
        ((shape.build)(&mut dice, size), shape.name)
    }

    /// Sizes that a mix never leaves to chance, so that even a run of a dozen cases spans the range.
    fn opening_size(&self, index: u64) -> Option<usize> {
        let (least, largest) = self.sizes.clone().into_inner();
        match index {
            4 => Some(least.midpoint(largest)),
            7 => Some(largest),
            10 => Some(least),
            _ => None,
        }
    }
}

/// As many cards for each wanted shape as its weight, spread evenly so that none is long in coming.
fn deck<P: Generate>(is_wanted: impl Fn(&Shape<P>) -> bool) -> Vec<Card<P>> {
    let shapes = P::SHAPES.iter().filter(|shape| is_wanted(shape));
    let mut deck: Vec<Card<P>> =
        shapes.flat_map(|shape| (0..shape.weight).map(move |rank| Card { shape, rank })).collect();
    deck.sort_by(|a, b| (a.rank * b.shape.weight).cmp(&(b.rank * a.shape.weight)));
    deck
}
