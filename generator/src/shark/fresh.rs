//! Smaller boards found afresh, for when no neighbour of a failing one fails.

use stress_solvers::Board;

use super::draft::Draft;
use super::shapes::SHAPES;
use crate::afresh::smaller_than;
use crate::dice::Dice;
use crate::geometry::Remap;

/// A fixed sample of boards of side 2 to 4, on which most mistakes already show.
pub(super) fn tiny_boards() -> impl Iterator<Item = Board> {
    const OF_EACH_SIDE: usize = 50;
    let mut dice = Dice::new(0, 0, 0);
    let sides = (2..=4).flat_map(|side| [side; OF_EACH_SIDE]);
    sides.filter_map(move |side| {
        let count = dice.within(side..=side * side - 1);
        scattered(&mut dice, side, count)
    })
}

pub(super) fn boards(than: &Board) -> impl Iterator<Item = Board> + Send {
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
    let palette = dice.pick(&[&[1][..], &[1, 1, 2], &[1, 1, 3], &[1, 1, 2, 3], &[1, 1, 2, 2, 3, 4]]);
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
