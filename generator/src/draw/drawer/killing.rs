//! Puts a killer's values in place of a pattern's, at the sites that suit it.

use super::Drawer;
use crate::draw::killers::{THUE_MORSE_BLOCK, WeightedEdge};
use crate::draw::{Killer, MinMax, Theme};

#[derive(Default)]
pub(super) struct Killing {
    /// The edge whose weight comes next.
    edge: Option<WeightedEdge>,
    words: u64,
}

impl Drawer<'_> {
    pub(super) fn killer(&self) -> Option<Killer> {
        if let Theme::Killer(killer) = self.plan.theme { Some(killer) } else { None }
    }

    /// The most vertices that leave enough edges to spare, where a graph must be connected.
    pub(super) fn room_for_killer(&self, place: usize, (low, high): MinMax) -> MinMax {
        let counts_nothing = self.knowledge.counted_by(self.sites[place].id).next().is_none();
        let counts_vertices = counts_nothing && self.killer().is_some_and(Killer::is_a_graph);
        (low, if counts_vertices { (high / 3 * 2).clamp(low, high) } else { high })
    }

    pub(super) fn killer_item(&mut self, place: usize, bounds: MinMax) -> Option<i64> {
        let (killer, state) = (self.killer()?, &mut self.sites[place]);
        if let Some(edge) = self.killing.edge.take_if(|_| state.known.follows_a_pair) {
            self.has_met_its_killer = true;
            return Some(edge.weight(bounds));
        }
        if state.at.index == 0 {
            state.killer_items = killer.list(bounds, state.at.length).unwrap_or_default();
        }
        state.killer_items.get(state.at.index as usize).copied().inspect(|_| self.has_met_its_killer = true)
    }

    pub(super) fn killer_edge(&mut self, place: usize, vertices: u64) -> Option<(u64, u64)> {
        let (killer, state) = (self.killer()?, &mut self.sites[place]);
        if state.at.index == 0 {
            state.killer_edges = killer.edges(vertices, state.at.length, &mut state.random).unwrap_or_default();
        }
        self.killing.edge = state.killer_edges.get(state.at.index as usize).copied();
        self.killing.edge.map(|edge| edge.ends)
    }

    /// A word's length: a text is as long as it may be, and whatever is looked for in it is one block.
    pub(super) fn killer_length(&self, (least, most): MinMax) -> MinMax {
        let is_short =
            self.killer().is_some_and(|it| it == Killer::ThueMorseWords || it.is_a_word() && self.killing.words > 0);
        (least, if is_short { THUE_MORSE_BLOCK.clamp(least, most) } else { most })
    }

    pub(super) fn killer_word(&mut self, alphabet: &[i64], length: i64) -> Option<Vec<u8>> {
        let killer = self.killer().filter(|it| it.is_a_word() && alphabet.len() > 1 && length >= THUE_MORSE_BLOCK)?;
        let number = self.killing.words;
        (self.killing.words, self.has_met_its_killer) = (number + 1, true);
        Some((0..length).map(|place| alphabet[killer.letter(number, place)] as u8).collect())
    }
}
