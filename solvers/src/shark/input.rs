//! The board: reading, checking, printing and ordering it.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use stress_locale::tr;

use crate::InputError;
use crate::grid::{Cell, Grid, write_digits};
use crate::numbers::Numbers;

pub(super) const MIN_SIDE: usize = 2;
pub(super) const MAX_SIDE: usize = 20;
/// How the text shows the shark.
pub(super) const SHARK_MARK: u8 = 9;

/// An input of [`Shark`](crate::Shark).
///
/// Smaller means a lower side, then fewer fish, then a lower sum of sizes, then earlier text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    fish: Grid<u8>,
    shark: Cell,
}

impl Board {
    pub const LARGEST_FISH: u8 = 6;

    /// A board with these fish (0 for none), if it is valid. The shark replaces any fish in its cell.
    pub fn new(mut fish: Grid<u8>, shark: Cell) -> Option<Self> {
        let side = fish.side();
        if !(MIN_SIDE..=MAX_SIDE).contains(&side) || shark.row.max(shark.column) >= side {
            return None;
        }
        fish[shark] = 0;
        let largest = fish.values().iter().copied().max()?;
        (largest <= Self::LARGEST_FISH).then_some(Self { fish, shark })
    }

    /// The size of the fish in each cell, or 0.
    pub fn fish(&self) -> &Grid<u8> {
        &self.fish
    }

    pub fn shark(&self) -> Cell {
        self.shark
    }

    /// The board as the text has it, with the shark's mark.
    pub(super) fn digits(&self) -> Grid<u8> {
        let mut digits = self.fish.clone();
        digits[self.shark] = SHARK_MARK;
        digits
    }

    fn size_key(&self) -> (usize, usize, u32) {
        let sizes = self.fish.values();
        let count = sizes.iter().filter(|&&size| size > 0).count();
        let sum = sizes.iter().copied().map(u32::from).sum();
        (self.fish.side(), count, sum)
    }
}

impl Ord for Board {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_text = || self.digits().values().cmp(other.digits().values());
        self.size_key().cmp(&other.size_key()).then_with(by_text)
    }
}

impl PartialOrd for Board {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.fish.side())?;
        write_digits(f, &self.digits())
    }
}

pub(super) fn parse(text: &str) -> Result<Board, InputError> {
    let mut numbers = Numbers::new(text);
    let side = numbers.read("N", MIN_SIDE..=MAX_SIDE)?;
    let mut fish = Grid::filled(side, 0);
    let mut shark = None;
    for cell in Cell::all(side) {
        let digit = numbers.read_where(
            format_args!("cell {cell}"),
            tr("0 (empty), 1 to 6 (a fish) or 9 (the shark)"),
            |digit| digit <= Board::LARGEST_FISH.into() || digit == SHARK_MARK.into(),
        )? as u8;
        if digit != SHARK_MARK {
            fish[cell] = digit;
        } else if let Some(first) = shark.replace(cell) {
            return Err(numbers.error(tr!("there are two sharks, at {first} and {cell}")));
        }
    }
    numbers.finish(tr("the last row"))?;
    let shark = shark.ok_or_else(|| numbers.error(tr("there is no shark: no cell is 9").to_owned()))?;
    Ok(Board { fish, shark })
}
