//! Graphs on which a queue of improved vertices takes the same vertices again and again. The search starts at vertex 0.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use crate::draw::MinMax;

/// A smaller graph is searched in time by any method.
const FEWEST: u64 = 5000;
const GRID_ROWS: u64 = 8;

#[derive(Clone, Copy)]
pub(in crate::draw) struct WeightedEdge {
    pub(in crate::draw) ends: (u64, u64),
    weight: EdgeWeight,
}

/// The bounds of the weights are known only when the first one is asked for.
#[derive(Clone, Copy)]
enum EdgeWeight {
    Lightest,
    Heaviest,
    /// This share of the way up.
    Share(f64),
    /// From this vertex of a path of that length. It falls faster than the path's own weights add up.
    Shortcut(u64, u64),
}

impl WeightedEdge {
    pub(in crate::draw) fn weight(&self, (low, high): MinMax) -> i64 {
        let light = low.max(1).min(high);
        match self.weight {
            EdgeWeight::Lightest => light,
            EdgeWeight::Heaviest => high,
            EdgeWeight::Share(share) => light + (high.abs_diff(light) as f64 * share) as i64,
            EdgeWeight::Shortcut(vertex, path) => {
                let step = light.saturating_add(1);
                step.saturating_mul(path as i64 + 1).min(high).saturating_sub(step.saturating_mul(vertex as i64))
            }
        }
        .clamp(light, high)
    }
}

/// Each step along the path improves the hub, which then goes over all its edges again.
pub(super) fn chain(vertices: u64, edges: u64, random: &mut impl Rng) -> Option<Vec<WeightedEdge>> {
    // The edges that are left once every vertex is joined, if there are enough of those.
    let spare = Some(edges.saturating_sub(vertices)).filter(|spare| *spare >= FEWEST).unwrap_or(edges / 3);
    let hub = Some(spare.min(vertices / 3)).filter(|path| *path >= FEWEST / 3)?;
    let edge = |ends, weight| WeightedEdge { ends, weight };
    let mut all: Vec<_> = (0..hub).map(|vertex| edge((vertex, hub), EdgeWeight::Shortcut(vertex, hub))).collect();
    // In order, one pass over the hub's neighbours would settle the whole path.
    all.shuffle(random);
    all.extend((1..hub).map(|vertex| edge((vertex - 1, vertex), EdgeWeight::Lightest)));
    all.extend((hub + 1..vertices).map(|leaf| edge((hub, leaf), EdgeWeight::Heaviest)));
    Some(all)
}

/// Light edges across and heavy ones along, so that the route with the fewest edges is far from the shortest.
pub(super) fn grid(vertices: u64, edges: u64, random: &mut impl Rng) -> Option<Vec<WeightedEdge>> {
    let used = Some(vertices.min(edges / 2)).filter(|used| *used >= FEWEST)?;
    let mut all = Vec::new();
    for vertex in 1..used {
        if vertex % GRID_ROWS > 0 {
            all.push(WeightedEdge { ends: (vertex - 1, vertex), weight: EdgeWeight::Lightest });
        }
        if vertex >= GRID_ROWS {
            all.push(WeightedEdge { ends: (vertex - GRID_ROWS, vertex), weight: EdgeWeight::Share(random.random()) });
        }
    }
    all.shuffle(random);
    Some(all)
}
