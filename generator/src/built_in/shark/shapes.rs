//! Ways to build a board.

use std::iter::repeat_n;

use stress_locale::untranslated;
use stress_solvers::{Board, BuiltInProblem, Cell, Grid, Shark};

use super::draft::{BoardDraft, LARGEST};
use super::terrain;
use crate::built_in::geometry::{Transform, tied_subset, wide_tie};
use crate::built_in::random::Random;
use crate::built_in::shape::{Shape, Sizes, any_size, mostly, often_largest};

pub(super) const SHAPES: &[Shape<Shark>] = &[
    Shape::new("ties", 14, small_or_largest, ties)
        .about(untranslated("several meals at the same distance, near or far, in the open or round walls")),
    Shape::new("mixed", 7, mostly::<2, 7, 3>, mixed)
        .about(untranslated("random cells, with some sizes common and others absent")),
    Shape::new("growth", 4, mostly::<3, 9, 3>, growth)
        .about(untranslated("just enough food for each size, or one fish more or less")),
    Shape::new("maze", 3, any_size, maze)
        .about(untranslated("winding passages with loops, and walls that open as the shark grows")),
    Shape::new("corridor", 5, often_largest, corridor)
        .about(untranslated("one long passage with food at alternate ends: the longest walks and answers")),
    Shape::new("sparse", 3, often_largest, sparse).about(untranslated("no fish or a few, far apart and on the edges")),
    Shape::new("sealed", 3, mostly::<3, 8, 4>, sealed)
        .about(untranslated("food behind a wall that the shark may or may not outgrow")),
    Shape::new("feast", 3, often_largest, feast)
        .about(untranslated("a crowded board that is eaten bare: the most meals and the largest sharks")),
    Shape::new("straggler", 3, often_largest, straggler)
        .about(untranslated("a shoal of a power of two, or one fish more or less, and one last meal far beyond it")),
    Shape::new("marathon", 5, mostly::<3, 9, 8>, marathon)
        .about(untranslated("boards searched for the largest answer")),
    Shape::new("uniform", 1, any_size, uniform).about(untranslated("every cell at random")),
];

/// Ties are most common on small boards, and the tied cells are farthest apart on the largest.
fn small_or_largest(rng: &mut Random, sizes: Sizes) -> usize {
    if rng.one_in(3) { mostly::<3, 7, 9>(rng, sizes) } else { often_largest(rng, sizes) }
}

fn uniform(rng: &mut Random, side: usize) -> Board {
    let fish = Grid::from_fn(side, |_| rng.within(0..=LARGEST) as u8);
    BoardDraft { fish, shark: rng.cell(side) }.finish()
}

fn mixed(rng: &mut Random, side: usize) -> Board {
    let mut palette = vec![1];
    for size in 0..=Board::LARGEST_FISH {
        let most = if size == 0 { 14 } else { 6 };
        palette.extend(repeat_n(size, rng.log_uniform(0..=most)));
    }
    let fish = Grid::from_fn(side, |_| rng.pick(&palette));
    BoardDraft { fish, shark: rng.cell(side) }.finish()
}

/// The largest fish that grow the shark to size `goal`. Half the time, one is dropped, added or resized.
fn meals_to_reach(rng: &mut Random, goal: usize) -> Vec<usize> {
    let by_size = (2..goal).flat_map(|size| repeat_n(LARGEST.min(size - 1), size));
    let mut meals: Vec<usize> = by_size.collect();
    if !meals.is_empty() {
        let index = rng.below(meals.len());
        match rng.below(6) {
            0 => meals.truncate(meals.len() - 1),
            1 => meals.insert(index, meals[index]),
            2 => meals[index] = rng.within(1..=LARGEST),
            _ => {}
        }
    }
    meals
}

fn growth(rng: &mut Random, side: usize) -> Board {
    let mut draft = BoardDraft::empty(side, rng.cell(side));
    let goal = rng.within(3..=(side + 2).min(11));
    let mut sizes = meals_to_reach(rng, goal);
    // These show whether the shark reached the goal, and whether it went past.
    for size in [goal - 1, goal, goal + 1] {
        sizes.extend(repeat_n(size.min(LARGEST), rng.log_uniform(0..=side)));
    }
    draft.place_fish(rng.cells(side), sizes);
    draft.finish()
}

/// Prefers a board whose answer changes when it is rotated by 180°. Only a tie can cause that.
fn ties(rng: &mut Random, side: usize) -> Board {
    const ATTEMPTS: usize = 5;
    let ties_matter = |board: &Board| {
        let turned = BoardDraft::of(board).transform(Transform::HALF_TURN).and_then(BoardDraft::board);
        turned.is_some_and(|turned| Shark::fast(&turned) != Shark::fast(board))
    };
    let build = if rng.one_in(5) { two_tied_meals } else { rings };
    let mut draw = || {
        let mut draft = build(rng, side);
        // With meals after the tie, the choice between the tied fish changes the answer.
        let later = rng.log_uniform(1..=side);
        draft.place_fish(rng.cells(side), repeat_n(2, later));
        draft.finish()
    };
    let found = (0..ATTEMPTS).map(|_| draw()).find(ties_matter);
    found.unwrap_or_else(draw)
}

fn two_tied_meals(rng: &mut Random, side: usize) -> BoardDraft {
    let (shark, meals) = wide_tie(rng, side);
    let mut draft = BoardDraft::empty(side, shark);
    draft.place_fish(meals, [1, 1]);
    draft
}

fn rings(rng: &mut Random, side: usize) -> BoardDraft {
    let shark = rng.cell(side);
    let open = match rng.below(5) {
        0 => terrain::maze(rng, side, shark),
        1..=2 => terrain::scattered_walls(rng, side),
        _ => Grid::filled(side, true),
    };
    let mut draft = BoardDraft::walled(&open, rng.within(3..=LARGEST), shark);
    let mut from = shark;
    // Each ring is centred on the fish that the shark eats in the ring before.
    for _ in 0..rng.pick(&[1, 1, 1, 2, 3]) {
        let distances = open.distances_from(from);
        let reached: Vec<u32> = Cell::all(side).filter_map(|cell| distances[cell]).collect();
        let radius = Some(rng.pick(&reached).max(1));
        let ring = Cell::all(side).filter(|&cell| distances[cell] == radius);
        let meals = tied_subset(rng, ring.collect());
        from = meals.first().copied().unwrap_or(from);
        draft.place_fish(meals, std::iter::repeat(1));
    }
    draft
}

fn maze(rng: &mut Random, side: usize) -> Board {
    let shark = rng.outer_cell(side);
    let open = terrain::maze(rng, side, shark);
    let wall = rng.within(2..=LARGEST).max(rng.within(2..=LARGEST));
    let mut draft = BoardDraft::walled(&open, wall, shark);
    // A shark that outgrows the walls ignores the maze, so that is kept rare.
    let goal = if rng.one_in(8) { wall + 1 } else { rng.within(2..=wall) };
    let mut sizes = meals_to_reach(rng, goal);
    sizes.push(1);
    draft.place_fish(rng.cells(side), sizes);
    draft.finish()
}

fn corridor(rng: &mut Random, side: usize) -> Board {
    let cells = terrain::corridor(rng, side);
    let mut open = Grid::filled(side, false);
    for &cell in &cells {
        open[cell] = true;
    }
    let goal = rng.pick(&[2, 2, 3, 4, 5, 6, 6, 7, 7, 7]);
    let mut sizes = meals_to_reach(rng, goal);
    sizes.push(goal.min(LARGEST) - 1);
    // The largest fish go in first and so lie outermost, where they block nothing.
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    let (far, near): (Vec<usize>, Vec<usize>) = sizes.iter().partition(|&size| size % 2 == 1);
    let start = if rng.one_in(4) { rng.below(cells.len()) } else { near.len().min(cells.len() / 2) };
    let mut draft = BoardDraft::walled(&open, LARGEST, cells[start]);
    draft.place_fish(cells.iter().copied().rev(), far);
    draft.place_fish(cells, near);
    draft.finish_in_any_orientation(rng)
}

fn sparse(rng: &mut Random, side: usize) -> Board {
    let mut draft = BoardDraft::empty(side, rng.outer_cell(side));
    let on_edges = rng.one_in(2);
    for _ in 0..rng.log_uniform(0..=side + 2) {
        let cell = if on_edges { rng.outer_cell(side) } else { rng.cell(side) };
        draft.fish[cell] = rng.pick(&[1, 1, 1, 1, 2, 2, 3, 6]);
    }
    draft.finish()
}

fn sealed(rng: &mut Random, side: usize) -> Board {
    let shark = rng.outer_cell(side);
    let centre = if rng.one_in(2) { shark } else { rng.outer_cell(side) };
    let metric = rng.pick::<fn(Cell, Cell) -> usize>(&[
        Cell::manhattan,
        |a, b| a.row.abs_diff(b.row),
        |a, b| a.row.abs_diff(b.row).max(a.column.abs_diff(b.column)),
    ]);
    let (radius, wall) = (rng.within(1..=side - 1), rng.log_uniform(2..=LARGEST));
    let open = Grid::from_fn(side, |cell| metric(cell, centre) != radius);
    let mut draft = BoardDraft::walled(&open, wall.max(rng.within(2..=LARGEST)), shark);
    let is_inside = |cell| metric(cell, centre) < radius;
    let cells = rng.cells(side);
    if let Some(&gate) = cells.iter().find(|&&cell| !open[cell]) {
        draft.fish[gate] = wall as u8;
    }
    let (home, beyond): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|&&cell| is_inside(cell) == is_inside(shark));
    let goal = rng.near(wall, 1, LARGEST + 1);
    draft.place_fish(home, meals_to_reach(rng, goal));
    draft.place_fish(beyond, repeat_n(1, rng.log_uniform(1..=side)));
    draft.finish_in_any_orientation(rng)
}

fn feast(rng: &mut Random, side: usize) -> Board {
    let shark = rng.outer_cell(side);
    let largest = rng.within(1..=LARGEST);
    let gaps = rng.pick(&[0, 0, 5, 20, 30, 60]);
    // Small fish near the start let the shark grow before it meets the large ones.
    let fish = Grid::from_fn(side, |cell| {
        let most = largest.min(cell.manhattan(shark).div_ceil(2)).max(1);
        if rng.percent(gaps) { 0 } else { rng.within(1..=most) as u8 }
    });
    BoardDraft { fish, shark }.finish()
}

/// A narrow counter wraps at a power of two. That changes the answer only if the next meal is in an unvisited area.
fn straggler(rng: &mut Random, side: usize) -> Board {
    let widest = (side * side - 1).ilog2() as usize;
    let power = 1 << (widest - rng.log_uniform(0..=widest - 1) / 2);
    let count = rng.near(power, 1, side * side - 2);
    let mut draft = BoardDraft::empty(side, Cell::new(0, rng.below(side)));
    draft.place_fish(Cell::all(side), repeat_n(1, count));
    draft.place_fish([Cell::new(side - 1, rng.below(side))], [rng.within(1..=LARGEST)]);
    draft.finish_in_any_orientation(rng)
}

fn marathon(rng: &mut Random, side: usize) -> Board {
    const STEPS: usize = 100;
    let start = if rng.one_in(2) { growth(rng, side) } else { maze(rng, side) };
    let mutant = |rng: &mut Random, board: &Board| {
        let mut draft = BoardDraft::of(board);
        draft.mutate(rng);
        draft.board()
    };
    rng.hill_climb(start, STEPS, mutant, Shark::fast)
}
