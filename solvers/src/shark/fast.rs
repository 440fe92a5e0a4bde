//! Rows as bit masks, with the whole frontier grown by shifts.
//!
//! Most meals are a few steps away, so the search starts in a window round the shark that fits one word.

use super::Board;
use super::input::MAX_SIDE;

/// The steps that the window reaches, and the empty margin that lets it overhang the board.
const REACH: usize = 3;
const WINDOW_SIDE: usize = 2 * REACH + 1;
/// A window has a byte for each row.
const WINDOW_STRIDE: usize = 8;
const WINDOW_CENTRE: u64 = 1 << (REACH * WINDOW_STRIDE + REACH);

/// A set of cells: a bit for each column of each row, margin included.
type Rows = [u32; MAX_SIDE + 2 * REACH];
const NO_CELLS: Rows = [0; _];

/// A cell, counted with the margin, and the steps to it.
struct Meal {
    row: usize,
    column: usize,
    distance: u32,
}

struct Sea {
    open: Rows,
    edible: Rows,
}

pub(super) fn solve(board: &Board) -> u32 {
    let by_size = cells_by_size(board);
    let mut sea = Sea {
        open: by_size[0],
        edible: NO_CELLS,
    };
    add(&mut sea.open, &by_size[1]);
    let (mut row, mut column) = (board.shark().row + REACH, board.shark().column + REACH);
    let mut clock = 0;
    for size in 2..=by_size.len() {
        add(&mut sea.edible, &by_size[size - 1]);
        // Once every fish is edible, further growth changes nothing.
        let meals = by_size.get(size).map_or(usize::MAX, |equals| {
            add(&mut sea.open, equals);
            size
        });
        for _ in 0..meals {
            let found = sea.near_meal(row, column);
            let Some(meal) = found.or_else(|| sea.far_meal(row, column)) else {
                return clock;
            };
            (row, column) = (meal.row, meal.column);
            sea.edible[row] &= !(1 << column);
            clock += meal.distance;
        }
    }
    clock
}

fn cells_by_size(board: &Board) -> [Rows; Board::LARGEST_FISH as usize + 1] {
    let mut by_size = [NO_CELLS; _];
    for (row, sizes) in board.fish().rows().enumerate() {
        for (column, &size) in sizes.iter().enumerate() {
            by_size[usize::from(size)][row + REACH] |= 1 << (column + REACH);
        }
    }
    by_size
}

fn add(cells: &mut Rows, more: &Rows) {
    for (row, more) in cells.iter_mut().zip(more) {
        *row |= more;
    }
}

fn window(cells: &Rows, row: usize, column: usize) -> u64 {
    let rows = &cells[row - REACH..][..WINDOW_SIDE];
    rows.iter().enumerate().fold(0, |window, (index, bits)| {
        window | u64::from((bits >> (column - REACH)) as u8) << (index * WINDOW_STRIDE)
    })
}

impl Sea {
    /// The next meal, if it is within [`REACH`] steps.
    fn near_meal(&self, row: usize, column: usize) -> Option<Meal> {
        let open = window(&self.open, row, column);
        let edible = window(&self.edible, row, column);
        let mut reached = WINDOW_CENTRE;
        let (mut nearest, mut distance) = (0, 0);
        // No early exit: the distance is too erratic for the branch predictor.
        for _ in 0..REACH {
            let vertical = reached << WINDOW_STRIDE | reached >> WINDOW_STRIDE;
            reached |= (reached << 1 | reached >> 1 | vertical) & open;
            distance += u32::from(nearest == 0);
            nearest = std::hint::select_unpredictable(nearest == 0, reached & edible, nearest);
        }
        let first = nearest.trailing_zeros() as usize;
        (nearest != 0).then(|| Meal {
            row: row + first / WINDOW_STRIDE - REACH,
            column: column + first % WINDOW_STRIDE - REACH,
            distance,
        })
    }

    /// The next meal, however far.
    fn far_meal(&self, row: usize, column: usize) -> Option<Meal> {
        let mut reached = NO_CELLS;
        reached[row] = 1 << column;
        let mut distance = 0;
        loop {
            distance += 1;
            let before = reached;
            let (mut gained, mut met) = (0, 0);
            for row in REACH..REACH + MAX_SIDE {
                let sideways = before[row] << 1 | before[row] >> 1;
                reached[row] |= (sideways | before[row - 1] | before[row + 1]) & self.open[row];
                gained |= reached[row] ^ before[row];
                met |= reached[row] & self.edible[row];
            }
            if met != 0 {
                let meals = |row: usize| reached[row] & self.edible[row];
                let row = (REACH..REACH + MAX_SIDE).find(|&row| meals(row) != 0)?;
                let column = meals(row).trailing_zeros() as usize;
                return Some(Meal {
                    row,
                    column,
                    distance,
                });
            }
            if gained == 0 {
                return None;
            }
        }
    }
}
