//! Smaller layouts found afresh, for when no neighbour of a failing one fails.

use std::collections::HashMap;

use stress_solvers::{Cell, Layout};

use super::draft::Draft;
use super::hunt::Hunt;
use super::sketch::{MOST_PEOPLE, MOST_SIDE, Sketch};
use super::{quarry, what_if};
use crate::afresh::smaller_than;
use crate::dice::Dice;
use crate::geometry::Remap;

/// The side, and the counts of people and camps, up to which every layout is looked at.
const TINY_SIDE: usize = 3;
const TINY_COUNTS: [(usize, usize); 5] = [(1, 1), (1, 2), (2, 2), (2, 3), (3, 3)];
/// How many tiny layouts are offered of those that turn on the very same twists.
const EXAMPLES_OF_A_KIND: usize = 2;
/// The most changes that a hunt tries for one layout.
const STEPS: usize = 150;

pub(super) fn layouts(than: &Layout) -> impl Iterator<Item = Layout> + Send {
    let mut tiny = telling_tiny_layouts(than);
    smaller_than(than, move |dice| {
        if dice.turn(2) == 0
            && let Some(layout) = tiny.next()
        {
            return Some(layout);
        }
        let start = if dice.one_in(4) { mutated_and_cut(dice, than) } else { scattered_below(dice, than)? };
        let is_worth_a_hunt = (TINY_SIDE..=MOST_SIDE).contains(&start.side)
            && (2..=MOST_PEOPLE).contains(&start.stores.len())
            && than.side() > TINY_SIDE;
        if !is_worth_a_hunt || dice.one_in(5) {
            return start.layout();
        }
        let quarry = dice.pick(&quarry::ALL);
        let twist = dice.pick(quarry.twists);
        Hunt { quarry, twist }.refine(dice, &start, STEPS).layout()
    })
}

/// Of all tiny layouts below `than`, the first few for each set of twists that change the answer.
fn telling_tiny_layouts(than: &Layout) -> impl Iterator<Item = Layout> + Send {
    let bulk = (than.side(), than.stores().len(), than.camps().len());
    let mut examples: HashMap<_, usize> = HashMap::new();
    (2..=TINY_SIDE)
        .flat_map(|side| TINY_COUNTS.map(|(people, camps)| (side, people, camps)))
        .take_while(move |&class| class <= bulk)
        .flat_map(|(side, people, camps)| every_draft(side, people, camps))
        .filter_map(move |draft| {
            let kind = (draft.side, draft.stores.len(), draft.camps.len(), decisive_twists(&draft)?);
            let count = examples.entry(kind).or_default();
            *count += 1;
            if *count <= EXAMPLES_OF_A_KIND { draft.layout() } else { None }
        })
}

/// For each twist, whether it changes the answer; nothing if the draft is invalid.
fn decisive_twists(draft: &Draft) -> Option<Vec<bool>> {
    let sketch = Sketch::of(draft);
    let answer = |twist| what_if::run(&sketch, twist).map(|outcome| outcome.answer);
    let right = answer(None)?;
    let twists = quarry::ALL.iter().flat_map(|quarry| quarry.twists);
    Some(twists.map(|&twist| answer(Some(twist)) != Some(right)).collect())
}

/// Every way to place this many stores and camps, in the order of the text.
fn every_draft(side: usize, people: usize, camps: usize) -> impl Iterator<Item = Draft> {
    let area = side * side;
    let cell = move |index: usize| Cell::new(index / side, index % side);
    let maps = (0..1_usize << area).filter(move |map| map.count_ones() as usize == camps);
    maps.flat_map(move |map| {
        (0..area.pow(people as u32)).filter_map(move |code| {
            let mut draft = Draft::empty(side);
            let has_camp = |index: &usize| map >> (area - 1 - index) & 1 == 1;
            draft.camps.extend((0..area).filter(has_camp).map(cell));
            for digit in (0..people as u32).rev() {
                let store = cell(code / area.pow(digit) % area);
                draft.is_free(store).then(|| draft.stores.push(store))?;
            }
            Some(draft)
        })
    })
}

/// A random draft with a lower side, or fewer people, or no more camps.
fn scattered_below(dice: &mut Dice, than: &Layout) -> Option<Draft> {
    let (mut side, mut people) = (than.side(), than.stores().len());
    let mut spare = dice.pick(&[0, 0, 1, 1, 2]);
    match dice.below(5) {
        0..=2 if side > 2 => {
            side -= dice.low(1..=side - 2).min(dice.low(1..=side - 2));
            people = dice.near(people, 2, Layout::most_people(side)).max(1);
        }
        0..=3 if people > 1 => people -= dice.low(1..=people - 1),
        _ => spare = dice.within(0..=than.camps().len() - people),
    }
    (2 * people + spare <= side * side).then(|| Draft::scattered(dice, side, people, people + spare))
}

fn mutated_and_cut(dice: &mut Dice, layout: &Layout) -> Draft {
    let mut draft = Draft::of(layout);
    for _ in 0..dice.low(1..=4) {
        draft.mutate(dice);
    }
    let (person, camp) = (dice.below(draft.stores.len()), dice.below(draft.camps.len()));
    match dice.below(4) {
        0 => return draft.remap(Remap::any_cut(dice, draft.side)),
        1 => drop(draft.stores.remove(person)),
        2 => drop(draft.camps.remove(camp)),
        _ => {}
    }
    draft
}
