//! Writes a format and its rules as a spec, with each line's sources beside it.

use std::collections::BTreeSet;

use stress_locale::tr;

use super::bounds::AllBounds;
use super::rules::{Inequality, Requirement, Rules};
use crate::layout::{Amount, Datatype, FormatPart, GroupId, InputFormat, LineEntry, Measure, TOP, VariableId};
use crate::sentences::Sentence;
use crate::sentences::facts::Relation;

const KEYWORDS: [&str; 14] =
    ["repeat", "either", "require", "or", "and", "in", "not", "min", "max", "sum", "len", "abs", "count", "true"];
/// Comments start in this column, unless their line is longer.
const COMMENT_COLUMN: usize = 40;

pub(super) struct DraftWriter<'a> {
    pub(super) format: &'a InputFormat,
    pub(super) rules: &'a Rules<'a>,
    pub(super) bounds: &'a AllBounds<'a>,
    sentences: &'a [Sentence],
    pub(super) names: Vec<String>,
    /// What had to be taken from the samples.
    pub(super) unbounded: Vec<String>,
    pub(super) extra_rules: Vec<(VariableId, String)>,
    pub(super) text: String,
}

impl<'a> DraftWriter<'a> {
    pub(super) fn write(rules: &'a Rules<'a>, bounds: &'a AllBounds<'a>, sentences: &'a [Sentence]) -> Self {
        let format = rules.format;
        let (names, unbounded, extra_rules, text) = (names(format), Vec::new(), Vec::new(), String::new());
        let mut writer = Self { format, rules, bounds, sentences, names, unbounded, extra_rules, text };
        for (quantity, _) in bounds.of.iter().filter(|(_, it)| it.is_guessed) {
            let side = if quantity.side == Measure::Value { "" } else { "the length of " };
            writer.unbounded.push(tr!("no bounds are given for {side}`{}`", writer.names[quantity.variable]));
        }
        writer.group(TOP, 0);
        writer
    }

    fn line(&mut self, depth: usize, line: &str, sentences: &BTreeSet<usize>, is_guessed: bool) {
        let quotes = sentences.iter().filter_map(|&place| self.sentences.get(place)).map(|it| &*it.text);
        let comment =
            quotes.chain(is_guessed.then_some(tr("guessed from the samples"))).collect::<Vec<_>>().join(" | ");
        let line = "  ".repeat(depth) + line;
        self.text +=
            &if comment.is_empty() { line + "\n" } else { format!("{line:0$}  # {comment}\n", COMMENT_COLUMN - 2) };
    }

    fn group(&mut self, id: GroupId, depth: usize) {
        let (format, none) = (self.format, BTreeSet::new());
        for part in &format.groups[id].parts {
            match part {
                FormatPart::Line(entries) => self.entries(entries, depth),
                &FormatPart::Repeat(inner) => {
                    let (group, traits) = (&format.groups[inner], &self.rules.groups[inner]);
                    let name = group.name.as_ref().map_or(String::new(), |name| format!("{name}: "));
                    let rounds = group.rounds.as_ref().map_or(String::new(), |rounds| self.amount(rounds));
                    self.line(depth, &format!("{name}repeat {rounds} {{"), &none, false);
                    self.group(inner, depth + 1);
                    let is_a_tree = traits.list_rules.iter().any(|(rule, _)| *rule == "tree");
                    let rules = traits
                        .list_rules
                        .iter()
                        .filter(|(rule, _)| !is_a_tree || !["simple", "connected"].contains(rule));
                    let rule = |(rule, columns): &(&str, Vec<VariableId>)| {
                        format!(
                            " {rule}({})",
                            columns.iter().map(|&id| &*self.names[id]).collect::<Vec<_>>().join(", ")
                        )
                    };
                    self.line(depth, &format!("}}{}", rules.map(rule).collect::<String>()), &traits.sentences, false);
                }
                FormatPart::Either(branches) => {
                    for (place, &branch) in branches.iter().enumerate() {
                        self.line(depth, if place == 0 { "either {" } else { "} or {" }, &none, false);
                        self.group(branch, depth + 1);
                    }
                    self.line(depth, "}", &none, false);
                }
            }
        }
        let mut written = BTreeSet::new();
        for requirement in self.bounds.left_over.iter().filter(|it| home(format, it) == id) {
            let any_of: Vec<_> = requirement.any_of.iter().map(|it| self.inequality(it, id)).collect();
            if written.insert(any_of.clone()) {
                self.line(depth, &format!("require {}", any_of.join(" or ")), &[requirement.sentence].into(), false);
            }
        }
    }

    fn entries(&mut self, entries: &[LineEntry], depth: usize) {
        let (mut fields, mut sentences, before) = (Vec::new(), BTreeSet::new(), self.unbounded.len());
        let mut is_guessed = false;
        for entry in entries {
            match *entry {
                LineEntry::Literal(ref literal) if literal.parse::<i64>().is_ok() => fields.push(literal.clone()),
                LineEntry::Literal(ref literal) => fields.push(super::values::quoted(literal)),
                LineEntry::Variable(id) if self.bounds.definitions.contains_key(&id) => {}
                LineEntry::Variable(id) => {
                    fields.push(self.field(id));
                    let bounds =
                        || self.bounds.of.iter().filter(|(quantity, _)| quantity.variable == id).map(|it| it.1);
                    sentences
                        .extend(self.rules.variables[id].sentences.iter().chain(bounds().flat_map(|it| &it.sentences)));
                    is_guessed |= bounds().any(|it| it.is_guessed);
                }
            }
        }
        if !fields.is_empty() {
            self.line(depth, &fields.join(", "), &sentences, is_guessed || self.unbounded.len() > before);
        }
        for (id, rule) in std::mem::take(&mut self.extra_rules) {
            self.line(depth, &format!("require {rule}"), &self.rules.variables[id].sentences, false);
        }
    }
}

/// The group at whose end a `require` stands.
fn home(format: &InputFormat, requirement: &Requirement) -> GroupId {
    let sides = || requirement.any_of.iter().flat_map(|it| [&it.left, &it.right]);
    let is_a_limit_on_a_total = |it: &Inequality| {
        matches!(
            (&it.left, it.relation, &it.right),
            (Amount::Call("sum", _), Relation::Less | Relation::AtMost, Amount::Number(_))
        )
    };
    if requirement.any_of.iter().all(is_a_limit_on_a_total) {
        return TOP;
    }
    let mut groups = Vec::new();
    for side in sides() {
        let outside = |id: VariableId| {
            let variable = &format.variables[id];
            let is_a_column =
                variable.lengths.is_empty() && (variable.datatype != Datatype::Text || variable.is_indexed_by_round);
            format.groups[variable.group].parent.filter(|_| is_a_column).unwrap_or(variable.group)
        };
        collect_homes(side, &mut groups, &|id| format.variables[id].group, &outside);
    }
    // The innermost group that can see them all.
    let sees = |group: &GroupId| groups.iter().all(|&other| format.enclosing(*group).any(|it| it == other));
    let is_round = |group: &GroupId| groups.iter().all(|&other| format.enclosing(other).any(|it| it == *group));
    let common = || format.enclosing(groups[0]).find(is_round);
    groups.iter().copied().find(sees).or_else(|| groups.first().and_then(|_| common())).unwrap_or(TOP)
}

/// A total or an item of a repeat's column is seen from outside that repeat.
fn collect_homes(
    amount: &Amount,
    groups: &mut Vec<GroupId>,
    inside: &dyn Fn(VariableId) -> GroupId,
    outside: &dyn Fn(VariableId) -> GroupId,
) {
    match amount {
        Amount::Quantity(it) => groups.push(inside(it.variable)),
        Amount::Item(id, _) | Amount::Place(id) => groups.push(outside(*id)),
        Amount::Call("sum", inner) => {
            groups.extend(inner[0].quantities().into_iter().max().map(|it| outside(it.variable)))
        }
        Amount::Call(_, inner) => inner.iter().for_each(|it| collect_homes(it, groups, inside, outside)),
        Amount::Binary(_, sides) => sides.iter().for_each(|it| collect_homes(it, groups, inside, outside)),
        _ => {}
    }
}

/// An argument keeps its name. Any other variable gets one that is free.
fn names(format: &InputFormat) -> Vec<String> {
    let is_an_argument =
        |id: usize| format.is_a_function && format.variables[id].group == TOP && !format.variables[id].is_a_helper;
    let arguments =
        (0..format.variables.len()).filter(|&id| is_an_argument(id)).map(|id| format.variables[id].name.clone());
    let mut taken: BTreeSet<_> = arguments
        .chain(format.groups.iter().filter_map(|it| it.name.clone()))
        .chain(KEYWORDS.map(String::from))
        .collect();
    let name = |(id, variable): (usize, &crate::layout::Variable)| {
        let base = variable.name.replace(|it: char| !it.is_ascii_alphanumeric() && it != '_', "");
        let mut all = [base.clone()].into_iter().chain((2..).map(|number| format!("{base}{number}")));
        if is_an_argument(id) {
            variable.name.clone()
        } else {
            all.find(|it| taken.insert(it.clone())).expect("the numbers have no end")
        }
    };
    format.variables.iter().enumerate().map(name).collect()
}
