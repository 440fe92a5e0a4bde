//! A format that is told in prose: "The first line has N. Each of the next N lines has x and y."
//!
//! The prose gives the lines and their names. The samples settle what it leaves open.

use stress_locale::tr;

use super::descriptions::{Description, descriptions, mention};
use super::fitting::SampleWords;
use super::{Amount, GroupId, InputFormat, TOP, Variable};
use crate::page::PageSection;
use crate::sentences::Sentence;
use crate::sentences::facts::{Arithmetic, Expression};

/// The search ends after it has read this many words of the samples.
const MOST_WORK: usize = 300_000;
const MOST_DESCRIPTIONS: usize = 12;
/// More unnamed values than this on a line are a list.
const MOST_UNNAMED: i128 = 4;

pub(super) fn format(sentences: &[Sentence], samples: &[SampleWords]) -> Option<InputFormat> {
    let words = samples.iter().flatten().map(Vec::len).sum::<usize>() + 50;
    let mut search = FormatSearch { samples, tries_left: MOST_WORK / words };
    let mut ways = vec![descriptions(sentences)];
    if ways[0].is_empty() {
        // With only constraints, their names are on one line or each on its own.
        let facts = sentences.iter().filter(|it| it.section == PageSection::Constraints).flat_map(|it| &it.facts);
        let names: Vec<_> = facts.flat_map(|it| it.formulas()).filter_map(|it| mention(it.owner())).collect();
        let line = |given: &[Expression]| Description { given: given.to_vec(), ..Description::default() };
        let own_lines = new_names(&InputFormat::new(false), &names).into_iter().map(|(_, name)| line(&[name]));
        ways = vec![vec![line(&names)], own_lines.collect()];
    }
    let mut ways = ways.iter().filter(|way| way.len() <= MOST_DESCRIPTIONS);
    let (mut format, unstated) = ways.find_map(|way| search.extend(InputFormat::new(false), TOP, way, Vec::new()))?;
    let seen = format.seen(samples);
    let is_a_rival =
        |&count: &usize, other: usize| other != count && seen[other] == seen[count] && !format.is_a_count(other);
    // A row of two values may have nothing to do with a 2 on the first line.
    let may_be_chance = |&count: &usize| {
        let is_a_width = format.variables.iter().any(|it| it.lengths.get(1) == Some(&Amount::value(count)));
        let small: &[&str] = if is_a_width { &["1", "2", "3"] } else { &["1"] };
        seen[count].iter().all(|it| *it == seen[count][0] && small.contains(&&**it))
    };
    let doubtful =
        unstated.iter().find(|count| may_be_chance(count) || (0..seen.len()).any(|other| is_a_rival(count, other)));
    format.doubt = doubtful.map(|&count| tr!("the samples do not show what `{}` counts", format.variables[count].name));
    Some(format)
}

/// One way to lay out a line, and the earlier variable that it takes for a count without being told to.
type LineChoice = (Vec<Variable>, Option<usize>);

struct FormatSearch<'a> {
    samples: &'a [SampleWords<'a>],
    tries_left: usize,
}

impl FormatSearch<'_> {
    fn extend(
        &mut self,
        mut format: InputFormat,
        mut group: GroupId,
        rest: &[Description],
        unstated: Vec<usize>,
    ) -> Option<(InputFormat, Vec<usize>)> {
        let Some((description, rest)) = rest.split_first() else {
            return format.fits(self.samples).then_some((format, unstated));
        };
        let is_past_the_tests = group == TOP && format.variables.len() == 1;
        if description.starts_a_test && is_past_the_tests {
            group = format.add_repeat(TOP, Amount::value(0));
        }
        let stated = description.rounds.clone().flatten().and_then(|count| format.count(&count, group));
        let is_the_tests = stated == Some(Amount::value(0)) && group != TOP;
        let rounds: Vec<_> = match stated.filter(|_| !is_the_tests) {
            Some(stated) => vec![Some((stated, None))],
            None => [None].into_iter().chain(format.possible_counts(group).into_iter().map(Some)).collect(),
        };
        for rounds in rounds {
            let mut start = format.clone();
            let inner = rounds.as_ref().map_or(group, |(count, _)| start.add_repeat(group, count.clone()));
            for (line, count) in lines(&start, inner, description, rounds.is_some()) {
                self.tries_left = self.tries_left.checked_sub(1)?;
                let mut next = start.clone();
                let sentence = Some(description.sentence);
                next.add_line(
                    inner,
                    line.into_iter().map(|it| Variable {
                        sentence,
                        is_indexed_by_round: rounds.is_some(),
                        first_index: 1,
                        ..it
                    }),
                );
                if rounds.is_some() {
                    next.make_a_grid_of(inner);
                }
                let unstated =
                    unstated.iter().copied().chain(count).chain(rounds.as_ref().and_then(|it| it.1)).collect();
                if let Some(found) =
                    next.fits_the_start(self.samples, group).then(|| self.extend(next, group, rest, unstated)).flatten()
                {
                    return Some(found);
                }
            }
        }
        // It may only have said more of an earlier line.
        let is_empty = new_names(&format, &description.given).is_empty();
        is_empty.then(|| self.extend(format, group, rest, unstated)).flatten()
    }
}

fn lines(format: &InputFormat, group: GroupId, description: &Description, is_in_rounds: bool) -> Vec<LineChoice> {
    let single = |name: &str| Variable { name: name.to_owned(), ..Variable::default() };
    let stated = || description.counts.iter().filter_map(|count| Some((format.count(count, group)?, None)));
    let runs = |name: &str, counts: Vec<(Amount, Option<usize>)>| {
        let list = |(count, unstated): &(Amount, _)| {
            (vec![Variable { lengths: vec![count.clone()], ..single(name) }], *unstated)
        };
        let word = |(count, unstated): &(Amount, _)| {
            (vec![Variable { text_length: Some(count.clone()), ..single(name) }], *unstated)
        };
        let is_a_variable = |(count, _): &&(Amount, _)| !matches!(count, Amount::Number(_));
        counts.iter().map(list).chain(counts.iter().filter(is_a_variable).map(word)).collect::<Vec<_>>()
    };
    let text = |name: &str| (vec![Variable { has_spaces: true, ..single(name) }], None);
    let (given, all) = (
        new_names(format, &description.given),
        new_names(format, &[&description.given[..], &description.bounded].concat()),
    );
    let mut choices = Vec::new();
    for names in [&given, &all, &new_names(format, &description.bounded)] {
        let Some(((last, formula), before)) = names.split_last() else { continue };
        let singles = |names: &[(String, Expression)]| names.iter().map(|(name, _)| single(name)).collect::<Vec<_>>();
        let own = match formula {
            Expression::Series(_, ends) => {
                format.count(&ends[1].clone().join(Arithmetic::Subtract, ends[0].clone()), group)
            }
            _ => None,
        };
        let counts: Vec<_> = own
            .map(|count| (count.plus(1), None))
            .into_iter()
            .chain(stated().filter(|it| it.0 != Amount::Number(1)))
            .collect();
        let is_a_list = !is_in_rounds
            && !last.contains('_')
            && !matches!(formula, Expression::Name(_, indices) if indices.iter().all(|it| !it.has_a_name()));
        choices.extend(
            runs(last, counts)
                .into_iter()
                .filter(|it| before.is_empty() || is_a_list || !matches!(it.0[0].lengths[..], [Amount::Number(_)])),
        );
        choices.extend((!is_a_list || !before.is_empty()).then(|| (singles(names), None)));
        choices
            .extend(runs(last, format.possible_counts(group)).into_iter().filter(|_| before.is_empty() || is_a_list));
        if !before.is_empty() {
            let list =
                Variable { lengths: vec![Amount::value(format.variables.len() + before.len() - 1)], ..single(last) };
            choices.push((singles(before).into_iter().chain([list]).collect(), None));
        }
    }
    let unnamed = |place: i128| format!("v{}", format.variables.len() as i128 + place);
    let singles = |count: i128| ((1..=count).map(|place| single(&unnamed(place))).collect(), None);
    for (count, _) in stated() {
        match count {
            Amount::Number(count @ 1..=MOST_UNNAMED) => choices.push(singles(count)),
            count => choices.extend(runs(&unnamed(1), vec![(count, None)])),
        }
    }
    let (plain, derived): (Vec<_>, Vec<_>) =
        format.possible_counts(group).into_iter().partition(|it| matches!(it.0, Amount::Quantity(_)));
    choices.extend(runs(&unnamed(1), plain));
    choices.extend((1..=MOST_UNNAMED).map(singles));
    choices.extend(runs(&unnamed(1), derived));
    choices.push(text(&all.first().map_or(unnamed(1), |(name, _)| name.clone())));
    choices
}

/// The names that are neither variables yet nor indices, each once.
fn new_names(format: &InputFormat, mentions: &[Expression]) -> Vec<(String, Expression)> {
    let indices = mentions.iter().flat_map(|it| if let Expression::Name(_, indices) = it { &indices[..] } else { &[] });
    let indices: Vec<_> = indices.filter_map(Expression::own_name).collect();
    let mut names: Vec<(String, Expression)> = Vec::new();
    for mention in mentions {
        let Some(base) = mention.own_name().filter(|name| !indices.contains(name)) else { continue };
        let name = match mention {
            // `B_r` and `B_c` are two names.
            Expression::Name(_, indices) if matches!(&indices[..], [Expression::Name(letter, _)] if "rcxy".contains(&**letter)) =>
            {
                format!("{base}_{}", indices[0].own_name().unwrap_or_default())
            }
            Expression::Name(_, indices) => super::names::with_numbers(base, indices),
            _ => base.to_owned(),
        };
        // A paste has `a1, …, an` and then `ai`.
        let is_it = |known: &str| known == name || name.strip_suffix('i') == Some(known);
        match names.iter_mut().find(|(known, _)| is_it(known)) {
            Some((_, known)) if *known == Expression::name(base) => *known = mention.clone(),
            Some(_) => {}
            None if format.variables.iter().any(|it| is_it(&it.name)) => {}
            None => names.push((name, mention.clone())),
        }
    }
    names
}

impl InputFormat {
    fn is_a_count(&self, variable: usize) -> bool {
        self.counts().any(|count| count.quantities().iter().any(|it| it.variable == variable))
    }

    /// What may count the next line or lines. Numbers that count nothing yet come first.
    fn possible_counts(&self, group: GroupId) -> Vec<(Amount, Option<usize>)> {
        let mut singles: Vec<_> =
            (0..self.variables.len()).filter(|&id| self.is_single_in(id, group)).take(6).collect();
        singles.sort_by_key(|&id| self.is_a_count(id));
        let forms: [fn(Amount) -> Amount; 3] =
            [|it| it, |it| it.plus(-1), |it| Amount::Number(2).join(Arithmetic::Multiply, it)];
        forms.into_iter().flat_map(|form| singles.iter().map(move |&id| (form(Amount::value(id)), Some(id)))).collect()
    }
}
