//! Ways to build a layout. Each draws again until nobody is cut off.

use stress_locale::untranslated;
use stress_solvers::{Bread, BuiltInProblem, Cell, Layout};

use super::climb::aimed_at;
use super::draft::{MapDraft, winding_line};
use super::targets;
use crate::built_in::geometry::{Transform, tied_subset, wide_tie};
use crate::built_in::random::Random;
use crate::built_in::shape::{Shape, Sizes, any_size, mostly, often_largest};

pub(super) const SHAPES: &[Shape<Bread>] = &[
    Shape::new("closing-time", 12, mostly_small, |rng, side| aimed_at(rng, side, &targets::CLOSING_TIMES))
        .about(untranslated("the answer turns on just when a cell closes, ahead of someone or underfoot")),
    Shape::new("step-ties", 14, mostly_small, |rng, side| aimed_at(rng, side, &targets::STEP_TIES))
        .about(untranslated("the answer turns on the choice between equally good steps")),
    Shape::new("camp-choice", 12, mostly_small, |rng, side| aimed_at(rng, side, &targets::CAMP_CHOICES))
        .about(untranslated("the answer turns on a tie between camps, or on closed cells on the way to them")),
    Shape::new("detours", 6, mostly_small, |rng, side| aimed_at(rng, side, &targets::DETOURS))
        .about(untranslated("the answer turns on a route that closes after the walk began")),
    Shape::new("unused-camps", 16, mostly::<5, 5, 40>, |rng, side| aimed_at(rng, side, &targets::UNUSED_CAMPS))
        .about(untranslated("the answer turns on a detour over a camp that is still unused")),
    Shape::new("encounters", 6, mostly_small, |rng, side| aimed_at(rng, side, &targets::ENCOUNTERS))
        .about(untranslated("the answer turns on people meeting, or crossing each other's stores")),
    Shape::new("clusters", 6, mostly::<3, 8, 2>, clusters)
        .about(untranslated("few spare camps, gathered round one point, and stores round another")),
    Shape::new("far-ties", 14, often_largest, far_ties)
        .about(untranslated("a few people, and camps equally far from the first store")),
    Shape::new("packed", 5, often_largest, packed)
        .about(untranslated("the most people or the most camps that the board allows")),
    Shape::new("rush-hour", 1, often_largest, |rng, side| gathered(rng, side, max_random_people(side)))
        .about(untranslated("as many people as fit, crossing the board at once")),
    Shape::new("labyrinth", 2, often_largest, labyrinth)
        .about(untranslated("early people close walls that the last must wind through: the longest walks")),
    Shape::new("uniform", 3, any_size, uniform).about(untranslated("the counts and every place at random")),
];

/// Small boards force people into each other's way.
fn mostly_small(rng: &mut Random, sizes: Sizes) -> usize {
    mostly::<5, 6, 10>(rng, sizes)
}

fn uniform(rng: &mut Random, side: usize) -> Layout {
    rng.retry(|rng| {
        let people = rng.within(1..=Layout::most_people(side));
        let camps = rng.within(people..=side * side - people);
        MapDraft::scattered(rng, side, people, camps).layout()
    })
}

/// With more people than this, random places nearly always cut someone off.
fn max_random_people(side: usize) -> usize {
    Layout::most_people(side).min((side * side).div_ceil(7))
}

fn clusters(rng: &mut Random, side: usize) -> Layout {
    let people = rng.within(1..=side.min(side * side / 3));
    gathered(rng, side, people)
}

fn gathered(rng: &mut Random, side: usize, people: usize) -> Layout {
    rng.retry(|rng| {
        let (camp_centre, store_centre) = (rng.outer_cell(side), rng.outer_cell(side));
        let spread = rng.within(people.isqrt()..=3 * people.isqrt());
        let mut draft = MapDraft::empty(side);
        for _ in 0..people {
            draft.stores.push(draft.free_cell_near(rng, store_centre, spread));
        }
        for _ in 0..people + rng.below(2) {
            draft.camps.push(draft.free_cell_near(rng, camp_centre, spread));
        }
        draft.layout()
    })
}

fn far_ties(rng: &mut Random, side: usize) -> Layout {
    rng.retry(|rng| {
        let (store, camps) = if rng.one_in(2) { flattest_tie(rng, side) } else { ring(rng, side) };
        let mut draft = MapDraft { side, camps, stores: vec![store] };
        // With a later store beside the right camp, taking the wrong one changes the answer.
        for _ in 0..rng.pick(&[0, 1, 1, 1, 1, 1, 2]) {
            let spread = rng.log_uniform(1..=side);
            draft.stores.push(rng.cell_near(draft.camps[0], spread, side));
        }
        draft.layout()
    })
}

/// Of a few wide ties, the one whose camps have the highest ratio of column distance to row distance.
fn flattest_tie(rng: &mut Random, side: usize) -> (Cell, Vec<Cell>) {
    let flatness = |(_, camps): &(Cell, Vec<Cell>)| {
        camps[0].column.abs_diff(camps[1].column).checked_div(camps[1].row - camps[0].row)
    };
    let draws = rng.within(1..=8);
    (0..draws).map(|_| wide_tie(rng, side)).max_by_key(flatness).expect("there is at least one draw")
}

/// A cell, and some that are equally far from it.
fn ring(rng: &mut Random, side: usize) -> (Cell, Vec<Cell>) {
    let centre = rng.cell(side);
    let radius = rng.outer_cell(side).manhattan(centre);
    let ring = Cell::all(side).filter(|cell| cell.manhattan(centre) == radius);
    (centre, tied_subset(rng, ring.collect()))
}

fn packed(rng: &mut Random, side: usize) -> Layout {
    rng.retry(|rng| {
        let most = Layout::most_people(side);
        let people = if rng.one_in(3) { most } else { rng.log_uniform(1..=most) };
        // When each camp is next to its own store, even a full board cuts nobody off.
        let line = winding_line(side);
        let mut pairs: Vec<&[Cell]> = line.chunks_exact(2).collect();
        let (chosen, _) = pairs.split_at_mut(people);
        chosen.reverse();
        let mut draft = MapDraft::empty(side);
        for pair in chosen {
            draft.camps.push(pair[0]);
            draft.stores.push(pair[1]);
        }
        if people < most || rng.one_in(2) {
            draft.camps.extend(&line[2 * people..]);
        }
        let start = draft.transform(Transform::any_symmetry(rng)).layout()?;
        Some(rng.hill_climb(start, people / 4 + 2, mutant, Bread::fast))
    })
}

fn mutant(rng: &mut Random, layout: &Layout) -> Option<Layout> {
    let mut draft = MapDraft::of(layout);
    draft.mutate(rng);
    draft.layout()
}

fn labyrinth(rng: &mut Random, side: usize) -> Layout {
    rng.retry(|rng| {
        let mut draft = MapDraft::empty(side);
        let most = Layout::most_people(side) - 1;
        let gap = rng.pick(&[2, 2, 3]);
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
        rng.shuffle(&mut ends);
        draft.camps.push(ends[0]);
        draft.stores.push(ends[1]);
        draft.transform(Transform::any_symmetry(rng)).layout()
    })
}
