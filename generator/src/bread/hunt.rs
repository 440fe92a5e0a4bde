//! Searches for a small layout whose answer depends on one corner of the rules.

use std::cmp::Reverse;

use stress_solvers::{Cell, Layout};

use super::draft::Draft;
use super::quarry::Quarry;
use super::sketch::{MOST_SIDE, Sketch};
use super::what_if::{self, Outcome, Twist};
use crate::dice::Dice;

/// The most changes that a hunt tries for one case. A person's program gets through only a few thousand
/// cases and costs more a run than a long hunt does, so early cases are worth more care than later ones.
const EARLY_STEPS: usize = 600;
const LATER_STEPS: usize = 100;
const EARLY_CASES: u64 = 4_000;

/// How near a sketch is to showing a twist.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Invalid,
    /// Nothing differs yet.
    Promise(u32),
    /// Someone takes another way.
    OtherTrail,
    /// Someone arrives at another time, this long before the last.
    OtherArrival(Reverse<u8>),
    OtherAnswer,
}

pub(super) struct Hunt<'a> {
    pub(super) quarry: &'a Quarry,
    pub(super) twist: Twist,
}

impl Hunt<'_> {
    /// Moves camps and stores until the twist changes the answer, or the steps run out.
    pub(super) fn refine(&self, dice: &mut Dice, start: &Draft, steps: usize) -> Draft {
        let mut best = Sketch::of(start);
        let mut best_progress = self.progress(&best, Progress::Invalid);
        for _ in 0..steps {
            if best_progress == Progress::OtherAnswer {
                break;
            }
            let mutant = best.mutant(dice);
            let progress = self.progress(&mutant, best_progress);
            if progress >= best_progress {
                (best, best_progress) = (mutant, progress);
            }
        }
        best.draft()
    }

    fn progress(&self, sketch: &Sketch, to_beat: Progress) -> Progress {
        let Some(right) = what_if::run(sketch, None) else {
            return Progress::Invalid;
        };
        let promise = Progress::Promise((self.quarry.promise)(right.tally));
        // The second run doubles the cost, and seldom redeems a less promising sketch.
        if matches!(to_beat, Progress::Promise(_)) && promise < to_beat {
            return promise;
        }
        let twisted = what_if::run(sketch, Some(self.twist));
        twisted.map_or(Progress::OtherAnswer, |twisted| difference(&right, &twisted).unwrap_or(promise))
    }
}

fn difference(right: &Outcome, twisted: &Outcome) -> Option<Progress> {
    if twisted.answer != right.answer {
        return Some(Progress::OtherAnswer);
    }
    let arrivals = right.arrivals.into_iter().zip(twisted.arrivals);
    match arrivals.filter(|(a, b)| a != b).map(|(a, b)| a.max(b)).max() {
        Some(latest) => Some(Progress::OtherArrival(Reverse(right.answer - latest))),
        None => (right.trails != twisted.trails).then_some(Progress::OtherTrail),
    }
}

/// A layout whose answer turns on the quarry's next twist, if the search succeeds.
pub(super) fn hunt(dice: &mut Dice, side: usize, quarry: &Quarry) -> Layout {
    let twist = quarry.twists[dice.turn(quarry.twists.len())];
    let steps = if dice.index() < EARLY_CASES { EARLY_STEPS } else { LATER_STEPS };
    let stage = side.min(MOST_SIDE);
    dice.until(|dice| {
        let people = dice.within(quarry.people.clone()).min(stage * stage / 3);
        let camps = people + dice.below(2);
        let start = Draft::scattered(dice, stage, people, camps);
        let scene = Hunt { quarry, twist }.refine(dice, &start, steps);
        staged(dice, scene, side).layout()
    })
}

/// Puts a small layout in a corner of a larger board, after people who come and go elsewhere.
fn staged(dice: &mut Dice, scene: Draft, side: usize) -> Draft {
    let margin = side - scene.side;
    if margin == 0 {
        return scene;
    }
    let corner = Cell::new(dice.pick(&[0, margin]), dice.pick(&[0, margin]));
    let shift = |cell: &Cell| Cell::new(cell.row + corner.row, cell.column + corner.column);
    let mut draft = Draft::empty(side);
    let is_off_stage = |cell: Cell| {
        let outside = |line: usize, first: usize| line + 1 < first || line > first + scene.side;
        outside(cell.row, corner.row) || outside(cell.column, corner.column)
    };
    let room = Layout::most_people(side) - scene.stores.len();
    for _ in 0..dice.low(0..=3 * room) {
        let camp = Cell::new(dice.below(side - 1), dice.below(side));
        let store = Cell::new(camp.row + 1, camp.column);
        if draft.stores.len() < room && [camp, store].iter().all(|&cell| is_off_stage(cell) && draft.is_free(cell)) {
            draft.camps.push(camp);
            draft.stores.push(store);
        }
    }
    draft.camps.extend(scene.camps.iter().map(shift));
    draft.stores.extend(scene.stores.iter().map(shift));
    draft
}
