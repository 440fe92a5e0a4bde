//! The rest of the run once the shark has outgrown every fish, which on a large board is most of it.
//!
//! Nothing blocks the way any more, so distance is rows plus columns and no search is needed. Where the
//! next meal lies is too erratic for the branch predictor, so the common paths select rather than branch.

use std::hint::select_unpredictable;

use super::{Cells, MAX_SIDE};
use crate::grid::Cell;

/// The steps that a window round the shark reaches, and the empty margin that lets it overhang the board.
const REACH: usize = 3;
/// A window is one word, with a byte for each row.
const WINDOW_STRIDE: usize = 8;
/// The cells of a window at 1, 2, … steps from its centre.
const RINGS: [u64; REACH] = {
    let mut rings = [0; REACH];
    let mut bit = 0;
    while bit < 64 {
        let steps = REACH.abs_diff(bit / WINDOW_STRIDE) + REACH.abs_diff(bit % WINDOW_STRIDE);
        if 1 <= steps && steps <= REACH {
            rings[steps - 1] |= 1 << bit;
        }
        bit += 1;
    }
    rings
};

/// The fish, as a bit for each column of each row. Cells here are counted with the margin.
struct Water([u32; MAX_SIDE + 2 * REACH]);

/// The seconds that it takes to eat all of `fish`.
pub(super) fn clear(fish: &Cells, start: Cell) -> u32 {
    let mut water = Water([0; _]);
    for row in 0..MAX_SIDE {
        water.0[row + REACH] = fish.row(row) << REACH;
    }
    let mut shark = Cell::new(start.row + REACH, start.column + REACH);
    let mut clock = 0;
    while let Some(meal) = water.near_meal(shark).or_else(|| water.far_meal(shark)) {
        let end = water.eat_along_row(meal);
        clock += shark.manhattan(meal) + meal.column.abs_diff(end.column);
        shark = end;
    }
    clock as u32
}

impl Water {
    /// The next meal, if it is within [`REACH`] steps.
    fn near_meal(&self, shark: Cell) -> Option<Cell> {
        let (top, left) = (shark.row - REACH, shark.column - REACH);
        let rows = self.0[top..][..=2 * REACH].iter().enumerate();
        let window =
            rows.fold(0, |window, (row, bits)| window | u64::from((bits >> left) as u8) << (row * WINDOW_STRIDE));
        let nearest = RINGS
            .iter()
            .rev()
            .fold(0, |farther, ring| select_unpredictable(window & ring == 0, farther, window & ring));
        let first = nearest.trailing_zeros() as usize;
        (nearest != 0).then(|| Cell::new(top + first / WINDOW_STRIDE, left + first % WINDOW_STRIDE))
    }

    /// The next meal, however far.
    fn far_meal(&self, shark: Cell) -> Option<Cell> {
        let mut nearest = None;
        let mut least = usize::MAX;
        for (row, &bits) in self.0.iter().enumerate().filter(|(_, bits)| **bits != 0) {
            // An empty side counts 64 steps, and so loses to the other.
            let left = (u64::from(bits) << (63 - shark.column)).leading_zeros() as usize;
            let right = (u64::from(bits) >> shark.column).trailing_zeros() as usize;
            let column = select_unpredictable(left <= right, shark.column.wrapping_sub(left), shark.column + right);
            let distance = row.abs_diff(shark.row) + left.min(right);
            nearest = select_unpredictable(distance < least, Some(Cell::new(row, column)), nearest);
            least = least.min(distance);
        }
        nearest
    }

    /// Eats at `meal`, then on to the left or else the right for as long as the next fish is adjacent and
    /// none is just above. Returns where that ends.
    fn eat_along_row(&mut self, meal: Cell) -> Cell {
        let (above, fish) = (self.0[meal.row - 1], self.0[meal.row]);
        let column = meal.column as u32;
        let to_left = ((above | !fish << 1) << (31 - column)).leading_zeros();
        let to_right = ((above | !fish >> 1) >> column).trailing_zeros();
        let end = select_unpredictable(to_left > 0, column - to_left, column + to_right);
        self.0[meal.row] &= !((2 << end.max(column)) - (1 << end.min(column)));
        Cell::new(meal.row, end as usize)
    }
}
