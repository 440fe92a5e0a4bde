//! Runs a sketch by the rules, or with one rule read differently.
//!
//! A layout whose answer changes under a twist is one in which that corner of the rules both comes up
//! and matters, so it exposes any program that gets the corner wrong, in this way or a similar one.

use super::sketch::{Cells, MOST_PEOPLE, STRIDE, Sketch, around, crow_distance, each, first, nearest};

/// A run that lasts this long is taken to loop.
const LAST_MINUTE: u8 = 40;

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Twist {
    /// Of two equally good steps, the later direction wins.
    StepPrefers(Way, Way),
    /// Of equally good steps, the one nearest the store as the crow flies wins.
    StepAimsAtStore,
    /// The route is traced back from the store, so that ties are broken from the other end.
    StepTracedBack,
    /// Of equally near camps, the leftmost wins.
    CampByColumn,
    /// Of equally near camps in the top row, the rightmost wins.
    CampRightmost,
    /// Of equally near camps, the first that a search in this order meets wins.
    CampFirstFound([Way; 4]),
    /// Of equally near camps, only the first two that a search meets are compared.
    CampOfFirstTwo,
    /// Of equally near camps, the one nearest as the crow flies wins.
    CampTieByCrow,
    /// The camp is chosen as if closed cells of this kind were open.
    CampIgnores(Closing),
    /// A camp on which someone stands cannot be chosen.
    CampOccupied,
    StoreClosesMidMove,
    StoreClosesAfterCampChoice,
    /// The new person's camp is chosen, and closes, before the others move.
    CampClosesBeforeMoves,
    /// For walkers, cells of this kind close a minute late.
    ClosesLate(Closing),
    OwnCampStaysOpen,
    /// A route is planned again only when a cell of this kind closes.
    ReplansOnly(Closing),
    /// A route is planned again only when its next cell is closed.
    ReplansWhenBlocked,
    NeverReplans,
    /// A passer-by cannot leave a cell of this kind that closed underfoot.
    StuckOn(Closing),
    /// Nobody steps back onto the cell just left.
    NeverTurnsBack,
    PeopleBlock,
    /// Two people on one cell are lost track of.
    NoSharing,
    /// A closed cell opens again when a passer-by leaves it.
    LeavingReopens,
    /// Open cells of this kind block others.
    OpenCellsBlock(Closing),
    /// A passer-by closes an open cell of this kind.
    CrossingCloses(Closing),
    /// A passer-by uses up a camp, which stays open.
    CrossingErasesCamp,
}

/// The two kinds of cell that close.
#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Closing {
    Camp,
    Store,
}

#[derive(Clone, Copy, PartialEq, Debug)]
pub(super) enum Way {
    Up,
    Left,
    Right,
    Down,
}

impl Way {
    pub(super) const IN_ORDER: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    fn shift(self, cells: Cells) -> Cells {
        match self {
            Self::Up => cells >> STRIDE,
            Self::Left => cells >> 1,
            Self::Right => cells << 1,
            Self::Down => cells << STRIDE,
        }
    }
}

/// How a run went.
#[derive(Clone, Copy, Default)]
pub(super) struct Outcome {
    pub(super) arrivals: [u8; MOST_PEOPLE],
    pub(super) answer: u8,
    /// Every cell that each person stood on.
    pub(super) trails: [Cells; MOST_PEOPLE],
    pub(super) tally: Tally,
}

/// How often the situations that twists need came up.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub(super) most_tied_camps: u32,
    /// Steps that led no nearer to the store as the crow flies.
    pub(super) steps_away: u32,
    pub(super) steps_on_camps: u32,
    pub(super) steps_on_stores: u32,
    pub(super) meetings: u32,
}

/// The outcome, or nothing if someone never arrives.
pub(super) fn run(sketch: &Sketch, twist: Option<Twist>) -> Option<Outcome> {
    let mut town = Town::new(sketch, twist);
    let stores = sketch.stores();
    let mut walking = 0_u64;
    for minute in 1..LAST_MINUTE {
        let newcomer = Some(usize::from(minute) - 1).filter(|&person| person < stores.len());
        let open_before = town.open;
        if town.is(Twist::CampClosesBeforeMoves) {
            newcomer.map_or(Some(()), |person| town.appear(person, open_before))?;
        }
        let mut reached = 0;
        for walker in each(walking) {
            let person = walker.trailing_zeros() as usize;
            if town.step(person)? == stores[person] {
                reached |= stores[person];
                walking ^= walker;
                town.outcome.arrivals[person] = minute;
                if town.is(Twist::StoreClosesMidMove) {
                    town.open &= !reached;
                }
            }
        }
        town.open_a_minute_ago = open_before;
        town.open &= !reached;
        town.apply_crossings();
        if let Some(person) = newcomer {
            let seems_open = if town.is(Twist::StoreClosesAfterCampChoice) { open_before } else { town.open };
            if !town.is(Twist::CampClosesBeforeMoves) {
                town.appear(person, seems_open)?;
            }
            walking |= 1 << person;
        } else if walking == 0 {
            return Some(Outcome { answer: minute, ..town.outcome });
        }
    }
    None
}

#[derive(Clone, Copy, Default)]
struct Person {
    at: Cells,
    came_from: Cells,
    camp: Cells,
    /// The open cells when the route was last planned.
    planned_on: Cells,
}

struct Town<'a> {
    sketch: &'a Sketch,
    twist: Option<Twist>,
    board: Cells,
    stores: Cells,
    unused_camps: Cells,
    open: Cells,
    open_a_minute_ago: Cells,
    people: [Person; MOST_PEOPLE],
    outcome: Outcome,
}

impl<'a> Town<'a> {
    fn new(sketch: &'a Sketch, twist: Option<Twist>) -> Self {
        let board = sketch.board();
        Self {
            sketch,
            twist,
            board,
            stores: sketch.stores().iter().sum(),
            unused_camps: sketch.camps,
            open: board,
            open_a_minute_ago: board,
            people: Default::default(),
            outcome: Outcome::default(),
        }
    }

    fn is(&self, twist: Twist) -> bool {
        self.twist == Some(twist)
    }

    fn cells_of(&self, kind: Closing) -> Cells {
        match kind {
            Closing::Camp => self.sketch.camps,
            Closing::Store => self.stores,
        }
    }

    fn occupied(&self) -> Cells {
        self.people.iter().fold(0, |cells, person| cells | person.at)
    }

    fn apply_crossings(&mut self) {
        match self.twist {
            Some(Twist::CrossingCloses(kind)) => self.open &= !(self.occupied() & self.cells_of(kind)),
            Some(Twist::CrossingErasesCamp) => self.unused_camps &= !self.occupied(),
            _ => {}
        }
    }

    fn appear(&mut self, person: usize, mut open: Cells) -> Option<()> {
        let store = self.sketch.stores()[person];
        let mut camps = self.unused_camps;
        match self.twist {
            Some(Twist::CampIgnores(kind)) => open |= self.cells_of(kind),
            Some(Twist::CampOccupied) => camps &= !self.occupied(),
            _ => {}
        }
        let tied = nearest(store, camps, open);
        let camp = match self.twist {
            Some(Twist::CampByColumn) => each(tied).min_by_key(|camp| camp.trailing_zeros() % STRIDE),
            Some(Twist::CampRightmost) => {
                let row = |camp: Cells| camp.trailing_zeros() / STRIDE;
                each(tied).take_while(|&camp| row(camp) == row(tied)).last()
            }
            Some(Twist::CampFirstFound(order)) => first_found(store, tied, open, order),
            Some(Twist::CampOfFirstTwo) => {
                let met = first_found(store, tied, open, Way::IN_ORDER)?;
                let next = first_found(store, tied ^ met, open, Way::IN_ORDER);
                Some(first(met | next.unwrap_or(0)))
            }
            Some(Twist::CampTieByCrow) => each(nearest(store, tied, self.board)).next(),
            _ => each(tied).next(),
        }?;
        let most_tied = &mut self.outcome.tally.most_tied_camps;
        *most_tied = tied.count_ones().max(*most_tied);
        self.unused_camps ^= camp;
        self.open &= !camp;
        self.people[person] = Person { at: camp, came_from: 0, camp, planned_on: self.open };
        self.outcome.trails[person] = camp;
        Some(())
    }

    /// Moves a person, and returns where to.
    fn step(&mut self, person: usize) -> Option<Cells> {
        let store = self.sketch.stores()[person];
        let Person { at, camp, .. } = self.people[person];
        let open = self.seems_open(person);
        let tied = nearest(store, around(at), open);
        let to = match self.twist {
            Some(Twist::StuckOn(kind)) if at & self.cells_of(kind) & !open & !camp != 0 => 0,
            Some(Twist::StepPrefers(later, earlier)) if first(tied) == earlier.shift(at) => {
                if tied & later.shift(at) == 0 { first(tied) } else { later.shift(at) }
            }
            Some(Twist::StepAimsAtStore) => first(nearest(store, tied, self.board)),
            Some(Twist::StepTracedBack) => first_found(store, tied, open, Way::IN_ORDER)?,
            _ => first(tied),
        };
        if self.is(Twist::ReplansWhenBlocked) && to & !self.open != 0 {
            self.people[person].planned_on = self.open;
            return self.step(person);
        }
        let company = self.people[..person].iter().filter(|other| other.at == to).count() as u32;
        if self.is(Twist::NoSharing) && company > 0 {
            return None;
        }
        if self.is(Twist::LeavingReopens) && at != camp {
            self.open |= at;
        }
        self.people[person] = Person { at: to, came_from: at, camp, planned_on: open };
        self.outcome.trails[person] |= to;
        let tally = &mut self.outcome.tally;
        tally.steps_away += u32::from(crow_distance(to, store) > crow_distance(at, store));
        tally.steps_on_camps += u32::from(to & self.sketch.camps != 0);
        tally.steps_on_stores += u32::from(to & self.stores & !store != 0);
        tally.meetings += company;
        (to != 0).then_some(to)
    }

    /// The cells that a person takes to be open.
    fn seems_open(&self, person: usize) -> Cells {
        let Person { came_from, camp, planned_on, .. } = self.people[person];
        let open = self.open;
        match self.twist {
            Some(Twist::ClosesLate(kind)) => open | self.open_a_minute_ago & self.cells_of(kind),
            Some(Twist::OwnCampStaysOpen) => open | camp,
            Some(Twist::ReplansOnly(kind)) if planned_on & !open & self.cells_of(kind) == 0 => planned_on,
            Some(Twist::ReplansWhenBlocked | Twist::NeverReplans) => planned_on,
            Some(Twist::NeverTurnsBack) => open & !came_from,
            Some(Twist::PeopleBlock) => open & !self.occupied(),
            Some(Twist::OpenCellsBlock(kind)) => open & !self.cells_of(kind),
            _ => open,
        }
    }
}

/// The one of some equally near goals that a queue-based search meets first. That is the end of the
/// shortest path that comes first in the given order of directions.
fn first_found(from: Cells, goals: Cells, open: Cells, order: [Way; 4]) -> Option<Cells> {
    let mut at = from;
    while at & goals == 0 {
        let onward = nearest(goals, around(at), open);
        at = order.iter().map(|way| way.shift(at)).find(|next| next & onward != 0)?;
    }
    Some(at)
}
