//! A small layout in single words, so that a hunt can try hundreds for one case.

use stress_solvers::Cell;

use super::draft::Draft;
use crate::dice::Dice;

pub(super) const MOST_SIDE: usize = 7;
pub(super) const MOST_PEOPLE: usize = 8;
/// Bits a row. The spare column keeps sideways shifts from wrapping.
pub(super) const STRIDE: u32 = 8;

/// A set of cells, a bit for each in reading order. A single cell is a set of one.
pub(super) type Cells = u64;

#[derive(Clone, Copy)]
pub(super) struct Sketch {
    side: usize,
    pub(super) camps: Cells,
    stores: [Cells; MOST_PEOPLE],
    people: usize,
}

impl Sketch {
    /// The draft must be within [`MOST_SIDE`] and [`MOST_PEOPLE`].
    pub(super) fn of(draft: &Draft) -> Self {
        Self {
            side: draft.side,
            camps: draft.camps.iter().copied().map(only).sum(),
            stores: std::array::from_fn(|person| draft.stores.get(person).copied().map_or(0, only)),
            people: draft.stores.len(),
        }
    }

    pub(super) fn draft(&self) -> Draft {
        Draft {
            side: self.side,
            camps: each(self.camps).map(cell).collect(),
            stores: self.stores().iter().copied().map(cell).collect(),
        }
    }

    pub(super) fn stores(&self) -> &[Cells] {
        &self.stores[..self.people]
    }

    pub(super) fn board(&self) -> Cells {
        const FIRST_COLUMN: Cells = Cells::MAX / ((1 << STRIDE) - 1);
        let rows = (1 << (self.side as u32 * STRIDE)) - 1;
        (FIRST_COLUMN & rows) * ((1 << self.side) - 1)
    }

    /// The sketch with one camp or store moved, or two of them exchanged.
    pub(super) fn mutant(mut self, dice: &mut Dice) -> Self {
        let index = dice.below(self.people + self.camps.count_ones() as usize);
        let from = match index.checked_sub(self.people) {
            None => self.stores[index],
            Some(camp) => each(self.camps).nth(camp).unwrap_or(0),
        };
        let spread = dice.pick(&[1, self.side]);
        let both = from ^ only(dice.cell_near(cell(from), spread, self.side));
        for cells in self.stores.iter_mut().chain([&mut self.camps]) {
            let held = *cells & both;
            *cells ^= if held == 0 || held == both { 0 } else { both };
        }
        self
    }
}

fn only(cell: Cell) -> Cells {
    1 << (cell.row * STRIDE as usize + cell.column)
}

fn cell(only: Cells) -> Cell {
    let bit = only.trailing_zeros();
    Cell::new((bit / STRIDE) as usize, (bit % STRIDE) as usize)
}

pub(super) fn crow_distance(a: Cells, b: Cells) -> usize {
    cell(a).manhattan(cell(b))
}

/// The first cell in reading order, or the empty set.
pub(super) fn first(cells: Cells) -> Cells {
    cells & cells.wrapping_neg()
}

pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let next = first(cells);
        cells ^= next;
        (next != 0).then_some(next)
    })
}

/// The cells next to any of these, some perhaps off the board.
pub(super) fn around(cells: Cells) -> Cells {
    cells << 1 | cells >> 1 | cells << STRIDE | cells >> STRIDE
}

/// The goals nearest to `from` by way of `open` cells; none if it is cut off.
pub(super) fn nearest(from: Cells, goals: Cells, open: Cells) -> Cells {
    let (mut reached, mut frontier) = (from, from);
    while frontier & goals == 0 && frontier != 0 {
        frontier = around(frontier) & open & !reached;
        reached |= frontier;
    }
    frontier & goals
}
