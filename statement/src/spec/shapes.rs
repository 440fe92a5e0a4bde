//! Where the statement leaves a list's size open, the list keeps the shape that it has in every example. Rows of two
//! are most likely edges, and a reference would only crash on rows of five.

use std::collections::BTreeSet;

use super::bounds::AllBounds;
use super::intervals::ENDLESS;
use super::rules::{Inequality, Requirement, Rules};
use crate::layout::{Amount, Datatype, InputFormat, Measure, Quantity, Variable, VariableId};
use crate::sentences::facts::Relation;

/// Fewer rows or items than this may be alike by chance.
const LEAST_EVIDENCE: usize = 3;

/// The rules with those shapes, and the lengths that they settle.
pub(super) fn as_in_the_examples<'a>(rules: &Rules<'a>) -> (Rules<'a>, Vec<VariableId>) {
    let (format, stated) = (rules.format, AllBounds::stated(rules));
    let is_open = |variable| {
        !stated.definitions.contains_key(&variable)
            && stated.intervals.of(Quantity { variable, side: Measure::Value })[1] >= ENDLESS
    };
    let lists: Vec<Vec<_>> =
        format.variables.iter().map(|it| it.lengths.iter().filter_map(variable_of).collect()).collect();
    let (mut shaped, mut settled) = (rules.clone(), Vec::new());
    for list in lists.iter().filter(|_| format.is_a_function) {
        let Some(&length) = list.first() else { continue };
        let lengths = seen(format, length);
        if lengths.iter().sum::<usize>() < LEAST_EVIDENCE {
            continue;
        }
        let is_a_twin = |&other: &VariableId| (other < length || !is_open(other)) && seen(format, other) == lengths;
        let twin = lists.iter().filter_map(|it| it.first().copied()).find(is_a_twin).map(Amount::value);
        let width = list.get(1).map(|&width| {
            let widths = seen(format, width);
            let is_square = widths.iter().eq(lengths.iter().flat_map(|side| std::iter::repeat_n(side, *side)));
            let is_fixed = widths.windows(2).all(|two| two[0] == two[1]);
            let fixed = widths.first().filter(|_| is_fixed).map(|&it| Amount::Number(it as i128));
            (width, is_square.then(|| Amount::value(length)).or(fixed))
        });
        for (open, shape) in [(length, twin)].into_iter().chain(width).filter(|it| is_open(it.0)) {
            let Some(right) = shape else { continue };
            let any_of = vec![Inequality { left: Amount::value(open), relation: Relation::Equal, right }];
            shaped.requirements.push(Requirement { any_of, sentence: usize::MAX });
            settled.push(open);
        }
    }
    for id in (0..format.variables.len()).filter(|&id| format.is_a_function && is_open(id)) {
        if let Some(right) = highest_vertex(format, id) {
            let any_of = vec![Inequality { left: Amount::value(id), relation: Relation::AtMost, right }];
            shaped.requirements.push(Requirement { any_of, sentence: usize::MAX });
            settled.push(id);
        }
    }
    (shaped, settled)
}

/// `n` or `n - 1`, if a list's values keep to that in every example and reach it in one, as the ends of edges do.
fn highest_vertex(format: &InputFormat, id: VariableId) -> Option<Amount> {
    let list = &format.variables[id];
    let rows = seen(format, variable_of(list.lengths.first().or(format.groups[list.group].rounds.as_ref())?)?);
    let width = list.seen.len().checked_div(rows.iter().sum()).filter(|_| !list.is_ragged)?;
    let values: Vec<i128> = list.seen.iter().map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let mut values = (list.datatype == Datatype::Integer && values.len() >= LEAST_EVIDENCE).then_some(values.iter())?;
    let highest: Vec<_> = rows.iter().map(|rows| values.by_ref().take(rows * width).max().copied()).collect();
    let is_a_number = |it: &Variable| it.is_a_single_integer() && !it.is_a_helper && !it.is_indexed_by_round;
    (0..id).filter(|&other| is_a_number(&format.variables[other])).find_map(|other| {
        let gaps = seen(format, other).into_iter().zip(&highest).filter_map(|(n, most)| Some(n as i128 - (*most)?));
        gaps.min().filter(|gap| (0..=1).contains(gap)).map(|gap| Amount::value(other).plus(-gap))
    })
}

/// Names that stand beside a list of their amounts, and that differ in every example. A statement seldom says that such
/// keys are distinct, and accepted programs part ways where they are not.
pub(super) fn keys(rules: &Rules) -> Vec<VariableId> {
    let variables = &rules.format.variables;
    let lengths = |list: &Variable| match &list.lengths[..] {
        [length] if rules.format.is_a_function => variable_of(length).map(|length| seen(rules.format, length)),
        _ => None,
    };
    let are_keys = |(id, pair): (VariableId, &[Variable])| {
        let (own, traits) = (lengths(&pair[0])?, &rules.variables[id]);
        let mut words = pair[0].seen.iter();
        let differ = own.iter().all(|&count| words.by_ref().take(count).collect::<BTreeSet<_>>().len() == count);
        let has_amounts = pair[1].datatype == Datatype::Integer && lengths(&pair[1]).as_ref() == Some(&own);
        let is_open = pair[0].datatype == Datatype::Text && traits.words.is_none() && traits.list_rules.is_empty();
        (is_open && has_amounts && differ && own.iter().any(|&count| count >= LEAST_EVIDENCE)).then_some(id)
    };
    variables.windows(2).enumerate().filter_map(are_keys).collect()
}

fn variable_of(length: &Amount) -> Option<VariableId> {
    if let Amount::Quantity(it) = length { Some(it.variable) } else { None }
}

fn seen(format: &InputFormat, length: VariableId) -> Vec<usize> {
    format.variables[length].seen.iter().filter_map(|it| it.parse().ok()).collect()
}
