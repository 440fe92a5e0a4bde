//! Smaller layouts near a given one.

use stress_solvers::Layout;

use super::draft::Draft;
use crate::geometry::{Remap, spans, swaps};

pub(super) fn neighbours(layout: &Layout) -> impl Iterator<Item = Layout> + Send {
    let side = layout.side();
    let remap = move |remap| Draft::of(layout).remap(remap);
    // The last person most often decides the answer.
    let focus = layout.stores()[layout.stores().len() - 1];
    Remap::cuts(side, focus)
        .map(remap)
        .chain(with_fewer_people(layout))
        .chain(with_fewer_camps(layout))
        .chain(Remap::rearrangements(side).map(remap))
        .chain(with_cells_swapped(layout))
        .filter_map(|draft| draft.layout())
        .filter(move |smaller| smaller < layout)
}

fn with_fewer_people(layout: &Layout) -> impl Iterator<Item = Draft> {
    spans(layout.stores().len()).flat_map(|span| {
        // A camp left behind would draw someone else, so first it goes too.
        [true, false].map(|takes_camps| {
            let mut draft = Draft::of(layout);
            for store in draft.stores.drain(span.clone()).filter(|_| takes_camps) {
                let camps = 0..draft.camps.len();
                if let Some(nearest) = camps.min_by_key(|&camp| draft.camps[camp].manhattan(store)) {
                    draft.camps.remove(nearest);
                }
            }
            draft
        })
    })
}

fn with_fewer_camps(layout: &Layout) -> impl Iterator<Item = Draft> {
    spans(layout.camps().len()).map(|span| {
        let mut draft = Draft::of(layout);
        draft.camps.drain(span);
        draft
    })
}

fn with_cells_swapped(layout: &Layout) -> impl Iterator<Item = Draft> {
    swaps(layout.side()).map(|(a, b)| {
        let mut draft = Draft::of(layout);
        draft.swap(a, b);
        draft
    })
}
