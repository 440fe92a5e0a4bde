//! The families of situations that hunts look for.

use std::ops::RangeInclusive;

use super::what_if::Closing::{Camp, Store};
use super::what_if::Way::{self, Down, Left, Right, Up};
use super::what_if::{Tally, Twist};

/// Twists that need the same kind of layout.
pub(super) struct Quarry {
    pub(super) twists: &'static [Twist],
    /// Enough people for the situation. More would only make it less likely to decide the answer.
    pub(super) people: RangeInclusive<usize>,
    /// How promising a run is while no twist shows in it yet.
    pub(super) promise: fn(Tally) -> u32,
}

pub(super) const ALL: [&Quarry; 6] = [&STEP_TIES, &CAMP_CHOICES, &CLOSING_TIMES, &DETOURS, &UNUSED_CAMPS, &ENCOUNTERS];

pub(super) const STEP_TIES: Quarry = Quarry {
    twists: &[
        Twist::StepPrefers(Down, Left),
        Twist::StepPrefers(Down, Right),
        Twist::StepPrefers(Right, Left),
        Twist::StepTracedBack,
        Twist::StepPrefers(Left, Up),
        Twist::StepPrefers(Right, Up),
        Twist::StepPrefers(Down, Up),
        Twist::StepAimsAtStore,
    ],
    people: 2..=4,
    promise: |tally| tally.steps_on_stores,
};

pub(super) const CAMP_CHOICES: Quarry = Quarry {
    twists: &[
        Twist::CampFirstFound(Way::IN_ORDER),
        Twist::CampOfFirstTwo,
        Twist::CampByColumn,
        Twist::CampRightmost,
        Twist::CampTieByCrow,
        Twist::CampIgnores(Camp),
        Twist::CampIgnores(Store),
    ],
    people: 3..=5,
    promise: |tally| tally.most_tied_camps,
};

pub(super) const CLOSING_TIMES: Quarry = Quarry {
    twists: &[
        Twist::StuckOn(Store),
        Twist::StoreClosesMidMove,
        Twist::StoreClosesAfterCampChoice,
        Twist::CampClosesBeforeMoves,
        Twist::ClosesLate(Store),
    ],
    people: 3..=4,
    promise: |tally| 8 * tally.meetings + tally.steps_on_stores,
};

pub(super) const DETOURS: Quarry = Quarry {
    twists: &[
        Twist::NeverReplans,
        Twist::ReplansWhenBlocked,
        Twist::ReplansOnly(Camp),
        Twist::OwnCampStaysOpen,
        Twist::NeverTurnsBack,
    ],
    people: 2..=4,
    promise: |tally| tally.steps_away,
};

/// A shortest path from the nearest camp passes no other camp, so all of these need a detour first.
pub(super) const UNUSED_CAMPS: Quarry = Quarry {
    twists: &[
        Twist::CrossingCloses(Camp),
        Twist::ClosesLate(Camp),
        Twist::CampOccupied,
        Twist::ReplansOnly(Store),
        Twist::OpenCellsBlock(Camp),
        Twist::StuckOn(Camp),
        Twist::CrossingErasesCamp,
    ],
    people: 4..=5,
    promise: |tally| 8 * tally.steps_on_camps + tally.steps_away + 2 * tally.most_tied_camps,
};

pub(super) const ENCOUNTERS: Quarry = Quarry {
    twists: &[Twist::NoSharing, Twist::LeavingReopens, Twist::PeopleBlock, Twist::CrossingCloses(Store)],
    people: 4..=6,
    promise: CLOSING_TIMES.promise,
};
