//! The known bugs. Each is the simulation with one rule changed.

use super::bit_board::{BitBoard, FULL_SIZE};
use super::layout::MAX_PEOPLE;
use super::simulation::CellKind::{Camp, CampOrStore};
use super::simulation::{Observer, PackedLayout, Step, Variant, simulate};
use super::{Bread, Layout, reference};
use crate::grid::Cell;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::problem::{Bug, Divergence, Time};

const CAMP_TIE_RULE: &str = "Among the nearest camps a person takes the topmost, then the leftmost.";
const CAMP_RULE: &str = "A person takes the camp with the shortest open path to their store.";

pub(super) const BUGS: &[Bug<Bread>] = &[
    Bug {
        name: "first-camp-found",
        mistake: "takes the first camp that a BFS meets in the order up, left, right, down",
        rule: CAMP_TIE_RULE,
        solve: |layout| solve(layout, Variant::CampFirstFound),
        divergence: |layout| divergence(layout, Variant::CampFirstFound),
    },
    Bug {
        name: "store-closes-mid-move",
        mistake: "closes a store before the others have moved",
        rule: "A store closes only after everyone has moved in that minute.",
        solve: |layout| solve(layout, Variant::StoreClosesMidMove),
        divergence: |layout| divergence(layout, Variant::StoreClosesMidMove),
    },
    Bug {
        name: "store-closes-after-camp-choice",
        mistake: "chooses the camp before closing the stores reached in that minute",
        rule: "A store reached in a minute is already closed for that minute's camp choice.",
        solve: |layout| solve(layout, Variant::StoreClosesAfterCampChoice),
        divergence: |layout| divergence(layout, Variant::StoreClosesAfterCampChoice),
    },
    Bug {
        name: "stuck-on-closed-cell",
        mistake: "never lets a passer-by leave a cell that closed under them",
        rule: "A person on a cell that closes may step off it.",
        solve: |layout| solve(layout, Variant::StuckOn(CampOrStore)),
        divergence: |layout| divergence(layout, Variant::StuckOn(CampOrStore)),
    },
    Bug {
        name: "step-order",
        mistake: "prefers steps in the order up, down, left, right",
        rule: "Among equally good steps the order is up, left, right, down.",
        solve: |layout| solve(layout, Variant::StepOrder([Up, Down, Left, Right])),
        divergence: |layout| divergence(layout, Variant::StepOrder([Up, Down, Left, Right])),
    },
    Bug {
        name: "path-fixed-at-start",
        mistake: "walks the route planned on appearing, through cells that have closed since",
        rule: "Each step follows a shortest open path on the grid as it stands in that minute.",
        solve: |layout| solve(layout, Variant::NeverReplans),
        divergence: |layout| divergence(layout, Variant::NeverReplans),
    },
    Bug {
        name: "manhattan-camp",
        mistake: "chooses the camp by row plus column distance",
        rule: CAMP_RULE,
        solve: |layout| solve(layout, Variant::CampIgnores(CampOrStore)),
        divergence: |layout| divergence(layout, Variant::CampIgnores(CampOrStore)),
    },
    Bug {
        name: "camp-tie-by-column",
        mistake: "breaks ties between camps by column first",
        rule: CAMP_TIE_RULE,
        solve: |layout| solve(layout, Variant::CampTieByColumn),
        divergence: |layout| divergence(layout, Variant::CampTieByColumn),
    },
    Bug {
        name: "unreachable-camp-nearest",
        mistake: "lets an unreachable camp win with its distance of -1",
        rule: CAMP_RULE,
        solve: |layout| solve(layout, Variant::UnreachableCampNearest),
        divergence: |layout| divergence(layout, Variant::UnreachableCampNearest),
    },
    Bug {
        name: "crossing-closes-camp",
        mistake: "closes any unused camp that someone stands on",
        rule: "Crossing an unused camp closes nothing.",
        solve: |layout| solve(layout, Variant::CrossingCloses(Camp)),
        divergence: |layout| divergence(layout, Variant::CrossingCloses(Camp)),
    },
];

fn run(layout: &Layout, variant: Variant, observer: &mut impl Observer<FULL_SIZE>) -> Option<u32> {
    let packed = PackedLayout::<FULL_SIZE, MAX_PEOPLE>::new(layout.side(), layout.camps(), layout.stores());
    // No known bug opens a closed cell again, so nobody walks in circles and no time limit is needed.
    simulate(&packed, Some(variant), u32::MAX, observer)
}

fn solve(layout: &Layout, variant: Variant) -> Option<Time> {
    run(layout, variant, &mut ()).map(Time)
}

/// Every cell that someone appeared on or moved to, in the same order as the reference's steps.
struct Visits(Vec<Cell>);

impl Observer<FULL_SIZE> for Visits {
    fn appears(&mut self, _: usize, camp: BitBoard<FULL_SIZE>, _: BitBoard<FULL_SIZE>) {
        self.0.push(camp.cell());
    }

    fn steps(&mut self, step: Step<FULL_SIZE>) {
        self.0.push(step.to.cell());
    }
}

fn divergence(layout: &Layout, variant: Variant) -> Option<Divergence> {
    let mut visits = Visits(Vec::new());
    run(layout, variant, &mut visits);
    let steps = reference::steps(layout);
    let step = (0..steps.len()).find(|&step| visits.0.get(step) != steps[step].choices.first())?;
    let person = steps[step].person + 1;
    let instead = match (steps[step].from, visits.0.get(step)) {
        (Some(from), Some(&to)) => {
            let direction = Direction::between(from, to).name();
            format!("moves person {person} {direction} to {to}")
        }
        (Some(from), None) => format!("leaves person {person} stuck at {from}"),
        (None, Some(camp)) => format!("puts person {person} on camp {camp}"),
        (None, None) => format!("finds no camp for person {person}"),
    };
    Some(Divergence { step, instead })
}
