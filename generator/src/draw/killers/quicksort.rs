//! Arrays on which each pivot is among the smallest items that are left.
//!
//! An item gets its value only when the sort first looks at it for a pivot, and then gets the lowest that is free.
//! All the others are larger, so a partition moves only a few items, and the whole sort is followed in linear time.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::draw::MinMax;

/// A shorter array is sorted in time by any method.
const SHORTEST: u64 = 20_000;
/// Sorts finish a part of this size in some other way.
const SMALL_PART: usize = 64;

/// How a quicksort takes its pivot and splits its array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Partition {
    /// The middle item or the median of three, with a scan from both ends.
    Hoare,
    /// The median of three is put next to the last item first.
    Sedgewick,
    /// The pivot is put last, with a scan from the left.
    Lomuto,
    /// The items are copied to new lists in their order.
    Copying,
    /// `Arrays.sort` of primitives before Java 14: two pivots from five items.
    DualPivot,
}

pub(super) fn against(partition: Partition, (low, high): MinMax, length: u64) -> Option<Vec<i64>> {
    // With many equal items, the pivots would not keep rising.
    if length < SHORTEST || high.abs_diff(low) < length / 2 {
        return None;
    }
    let length = length as usize;
    let order = if partition == Partition::Copying { copied(length) } else { swapped(partition, length) };
    let mut values = vec![high; length];
    for (rank, place) in order.into_iter().enumerate() {
        values[place] = low.saturating_add(rank as i64).min(high);
    }
    Some(values)
}

/// The places of the array, from that of the smallest item up.
fn swapped(partition: Partition, length: usize) -> Vec<usize> {
    let (mut places, mut left, right): (Vec<_>, _, _) = ((0..length).collect(), 0, length - 1);
    while right - left > SMALL_PART {
        let (middle, size) = ((left + right) / 2, right - left + 1);
        let seventh = size / 8 + size / 64 + 1;
        // The swaps that a partition makes, and how many items it leaves in their final places.
        let (swaps, settled): (&[_], _) = match partition {
            Partition::Sedgewick => (&[(middle, right - 1), (left + 1, right - 1)], 2),
            Partition::Lomuto => (&[(middle, right), (left + 1, right)], 2),
            Partition::DualPivot => (
                &[
                    (left, middle - seventh),
                    (right, middle + seventh),
                    (left + 1, middle),
                    (left + 2, middle - 2 * seventh),
                    (left + 3, right),
                    (left, left + 2),
                    (left + 1, left + 2),
                ],
                4,
            ),
            Partition::Hoare | Partition::Copying => (&[(left + 1, middle)], 2),
        };
        swaps.iter().for_each(|&(one, other)| places.swap(one, other));
        left += settled;
    }
    places
}

fn copied(length: usize) -> Vec<usize> {
    let (mut front, mut back): (VecDeque<_>, VecDeque<_>) = ((0..length / 2).collect(), (length / 2..length).collect());
    let mut order = Vec::with_capacity(length);
    // Taking one from each half keeps the middle item first in the second.
    while !back.is_empty() {
        order.extend(front.pop_front().into_iter().chain(back.pop_front()));
    }
    order
}
