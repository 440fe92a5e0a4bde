//! The patterns that a list of pairs can follow, taken as the edges of a graph.

use std::collections::HashSet;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::pattern::Position;
use super::{SiteRule, Theme};
use crate::rules::GraphRule::{Acyclic, Connected, Simple};

/// Vertices are renamed at random only if there are no more than this.
const MOST_RENAMED: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Topology {
    Path,
    Star,
    /// A path with a leaf at each vertex.
    Caterpillar,
    BinaryTree,
    RandomTree,
    /// Every pair of the first vertices.
    Dense,
    /// From the first vertex to the last, again and again. As a query, that is the widest range.
    Parallel,
    /// From one of the first few vertices to one of the last few, so that no answer can be remembered.
    Wide,
    /// Many edges into one vertex, and then as many out of it.
    Funnel,
    #[default]
    Random,
}

#[derive(Default)]
pub(super) struct EdgeDrawer {
    layout: Topology,
    /// What the edges are once a tree is complete.
    rest: Topology,
    /// The chance that an edge is written from its later end.
    flip: f64,
    is_renamed: bool,
    /// Renaming leaves the first vertices and the last where they are.
    keeps_its_ends: bool,
    is_simple: bool,
    has_no_loops: bool,
    names: Vec<u64>,
    used: HashSet<(u64, u64)>,
    /// The place of the next edge in the dense order.
    dense: u64,
}

impl EdgeDrawer {
    /// `None` leaves each end to its own pattern.
    pub(super) fn choose(
        theme: Theme,
        rules: &[&SiteRule],
        is_weighted: bool,
        is_small: bool,
        random: &mut ChaCha8Rng,
    ) -> Option<Self> {
        use Topology::{BinaryTree, Caterpillar, Dense, Funnel, Parallel, Path, Random, RandomTree, Star, Wide};
        let theme = match theme {
            Theme::OneKind(_) | Theme::Light | Theme::Killer(_) => Theme::Uniform,
            Theme::Corners { .. } | Theme::Snake { .. } => Theme::Mixed,
            _ => theme,
        };
        let [is_simple, is_connected, is_acyclic] =
            [Simple, Connected, Acyclic].map(|rule| rules.contains(&&SiteRule::Graph(rule)));
        let trees = [Path, Path, Star, Caterpillar, BinaryTree, RandomTree, RandomTree];
        let others = [Dense, Parallel, Funnel, Funnel, Random, Random];
        let any = random.random_range(0..trees.len() + if is_connected { 0 } else { others.len() });
        let layout = match theme {
            Theme::High if !is_connected && !is_simple && !is_weighted => Parallel,
            Theme::Widest if !is_connected => Wide,
            Theme::Rising | Theme::High | Theme::Widest => Path,
            Theme::TwoBlocks | Theme::Low => Star,
            Theme::Falling if !is_connected => Funnel,
            Theme::Uniform | Theme::Tiny if is_connected => RandomTree,
            Theme::Uniform | Theme::Tiny => Random,
            _ => trees.into_iter().chain(others).nth(any)?,
        };
        let needs_one = is_simple || is_connected || is_acyclic;
        let is_wanted = match theme {
            Theme::Mixed => random.random_bool(if is_small { 0.4 } else { 0.7 }),
            Theme::Uniform | Theme::Tiny | Theme::Low => false,
            _ => true,
        };
        let is_plain = !matches!(theme, Theme::Mixed | Theme::Uniform | Theme::Tiny) || random.random_bool(0.5);
        let is_ordered = rules.iter().any(|rule| matches!(rule, SiteRule::AtLeast(_) | SiteRule::AtMost(_)));
        // With every weight at its highest, a path with no short cuts gives the greatest distance.
        let rests = if theme == Theme::High { &[layout][..] } else { &[Random, Random, Dense, Funnel, layout] };
        (needs_one || is_wanted).then(|| Self {
            layout,
            rest: *rests.choose(random).filter(|_| theme != Theme::Uniform).unwrap_or(&Random),
            flip: if is_plain || is_acyclic { 0.0 } else { [0.0, 0.5, 0.5, 1.0][random.random_range(0..4)] },
            is_renamed: !is_ordered
                && if is_plain { theme == Theme::Widest && layout == Path } else { random.random() },
            keeps_its_ends: theme == Theme::Widest,
            is_simple,
            has_no_loops: is_simple || is_acyclic,
            ..Self::default()
        })
    }

    /// Notes an edge that was chosen elsewhere.
    pub(super) fn noting(&mut self, edge: (u64, u64)) -> (u64, u64) {
        self.used.extend(self.is_simple.then_some(edge));
        edge
    }

    /// An edge among this many vertices, which are numbered from 0.
    pub(super) fn edge(&mut self, vertices: u64, at: Position, random: &mut ChaCha8Rng) -> (u64, u64) {
        if at.index == 0 {
            self.names = (0..vertices).take_while(|_| self.is_renamed && vertices <= MOST_RENAMED).collect();
            let kept = if self.keeps_its_ends { near_an_end(self.names.len() as u64) as usize } else { 0 };
            let end = self.names.len().saturating_sub(kept);
            self.names[kept.min(end)..end].shuffle(random);
            (self.used, self.dense) = (HashSet::new(), 0);
        }
        if vertices < 2 {
            return (0, 0);
        }
        let is_tree = !matches!(
            self.layout,
            Topology::Dense | Topology::Parallel | Topology::Wide | Topology::Funnel | Topology::Random
        );
        let layout = if is_tree && at.index >= vertices - 1 { self.rest } else { self.layout };
        let mut edge = self.propose(layout, vertices, at, random);
        let every_pair = vertices.saturating_mul(vertices - 1) / 2;
        let mut retries = 0;
        while self.is_simple && (self.used.len() as u64) < every_pair && !self.used.insert(edge) {
            retries += 1;
            edge = self.propose(if retries < 3 { Topology::Random } else { Topology::Dense }, vertices, at, random);
        }
        let [from, to] = [edge.0, edge.1].map(|vertex| self.names.get(vertex as usize).copied().unwrap_or(vertex));
        if random.random_bool(self.flip) { (to, from) } else { (from, to) }
    }

    /// With no loops, the earlier vertex comes first.
    fn propose(&mut self, layout: Topology, vertices: u64, at: Position, random: &mut ChaCha8Rng) -> (u64, u64) {
        let next = at.index % (vertices - 1) + 1;
        match layout {
            Topology::Path => (next - 1, next),
            Topology::Star => (0, next),
            Topology::Caterpillar => ((next - 1) / 2 * 2, next),
            Topology::BinaryTree => ((next - 1) / 2, next),
            Topology::RandomTree => (random.random_range(0..next), next),
            Topology::Funnel if vertices > 2 && at.index >= at.length / 2 => (1, 2 + at.index % (vertices - 2)),
            Topology::Funnel => (0, 1),
            Topology::Parallel => (0, vertices - 1),
            Topology::Wide => {
                let [first, last] = [(); 2].map(|()| random.random_range(0..near_an_end(vertices)));
                (first, vertices - 1 - last)
            }
            Topology::Dense => {
                let place = self.dense % (vertices.saturating_mul(vertices - 1) / 2);
                let later = (8 * place + 1).isqrt().div_ceil(2);
                self.dense += 1;
                (place - later * (later - 1) / 2, later)
            }
            Topology::Random if self.has_no_loops => {
                let (one, other) = (random.random_range(0..vertices), random.random_range(0..vertices - 1));
                if other < one { (other, one) } else { (one, other + 1) }
            }
            Topology::Random => (random.random_range(0..vertices), random.random_range(0..vertices)),
        }
    }
}

/// How many vertices count as near each end.
fn near_an_end(vertices: u64) -> u64 {
    (vertices / 64).max(1)
}
