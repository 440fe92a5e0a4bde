//! The pair N, K: reading, checking, printing and ordering it.

use std::cmp::Ordering;
use std::fmt::{self, Display};

use crate::InputError;
use crate::numbers::Numbers;

/// The last position on the line.
pub(super) const LAST: u32 = 100_000;

/// An input of [`HideAndSeek`](crate::HideAndSeek).
///
/// Smaller means a lower N + K, then a lower N.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pair {
    start: u32,
    target: u32,
}

impl Pair {
    /// The pair, if both positions are on the line.
    pub fn new(start: u32, target: u32) -> Option<Self> {
        (start.max(target) <= LAST).then_some(Self { start, target })
    }

    /// N.
    pub fn start(self) -> u32 {
        self.start
    }

    /// K.
    pub fn target(self) -> u32 {
        self.target
    }
}

impl Ord for Pair {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |pair: &Self| (pair.start + pair.target, pair.start);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Pair {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.start, self.target)
    }
}

pub(super) fn parse(text: &str) -> Result<Pair, InputError> {
    let mut numbers = Numbers::new(text);
    let start = numbers.read("N", 0..=LAST as usize)? as u32;
    let target = numbers.read("K", 0..=LAST as usize)? as u32;
    numbers.finish("K")?;
    Ok(Pair { start, target })
}
