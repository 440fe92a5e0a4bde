//! Searches for a small layout whose answer depends on one corner of the rules.

use stress_solvers::{Cell, Layout};

use super::draft::Draft;
use super::sketch::{MOST_PEOPLE, MOST_SIDE, Sketch};
use super::what_if::Closing::{Camp, Store};
use super::what_if::Way::{Down, Left, Right, Up};
use super::what_if::{self, Outcome, Twist};
use crate::dice::Dice;

pub(super) const STEP_TIES: &[Twist] = &[
    Twist::StepPrefers(Down, Left),
    Twist::StepPrefers(Down, Right),
    Twist::StepPrefers(Left, Up),
    Twist::StepPrefers(Right, Left),
    Twist::StepPrefers(Right, Up),
    Twist::StepPrefers(Down, Up),
    Twist::StepAimsAtStore,
    Twist::StepTracedBack,
];

pub(super) const CAMP_CHOICES: &[Twist] = &[
    Twist::CampFirstFound([Up, Left, Right, Down]),
    Twist::CampByColumn,
    Twist::CampRightmost,
    Twist::CampTieByCrow,
    Twist::CampIgnores(Camp),
    Twist::CampIgnores(Store),
];

pub(super) const CLOSING_TIMES: &[Twist] = &[
    Twist::StoreClosesMidMove,
    Twist::StoreClosesAfterCampChoice,
    Twist::StuckOn(Store),
    Twist::CampClosesBeforeMoves,
    Twist::ClosesLate(Store),
    Twist::ClosesLate(Camp),
];

pub(super) const DETOURS: &[Twist] = &[
    Twist::NeverReplans,
    Twist::ReplansWhenBlocked,
    Twist::ReplansOnly(Camp),
    Twist::ReplansOnly(Store),
    Twist::OwnCampStaysOpen,
    Twist::NeverTurnsBack,
];

pub(super) const CROSSINGS: &[Twist] = &[
    Twist::CrossingCloses(Camp),
    Twist::PeopleBlock,
    Twist::CampOccupied,
    Twist::OpenCellsBlock(Camp),
    Twist::StuckOn(Camp),
    Twist::CrossingErasesCamp,
    Twist::CrossingCloses(Store),
];

pub(super) const ALL_TWISTS: [&[Twist]; 5] =
    [STEP_TIES, CAMP_CHOICES, CLOSING_TIMES, DETOURS, CROSSINGS];

const STEPS: usize = 150;

/// How near a sketch is to showing a twist.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Progress {
    Invalid,
    /// Nothing differs. The more that walks run into camps and stores, the likelier something will.
    Entangled(u32),
    /// Someone takes another way.
    OtherTrail,
    /// Someone arrives at another time, this close to being the last.
    OtherArrival(std::cmp::Reverse<u8>),
    OtherAnswer,
}

fn progress(sketch: &Sketch, twist: Twist) -> Progress {
    let Some(right) = what_if::run(sketch, None) else {
        return Progress::Invalid;
    };
    let twisted = what_if::run(sketch, Some(twist));
    let Some(twisted) = twisted.filter(|twisted| twisted.answer == right.answer) else {
        return Progress::OtherAnswer;
    };
    let arrivals = right.arrivals.into_iter().zip(twisted.arrivals);
    match arrivals
        .filter(|(a, b)| a != b)
        .map(|(a, b)| a.max(b))
        .max()
    {
        Some(latest) => Progress::OtherArrival(std::cmp::Reverse(right.answer - latest)),
        None if right.trails != twisted.trails => Progress::OtherTrail,
        None => Progress::Entangled(entanglement(sketch, &right)),
    }
}

fn entanglement(sketch: &Sketch, outcome: &Outcome) -> u32 {
    let stores: u64 = sketch.stores().iter().sum();
    outcome
        .trails
        .iter()
        .map(|trail| (trail & (stores | sketch.camps)).count_ones())
        .sum()
}

/// Moves camps and stores until the twist changes the answer, or the steps run out.
pub(super) fn refine(dice: &mut Dice, start: &Draft, twist: Twist) -> Draft {
    let mut best = Sketch::of(start);
    let mut best_progress = progress(&best, twist);
    for _ in 0..STEPS {
        if best_progress == Progress::OtherAnswer {
            break;
        }
        let mutant = best.mutant(dice);
        let progress = progress(&mutant, twist);
        if progress >= best_progress {
            (best, best_progress) = (mutant, progress);
        }
    }
    best.draft()
}

/// A layout that turns on the next of `twists`, if the search succeeds.
pub(super) fn hunt(dice: &mut Dice, side: usize, twists: &[Twist]) -> Layout {
    let twist = twists[dice.turn(twists.len())];
    dice.until(|dice| {
        let small = side.min(MOST_SIDE);
        let people = dice.within(3..=5).min(MOST_PEOPLE).min(small * small / 3);
        let camps = people + dice.below(2);
        let start = Draft::scattered(dice, small, people, camps);
        let found = refine(dice, &start, twist);
        staged(dice, found, side).layout()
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
        if draft.stores.len() < room
            && [camp, store]
                .iter()
                .all(|&cell| is_off_stage(cell) && draft.is_free(cell))
        {
            draft.camps.push(camp);
            draft.stores.push(store);
        }
    }
    draft.camps.extend(scene.camps.iter().map(shift));
    draft.stores.extend(scene.stores.iter().map(shift));
    draft
}
