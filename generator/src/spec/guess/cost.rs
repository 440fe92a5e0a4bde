//! How unlikely a layout is. The guess with the fewest and the most usual parts costs the least.

use super::layout::{Count, Line, Match, Part, Place, Rounds, kinds_of_query};

const MOST_KINDS: usize = 12;

/// `None` if the lines that it matched speak against it. `used` are the values that already count something.
pub(super) fn cost(part: &Part, matches: &[Match], used: &[Place]) -> Option<u32> {
    cost_within(part, matches, &mut used.to_vec(), false)
}

fn cost_within(part: &Part, matches: &[Match], used: &mut Vec<Place>, is_a_row: bool) -> Option<u32> {
    match part {
        Part::Line(number, line) => {
            let own: Vec<_> = matches.iter().filter(|matched| matched.line == *number).collect();
            let widest = own.iter().map(|matched| matched.tokens.len()).max()?;
            Some(match line {
                Line::Fields(fields) => 10 + 5 * *fields as u32 + mixed_columns(&own, *fields),
                Line::List(fields, count) => {
                    let length =
                        count.as_ref().map_or(20 + 15 * own.len().min(10) as u32, |count| of_count(count, used));
                    // Rows of two or three are more often edges than a grid, and one value is hardly a list.
                    let doubt = if widest <= 1 + fields || (*fields > 0 && own.len() == 1) {
                        10
                    } else if is_a_row && *fields == 0 && widest <= 3 {
                        12
                    } else {
                        0
                    };
                    let items = own.iter().flat_map(|matched| &matched.tokens[*fields..]);
                    let is_mixed = items.clone().any(|token| token.is_a_number())
                        && items.clone().any(|token| !token.is_a_number());
                    15 + 8 * *fields as u32 + length + doubt + mixed_columns(&own, *fields) + 20 * u32::from(is_mixed)
                }
                Line::Query => {
                    let kinds = kinds_of_query(&own);
                    let is_even =
                        |kind: &Vec<&Match>| kind.iter().all(|line| line.tokens.len() == kind[0].tokens.len());
                    let has_named_kinds = kinds
                        .iter()
                        .all(|kind| kind[0].tokens[0].integer.is_none_or(|number| (0..=9).contains(&number)));
                    ((2..=MOST_KINDS).contains(&kinds.len()) && kinds.iter().all(is_even) && has_named_kinds)
                        .then_some(())?;
                    let lone = kinds.iter().filter(|kind| kind.len() == 1).count() as u32;
                    28 + 2 * kinds.len() as u32
                        + 5 * lone
                        + kinds.iter().map(|kind| mixed_columns(kind, kind[0].tokens.len())).sum::<u32>()
                }
                Line::Text => {
                    let is_prose = |matched: &&&Match| matched.tokens.iter().any(|token| !token.is_a_number());
                    (own.iter().all(|matched| matched.text.is_ascii())
                        && own.iter().filter(is_prose).count() * 4 > own.len() * 3)
                        .then_some(40 + 3 * own.len().min(10) as u32)?
                }
            })
        }
        Part::Repeat(rounds, body) => {
            let first = body[0].lines()[0].0;
            let runs: Vec<_> =
                matches.iter().filter(|matched| matched.line == first).map(|matched| matched.run).collect();
            let most = runs.chunk_by(|one, other| one == other).map(<[_]>::len).max()? as u32;
            // The more rounds go unexplained, the likelier it is that a count has been missed.
            let unexplained = 3 * most.saturating_sub(3).min(12);
            let own = match rounds {
                Rounds::Counted(count) if count.places.is_empty() => of_count(count, used) + unexplained,
                // Two lines match n - 1 or 2n by mere chance.
                Rounds::Counted(count) => of_count(count, used) * if most <= 2 { 2 } else { 1 },
                Rounds::Until(_) => 16 + unexplained,
                Rounds::ToTheEnd => 30 + unexplained,
            };
            let doubt = if most > 1 {
                0
            } else if matches!(rounds, Rounds::Until(_)) {
                5
            } else {
                15
            };
            let parts = body.iter().map(|part| cost_within(part, matches, used, body.len() == 1));
            Some(4 + own + doubt + parts.sum::<Option<u32>>()?)
        }
    }
}

fn of_count(count: &Count, used: &mut Vec<Place>) -> u32 {
    let form = match (&count.places[..], count.plus) {
        ([], _) => 24,
        ([_], 0) => 0,
        ([_], -1) => 7,
        ([one, other], _) if one == other => 12,
        _ => 16,
    };
    let again = count.places.iter().any(|place| used.contains(place));
    // Counts usually come in the order of the things that they count.
    let is_out_of_order = count
        .places
        .iter()
        .any(|place| used.iter().any(|other| other.line == place.line && other.column > place.column));
    used.extend(&count.places);
    form + 3 * u32::from(again) + u32::from(is_out_of_order)
}

/// The price of columns that hold both numbers and words.
fn mixed_columns(lines: &[&Match], columns: usize) -> u32 {
    let is_mixed = |&column: &usize| {
        lines.iter().any(|line| line.tokens[column].is_a_number() != lines[0].tokens[column].is_a_number())
    };
    20 * (0..columns).filter(is_mixed).count() as u32
}
