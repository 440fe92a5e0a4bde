//! The ways to propose smaller numbers and shorter lists, which the text and the draws share.

use std::collections::BTreeMap;
use std::ops::Range;

/// A pass that works on stretches makes at most this many of them.
const MOST_STRETCHES: usize = 400;

/// A number that can be lowered, wherever it is kept.
#[derive(Clone, Copy, Debug)]
pub(super) struct Number {
    pub(super) place: usize,
    pub(super) value: i128,
    /// The value that prints as 0.
    pub(super) zero: i128,
}

/// New values for some places.
pub(super) type Assignment = Vec<(usize, i128)>;

/// `most`, half of it, and so on down to 1: the sizes of a cut, from the largest.
pub(super) fn halvings(most: u64) -> impl Iterator<Item = u64> + Clone {
    std::iter::successors(Some(most), |size| Some(size / 2)).take_while(|&size| size > 0)
}

/// Values below `value`, from the lowest: the first few, some powers of four, then ever smaller steps down.
pub(super) fn lower_than(value: u64) -> impl Iterator<Item = u64> + Clone {
    const FIRST_FEW: u64 = 4;
    let powers = (2..u64::BITS).map(|power| 1 << power).step_by(2).take_while(move |&small| small < value / 2);
    let steps = halvings(value / 2).map(move |step| value - step).filter(|&lower| lower >= FIRST_FEW);
    (0..value.min(FIRST_FEW)).chain(powers).chain(steps)
}

impl Number {
    /// Values that print nearer to 0, and for a negative number its positive twin.
    fn nearer(self) -> impl Iterator<Item = i128> + Clone {
        let offset = self.value - self.zero;
        let same_side = lower_than(offset.unsigned_abs() as u64).map(move |step| i128::from(step) * offset.signum());
        same_side.chain((offset < 0).then_some(-offset)).map(move |offset| self.zero + offset)
    }
}

/// The whole of `0..length`, then its halves, its quarters and so on. Most values do not matter to a
/// failure, and one run can show that for a whole stretch.
pub(super) fn stretches(length: usize) -> impl Iterator<Item = Range<usize>> + Clone {
    let spans = halvings(length as u64).map(|span| span as usize);
    let spans = spans.filter(move |&span| span > 1 && length / span <= MOST_STRETCHES);
    spans.flat_map(move |span| (0..length).step_by(span).map(move |start| start..length.min(start + span)))
}

pub(super) fn lower_each(numbers: impl Iterator<Item = Number>) -> impl Iterator<Item = Assignment> {
    numbers.flat_map(|number| number.nearer().map(move |lower| vec![(number.place, lower)]))
}

/// The groups of two or more equal numbers, from the lowest.
pub(super) fn equal_groups(numbers: impl Iterator<Item = Number>) -> impl Iterator<Item = Vec<Number>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for number in numbers.take(MOST_STRETCHES) {
        groups.entry((number.value, number.zero)).or_default().push(number);
    }
    groups.into_values().filter(|group| group.len() > 1)
}

/// Lowers equal numbers as one, for failures that need them to stay equal.
pub(super) fn lower_together(group: Vec<Number>) -> impl Iterator<Item = Assignment> {
    group[0].nearer().map(move |lower| group.iter().map(|number| (number.place, lower)).collect())
}
