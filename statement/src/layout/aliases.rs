//! A solution may give its parameters other names than the page does.

use std::collections::BTreeSet;

use stress_generator::json::Value;

use super::declared_columns;
use crate::sentences::facts::{Aspect, Expression, Relation, StatedFact};
use crate::sentences::{NODES, Sentence, Weight};

/// The names in the first example or in the heading of the examples' table, if they are this many.
pub(crate) fn parameters_on_the_page(text: &str, count: Option<usize>) -> Vec<&str> {
    let is_of_a_name = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let in_line = |line| {
        let line: &str = line;
        let mut names: Vec<_> = match line.trim_start().strip_prefix("Input:") {
            Some(example) => {
                example.split(" = ").filter_map(|before| before.rsplit(|it| !is_of_a_name(it)).next()).collect()
            }
            None => line.trim().split('\t').collect(),
        };
        let is_the_heading = line.contains("Input:") || ["result", "return", "answer"].contains(names.last()?);
        names.pop();
        let is_a_name = |name: &&str| name.starts_with(char::is_alphabetic) && name.chars().all(is_of_a_name);
        (is_the_heading
            && !names.is_empty()
            && count.is_none_or(|count| names.len() == count)
            && names.iter().all(is_a_name))
        .then_some(names)
    };
    text.lines().find_map(in_line).unwrap_or_default()
}

/// Puts the parameters' own names in the facts.
pub(crate) fn rename(sentences: &mut [Sentence], parameters: &[&str], on_the_page: &[&str], example: &[Value]) {
    // A table may have the same names in another order.
    let is_a_new_set = on_the_page.iter().any(|name| !parameters.contains(name));
    let aliases = on_the_page.iter().zip(parameters).filter(|_| is_a_new_set);
    let aliases: Vec<_> = aliases.map(|(alias, parameter)| (*alias, *parameter)).collect();
    change(sentences, &|name, indices| {
        aliases
            .iter()
            .find(|(alias, _)| *alias == name)
            .map(|(_, own)| Expression::Name((*own).to_owned(), indices.to_vec()))
    });

    if let Some((slip, meant)) = slip(sentences, parameters) {
        change(sentences, &|name, indices| {
            (name == slip).then(|| Expression::Name(meant.to_owned(), indices.to_vec()))
        });
    }

    // An `n` that nothing defines is the length of the only list that has no other.
    let facts = || sentences.iter().flat_map(|sentence| &sentence.facts);
    let constraints = || sentences.iter().filter(|it| it.weight == Weight::Constraint).flat_map(|it| &it.facts);
    let n = Expression::name("n");
    let is_defined = facts()
        .any(|fact| matches!(fact, StatedFact::Compare(_, Relation::Equal, _)) && fact.parts().any(|it| *it == n));
    let length = |name: &str| Expression::name(name).of(Aspect::Length);
    let lists = parameters.iter().zip(example).filter(|(_, value)| value.length().is_some());
    let is_unmeasured = |name| !facts().flat_map(StatedFact::parts).any(|it| *it == length(name));
    let is_the_only_list = lists.clone().count() == 1;
    let unmeasured: Vec<_> = lists.filter(|(name, _)| is_the_only_list || is_unmeasured(name)).collect();
    let has_nodes = constraints().flat_map(StatedFact::parts).any(|it| it.own_name() == Some(NODES));
    if let [(list, _)] = unmeasured[..]
        && !is_defined
        && !has_nodes
        && !parameters.iter().any(|name| name.eq_ignore_ascii_case("n"))
    {
        change(sentences, &|name, indices| (name == "n" && indices.is_empty()).then(|| length(list)));
    }
}

/// A list that the constraints misname, as `indexes` for `indices`: it is the only unknown one, and one parameter
/// starts as it does.
fn slip<'a>(sentences: &[Sentence], parameters: &[&'a str]) -> Option<(String, &'a str)> {
    let facts = || sentences.iter().flat_map(|sentence| &sentence.facts);
    let columns: Vec<_> = facts().filter_map(declared_columns).flat_map(|(_, names)| names).collect();
    let is_known = |name: &str| parameters.contains(&name) || name == NODES || columns.iter().any(|it| it == name);
    let constraints = sentences.iter().filter(|it| it.weight == Weight::Constraint).flat_map(|it| &it.facts);
    let items = constraints.flat_map(StatedFact::parts).filter_map(|part| match part {
        Expression::Name(name, indices) if indices.first() == Some(&Expression::name("i")) => Some(name),
        _ => None,
    });
    let unknown: BTreeSet<_> = items.filter(|name| !is_known(name)).collect();
    let slip = *unknown.first().filter(|_| unknown.len() == 1)?;
    let start = slip.get(..3)?;
    // `cost_i` is a column of `costs`, and not that list.
    let is_meant = |name: &&str| name.starts_with(start) && name.strip_suffix('s') != Some(slip.as_str());
    let [meant] = parameters.iter().copied().filter(is_meant).collect::<Vec<_>>()[..] else { return None };
    Some((slip.clone(), meant))
}

fn change(sentences: &mut [Sentence], new: &dyn Fn(&str, &[Expression]) -> Option<Expression>) {
    let changed =
        |part: &Expression| if let Expression::Name(name, indices) = part { new(name, indices) } else { None };
    sentences.iter_mut().flat_map(|sentence| &mut sentence.facts).for_each(|fact| *fact = fact.replaced(&changed));
}
