//! Square boards and their cells.

use std::fmt::{self, Display};
use std::ops::{Index, IndexMut};

use stress_locale::tr;

/// A place on a board, counted from 0 at the top left. Cells are ordered by row, then by column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

impl Cell {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// Every cell of a board, in reading order.
    pub fn all(side: usize) -> impl Iterator<Item = Self> {
        (0..side).flat_map(move |row| (0..side).map(move |column| Self { row, column }))
    }

    /// The adjacent cells on a board: up, left, right, down.
    pub fn neighbours(self, side: usize) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().filter_map(move |direction| self.step(direction, side))
    }

    pub fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.column.abs_diff(other.column)
    }

    pub(crate) fn step(self, direction: Direction, side: usize) -> Option<Self> {
        let Self { row, column } = self;
        match direction {
            Direction::Up => (row > 0).then(|| Self::new(row - 1, column)),
            Direction::Left => (column > 0).then(|| Self::new(row, column - 1)),
            Direction::Right => (column + 1 < side).then(|| Self::new(row, column + 1)),
            Direction::Down => (row + 1 < side).then(|| Self::new(row + 1, column)),
        }
    }
}

/// Prints as `(row,column)`, counted from 1 as the judges do.
impl Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({},{})", self.row + 1, self.column + 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Left,
    Right,
    Down,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// The step from a cell to an adjacent one.
    pub(crate) fn between(from: Cell, to: Cell) -> Self {
        Self::ALL.into_iter().find(|&way| from.step(way, usize::MAX) == Some(to)).expect("the cells are adjacent")
    }

    pub(crate) fn name(self) -> &'static str {
        [tr("up"), tr("left"), tr("right"), tr("down")][self as usize]
    }

    /// The same in every language.
    pub(crate) fn initial(self) -> char {
        ['U', 'L', 'R', 'D'][self as usize]
    }

    pub(crate) fn arrow(self) -> char {
        ['^', '<', '>', 'v'][self as usize]
    }
}

/// A square board with a value in every cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    side: usize,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(side: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self { side, values: vec![value; side * side] }
    }

    /// A board whose values are computed in reading order.
    pub fn from_fn(side: usize, mut value: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(side * side);
        for row in 0..side {
            values.extend((0..side).map(|column| value(Cell { row, column })));
        }
        Self { side, values }
    }

    pub fn side(&self) -> usize {
        self.side
    }

    /// The values in reading order.
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = &[T]> {
        self.values.chunks(self.side)
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    fn index(&self, cell: Cell) -> &T {
        &self.values[cell.row * self.side + cell.column]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        &mut self.values[cell.row * self.side + cell.column]
    }
}

/// Writes a board of digits as the judges do: a line for each row, a space between cells.
pub(crate) fn write_digits(f: &mut fmt::Formatter<'_>, digits: &Grid<u8>) -> fmt::Result {
    let mut text = String::with_capacity(2 * digits.values.len());
    for row in digits.rows() {
        for &digit in row {
            text.extend([char::from(b'0' + digit), ' ']);
        }
        text.pop();
        text.push('\n');
    }
    f.write_str(&text)
}
