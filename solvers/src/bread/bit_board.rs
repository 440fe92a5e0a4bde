//! A set of cells in four words, so that the fast solver can grow a whole frontier by shifts.

use std::array;

use super::input::MAX_SIDE;
use crate::grid::Cell;

/// The bits of a row. The spare column keeps sideways shifts from wrapping.
pub(super) const STRIDE: usize = MAX_SIDE + 1;
const ROWS_A_WORD: usize = 64 / STRIDE;
const WORDS: usize = MAX_SIDE.div_ceil(ROWS_A_WORD);
const _: () = assert!(ROWS_A_WORD * STRIDE == 64, "a step up or down must always be STRIDE spots");

/// A cell's place among the bits. Spots are in reading order.
pub(super) type Spot = usize;

pub(super) fn spot(cell: Cell) -> Spot {
    cell.row * STRIDE + cell.column
}

#[derive(Clone, Copy)]
pub(super) struct Cells([u64; WORDS]);

impl Cells {
    pub(super) const EMPTY: Self = Self([0; _]);

    pub(super) fn only(spot: Spot) -> Self {
        Self(array::from_fn(|word| u64::from(word == spot / 64) << (spot % 64)))
    }

    pub(super) fn square(side: usize) -> Self {
        let mut cells = Self::EMPTY;
        for row in 0..side {
            cells.0[row / ROWS_A_WORD] |= ((1 << side) - 1) << (row % ROWS_A_WORD * STRIDE);
        }
        cells
    }

    pub(super) fn contains(&self, spot: Spot) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 == 1
    }

    pub(super) fn toggle(&mut self, spot: Spot) {
        self.0[spot / 64] ^= 1 << (spot % 64);
    }

    pub(super) fn within(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    pub(super) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The first cell in reading order.
    pub(super) fn first(&self) -> Option<Spot> {
        // Counting the empty words by a mask spares a branch that could not be predicted.
        let filled = (0..WORDS).fold(0_u32, |mask, word| mask | u32::from(self.0[word] != 0) << word);
        let word = filled.trailing_zeros() as usize;
        Some(word * 64 + self.0.get(word)?.trailing_zeros() as usize)
    }

    /// These cells and their neighbours, some perhaps off the board.
    pub(super) fn grown(self) -> Self {
        let last_row = (ROWS_A_WORD - 1) * STRIDE;
        Self(array::from_fn(|word| {
            let bits = self.0[word];
            let above = if word > 0 { self.0[word - 1] >> last_row } else { 0 };
            let below = self.0.get(word + 1).map_or(0, |next| next << last_row);
            bits | bits << 1 | bits >> 1 | bits << STRIDE | bits >> STRIDE | above | below
        }))
    }
}
