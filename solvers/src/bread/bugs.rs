//! The usual program, with one known mistake at a time.

use super::{Bread, Layout, reference};
use crate::grid::{Cell, Direction, Grid};
use crate::problem::{Bug, Departure, Time};
use crate::search::Search;

const CAMP_TIE_RULE: &str = "Among the nearest camps a person takes the topmost, then the leftmost.";
const CAMP_RULE: &str = "A person takes the camp with the shortest open path to their store.";

pub(super) const BUGS: &[Bug<Bread>] = &[
    Bug {
        name: "first-camp-found",
        mistake: "takes the first camp that a BFS meets in the order up, left, right, down",
        rule: CAMP_TIE_RULE,
        solve: |layout| Mistake::FirstCampFound.solve(layout),
        departure: |layout| Mistake::FirstCampFound.departure(layout),
    },
    Bug {
        name: "store-closes-mid-move",
        mistake: "closes a store before the others have moved",
        rule: "A store closes only after everyone has moved in that minute.",
        solve: |layout| Mistake::StoreClosesMidMove.solve(layout),
        departure: |layout| Mistake::StoreClosesMidMove.departure(layout),
    },
    Bug {
        name: "store-closes-after-camp-choice",
        mistake: "chooses the camp before closing the stores reached in that minute",
        rule: "A store reached in a minute is already closed for that minute's camp choice.",
        solve: |layout| Mistake::StoreClosesAfterCampChoice.solve(layout),
        departure: |layout| Mistake::StoreClosesAfterCampChoice.departure(layout),
    },
    Bug {
        name: "stuck-on-closed-cell",
        mistake: "never lets a passer-by leave a cell that closed under them",
        rule: "A person on a cell that closes may step off it.",
        solve: |layout| Mistake::StuckOnClosedCell.solve(layout),
        departure: |layout| Mistake::StuckOnClosedCell.departure(layout),
    },
    Bug {
        name: "step-order",
        mistake: "prefers steps in the order up, down, left, right",
        rule: "Among equally good steps the order is up, left, right, down.",
        solve: |layout| Mistake::StepOrder.solve(layout),
        departure: |layout| Mistake::StepOrder.departure(layout),
    },
    Bug {
        name: "path-fixed-at-start",
        mistake: "walks the route planned on appearing, through cells that have closed since",
        rule: "Each step follows a shortest open path on the grid as it stands in that minute.",
        solve: |layout| Mistake::PathFixedAtStart.solve(layout),
        departure: |layout| Mistake::PathFixedAtStart.departure(layout),
    },
    Bug {
        name: "manhattan-camp",
        mistake: "chooses the camp by row plus column distance",
        rule: CAMP_RULE,
        solve: |layout| Mistake::ManhattanCamp.solve(layout),
        departure: |layout| Mistake::ManhattanCamp.departure(layout),
    },
    Bug {
        name: "camp-tie-by-column",
        mistake: "breaks ties between camps by column first",
        rule: CAMP_TIE_RULE,
        solve: |layout| Mistake::CampTieByColumn.solve(layout),
        departure: |layout| Mistake::CampTieByColumn.departure(layout),
    },
    Bug {
        name: "unreachable-camp-nearest",
        mistake: "lets an unreachable camp win with its distance of -1",
        rule: CAMP_RULE,
        solve: |layout| Mistake::UnreachableCampNearest.solve(layout),
        departure: |layout| Mistake::UnreachableCampNearest.departure(layout),
    },
    Bug {
        name: "crossing-closes-camp",
        mistake: "closes any unused camp that someone stands on",
        rule: "Crossing an unused camp closes nothing.",
        solve: |layout| Mistake::CrossingClosesCamp.solve(layout),
        departure: |layout| Mistake::CrossingClosesCamp.departure(layout),
    },
];

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    FirstCampFound,
    StoreClosesMidMove,
    StoreClosesAfterCampChoice,
    StuckOnClosedCell,
    StepOrder,
    PathFixedAtStart,
    ManhattanCamp,
    CampTieByColumn,
    UnreachableCampNearest,
    CrossingClosesCamp,
}

impl Mistake {
    fn solve(self, layout: &Layout) -> Option<Time> {
        Program::new(layout, self).run().map(Time)
    }

    fn departure(self, layout: &Layout) -> Option<Departure> {
        let mut program = Program::new(layout, self);
        program.run();
        let steps = reference::steps(layout);
        let step = (0..steps.len()).find(|&step| program.trail.get(step) != steps[step].choices.first())?;
        let person = steps[step].person + 1;
        let instead = match (steps[step].from, program.trail.get(step)) {
            (Some(from), Some(&to)) => {
                let direction = Direction::between(from, to).name();
                format!("moves person {person} {direction} to {to}")
            }
            (Some(from), None) => format!("leaves person {person} stuck at {from}"),
            (None, Some(camp)) => format!("puts person {person} on camp {camp}"),
            (None, None) => format!("finds no camp for person {person}"),
        };
        Some(Departure { step, instead })
    }
}

struct Person {
    at: Cell,
    camp: Cell,
    store: Cell,
    /// The latest search from the store.
    search: Search,
}

struct Program<'a> {
    layout: &'a Layout,
    mistake: Mistake,
    closed: Grid<bool>,
    /// Those on the grid who have not arrived.
    walking: Vec<Person>,
    /// Every cell that someone appeared on or moved to, in the order of the reference's steps.
    trail: Vec<Cell>,
}

impl<'a> Program<'a> {
    fn new(layout: &'a Layout, mistake: Mistake) -> Self {
        let closed = Grid::filled(layout.side(), false);
        Self { layout, mistake, closed, walking: Vec::new(), trail: Vec::new() }
    }

    /// The answer, or nothing once someone can never arrive.
    fn run(&mut self) -> Option<u32> {
        let mut waiting = self.layout.stores().iter();
        let mut minute = 0;
        while waiting.len() + self.walking.len() > 0 {
            minute += 1;
            for index in 0..self.walking.len() {
                self.step(index)?;
            }
            if self.mistake != Mistake::StoreClosesAfterCampChoice {
                self.close_cells();
            }
            if let Some(&store) = waiting.next() {
                self.appear(store)?;
            }
            if self.mistake == Mistake::StoreClosesAfterCampChoice {
                self.close_cells();
            }
        }
        Some(minute)
    }

    fn search_from(&self, store: Cell) -> Search {
        Search::new(self.layout.side(), store, |cell| !self.closed[cell])
    }

    fn step(&mut self, index: usize) -> Option<()> {
        use Direction::{Down, Left, Right, Up};
        if self.mistake != Mistake::PathFixedAtStart {
            self.walking[index].search = self.search_from(self.walking[index].store);
        }
        let person = &mut self.walking[index];
        let closed_underfoot = self.closed[person.at] && person.at != person.camp;
        if self.mistake == Mistake::StuckOnClosedCell && closed_underfoot {
            return None;
        }
        let order = match self.mistake {
            Mistake::StepOrder => [Up, Down, Left, Right],
            _ => Direction::ALL,
        };
        let side = self.layout.side();
        let neighbours = order.into_iter().filter_map(|way| person.at.step(way, side));
        let (_, nearest) = person.search.nearest(neighbours)?;
        person.at = nearest[0];
        self.trail.push(person.at);
        if self.mistake == Mistake::StoreClosesMidMove && person.at == person.store {
            self.closed[person.store] = true;
        }
        Some(())
    }

    fn close_cells(&mut self) {
        let closes_camps = self.mistake == Mistake::CrossingClosesCamp;
        for &Person { at, store, .. } in &self.walking {
            if at == store || closes_camps && self.layout.camps().contains(&at) {
                self.closed[at] = true;
            }
        }
        self.walking.retain(|person| person.at != person.store);
    }

    fn appear(&mut self, store: Cell) -> Option<()> {
        let search = self.search_from(store);
        let camps = self.layout.camps();
        let unused = camps.iter().copied().filter(|&camp| !self.closed[camp]);
        let reachable = unused.clone().filter(|&camp| search.distance[camp].is_some());
        let camp = match self.mistake {
            Mistake::FirstCampFound => search.order.iter().copied().find(|cell| camps.binary_search(cell).is_ok()),
            Mistake::ManhattanCamp => unused.min_by_key(|camp| camp.manhattan(store)),
            Mistake::CampTieByColumn => reachable.min_by_key(|&camp| (search.distance[camp], camp.column)),
            // `None` is less than any distance, as -1 is.
            Mistake::UnreachableCampNearest => unused.min_by_key(|&camp| search.distance[camp]),
            _ => reachable.min_by_key(|&camp| search.distance[camp]),
        }?;
        self.closed[camp] = true;
        self.trail.push(camp);
        self.walking.push(Person { at: camp, camp, store, search });
        Some(())
    }
}
