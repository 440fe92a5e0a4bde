//! Keys that collide. In both libraries, an integer is its own hash.

use std::collections::HashSet;

use crate::draw::MinMax;

/// The numbers of buckets that libstdc++ goes through as a table grows.
const BUCKET_COUNTS: [u64; 10] = [541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172_933, 351_061];
/// Fewer steps than this take no noticeable time.
const LEAST_STEPS: u64 = 300_000_000;
/// A Python set looks at this many slots in a row before it jumps.
pub(super) const SET_RUN: i64 = 10;
/// Half as many keys as this put both a dict and a set in a table of just this size.
const PYTHON_TABLES: [i64; 2] = [1 << 17, 1 << 15];

/// Keys that share a bucket: enough for the table to grow to that many buckets, and too few for it to grow again.
pub(super) fn against_unordered_map((low, high): MinMax, length: u64) -> Option<Vec<i64>> {
    let first = low.max(0);
    let span = u64::try_from(high.checked_sub(first)?).ok()?;
    let fitting = BUCKET_COUNTS.windows(2).filter_map(|sizes| {
        let keys = (span / sizes[1] + 1).min(sizes[1] - 1).min(length);
        (keys > sizes[0]).then(|| (keys, sizes[1], keys * (length - sizes[0]) / 2))
    });
    let (keys, buckets, _) = fitting.max_by_key(|(.., steps)| *steps).filter(|(.., steps)| *steps >= LEAST_STEPS)?;
    Some((0..length).map(|place| first + (place % keys * buckets) as i64).collect())
}

/// Fills the slots that a search for the key 1 goes through, and then asks for that key again and again.
pub(super) fn against_python((low, high): MinMax, length: u64, run: i64) -> Option<Vec<i64>> {
    let fits = |slots: &i64| low <= 1 && *slots < high && slots / 2 + slots / 4 <= length as i64;
    let slots = PYTHON_TABLES.into_iter().find(fits)?;
    let jumps = std::iter::successors(Some(1), |slot| Some((5 * slot + 1) % slots));
    let mut seen = HashSet::new();
    let on_the_way = jumps.flat_map(|slot| slot..slots.min(slot + run)).filter(|slot| seen.insert(*slot));
    // The key 0 may be out of bounds, and 1 must not get its own slot.
    let keys = on_the_way.map(|slot| if slot <= 1 { slot + slots } else { slot }).take(slots as usize / 2);
    Some(keys.chain(std::iter::repeat(1)).take(length as usize).collect())
}
