//! Smaller layouts.

use stress_solvers::{Cell, Layout};

use super::draft::Draft;
use super::hunt::{ALL_TWISTS, refine};
use super::sketch::{MOST_PEOPLE, MOST_SIDE};
use crate::afresh::smaller_than;
use crate::dice::Dice;
use crate::geometry::{Remap, spans};

/// The largest side at which any two cells are exchanged; above it, only adjacent ones.
const MOST_SIDE_FOR_ANY_SWAP: usize = 7;

pub(super) fn neighbours(layout: &Layout) -> impl Iterator<Item = Layout> + Send {
    let side = layout.side();
    let remap = move |remap| Draft::of(layout).remap(remap);
    // The last person most often decides the answer.
    let focus = layout.stores()[layout.stores().len() - 1];
    Remap::cuts(side, focus)
        .map(remap)
        .chain(with_fewer_people(layout))
        .chain(with_fewer_camps(layout))
        .chain(Remap::rearrangements(side).map(remap))
        .chain(with_cells_swapped(layout))
        .filter_map(|draft| draft.layout())
        .filter(move |smaller| smaller < layout)
}

fn with_fewer_people(layout: &Layout) -> impl Iterator<Item = Draft> {
    spans(layout.stores().len()).flat_map(|span| {
        // A camp left behind would draw someone else, so first it goes too.
        [true, false].map(|takes_camps| {
            let mut draft = Draft::of(layout);
            for store in draft.stores.drain(span.clone()).filter(|_| takes_camps) {
                let camps = 0..draft.camps.len();
                if let Some(nearest) = camps.min_by_key(|&camp| draft.camps[camp].manhattan(store))
                {
                    draft.camps.remove(nearest);
                }
            }
            draft
        })
    })
}

fn with_fewer_camps(layout: &Layout) -> impl Iterator<Item = Draft> {
    spans(layout.camps().len()).map(|span| {
        let mut draft = Draft::of(layout);
        draft.camps.drain(span);
        draft
    })
}

fn with_cells_swapped(layout: &Layout) -> impl Iterator<Item = Draft> {
    let side = layout.side();
    let pairs = Cell::all(side).flat_map(move |a| Cell::all(side).map(move |b| (a, b)));
    pairs
        .filter(move |&(a, b)| a < b && (side <= MOST_SIDE_FOR_ANY_SWAP || a.manhattan(b) == 1))
        .map(|(a, b)| {
            let mut draft = Draft::of(layout);
            draft.swap(a, b);
            draft
        })
}

pub(super) fn afresh(than: &Layout) -> impl Iterator<Item = Layout> + Send {
    smaller_than(than, move |dice| {
        let start = if dice.one_in(4) {
            mutated_and_cut(dice, than)
        } else {
            scattered_below(dice, than)?
        };
        let is_small = (2..=MOST_SIDE).contains(&start.side)
            && (1..=MOST_PEOPLE).contains(&start.stores.len());
        if !is_small || dice.one_in(4) {
            return start.layout();
        }
        let twists = dice.pick(&ALL_TWISTS);
        let twist = dice.pick(twists);
        refine(dice, &start, twist).layout()
    })
}

/// A random draft with a lower side, or fewer people, or no more camps.
fn scattered_below(dice: &mut Dice, than: &Layout) -> Option<Draft> {
    let (mut side, mut people) = (than.side(), than.stores().len());
    let mut spare = dice.pick(&[0, 0, 1, 1, 2]);
    match dice.below(5) {
        0..=1 if side > 2 => {
            side -= dice.low(1..=side - 2);
            people = dice.within(1..=Layout::most_people(side).min(people + 2));
        }
        0..=3 if people > 1 => people -= dice.low(1..=people - 1),
        _ => spare = dice.within(0..=than.camps().len() - people),
    }
    (2 * people + spare <= side * side)
        .then(|| Draft::scattered(dice, side, people, people + spare))
}

fn mutated_and_cut(dice: &mut Dice, layout: &Layout) -> Draft {
    let mut draft = Draft::of(layout);
    for _ in 0..dice.low(1..=4) {
        draft.mutate(dice);
    }
    let (person, camp) = (
        dice.below(draft.stores.len()),
        dice.below(draft.camps.len()),
    );
    match dice.below(4) {
        0 => return draft.remap(Remap::any_cut(dice, draft.side)),
        1 => drop(draft.stores.remove(person)),
        2 => drop(draft.camps.remove(camp)),
        _ => {}
    }
    draft
}
