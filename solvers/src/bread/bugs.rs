//! The known bugs. Each is the simulation with one rule changed.

use std::sync::LazyLock;

use stress_locale::{tr, untranslated};

use super::bit_board::{BitBoard, FULL_SIZE};
use super::layout::MAX_PEOPLE;
use super::simulation::CellKind::{Camp, CampOrStore, Store};
use super::simulation::Variant::{self, *};
use super::simulation::{BitStep, PackedLayout, WalkObserver, simulate};
use super::{Bread, Layout, reference};
use crate::grid::Cell;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::problem::{Bug, Divergence, Time};

const CAMP_TIE_RULE: &str = untranslated("Among the nearest camps a person takes the topmost, then the leftmost.");
const STEP_RULE: &str = untranslated("Among equally good steps the order is up, left, right, down.");
const CAMP_RULE: &str = untranslated("A person takes the camp with the shortest open path to their store.");

pub(super) const BUGS: &[Bug<Bread>] = &[
    Bug {
        name: "first-camp-found",
        mistake: untranslated("takes the first camp that a BFS meets in the order up, left, right, down"),
        rule: CAMP_TIE_RULE,
        switches: &[CampFirstFound, SearchOrder(Direction::ALL)],
    },
    Bug {
        name: "store-closes-mid-move",
        mistake: untranslated("closes a store before the others have moved"),
        rule: untranslated("A store closes only after everyone has moved in that minute."),
        switches: &[StoreClosesMidMove],
    },
    Bug {
        name: "store-closes-after-camp-choice",
        mistake: untranslated("chooses the camp before closing the stores reached in that minute"),
        rule: untranslated("A store reached in a minute is already closed for that minute's camp choice."),
        switches: &[StoreClosesAfterCampChoice],
    },
    Bug {
        name: "stuck-on-closed-cell",
        mistake: untranslated("never lets a passer-by leave a cell that closed under them"),
        rule: untranslated("A person on a cell that closes may step off it."),
        switches: &[StuckOn(CampOrStore)],
    },
    Bug {
        name: "step-order",
        mistake: untranslated("prefers steps in the order up, down, left, right"),
        rule: STEP_RULE,
        switches: &[StepOrder([Up, Down, Left, Right])],
    },
    Bug {
        name: "path-fixed-at-start",
        mistake: untranslated("walks the route planned on appearing, through cells that have closed since"),
        rule: untranslated("Each step follows a shortest open path on the grid as it stands in that minute."),
        switches: &[NeverReplans],
    },
    Bug {
        name: "manhattan-camp",
        mistake: untranslated("chooses the camp by row plus column distance"),
        rule: CAMP_RULE,
        switches: &[CampIgnores(CampOrStore)],
    },
    Bug {
        name: "camp-tie-by-column",
        mistake: untranslated("breaks ties between camps by column first"),
        rule: CAMP_TIE_RULE,
        switches: &[CampTieByColumn],
    },
    Bug {
        name: "unreachable-camp-nearest",
        mistake: untranslated("lets an unreachable camp win with its distance of -1"),
        rule: CAMP_RULE,
        switches: &[UnreachableCampNearest],
    },
    Bug {
        name: "crossing-closes-camp",
        mistake: untranslated("closes any unused camp that someone stands on"),
        rule: untranslated("Crossing an unused camp closes nothing."),
        switches: &[CrossingCloses(Camp)],
    },
    Bug {
        name: "step-traced-back",
        mistake: untranslated(
            "takes the step by which a BFS from the store arrives, searching in the order up, left, right, down",
        ),
        rule: untranslated(
            "Ties are broken at the walker's own cell: of the equally good steps from there, up, left, right, down.",
        ),
        switches: &[StepTracedBack, SearchOrder(Direction::ALL)],
    },
];

pub(super) const NEAR_MISSES: &[Variant] = &[
    StepTieByManhattan,
    CampTieRightmost,
    CampTieByManhattan,
    CampOfFirstTwo,
    CampIgnores(Camp),
    CampIgnores(Store),
    CampMustBeEmpty,
    CampClosesBeforeMoves,
    ClosesLate(Camp),
    ClosesLate(Store),
    ReplansOnly(Camp),
    ReplansOnly(Store),
    ReplansWhenBlocked,
    StuckOn(Camp),
    StuckOn(Store),
    CrossingCloses(Store),
    CrossingCloses(CampOrStore),
    CrossingErasesCamp,
];

pub(super) static FORMS: LazyLock<Vec<Bug<Bread>>> = LazyLock::new(|| {
    let other_forms = orders().flat_map(|order| BUGS.iter().filter_map(move |bug| in_order(bug, order)));
    BUGS.iter().map(|bug| Bug { ..*bug }).chain(other_forms).collect()
});

fn orders() -> impl Iterator<Item = [Direction; 4]> {
    let rows = (0..4_usize.pow(4)).map(|digits| [64, 16, 4, 1].map(|place| Direction::ALL[digits / place % 4]));
    rows.filter(|row| Direction::ALL.iter().all(|direction| row.contains(direction)))
}

/// A listed bug whose words end in an order of directions, with another wrong order in its place.
fn in_order(listed: &Bug<Bread>, order: [Direction; 4]) -> Option<Bug<Bread>> {
    let switches = match listed.switches[0] {
        _ if order == Direction::ALL => return None,
        StepOrder(own) if own != order => vec![StepOrder(order)],
        search @ (CampFirstFound | StepTracedBack) => vec![search, SearchOrder(order)],
        _ => return None,
    };
    let named = |order: [Direction; 4]| order.map(Direction::name).join(", ");
    let listed_order = if let StepOrder(own) = listed.switches[0] { own } else { Direction::ALL };
    let mistake = tr(listed.mistake).replace(&named(listed_order), &named(order));
    Some(Bug { mistake: mistake.leak(), switches: switches.leak(), ..*listed })
}

pub(super) fn exclude(one: Variant, other: Variant) -> bool {
    match (one, other) {
        (SearchOrder(one), SearchOrder(other)) => one != other,
        // A program seldom has two different wrong orders.
        (StepOrder(one), SearchOrder(other)) => one != other && other != Direction::ALL,
        (StepOrder(_) | StepTracedBack, StepOrder(_) | StepTracedBack)
        | (CampFirstFound, CampFirstFound | CampTieByColumn | UnreachableCampNearest)
        | (CampIgnores(_), UnreachableCampNearest) => true,
        _ => false,
    }
}

fn run(layout: &Layout, variants: &[Variant], observer: &mut impl WalkObserver<FULL_SIZE>) -> Option<u32> {
    let packed = PackedLayout::<FULL_SIZE, MAX_PEOPLE>::new(layout.side(), layout.camps(), layout.stores());
    // None of these variants opens a closed cell again, so nobody walks in circles and no time limit is needed.
    simulate(&packed, variants, u32::MAX, observer)
}

pub(super) fn solve(layout: &Layout, variants: &[Variant]) -> Option<Time> {
    run(layout, variants, &mut ()).map(Time)
}

/// Every cell that someone appeared on or moved to, in the same order as the reference's steps.
struct Visits(Vec<Cell>);

impl WalkObserver<FULL_SIZE> for Visits {
    fn appears(&mut self, _: usize, camp: BitBoard<FULL_SIZE>, _: BitBoard<FULL_SIZE>) {
        self.0.push(camp.cell());
    }

    fn steps(&mut self, step: BitStep<FULL_SIZE>) {
        self.0.push(step.to.cell());
    }
}

pub(super) fn divergence(layout: &Layout, variants: &[Variant]) -> Option<Divergence> {
    let mut visits = Visits(Vec::new());
    run(layout, variants, &mut visits);
    let steps = reference::steps(layout);
    let step = (0..steps.len()).find(|&step| visits.0.get(step) != steps[step].choices.first())?;
    let person = steps[step].person + 1;
    let instead = match (steps[step].from, visits.0.get(step)) {
        (Some(from), Some(&to)) => tr!("moves person {person} {} to {to}", Direction::between(from, to).name()),
        (Some(from), None) => tr!("leaves person {person} stuck at {from}"),
        (None, Some(camp)) => tr!("puts person {person} on camp {camp}"),
        (None, None) => tr!("finds no camp for person {person}"),
    };
    Some(Divergence { step, instead })
}
