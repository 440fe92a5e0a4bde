//! Inputs that are made against one data structure or algorithm. Random patterns never hit them.

mod hash_tables;
mod quicksort;
mod spfa;
#[cfg(test)]
mod tests;

pub use quicksort::Partition;
use serde::{Deserialize, Serialize};
pub(super) use spfa::WeightedEdge;

use super::MinMax;

/// Any polynomial hash modulo 2⁶⁴ gives this much of the Thue–Morse word the hash of its complement.
pub(super) const THUE_MORSE_BLOCK: i64 = 1 << 10;

/// What an input is made against.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Killer {
    /// libstdc++'s `unordered_map` and `unordered_set`.
    UnorderedMap,
    PythonDict,
    PythonSet,
    Quicksort(Partition),
    /// A path, each of whose vertices gives a hub a shorter route.
    SpfaChain,
    /// A long, narrow grid.
    SpfaGrid,
    /// One word whose parts collide with each other.
    ThueMorseText,
    /// Words that start with colliding blocks.
    ThueMorseWords,
}

impl Killer {
    /// A list of numbers, if it is made of those and the bounds leave room for one that hurts.
    pub(super) fn list(self, bounds: MinMax, length: u64) -> Option<Vec<i64>> {
        match self {
            Self::UnorderedMap => hash_tables::against_unordered_map(bounds, length),
            Self::PythonDict => hash_tables::against_python(bounds, length, 1),
            Self::PythonSet => hash_tables::against_python(bounds, length, hash_tables::SET_RUN),
            Self::Quicksort(partition) => quicksort::against(partition, bounds, length),
            _ => None,
        }
    }

    /// The same for a graph.
    pub(super) fn edges(self, vertices: u64, edges: u64, random: &mut impl rand::Rng) -> Option<Vec<WeightedEdge>> {
        match self {
            Self::SpfaChain => spfa::chain(vertices, edges, random),
            Self::SpfaGrid => spfa::grid(vertices, edges, random),
            _ => None,
        }
    }

    pub fn is_a_graph(self) -> bool {
        matches!(self, Self::SpfaChain | Self::SpfaGrid)
    }

    pub fn is_a_word(self) -> bool {
        matches!(self, Self::ThueMorseText | Self::ThueMorseWords)
    }

    /// Which of two letters a word has at a place. Every other word is the complement.
    pub(super) fn letter(self, word: u64, place: i64) -> usize {
        let is_filler = self == Self::ThueMorseWords && place >= THUE_MORSE_BLOCK;
        if is_filler { 0 } else { (place.count_ones() as usize + word as usize) % 2 }
    }
}
