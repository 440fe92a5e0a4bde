//! Smaller boards.

use stress_solvers::{Board, Cell};

use super::draft::{Draft, LARGEST};
use super::shapes::SHAPES;
use crate::afresh::smaller_than;
use crate::dice::Dice;
use crate::geometry::{Remap, spans};

/// The largest side at which any two cells are exchanged; above it, only adjacent ones.
const MOST_SIDE_FOR_ANY_SWAP: usize = 7;

pub(super) fn neighbours(board: &Board) -> impl Iterator<Item = Board> + Send {
    let side = board.fish().side();
    let remap = move |remap| Draft::of(board).remap(remap);
    let cut = Remap::cuts(side, board.shark()).filter_map(remap);
    let rearranged = Remap::rearrangements(side).filter_map(remap);
    cut.chain(with_fewer_fish(board))
        .chain(with_smaller_fish(board))
        .chain(rearranged)
        .chain(with_cells_swapped(board))
        .filter_map(Draft::board)
        .filter(move |smaller| smaller < board)
}

/// The board with each of `cells` resized.
fn resized(board: &Board, cells: &[Cell], resize: impl Fn(u8) -> u8) -> Draft {
    let mut draft = Draft::of(board);
    for &cell in cells {
        draft.fish[cell] = resize(draft.fish[cell]);
    }
    draft
}

fn with_fewer_fish(board: &Board) -> impl Iterator<Item = Draft> {
    let cells = Draft::of(board).cells_with_fish();
    let without_size = |gone| resized(board, &cells, |size| if size == gone { 0 } else { size });
    let by_size: Vec<Draft> = (1..=Board::LARGEST_FISH).rev().map(without_size).collect();
    let by_span = spans(cells.len()).map(move |span| resized(board, &cells[span], |_| 0));
    by_size.into_iter().chain(by_span)
}

fn with_smaller_fish(board: &Board) -> impl Iterator<Item = Draft> {
    let cells = Draft::of(board).cells_with_fish();
    // Lowering every size above a level together keeps walls as walls.
    let lowered = |level| resized(board, &cells, |size| size - u8::from(size > level));
    let together: Vec<Draft> = (0..Board::LARGEST_FISH).map(lowered).collect();
    let caps = spans(cells.len()).flat_map(|span| (1..LARGEST).map(move |cap| (span.clone(), cap)));
    let capped =
        caps.map(move |(span, cap)| resized(board, &cells[span], |size| size.min(cap as u8)));
    capped.chain(together)
}

fn with_cells_swapped(board: &Board) -> impl Iterator<Item = Draft> {
    let side = board.fish().side();
    let pairs = Cell::all(side).flat_map(move |a| Cell::all(side).map(move |b| (a, b)));
    pairs
        .filter(move |&(a, b)| a < b && (side <= MOST_SIDE_FOR_ANY_SWAP || a.manhattan(b) == 1))
        .map(|(a, b)| {
            let mut draft = Draft::of(board);
            draft.swap(a, b);
            draft
        })
}

pub(super) fn afresh(than: &Board) -> impl Iterator<Item = Board> + Send {
    let side = than.fish().side();
    let fish = Draft::of(than).cells_with_fish().len();
    smaller_than(than, move |dice| {
        let just_below = (side - 1).max(2);
        let lower = just_below + 2 - dice.low(2..=just_below);
        match dice.turn(8) {
            0 => {
                let shape = &SHAPES[dice.below(SHAPES.len())];
                (side > 2).then(|| (shape.build)(dice, lower))
            }
            1 | 2 => {
                let count = dice.within(0..=(lower * lower).min(2 * fish + 2));
                scattered(dice, lower, count)
            }
            3 | 4 => {
                let count = fish - dice.low(0..=fish);
                scattered(dice, side, count)
            }
            _ => mutated_and_cut(dice, than),
        }
    })
}

/// Small fish at random: 1 is food, 2 becomes food, 3 is a wall.
fn scattered(dice: &mut Dice, side: usize, count: usize) -> Option<Board> {
    let palette = dice.pick(&[
        &[1][..],
        &[1, 1, 2],
        &[1, 1, 3],
        &[1, 1, 2, 3],
        &[1, 1, 2, 2, 3, 4],
    ]);
    let mut draft = Draft::empty(side, dice.cell(side));
    draft.stock(dice.cells(side), (0..count).map(|_| dice.pick(palette)));
    draft.board()
}

fn mutated_and_cut(dice: &mut Dice, board: &Board) -> Option<Board> {
    let mut draft = Draft::of(board);
    for _ in 0..dice.low(1..=4) {
        draft.mutate(dice);
    }
    let cells = draft.cells_with_fish();
    match dice.below(4) {
        0 => draft = draft.remap(Remap::any_cut(dice, draft.side()))?,
        _ if cells.is_empty() => {}
        1 => draft.fish[dice.pick(&cells)] = 0,
        2 => draft.fish[dice.pick(&cells)] -= 1,
        _ => {}
    }
    draft.board()
}
