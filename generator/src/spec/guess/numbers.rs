//! Guesses the bounds of a field of numbers. They stay near the samples, since a wider guess may blame a right
//! program on an input that the statement forbids.

use std::collections::BTreeSet;

use super::column::{Column, Known};
use super::layout::Place;
use crate::spec::number::{parsed, printed};

/// A count may go up to this, even if the samples' are lower.
const USUAL_COUNT: i64 = 8;
const MOST_DECIMALS: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Count,
    /// The number of tests.
    Tests,
    /// One number that counts nothing.
    Single,
    /// The same, in an input that has nothing else to vary.
    Lone,
    /// One of a list, or of the rows of a repeat.
    Item,
}

/// A range from the samples' own least and greatest values.
fn plain_bounds(values: &[i64], role: Role) -> (i64, i64) {
    let (least, most) = (values.iter().copied().min().unwrap_or(1), values.iter().copied().max().unwrap_or(1));
    match role {
        Role::Tests => (least.min(1), most),
        Role::Count => (least.min(2), most.max(USUAL_COUNT.min(most.saturating_mul(2)))),
        _ if least == most && values.len() > 2 => (least, most),
        Role::Item | Role::Single => (least.min(2), most),
        Role::Lone => (least.min(2), most.saturating_add(most.clamp(5, 10))),
    }
}

/// The earlier value that the column stays closest under, if it comes near one. `rival` loses a tie.
pub(super) fn ceiling<'a>(column: &Column, known: &'a [Known], rival: &[Place]) -> Option<&'a Known> {
    let height = |known: &&Known| {
        column.cells.iter().filter_map(|cell| known.place.value(&cell.line.latest)).map(i128::from).sum::<i128>()
    };
    let above = known.iter().filter(|known| known.is_a_number && column.always(known.place, |own, other| own <= other));
    above.min_by_key(|known| (height(known), rival.contains(&known.place)))
}

/// `beside` are the earlier values on the same line, and `outer` those of earlier lines.
pub(super) fn integers(
    column: &Column,
    values: &[i64],
    role: Role,
    (outer, beside): (&[Known], &[Known]),
    rival: &[Place],
) -> String {
    let kinds: BTreeSet<_> = values.iter().copied().collect();
    let (low, high) = plain_bounds(values, role);
    let has_gaps = i128::from(high) - i128::from(low) >= kinds.len() as i128;
    if role == Role::Item && (2..=4).contains(&kinds.len()) && values.len() >= 4 * kinds.len() && has_gaps {
        return kinds.iter().map(i64::to_string).collect::<Vec<_>>().join("|");
    }
    let is_strict = |other: &Known| column.always(other.place, |own, other| own != other);
    let is_below = |known: &&Known| {
        column.always(known.place, |own, other| own >= other) && !column.always(known.place, |own, other| own == other)
    };
    // Two counts are seldom tied in this way.
    let floor = beside.iter().rfind(|known| known.is_a_number && is_below(known)).filter(|_| role != Role::Count);
    let from =
        floor.map_or(low.to_string(), |floor| format!("{}{}", floor.name, if is_strict(floor) { "+1" } else { "" }));

    let candidates = if role == Role::Item { outer.to_vec() } else { [outer, beside].concat() };
    let to = match ceiling(column, &candidates, rival).filter(|_| low >= 0 && role != Role::Tests) {
        Some(ceiling) => {
            let limit = format!("{}{}", ceiling.name, if is_strict(ceiling) { "-1" } else { "" });
            let is_far = column.always(ceiling.place, |own, other| own.saturating_mul(2) < other);
            if is_far { format!("min({limit}, {high})") } else { limit }
        }
        None => high.to_string(),
    };
    if floor.is_none() && low < 0 && high > 0 && !kinds.contains(&0) {
        format!("{from}..-1|1..{to}")
    } else if from == to {
        from
    } else {
        format!("{from}..{to}")
    }
}

/// `None` unless all are numbers, and some have decimals.
pub(super) fn reals(column: &Column) -> Option<String> {
    let decimals = column
        .texts()
        .filter_map(|text| Some(text.split_once('.')?.1.len()))
        .max()
        .filter(|&most| most <= MOST_DECIMALS)? as u32;
    let units = column.texts().map(|text| parsed(text.as_bytes(), decimals)).collect::<Option<Vec<_>>>()?;
    let (least, most) = (i128::from(*units.iter().min()?), i128::from(*units.iter().max()?));
    let least = if least == most && least > 1 { least / 2 } else { least };
    Some(format!("{}..{}", printed(least, decimals), printed(most, decimals)))
}

/// `sorted` or `descending`, if every list is so and one is long enough to show it.
pub(super) fn order(column: &Column) -> Option<&'static str> {
    let lists: Vec<Vec<i64>> =
        column.lists().map(|list| list.iter().map(|cell| cell.token.integer).collect()).collect::<Option<_>>()?;
    let shows_it = lists.iter().any(|list| list.len() > 2 && list.first() != list.last());
    let orders = [
        ("sorted", lists.iter().all(|list| list.is_sorted())),
        ("descending", lists.iter().all(|list| list.iter().rev().is_sorted())),
    ];
    orders.into_iter().find(|&(_, holds)| holds && shows_it).map(|(name, _)| name)
}
