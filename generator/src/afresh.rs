//! Turns random proposals into a stream of new, smaller inputs.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use crate::dice::Dice;

/// After this many useless proposals in a row, nothing smaller is taken to be left.
const PATIENCE: usize = 2_000;

/// The distinct proposals that are smaller than `than`. The dice count the proposals as turns.
pub(crate) fn smaller_than<'a, Input: Ord + Hash + Sync>(
    than: &'a Input,
    mut propose: impl FnMut(&mut Dice) -> Option<Input> + Send + 'a,
) -> impl Iterator<Item = Input> + Send + 'a {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut seen = HashSet::new();
    let mut turns = 0..;
    std::iter::from_fn(move || {
        let proposals = turns.by_ref().take(PATIENCE);
        proposals
            .filter_map(|turn| propose(&mut Dice::new(0, turn, turn)))
            .find(|input| input < than && seen.insert(hasher.hash_one(input)))
    })
    .fuse()
}
