//! Resolves the rules after a list, and notes what each asks of the counts before it.

use stress_locale::{tr, untranslated};

use super::Resolver;
use crate::rules::{GraphRule, ListRule, brackets};
use crate::spec::error::{Span, SpecError, refuse, suggestion};
use crate::spec::field_rules::WholeRule;
use crate::spec::interval::Operator::{Equal, Max, Power, Remainder};
use crate::spec::model::{Expr, Field, FieldId, Values};
use crate::spec::syntax::{RuleCall, TermForm, unescaped};

pub(super) const TOO_FEW: &str = untranslated("there are too few different values for this");
const OTHER_RULES: &str = "increasing decreasing rows columns symmetric diagonal border reachable balanced \
                           binary_tree search_tree disjoint joined";

pub(super) fn rule_names() -> impl Iterator<Item = &'static str> {
    ListRule::ALL
        .map(ListRule::name)
        .into_iter()
        .chain(OTHER_RULES.split(' '))
        .chain(GraphRule::ALL.map(GraphRule::name))
}

pub(super) fn unknown(rule: &RuleCall) -> SpecError {
    let all = tr(
        "a list may be `distinct`, `sorted` or `descending`; a grid also `symmetric`, `border(x)`, `rows(sorted)` or \
               `connected(x)`; and a `repeat` also `simple(u, v)`, `tree(u, v)` or `disjoint(l..r)`",
    );
    let help = suggestion(&rule.name, rule_names()).unwrap_or(all.to_owned());
    SpecError::new(&rule.span, tr!("`{}` is no rule for this", rule.name), help)
}

/// The rules of the catalogue that a name stands for.
pub(super) fn list_rules(name: &str) -> Option<Vec<ListRule>> {
    match name {
        "increasing" => Some(vec![ListRule::Ascending, ListRule::Distinct]),
        "decreasing" => Some(vec![ListRule::Descending, ListRule::Distinct]),
        _ => ListRule::ALL.into_iter().find(|rule| rule.name() == name).map(|rule| vec![rule]),
    }
}

impl Resolver<'_> {
    pub(super) fn list_rule(&mut self, id: FieldId, rule: &RuleCall) -> Result<(), SpecError> {
        let (field, span) = (&self.model.fields[id], &rule.span);
        self.check_size(span)?;
        match (&*rule.name, &rule.arguments[..]) {
            ("symmetric" | "diagonal" | "border", _) => self.cell_rule(id, rule),
            ("rows" | "columns", [_, ..]) => self.rule_for_lines(id, rule),
            ("distinct", [_]) | ("connected", [_]) | ("reachable", [_, _, _]) => self.rule_for_some_items(id, rule),
            ("balanced", []) => self.balanced(id, span),
            ("binary_tree" | "search_tree", []) => self.tree(id, rule),
            ("joined", _) if field.columns.is_some() => self
                .separator(rule, field.scopes.is_empty())
                .map(|sign| self.model.fields[id].rules.separator = Some(sign)),
            (name, []) => {
                let rules = list_rules(name).ok_or_else(|| unknown(rule))?;
                if matches!(field.values, Values::Text { has_set: true, .. }) && !field.is_a_list() {
                    return self.add_row_rules(id, span, &rules);
                } else if !field.is_a_list() {
                    let help = tr!("for the rounds of a `repeat`, put `{name}({})` after its `}}`", field.name);
                    return refuse(span, tr!("`{}` is no list", field.name), help);
                }
                self.add_list_rules(id, field.size(), span, &rules)
            }
            _ => Err(unknown(rule)),
        }
    }

    /// For a field's own list, or for its values in the rounds of a repeat. There are `size` of them.
    pub(super) fn add_list_rules(
        &mut self,
        id: FieldId,
        size: Expr,
        span: &Span,
        rules: &[ListRule],
    ) -> Result<(), SpecError> {
        let field = &self.model.fields[id];
        if field.is_text() && rules != [ListRule::Distinct] {
            return refuse(
                span,
                tr("texts cannot be put in order"),
                tr("only numbers, times and the characters of one text can"),
            );
        } else if rules.contains(&ListRule::Distinct) {
            let repeat = self.model.repeat_of(id).filter(|_| field.scopes != self.scopes);
            let before = repeat.map_or(id, |repeat| self.model.repeats[repeat].fields.start);
            self.imply_before(before, span, size.at_most(variety(field).join(Max, 0)), tr(TOO_FEW));
        }
        self.model.fields[id].rules.list.extend(rules.iter().map(|&rule| (span.clone(), rule)));
        Ok(())
    }

    pub(super) fn add_row_rules(&mut self, id: FieldId, span: &Span, rules: &[ListRule]) -> Result<(), SpecError> {
        let field = &self.model.fields[id];
        let has_room = match (&field.values, &field.columns) {
            (Values::Text { has_set: true, .. }, _) => Expr::Field(id).at_most(field.alphabet().count() as i128),
            (Values::Numbers { .. } | Values::Words(_), Some(columns)) => {
                columns.clone().at_most(variety(field).join(Max, 0))
            }
            _ => {
                return refuse(
                    span,
                    tr("this needs rows of numbers, choices or characters"),
                    tr("such as `g[n][m]: 0..9`"),
                );
            }
        };
        if rules.contains(&ListRule::Distinct) {
            self.imply_before(id + usize::from(field.is_text()), span, has_room, tr(TOO_FEW));
        }
        let own = &mut self.model.fields[id].rules;
        own.rows.extend(rules.iter().map(|&rule| (span.clone(), rule)));
        own.is_stored = true;
        Ok(())
    }

    /// `rows(sorted, distinct)` or `columns(sorted)`.
    fn rule_for_lines(&mut self, id: FieldId, rule: &RuleCall) -> Result<(), SpecError> {
        for argument in &rule.arguments {
            match (&*rule.name, argument.name().and_then(list_rules).as_deref()) {
                ("rows", Some(rules)) => self.add_row_rules(id, &rule.span, rules)?,
                ("columns", Some(&[order @ (ListRule::Ascending | ListRule::Descending)])) => {
                    self.check_is_a_grid(id, &rule.span)?;
                    self.add_whole_rule(id, &rule.span, WholeRule::Columns(order));
                }
                _ => {
                    let help =
                        tr("rows may be `sorted`, `descending` or `distinct`, and columns `sorted` or `descending`");
                    return refuse(&argument.span, tr!("this is no rule for {}", rule.name), help);
                }
            }
        }
        Ok(())
    }

    fn balanced(&mut self, id: FieldId, span: &Span) -> Result<(), SpecError> {
        let field = &self.model.fields[id];
        let pairs: Vec<_> = field.alphabet().filter_map(brackets::pair_of).collect();
        let is_paired = pairs.as_flattened().iter().all(|bracket| field.alphabet().any(|sign| sign == *bracket));
        if pairs.is_empty() || !is_paired || !matches!(field.values, Values::Text { has_set: true, .. }) {
            return refuse(span, tr("this needs a text with pairs of brackets"), tr("such as `s[n]: \"()[]\"`"));
        } else if pairs.len() == field.alphabet().count() {
            let is_even = Expr::Field(id).join(Remainder, 2).join(Equal, 0);
            self.imply_before(id + 1, span, is_even, tr("brackets come in pairs, so the length must be even"));
        }
        self.add_whole_rule(id, span, WholeRule::Balanced);
        Ok(())
    }

    fn tree(&mut self, id: FieldId, rule: &RuleCall) -> Result<(), SpecError> {
        let (field, is_ordered) = (&self.model.fields[id], rule.name == "search_tree");
        let is_a_row = field.rows.is_none() && field.columns.is_some();
        if !is_a_row || !matches!(field.values, Values::Numbers { .. } | Values::Words(_)) {
            return refuse(
                &rule.span,
                tr("this needs a list of the nodes' values"),
                tr("such as `root[1..100]: -9..9`"),
            );
        } else if is_ordered {
            self.add_list_rules(id, field.size(), &rule.span, &[ListRule::Distinct])?;
        }
        // A guess's `binary_tree` may be made a search tree, and the shape is drawn only once.
        let mut known = self.model.fields[id].rules.whole.iter_mut();
        match known.find(|(_, known)| matches!(known, WholeRule::Tree { .. })) {
            Some(known) if is_ordered => *known = (rule.span.clone(), WholeRule::Tree { is_ordered }),
            Some(_) => {}
            None => self.add_whole_rule(id, &rule.span, WholeRule::Tree { is_ordered }),
        }
        Ok(())
    }

    pub(super) fn add_whole_rule(&mut self, id: FieldId, span: &Span, rule: WholeRule) {
        let rules = &mut self.model.fields[id].rules;
        rules.whole.push((span.clone(), rule));
        rules.is_stored = true;
    }

    /// The character of `joined(" ")`.
    pub(super) fn separator(&self, rule: &RuleCall, is_at_the_top: bool) -> Result<char, SpecError> {
        if !self.is_for_a_function || !is_at_the_top {
            return refuse(
                &rule.span,
                tr("only a function's argument can be joined"),
                tr("the values on a line of input need no rule"),
            );
        }
        let text = match &rule.arguments[..] {
            [only] => {
                if let TermForm::Quoted(text) = &only.form {
                    unescaped(text)
                } else {
                    String::new()
                }
            }
            _ => String::new(),
        };
        text.parse().or_else(|_| refuse(&rule.span, tr("this needs one character"), tr("such as `joined(\" \")`")))
    }
}

/// At most how many different values a field has.
pub(super) fn variety(field: &Field) -> Expr {
    match &field.values {
        Values::Numbers { ranges, .. } if !ranges.is_empty() => {
            ranges.iter().fold(0.into(), |sum, (low, high)| sum + (high.clone() - low.clone() + 1).join(Max, 0))
        }
        Values::Text { has_set: true, .. } => {
            Expr::from(field.alphabet().count() as i128).join(Power, field.high.clone()) * field.width()
        }
        Values::Text { .. } => i128::from(i64::MAX).into(),
        _ => field.width(),
    }
}
