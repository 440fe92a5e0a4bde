//! The rules on a list of edges.

use std::collections::HashSet;

use petgraph::algo::{connected_components, toposort};
use petgraph::graphmap::DiGraphMap;
use serde::{Deserialize, Serialize};
use stress_locale::tr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GraphRule {
    /// No edge is a loop, and no two join the same vertices.
    Simple,
    Connected,
    Tree,
    /// The only rule that takes the edges as directed.
    Acyclic,
}

impl GraphRule {
    pub(crate) const ALL: [Self; 4] = [Self::Simple, Self::Connected, Self::Tree, Self::Acyclic];

    /// As a spec spells it.
    pub(crate) fn name(self) -> &'static str {
        ["simple", "connected", "tree", "acyclic"][self as usize]
    }

    pub(crate) fn holds(self, vertices: i128, edges: &[(i64, i64)]) -> bool {
        self.objection(vertices, edges).is_none()
    }

    /// How the edges among this many vertices break the rule, if they do.
    pub(crate) fn objection(self, vertices: i128, edges: &[(i64, i64)]) -> Option<String> {
        let graph = || DiGraphMap::<i64, ()>::from_edges(edges);
        match self {
            Self::Simple => {
                let mut seen = HashSet::new();
                let (from, to) =
                    edges.iter().find(|&&(from, to)| from == to || !seen.insert((from.min(to), from.max(to))))?;
                Some(tr!("the edge {from} {to} {}", if from == to { tr("is a loop") } else { tr("comes twice") }))
            }
            Self::Tree if edges.len() as i128 != vertices - 1 => {
                Some(tr!("there are {} edges for {vertices} vertices", edges.len()))
            }
            Self::Tree | Self::Connected => {
                let graph = graph();
                let parts = connected_components(&graph) as i128 + vertices - graph.node_count() as i128;
                (parts > 1).then(|| tr!("the graph falls into {parts} parts"))
            }
            Self::Acyclic => {
                toposort(&graph(), None).err().map(|cycle| tr!("vertex {} is on a cycle", cycle.node_id()))
            }
        }
    }
}
