//! Flood fills on bit masks. Each person keeps a planned route until a cell on it closes.
//!
//! Closing any other cell leaves the route shortest, and can only remove rivals to its steps.

use super::Layout;
use super::bit_board::{Cells, STRIDE, Spot, spot};

struct Town {
    open: Cells,
    /// From the latest flood: the cells within 0, 1, 2, … steps of its store.
    rings: Vec<Cells>,
}

impl Town {
    /// Floods from a store until it meets a goal, and returns the first of the nearest.
    fn flood(&mut self, store: Spot, goals: Cells) -> Option<Spot> {
        self.rings.clear();
        let mut reached = Cells::only(store);
        while reached.within(goals).is_empty() {
            self.rings.push(reached);
            let grown = reached.grown().within(self.open);
            if grown.without(reached).is_empty() {
                return None;
            }
            reached = grown;
        }
        reached.within(goals).first()
    }

    /// The cells after `at`, the goal of the latest flood, on the way to its store.
    fn route_from(&self, mut at: Spot) -> Cells {
        let mut route = Cells::EMPTY;
        for ring in self.rings.iter().rev() {
            let (up, left, right) = (at.checked_sub(STRIDE), at.checked_sub(1), Some(at + 1));
            let earlier = [up, left, right].into_iter().flatten().find(|&next| ring.contains(next));
            at = earlier.unwrap_or(at + STRIDE);
            route.toggle(at);
        }
        route
    }
}

struct Walker {
    at: Spot,
    store: Spot,
    /// The cells still ahead. A shortest route never touches itself, so just one is adjacent.
    route: Cells,
}

impl Walker {
    fn step(&mut self, town: &mut Town) -> Option<()> {
        let neighbours = Cells::only(self.at).grown();
        if self.route.without(town.open).is_empty() {
            self.at = self.route.within(neighbours).first()?;
            self.route.toggle(self.at);
        } else {
            // Reading order among neighbours is up, left, right, down. One of them is met before
            // the walker's own cell.
            self.at = town.flood(self.store, neighbours)?;
            self.route = town.route_from(self.at);
        }
        Some(())
    }
}

/// The answer, or nothing if someone is cut off.
pub(super) fn solve(layout: &Layout) -> Option<u32> {
    let mut camps = Cells::EMPTY;
    for &camp in layout.camps() {
        camps.toggle(spot(camp));
    }
    let mut town = Town { open: Cells::square(layout.side()), rings: Vec::with_capacity(2 * layout.side()) };
    let mut waiting = layout.stores().iter().copied().map(spot);
    let mut walkers: Vec<Walker> = Vec::with_capacity(waiting.len());
    let mut minute = 0;
    while waiting.len() + walkers.len() > 0 {
        minute += 1;
        for walker in &mut walkers {
            walker.step(&mut town)?;
        }
        walkers.retain(|walker| {
            if walker.at == walker.store {
                town.open.toggle(walker.store);
            }
            walker.at != walker.store
        });
        if let Some(store) = waiting.next() {
            let at = town.flood(store, camps)?;
            town.open.toggle(at);
            walkers.push(Walker { at, store, route: town.route_from(at) });
        }
    }
    Some(minute)
}
