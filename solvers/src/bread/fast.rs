//! Flood fills on bit masks. Each person keeps a planned route until a cell on it closes.
//!
//! Closing any other cell leaves the route shortest, and can only remove rivals to its steps.

use std::array;

use super::Layout;
use crate::grid::Cell;

/// Bits a row. The spare column keeps sideways shifts from wrapping.
const STRIDE: usize = 16;
const WORDS: usize = 4;

/// A cell's bit: its row times [`STRIDE`], plus its column.
type Spot = u8;

fn spot(cell: Cell) -> Spot {
    (cell.row * STRIDE + cell.column) as Spot
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Cells([u64; WORDS]);

impl Cells {
    fn only(spot: Spot) -> Self {
        Self(array::from_fn(|word| {
            u64::from(word == usize::from(spot / 64)) << (spot % 64)
        }))
    }

    fn square(side: usize) -> Self {
        let mut cells = Self::default();
        for first in (0..side).map(|row| row * STRIDE) {
            cells.0[first / 64] |= ((1 << side) - 1) << (first % 64);
        }
        cells
    }

    fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot / 64)] >> (spot % 64) & 1 == 1
    }

    fn toggle(&mut self, spot: Spot) {
        self.0[usize::from(spot / 64)] ^= 1 << (spot % 64);
    }

    fn within(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The first cell in reading order.
    fn first(self) -> Option<Spot> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word as Spot * 64 + self.0[word].trailing_zeros() as Spot)
    }

    /// These cells and their neighbours.
    fn grown(self) -> Self {
        Self(array::from_fn(|word| {
            let bits = self.0[word];
            let above = if word > 0 {
                self.0[word - 1] >> (64 - STRIDE)
            } else {
                0
            };
            let below = self.0.get(word + 1).map_or(0, |next| next << (64 - STRIDE));
            bits | bits << 1 | bits >> 1 | bits << STRIDE | bits >> STRIDE | above | below
        }))
    }
}

struct Town {
    open: Cells,
    /// From the latest flood: the cells within 0, 1, 2, … steps of its store.
    rings: Vec<Cells>,
}

impl Town {
    /// Floods from a store until it meets a goal, and returns the first of the nearest.
    fn flood(&mut self, store: Spot, goals: Cells) -> Option<Spot> {
        self.rings.clear();
        let mut reached = Cells::only(store);
        while reached.within(goals).is_empty() {
            self.rings.push(reached);
            let grown = reached.grown().within(self.open);
            if grown == reached {
                return None;
            }
            reached = grown;
        }
        reached.within(goals).first()
    }

    /// The cells after `at`, the goal of the latest flood, on the way to its store.
    fn route_from(&self, mut at: Spot) -> Cells {
        const ROW: Spot = STRIDE as Spot;
        let mut route = Cells::default();
        for ring in self.rings.iter().rev() {
            // A step off the board wraps to the spare row or column, which is in no ring.
            let (up, left, right) = (at.wrapping_sub(ROW), at.wrapping_sub(1), at + 1);
            let earlier = [up, left, right]
                .into_iter()
                .find(|&next| ring.contains(next));
            at = earlier.unwrap_or(at + ROW);
            route.toggle(at);
        }
        route
    }
}

struct Walker {
    at: Spot,
    store: Spot,
    /// The cells still ahead. A shortest route never touches itself, so just one is adjacent.
    route: Cells,
}

impl Walker {
    fn step(&mut self, town: &mut Town) -> Option<()> {
        let neighbours = Cells::only(self.at).grown();
        if self.route.within(town.open) == self.route {
            self.at = self.route.within(neighbours).first()?;
            self.route.toggle(self.at);
        } else {
            // Reading order among neighbours is up, left, right, down. One of them is met before
            // the walker's own cell.
            self.at = town.flood(self.store, neighbours)?;
            self.route = town.route_from(self.at);
        }
        Some(())
    }
}

/// The answer, or nothing if someone is cut off.
pub(super) fn solve(layout: &Layout) -> Option<u32> {
    let mut camps = Cells::default();
    for &camp in layout.camps() {
        camps.toggle(spot(camp));
    }
    let mut town = Town {
        open: Cells::square(layout.side()),
        rings: Vec::with_capacity(2 * layout.side()),
    };
    let mut waiting = layout.stores().iter().copied().map(spot);
    let mut walkers: Vec<Walker> = Vec::with_capacity(waiting.len());
    let mut minute = 0;
    while waiting.len() + walkers.len() > 0 {
        minute += 1;
        for walker in &mut walkers {
            walker.step(&mut town)?;
        }
        walkers.retain(|walker| {
            if walker.at == walker.store {
                town.open.toggle(walker.store);
            }
            walker.at != walker.store
        });
        if let Some(store) = waiting.next() {
            let at = town.flood(store, camps)?;
            town.open.toggle(at);
            walkers.push(Walker {
                at,
                store,
                route: town.route_from(at),
            });
        }
    }
    Some(minute)
}
