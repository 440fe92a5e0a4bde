//! A set of cells in a few words, so that the fast solvers can grow a whole frontier by shifts.

use std::array;

use crate::grid::Cell;

/// A cell's place among the bits. Spots are in reading order.
pub(crate) type Spot = usize;

/// Rows of `STRIDE` bits, as many to a word as fit. A board's side must be less than the stride, as the
/// spare column keeps sideways shifts from wrapping.
#[derive(Clone, Copy)]
pub(crate) struct BitBoard<const WORDS: usize, const STRIDE: usize>([u64; WORDS]);

impl<const WORDS: usize, const STRIDE: usize> BitBoard<WORDS, STRIDE> {
    pub(crate) const EMPTY: Self = Self([0; WORDS]);
    const ROWS_A_WORD: usize = 64 / STRIDE;

    pub(crate) fn spot(Cell { row, column }: Cell) -> Spot {
        row / Self::ROWS_A_WORD * 64 + row % Self::ROWS_A_WORD * STRIDE + column
    }

    pub(crate) fn cell(spot: Spot) -> Cell {
        Cell::new(spot / 64 * Self::ROWS_A_WORD + spot % 64 / STRIDE, spot % 64 % STRIDE)
    }

    pub(crate) fn only(spot: Spot) -> Self {
        Self(array::from_fn(|word| u64::from(word == spot / 64) << (spot % 64)))
    }

    /// The set with a bit for each column of each row.
    pub(crate) fn from_rows(bits_of_row: impl Fn(usize) -> u32) -> Self {
        Self(array::from_fn(|word| {
            let place = |row| u64::from(bits_of_row(word * Self::ROWS_A_WORD + row)) << (row * STRIDE);
            (0..Self::ROWS_A_WORD).map(place).sum()
        }))
    }

    pub(crate) fn square(side: usize) -> Self {
        Self::from_rows(|row| u32::from(row < side) * ((1 << side) - 1))
    }

    pub(crate) fn row(&self, row: usize) -> u32 {
        let first = Self::spot(Cell::new(row, 0));
        (self.0[first / 64] >> (first % 64)) as u32 % (1 << STRIDE)
    }

    pub(crate) fn contains(&self, spot: Spot) -> bool {
        self.0[spot / 64] >> (spot % 64) & 1 == 1
    }

    pub(crate) fn toggle(&mut self, spot: Spot) {
        self.0[spot / 64] ^= 1 << (spot % 64);
    }

    pub(crate) fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(array::from_fn(|word| words(self.0[word], other.0[word])))
    }

    pub(crate) fn within(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0.iter().fold(0, |all, word| all | word) == 0
    }

    /// The first cell in reading order.
    pub(crate) fn first(&self) -> Option<Spot> {
        // Counting the empty words by a mask spares a branch that could not be predicted.
        let filled = (0..WORDS).fold(0_u32, |mask, word| mask | u32::from(self.0[word] != 0) << word);
        let word = filled.trailing_zeros() as usize;
        Some(word * 64 + self.0.get(word)?.trailing_zeros() as usize)
    }

    /// These cells and their neighbours, some perhaps off the board.
    pub(crate) fn grown(self) -> Self {
        let last_row = (Self::ROWS_A_WORD - 1) * STRIDE;
        Self(array::from_fn(|word| {
            let bits = self.0[word];
            let above = if word > 0 { self.0[word - 1] >> last_row } else { 0 };
            let below = self.0.get(word + 1).map_or(0, |next| next << last_row);
            bits | bits << 1 | bits >> 1 | bits << STRIDE | bits >> STRIDE | above | below
        }))
    }

    /// Grows from `start` through `open` cells until it meets a goal, and returns the first of the nearest.
    /// `passed` is given the cells within 0, 1, 2, … steps, up to but not including that distance.
    pub(crate) fn flood(start: Spot, open: Self, goals: Self, mut passed: impl FnMut(Self)) -> Option<Spot> {
        let mut reached = Self::only(start);
        while reached.within(goals).is_empty() {
            passed(reached);
            let grown = reached.grown().within(open);
            if grown.without(reached).is_empty() {
                return None;
            }
            reached = grown;
        }
        reached.within(goals).first()
    }
}
