//! Ways to build a board.

use std::iter::repeat_n;

use stress_solvers::{Board, Cell, Grid, Problem, Shark};

use super::draft::{Draft, LARGEST};
use super::terrain;
use crate::dice::Dice;
use crate::geometry::{Remap, contenders, wide_tie};
use crate::shape::{Shape, Sizes, any_size, mostly, often_largest};

pub(super) const SHAPES: &[Shape<Shark>] = &[
    Shape {
        name: "ties",
        about: "several meals at the same distance, near or far, in the open or round walls",
        weight: 14,
        size: small_or_largest,
        build: ties,
    },
    Shape {
        name: "mixed",
        about: "random cells, with some sizes common and others absent",
        weight: 7,
        size: mostly::<2, 7, 3>,
        build: mixed,
    },
    Shape {
        name: "growth",
        about: "just enough food for each size, or one fish more or less",
        weight: 4,
        size: mostly::<3, 9, 3>,
        build: growth,
    },
    Shape {
        name: "maze",
        about: "winding passages with loops, and walls that open as the shark grows",
        weight: 3,
        size: any_size,
        build: maze,
    },
    Shape {
        name: "corridor",
        about: "one long passage with food at alternate ends: the longest walks and answers",
        weight: 5,
        size: often_largest,
        build: corridor,
    },
    Shape {
        name: "sparse",
        about: "no fish or a few, far apart and on the edges",
        weight: 3,
        size: often_largest,
        build: sparse,
    },
    Shape {
        name: "sealed",
        about: "food behind a wall that the shark may or may not outgrow",
        weight: 3,
        size: mostly::<3, 8, 4>,
        build: sealed,
    },
    Shape {
        name: "feast",
        about: "a crowded board that is eaten bare: the most meals and the largest sharks",
        weight: 3,
        size: often_largest,
        build: feast,
    },
    Shape {
        name: "straggler",
        about: "a shoal of a power of two, or one fish more or less, and one last meal far beyond it",
        weight: 3,
        size: often_largest,
        build: straggler,
    },
    Shape {
        name: "marathon",
        about: "boards searched for the largest answer",
        weight: 5,
        size: mostly::<3, 9, 8>,
        build: marathon,
    },
    Shape { name: "uniform", about: "every cell at random", weight: 1, size: any_size, build: uniform },
];

/// Ties are thickest on small boards, and widest on the largest.
fn small_or_largest(dice: &mut Dice, sizes: Sizes) -> usize {
    if dice.one_in(3) { mostly::<3, 7, 9>(dice, sizes) } else { often_largest(dice, sizes) }
}

fn uniform(dice: &mut Dice, side: usize) -> Board {
    let fish = Grid::from_fn(side, |_| dice.within(0..=LARGEST) as u8);
    Draft { fish, shark: dice.cell(side) }.finish()
}

fn mixed(dice: &mut Dice, side: usize) -> Board {
    let mut palette = vec![1];
    for size in 0..=Board::LARGEST_FISH {
        let most = if size == 0 { 14 } else { 6 };
        palette.extend(repeat_n(size, dice.low(0..=most)));
    }
    let fish = Grid::from_fn(side, |_| dice.pick(&palette));
    Draft { fish, shark: dice.cell(side) }.finish()
}

/// The fish that take the shark to size `goal`, each as large as it can be, give or take one.
fn diet(dice: &mut Dice, goal: usize) -> Vec<usize> {
    let rungs = (2..goal).flat_map(|size| repeat_n(LARGEST.min(size - 1), size));
    let mut diet: Vec<usize> = rungs.collect();
    if !diet.is_empty() {
        let index = dice.below(diet.len());
        match dice.below(6) {
            0 => diet.truncate(diet.len() - 1),
            1 => diet.insert(index, diet[index]),
            2 => diet[index] = dice.within(1..=LARGEST),
            _ => {}
        }
    }
    diet
}

fn growth(dice: &mut Dice, side: usize) -> Board {
    let mut draft = Draft::empty(side, dice.cell(side));
    let goal = dice.within(3..=(side + 2).min(11));
    let mut sizes = diet(dice, goal);
    // These show whether the shark reached the goal, and whether it went past.
    for size in [goal - 1, goal, goal + 1] {
        sizes.extend(repeat_n(size.min(LARGEST), dice.low(0..=side)));
    }
    draft.stock(dice.cells(side), sizes);
    draft.finish()
}

/// Draws again, a few times, until turning the board round changes the answer, as only ties can.
fn ties(dice: &mut Dice, side: usize) -> Board {
    const ATTEMPTS: usize = 5;
    let ties_matter = |board: &Board| {
        let turned = Draft::of(board).remap(Remap::HALF_TURN).and_then(Draft::board);
        turned.is_some_and(|turned| Shark::fast(&turned) != Shark::fast(board))
    };
    let build = if dice.one_in(5) { two_rivals } else { rings };
    let mut draw = || {
        let mut draft = build(dice, side);
        // Later meals make it matter where a tie left the shark.
        let later = dice.low(1..=side);
        draft.stock(dice.cells(side), repeat_n(2, later));
        draft.finish()
    };
    let found = (0..ATTEMPTS).map(|_| draw()).find(ties_matter);
    found.unwrap_or_else(draw)
}

fn two_rivals(dice: &mut Dice, side: usize) -> Draft {
    let (shark, meals) = wide_tie(dice, side);
    let mut draft = Draft::empty(side, shark);
    draft.stock(meals, [1, 1]);
    draft
}

fn rings(dice: &mut Dice, side: usize) -> Draft {
    let shark = dice.cell(side);
    let open = match dice.below(5) {
        0 => terrain::maze(dice, side, shark),
        1..=2 => terrain::reef(dice, side),
        _ => Grid::filled(side, true),
    };
    let mut draft = Draft::walled(&open, dice.within(3..=LARGEST), shark);
    let mut from = shark;
    // Each ring is centred on the winner of the one before.
    for _ in 0..dice.pick(&[1, 1, 1, 2, 3]) {
        let distances = open.distances_from(from);
        let reached: Vec<u32> = Cell::all(side).filter_map(|cell| distances[cell]).collect();
        let radius = Some(dice.pick(&reached).max(1));
        let ring = Cell::all(side).filter(|&cell| distances[cell] == radius);
        let meals = contenders(dice, ring.collect());
        from = meals.first().copied().unwrap_or(from);
        draft.stock(meals, std::iter::repeat(1));
    }
    draft
}

fn maze(dice: &mut Dice, side: usize) -> Board {
    let shark = dice.outer_cell(side);
    let open = terrain::maze(dice, side, shark);
    let wall = dice.within(2..=LARGEST).max(dice.within(2..=LARGEST));
    let mut draft = Draft::walled(&open, wall, shark);
    // Beyond the walls' size there is no maze left, so that is the rare case.
    let goal = if dice.one_in(8) { wall + 1 } else { dice.within(2..=wall) };
    let mut sizes = diet(dice, goal);
    sizes.push(1);
    draft.stock(dice.cells(side), sizes);
    draft.finish()
}

fn corridor(dice: &mut Dice, side: usize) -> Board {
    let cells = terrain::corridor(dice, side);
    let mut open = Grid::filled(side, false);
    for &cell in &cells {
        open[cell] = true;
    }
    let goal = dice.pick(&[2, 2, 3, 4, 5, 6, 6, 7, 7, 7]);
    let mut sizes = diet(dice, goal);
    sizes.push(goal.min(LARGEST) - 1);
    // The largest fish go in first and so lie outermost, where they block nothing.
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let (far, near): (Vec<usize>, Vec<usize>) = sizes.iter().partition(|&size| size % 2 == 1);
    let start = if dice.one_in(4) { dice.below(cells.len()) } else { near.len().min(cells.len() / 2) };
    let mut draft = Draft::walled(&open, LARGEST, cells[start]);
    draft.stock(cells.iter().copied().rev(), far);
    draft.stock(cells, near);
    draft.finish_turned(dice)
}

fn sparse(dice: &mut Dice, side: usize) -> Board {
    let mut draft = Draft::empty(side, dice.outer_cell(side));
    let on_edges = dice.one_in(2);
    for _ in 0..dice.low(0..=side + 2) {
        let cell = if on_edges { dice.outer_cell(side) } else { dice.cell(side) };
        draft.fish[cell] = dice.pick(&[1, 1, 1, 1, 2, 2, 3, 6]);
    }
    draft.finish()
}

fn sealed(dice: &mut Dice, side: usize) -> Board {
    let shark = dice.outer_cell(side);
    let centre = if dice.one_in(2) { shark } else { dice.outer_cell(side) };
    let metric = dice.pick::<fn(Cell, Cell) -> usize>(&[
        Cell::manhattan,
        |a, b| a.row.abs_diff(b.row),
        |a, b| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)),
    ]);
    let (radius, wall) = (dice.within(1..=side - 1), dice.low(2..=LARGEST));
    let open = Grid::from_fn(side, |cell| metric(cell, centre) != radius);
    let mut draft = Draft::walled(&open, wall.max(dice.within(2..=LARGEST)), shark);
    let is_inside = |cell| metric(cell, centre) < radius;
    let cells = dice.cells(side);
    if let Some(&gate) = cells.iter().find(|&&cell| !open[cell]) {
        draft.fish[gate] = wall as u8;
    }
    let (home, beyond): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|&&cell| is_inside(cell) == is_inside(shark));
    let goal = dice.near(wall, 1, LARGEST + 1);
    draft.stock(home, diet(dice, goal));
    draft.stock(beyond, repeat_n(1, dice.low(1..=side)));
    draft.finish_turned(dice)
}

fn feast(dice: &mut Dice, side: usize) -> Board {
    let shark = dice.outer_cell(side);
    let largest = dice.within(1..=LARGEST);
    let gaps = dice.pick(&[0, 0, 5, 20, 30, 60]);
    // Small fish near the start let the shark grow before it meets the large ones.
    let fish = Grid::from_fn(side, |cell| {
        let most = largest.min(cell.manhattan(shark).div_ceil(2)).max(1);
        if dice.percent(gaps) { 0 } else { dice.within(1..=most) as u8 }
    });
    Draft { fish, shark }.finish()
}

/// Narrow counters wrap after a power of two, which shows only if something new happens just then.
fn straggler(dice: &mut Dice, side: usize) -> Board {
    let widest = (side * side - 1).ilog2() as usize;
    let power = 1 << (widest - dice.low(0..=widest - 1) / 2);
    let shoal = dice.near(power, 1, side * side - 2);
    let mut draft = Draft::empty(side, Cell::new(0, dice.below(side)));
    draft.stock(Cell::all(side), repeat_n(1, shoal));
    draft.stock([Cell::new(side - 1, dice.below(side))], [dice.within(1..=LARGEST)]);
    draft.finish_turned(dice)
}

fn marathon(dice: &mut Dice, side: usize) -> Board {
    const STEPS: usize = 100;
    let start = if dice.one_in(2) { growth(dice, side) } else { maze(dice, side) };
    let mutant = |dice: &mut Dice, board: &Board| {
        let mut draft = Draft::of(board);
        draft.mutate(dice);
        draft.board()
    };
    dice.climb(start, STEPS, mutant, Shark::fast)
}
