//! Resolves what follows `require`: a comparison, or a rule that could also stand after a list or a repeat.

use stress_locale::{tr, untranslated};

use super::Resolver;
use super::lists::{rule_names, unknown};
use crate::spec::error::{SpecError, belongs_outside, refuse};
use crate::spec::expr::{Expr, Lookup};
use crate::spec::field_rules::WholeRule;
use crate::spec::interval::Operator;
use crate::spec::model::{Clause, Nesting};
use crate::spec::syntax::{RuleCall, Term, TermForm};

pub(super) const NEVER: &str = untranslated("this rule can never hold");

impl Resolver<'_> {
    pub(super) fn requirement(&mut self, term: &Term) -> Result<Vec<Clause>, SpecError> {
        let span = &term.span;
        self.check_size(span)?;
        let test = match &term.form {
            TermForm::Call(name, arguments) => match (&**name, &arguments[..]) {
                ("reachable", [from, to, way]) => self.route([from, to], way)?,
                _ => {
                    let rule = RuleCall { span: span.clone(), name: name.clone(), arguments: arguments.clone() };
                    return self.late_rule(rule).map(|()| Vec::new());
                }
            },
            _ => {
                self.free = self.indexes(term);
                let test = self.term(term);
                self.free.clear();
                test?.0
            }
        };
        let mut clauses = Vec::new();
        for part in test.conjuncts() {
            clauses.push(if part.any(&mut |leaf| matches!(leaf, Expr::Free(_))) {
                self.at_each_place(span, part)?
            } else {
                self.imply(span, part.clone(), tr(NEVER));
                Clause::Require(span.clone(), part.clone())
            });
        }
        Ok(clauses)
    }

    /// The letters that stand in places and name no field. A longer name is more likely a slip.
    fn indexes(&self, term: &Term) -> Vec<String> {
        let items = term.parts().into_iter().filter(|part| matches!(part.form, TermForm::Index(..)));
        let names =
            items.flat_map(Term::parts).filter(|part| matches!(part.form, TermForm::Name(_))).filter_map(Term::name);
        names.filter(|name| name.len() == 1 && self.find(name).is_none()).map(str::to_owned).collect()
    }

    /// `reachable(g[1][1], g[n][m], 0)`.
    fn route(&mut self, ends: [&Term; 2], way: &Term) -> Result<Expr, SpecError> {
        let (from, to) = (self.lookup(ends[0])?, self.lookup(ends[1])?);
        if from.field != to.field {
            return refuse(&ends[1].span, tr("this is a cell of another grid"), tr("name two cells of one grid"));
        }
        self.check_is_a_grid(from.field, &ends[0].span)?;
        let (open, areas) = (self.item_test(from.field, way)?, Some(self.model.fields[from.field].rules.whole.len()));
        let is_open = |end: &Lookup| open.with(&Expr::Subject, &end.clone().into());
        let are_open = is_open(&from).join(Operator::And, is_open(&to));
        self.add_whole_rule(from.field, &way.span, WholeRule::Areas { open, joined: 0.into() });
        let [from, to] = [from, to].map(|end| Expr::from(Lookup { areas, ..end }));
        Ok(are_open.join(Operator::And, from.join(Operator::Equal, to)))
    }

    /// A rule such as `distinct(a)` or `tree(u, v)`, whose first argument says what it is for.
    fn late_rule(&mut self, mut rule: RuleCall) -> Result<(), SpecError> {
        if rule_names().all(|name| name != rule.name) {
            return Err(unknown(&rule));
        }
        let subject = rule.arguments[0].clone();
        if let Some(repeat) = self.finished_repeat(&subject) {
            rule.arguments.remove(0);
            return self.late_repeat_rule(repeat, &rule);
        }
        let id = self.named(subject.parts().into_iter().find(|part| part.name().is_some()).unwrap_or(&subject))?;
        let field = &self.model.fields[id];
        // `distinct(name)` after a repeat compares its rounds' texts, and inside it the characters of one.
        let is_its_own =
            field.is_a_list() || (field.is_text() && self.scopes == field.scopes && rule.arguments.len() == 1);
        match self.model.repeat_of(id) {
            _ if is_its_own && self.scopes == field.scopes => {
                rule.arguments.remove(0);
                self.list_rule(id, &rule)
            }
            Some(repeat) if !is_its_own && !self.scopes.contains(&Nesting::Repeat(repeat)) => {
                self.late_repeat_rule(repeat, &rule)
            }
            _ if is_its_own => refuse(&rule.span, tr("this is not in the block of its list"), tr("move it there")),
            _ => belongs_outside(&rule.span, &field.name),
        }
    }

    fn late_repeat_rule(&mut self, id: usize, rule: &RuleCall) -> Result<(), SpecError> {
        let first = self.model.repeats[id].fields.clone().next().map(|field| &self.model.fields[field].scopes);
        if first.is_none_or(|scopes| !scopes.starts_with(&[&self.scopes[..], &[Nesting::Repeat(id)]].concat())) {
            return refuse(&rule.span, tr("this is not in the block of its `repeat`"), tr("move it there"));
        }
        self.repeat_rule(id, rule)
    }
}
