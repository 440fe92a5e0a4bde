//! Ways to build a layout. Each draws again until nobody is cut off.

use stress_solvers::{Bread, Cell, Layout, Problem};

use super::climb::aimed_at;
use super::draft::Draft;
use super::targets;
use crate::dice::Dice;
use crate::geometry::{Remap, contenders, wide_tie};
use crate::shape::{Shape, Sizes, any_size, mostly, often_largest};

pub(super) const SHAPES: &[Shape<Bread>] = &[
    Shape {
        name: "closing-time",
        about: "the answer turns on just when a cell closes, ahead of someone or underfoot",
        weight: 12,
        size: mostly_small,
        build: |dice, side| aimed_at(dice, side, &targets::CLOSING_TIMES),
    },
    Shape {
        name: "step-ties",
        about: "the answer turns on the choice between equally good steps",
        weight: 14,
        size: mostly_small,
        build: |dice, side| aimed_at(dice, side, &targets::STEP_TIES),
    },
    Shape {
        name: "camp-choice",
        about: "the answer turns on a tie between camps, or on closed cells on the way to them",
        weight: 12,
        size: mostly_small,
        build: |dice, side| aimed_at(dice, side, &targets::CAMP_CHOICES),
    },
    Shape {
        name: "detours",
        about: "the answer turns on a route that closes after the walk began",
        weight: 6,
        size: mostly_small,
        build: |dice, side| aimed_at(dice, side, &targets::DETOURS),
    },
    Shape {
        name: "unused-camps",
        about: "the answer turns on a detour over a camp that is still unused",
        weight: 16,
        size: mostly::<5, 5, 40>,
        build: |dice, side| aimed_at(dice, side, &targets::UNUSED_CAMPS),
    },
    Shape {
        name: "encounters",
        about: "the answer turns on people meeting, or crossing each other's stores",
        weight: 6,
        size: mostly_small,
        build: |dice, side| aimed_at(dice, side, &targets::ENCOUNTERS),
    },
    Shape {
        name: "clusters",
        about: "few spare camps, gathered round one point, and stores round another",
        weight: 6,
        size: mostly::<3, 8, 2>,
        build: clusters,
    },
    Shape {
        name: "far-ties",
        about: "a few people, and camps equally far from the first store",
        weight: 14,
        size: often_largest,
        build: far_ties,
    },
    Shape {
        name: "packed",
        about: "the most people or the most camps that the board allows",
        weight: 5,
        size: often_largest,
        build: packed,
    },
    Shape {
        name: "rush-hour",
        about: "as many people as fit, crossing the board at once",
        weight: 1,
        size: often_largest,
        build: |dice, side| gathered(dice, side, roomy_crowd(side)),
    },
    Shape {
        name: "labyrinth",
        about: "early people close walls that the last must wind through: the longest walks",
        weight: 2,
        size: often_largest,
        build: labyrinth,
    },
    Shape { name: "uniform", about: "the counts and every place at random", weight: 3, size: any_size, build: uniform },
];

/// Small boards force people into each other's way.
fn mostly_small(dice: &mut Dice, sizes: Sizes) -> usize {
    mostly::<5, 6, 10>(dice, sizes)
}

fn uniform(dice: &mut Dice, side: usize) -> Layout {
    dice.until(|dice| {
        let people = dice.within(1..=Layout::most_people(side));
        let camps = dice.within(people..=side * side - people);
        Draft::scattered(dice, side, people, camps).layout()
    })
}

/// The most people for whom random places are still often valid.
fn roomy_crowd(side: usize) -> usize {
    Layout::most_people(side).min((side * side).div_ceil(7))
}

fn clusters(dice: &mut Dice, side: usize) -> Layout {
    let people = dice.within(1..=side.min(side * side / 3));
    gathered(dice, side, people)
}

fn gathered(dice: &mut Dice, side: usize, people: usize) -> Layout {
    dice.until(|dice| {
        let (camp_centre, store_centre) = (dice.outer_cell(side), dice.outer_cell(side));
        let spread = dice.within(people.isqrt()..=3 * people.isqrt());
        let mut draft = Draft::empty(side);
        for _ in 0..people {
            draft.stores.push(draft.free_cell_near(dice, store_centre, spread));
        }
        for _ in 0..people + dice.below(2) {
            draft.camps.push(draft.free_cell_near(dice, camp_centre, spread));
        }
        draft.layout()
    })
}

fn far_ties(dice: &mut Dice, side: usize) -> Layout {
    dice.until(|dice| {
        let (store, camps) = if dice.one_in(2) { flattest_tie(dice, side) } else { ring(dice, side) };
        let mut draft = Draft { side, camps, stores: vec![store] };
        // A later store beside the winner makes it matter which camp was taken.
        for _ in 0..dice.pick(&[0, 1, 1, 1, 1, 1, 2]) {
            let spread = dice.low(1..=side);
            draft.stores.push(dice.cell_near(draft.camps[0], spread, side));
        }
        draft.layout()
    })
}

/// Of a few wide ties, the one that spans the most columns for each row.
fn flattest_tie(dice: &mut Dice, side: usize) -> (Cell, Vec<Cell>) {
    let flatness = |(_, camps): &(Cell, Vec<Cell>)| {
        camps[0].column.abs_diff(camps[1].column).checked_div(camps[1].row - camps[0].row)
    };
    let draws = dice.within(1..=8);
    (0..draws).map(|_| wide_tie(dice, side)).max_by_key(flatness).expect("there is at least one draw")
}

/// A cell, and some that are equally far from it.
fn ring(dice: &mut Dice, side: usize) -> (Cell, Vec<Cell>) {
    let centre = dice.cell(side);
    let radius = dice.outer_cell(side).manhattan(centre);
    let ring = Cell::all(side).filter(|cell| cell.manhattan(centre) == radius);
    (centre, contenders(dice, ring.collect()))
}

fn packed(dice: &mut Dice, side: usize) -> Layout {
    dice.until(|dice| {
        let most = Layout::most_people(side);
        let people = if dice.one_in(3) { most } else { dice.low(1..=most) };
        // Pairs of neighbours along a winding line can fill a board and still be valid.
        let mut line: Vec<Cell> = Cell::all(side).collect();
        line.chunks_mut(side).step_by(2).for_each(<[Cell]>::reverse);
        let mut pairs: Vec<&[Cell]> = line.chunks_exact(2).collect();
        let (chosen, _) = pairs.split_at_mut(people);
        chosen.reverse();
        let mut draft = Draft::empty(side);
        for pair in chosen {
            draft.camps.push(pair[0]);
            draft.stores.push(pair[1]);
        }
        if people < most || dice.one_in(2) {
            draft.camps.extend(&line[2 * people..]);
        }
        let start = draft.remap(Remap::any_turn(dice)).layout()?;
        Some(dice.climb(start, people / 4 + 2, mutant, Bread::fast))
    })
}

fn mutant(dice: &mut Dice, layout: &Layout) -> Option<Layout> {
    let mut draft = Draft::of(layout);
    draft.mutate(dice);
    draft.layout()
}

fn labyrinth(dice: &mut Dice, side: usize) -> Layout {
    dice.until(|dice| {
        let mut draft = Draft::empty(side);
        let most = Layout::most_people(side) - 1;
        let gap = dice.pick(&[2, 2, 3]);
        // A wall is a row of camps and stores side by side, open at alternate ends.
        let mut far_side = 0;
        for (wall, row) in (gap - 1..side - 1).step_by(gap).enumerate() {
            let pairs = (side - 1) / 2;
            if draft.stores.len() + pairs > most {
                break;
            }
            let first = if wall % 2 == 0 { 0 } else { side - 2 * pairs };
            for column in (first..).step_by(2).take(pairs) {
                draft.camps.push(Cell::new(row, column));
                draft.stores.push(Cell::new(row, column + 1));
            }
            far_side = if wall % 2 == 0 { 0 } else { side - 1 };
        }
        let mut ends = [Cell::new(0, 0), Cell::new(side - 1, far_side)];
        dice.shuffle(&mut ends);
        draft.camps.push(ends[0]);
        draft.stores.push(ends[1]);
        draft.remap(Remap::any_turn(dice)).layout()
    })
}
