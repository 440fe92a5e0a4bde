//! The failing input at smaller sizes, for timing.

use stress_generator::Size;
use stress_generator::draw::{DrawKind, Plan, SiteRecord};
use stress_generator::json::{Value, parse_arguments, print_arguments};
use stress_generator::text::{Document, Items, TextEdit, TextList, counted_lists, uncounted_lists};
use stress_locale::tr;

use super::investigation::Investigation;
use crate::cases::Provenance;
use crate::input::Case;

/// A size below this leaves too few rungs.
const LEAST_TOP: u64 = 5;

pub(super) struct Ladder<'a> {
    /// What the size is, completing "n is …".
    pub(super) measure: String,
    /// The failing input's size.
    pub(super) top: u64,
    /// The input of a size. No validator has seen it yet.
    pub(super) rung: Box<dyn Fn(u64) -> Option<Case> + 'a>,
}

/// The ways to scale the input, the likeliest first.
pub(super) fn ladders<'a>(investigation: &'a Investigation, document: &'a Document) -> Vec<Ladder<'a>> {
    let mut ladders = of_grammar(investigation).unwrap_or_default();
    if let Some(signature) = &investigation.problem.validator.signature {
        ladders.extend(of_arguments(investigation.case, &signature.names()).into_iter().flatten());
    } else {
        ladders.extend(of_lists(investigation, document));
        ladders.extend(of_largest_number(investigation, document));
    }
    ladders.retain(|ladder| ladder.top >= LEAST_TOP);
    ladders
}

/// A size that goes down with the largest one. A far smaller one, such as the length of a name, stays.
fn keeps_step(size: u64, top: u64) -> bool {
    size.saturating_mul(size) >= top
}

fn scaled(size: u64, rung: u64, top: u64) -> u64 {
    (u128::from(size) * u128::from(rung)).div_ceil(top.into()) as u64
}

/// The spec or the validator draws the input again with lower counts.
fn of_grammar<'a>(investigation: &'a Investigation) -> Option<Vec<Ladder<'a>>> {
    let (drawn, context) =
        (investigation.problem.drawn.as_deref()?, investigation.problem.context(investigation.session));
    let tape = investigation.in_time(|cancel| drawn.scan(investigation.case, true, context, cancel).ok()?)?;
    let knowledge = investigation.in_time(|cancel| drawn.knowledge(context, cancel).ok()?)?;
    let is_a_size =
        |site: &&SiteRecord| knowledge.is_a_size(site.id) || matches!(site.kind, DrawKind::Word | DrawKind::Rounds);
    let size = |site: &SiteRecord| site.greatest.max(1).unsigned_abs();
    let largest = tape.sites.iter().filter(is_a_size).min_by_key(|site| -site.greatest)?;
    let top = size(largest);
    let sites = tape.sites.iter().filter(is_a_size).filter(|site| keeps_step(size(site), top));
    let sizes: Vec<_> = sites.map(|site| (site.id, size(site))).collect();
    let name = match largest.kind {
        DrawKind::Word => tr!("the length of {}", largest.label()),
        DrawKind::Rounds => tr("the number of items").to_owned(),
        _ => largest.label().to_owned(),
    };
    let measure = in_step(name, sizes.len());

    // A replay keeps the input's very values. Its own plan keeps a pattern, such as two blocks.
    let mut plans = vec![Plan::replaying(tape.clone())];
    if let Provenance::Drawn(plan, _) = &investigation.evidence.provenance {
        plans.push(Plan::clone(plan));
    }
    let ladder = |plan: Plan| {
        let sizes = sizes.clone();
        let rung = move |rung| {
            let mut plan = plan.clone();
            plan.limits.extend(sizes.iter().map(|&(site, size)| (site, scaled(size, rung, top) as i64)));
            let walk = investigation.in_time(|cancel| drawn.draw(&plan, Size::Large, context, cancel).ok()?)?;
            (context.validator.format.parse)(&walk.text).ok()
        };
        Ladder { measure: measure.clone(), top, rung: Box::new(rung) }
    };
    Some(plans.into_iter().map(ladder).filter(|ladder| ladder.top >= LEAST_TOP).collect())
}

fn in_step(name: String, sizes: usize) -> String {
    if sizes > 1 { tr!("{name}, with the other counts in step") } else { name }
}

/// The ends are cut off the longest lists of a text.
fn of_lists<'a>(investigation: &'a Investigation, document: &'a Document) -> Option<Ladder<'a>> {
    let mut lists = counted_lists(document);
    // Of the guesses at what one number counts, the fullest keeps parallel lists and grids in shape.
    lists.sort_by_key(|list| (list.counter, std::cmp::Reverse(list.places.len())));
    lists.dedup_by_key(|list| list.counter);
    let longest = |lists: &[TextList]| lists.iter().map(TextList::count).max().unwrap_or(0) as u64;
    let uncounted = uncounted_lists(document).into_iter().max_by_key(TextList::count);
    if let Some(list) = uncounted.filter(|list| !keeps_step(longest(&lists), list.count() as u64)) {
        lists = vec![list];
    }
    let top = longest(&lists);
    lists.retain(|list| keeps_step(list.count() as u64, top));
    let measure = in_step(tr("the length of the longest list").to_owned(), lists.len());
    let rung = move |rung| {
        let cut = |list: &TextList| {
            let kept = scaled(list.count() as u64, rung, top) as usize;
            let cut = if kept < list.count() { list.without(document, kept, list.count() - kept) } else { Vec::new() };
            [cut, renumbered(document, list, kept)].concat()
        };
        (investigation.problem.validator.format.parse)(&document.apply(lists.iter().flat_map(cut).collect())).ok()
    };
    Some(Ladder { measure, top, rung: Box::new(rung) })
}

/// Where a row or a column of a list is a permutation, makes one of its first `kept` items, in the same order.
pub(super) fn renumbered(document: &Document, list: &TextList, kept: usize) -> TextEdit {
    let columns = list.places.iter().flat_map(|items| match *items {
        Items::Tokens { ref tokens, .. } => vec![tokens.clone().collect::<Vec<_>>()],
        Items::Lines { first, count, lines_each: 1 } => {
            let column =
                |place| (first..first + count).filter_map(|line| document.tokens_of(line).nth(place)).collect();
            (0..document.tokens_of(first).len()).map(column).collect()
        }
        _ => Vec::new(),
    });
    let mut edit = TextEdit::new();
    for tokens in columns {
        let mut by_value: Vec<_> = tokens.iter().map(|&token| (document.number(token), token)).collect();
        by_value.sort_unstable();
        if by_value.iter().zip(1..).all(|(&(value, _), rank)| value == Some(rank)) {
            by_value.retain(|(_, token)| tokens.get(kept).is_none_or(|first_cut| token < first_cut));
            edit.extend(by_value.iter().zip(1..).map(|(&(_, token), rank)| document.set(token, rank)));
        }
    }
    edit
}

fn of_largest_number<'a>(investigation: &'a Investigation, document: &'a Document) -> Option<Ladder<'a>> {
    let (_, top) = document.numbers(0..document.token_count()).max_by_key(|&(_, number)| number)?;
    let top = u64::try_from(top).ok()?;
    let rung = move |rung| {
        let large = document.numbers(0..document.token_count()).filter(|&(_, it)| it > 0 && it as u64 > top / 2);
        let lowered = large.map(|(token, number)| document.set(token, scaled(number as u64, rung, top) as i64));
        (investigation.problem.validator.format.parse)(&document.apply(lowered.collect())).ok()
    };
    Some(Ladder { measure: tr("the largest number in the input").to_owned(), top, rung: Box::new(rung) })
}

/// A function's longest lists and strings are cut short, or else its largest number is lowered.
fn of_arguments(case: &Case, names: &[String]) -> Option<[Ladder<'static>; 2]> {
    let arguments = parse_arguments(&case.to_lossy_string()).ok()?;
    let ladder = |measure: fn(&str) -> String, size_of: fn(&Value) -> Option<u64>| {
        let sizes = arguments.iter().zip(names).filter_map(|(value, name)| Some((size_of(value)?, name.as_str())));
        let (top, name) = sizes.rev().max_by_key(|&(size, _)| size).unwrap_or_default();
        let arguments = arguments.clone();
        let rung = move |rung| {
            let scale = |value: &Value| match size_of(value).filter(|&size| keeps_step(size, top)) {
                Some(size) => resized(value, scaled(size, rung, top)),
                None => value.clone(),
            };
            Some(Case::of_text(print_arguments(&arguments.iter().map(scale).collect::<Vec<_>>()).as_bytes()))
        };
        Ladder { measure: measure(name), top, rung: Box::new(rung) }
    };
    Some([
        ladder(|name| tr!("the length of {name}"), |value| value.length().map(|length| length as u64)),
        ladder(str::to_owned, |value| value.integer()?.try_into().ok()),
    ])
}

fn resized(value: &Value, size: u64) -> Value {
    match value {
        Value::List(items) => Value::List(items.iter().take(size as usize).cloned().collect()),
        Value::Text(text) => Value::Text(text.chars().take(size as usize).collect()),
        _ => Value::Number(size.to_string()),
    }
}
