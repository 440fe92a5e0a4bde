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
    (shaped, settled)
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
