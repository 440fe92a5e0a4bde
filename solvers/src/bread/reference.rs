//! The naive solver: a new BFS for every person in every minute.
//!
//! This alone defines which layouts are valid.

use stress_locale::tr;

use super::Layout;
use crate::bfs::Bfs;
use crate::grid::{Cell, Grid};

/// A person appearing on a camp or moving one cell.
pub(super) struct PersonStep {
    pub(super) minute: u32,
    /// Counted from 0.
    pub(super) person: usize,
    /// Where the person stood; nowhere for one who appears.
    pub(super) from: Option<Cell>,
    /// The equally good cells, in order of preference. The person takes the first.
    pub(super) choices: Vec<Cell>,
    /// The open distance from there to the store.
    pub(super) distance: u32,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", tr!("person {} is cut off in minute {minute}: no open path leads from {} to their store",
    person + 1,
    at.map_or(tr("any open camp").to_owned(), |cell| cell.to_string())))]
pub(super) struct CutOff {
    pub(super) person: usize,
    minute: u32,
    at: Option<Cell>,
}

/// Returns the answer, and reports each step on the way.
pub(super) fn run(layout: &Layout, mut report: impl FnMut(PersonStep)) -> Result<u32, CutOff> {
    let (side, stores) = (layout.side(), layout.stores());
    let mut closed = Grid::filled(side, false);
    let mut people: Vec<Cell> = Vec::new();
    let mut minute = 0;
    while people != stores {
        minute += 1;

        for (person, at) in people.iter_mut().enumerate() {
            if *at != stores[person] {
                let from = Some(*at);
                let search = Bfs::new(side, stores[person], |cell| !closed[cell]);
                let nearest = search.nearest(at.neighbours(side));
                let (distance, choices) = nearest.ok_or(CutOff { person, minute, at: from })?;
                *at = choices[0];
                report(PersonStep { minute, person, from, choices, distance });
            }
        }

        for (&at, &store) in people.iter().zip(stores) {
            if at == store {
                closed[store] = true;
            }
        }

        let person = people.len();
        if let Some(&store) = stores.get(person) {
            let search = Bfs::new(side, store, |cell| !closed[cell]);
            let nearest = search.nearest(layout.camps().iter().copied());
            let (distance, choices) = nearest.ok_or(CutOff { person, minute, at: None })?;
            closed[choices[0]] = true;
            people.push(choices[0]);
            report(PersonStep { minute, person, from: None, choices, distance });
        }
    }
    Ok(minute)
}

pub(super) fn steps(layout: &Layout) -> Vec<PersonStep> {
    let mut steps = Vec::new();
    run(layout, |step| steps.push(step)).expect(super::NOBODY_IS_CUT_OFF);
    steps
}
