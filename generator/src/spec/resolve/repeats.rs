//! Resolves the rules after a repeat, and notes what each asks of the counts before it.

use stress_locale::tr;

use super::Resolver;
use super::lists::{TOO_FEW, list_rules, unknown, variety};
use crate::rules::{GraphRule, ListRule};
use crate::spec::error::{Span, SpecError, refuse};
use crate::spec::interval::Operator::{Divide, Equal, Max, Min};
use crate::spec::model::{EdgeRule, Expr, FieldId, Nesting, RepeatId, Values};
use crate::spec::syntax::RuleCall;

impl Resolver<'_> {
    pub(super) fn repeat_rule(&mut self, id: RepeatId, rule: &RuleCall) -> Result<(), SpecError> {
        self.check_size(&rule.span)?;
        if let Some(kind) = GraphRule::ALL.into_iter().find(|known| known.name() == rule.name) {
            return self.graph_rule(id, kind, rule);
        } else if rule.name == "disjoint" {
            return self.pieces(id, rule);
        } else if rule.name == "joined" {
            return self
                .separator(rule, self.scopes.is_empty())
                .map(|sign| self.model.repeats[id].separator = Some(sign));
        }
        let (rules, fields) = (list_rules(&rule.name).ok_or_else(|| unknown(rule))?, self.columns(id, rule)?);
        let (rounds, first) = (self.model.repeats[id].rounds.clone(), self.model.repeats[id].fields.start);
        if let [field] = fields[..] {
            return self.add_list_rules(field, rounds, &rule.span, &rules);
        } else if rules != [ListRule::Distinct] {
            return refuse(&rule.span, tr("this needs one field"), tr!("write `{}(x)`", rule.name));
        }
        let choices =
            |&field: &FieldId| (variety(&self.model.fields[field]) - self.model.exclusions(field)).join(Max, 0);
        let rows = fields.iter().map(choices).fold(Expr::from(1), |rows, choices| rows * choices);
        self.imply_before(first, &rule.span, rounds.at_most(rows), tr(TOO_FEW));
        self.model.repeats[id].keys.push((rule.span.clone(), fields));
        Ok(())
    }

    fn graph_rule(&mut self, id: RepeatId, kind: GraphRule, rule: &RuleCall) -> Result<(), SpecError> {
        let is_an_integer =
            |field: FieldId| matches!(self.model.fields[field].values, Values::Numbers { decimals: 0, .. });
        let ends = <[FieldId; 2]>::try_from(self.columns(id, rule)?)
            .ok()
            .filter(|ends| ends.iter().copied().all(is_an_integer));
        let Some(ends) = ends else {
            return refuse(&rule.span, tr("this needs the two ends of an edge"), tr!("write `{}(u, v)`", rule.name));
        };
        let (rounds, first) = (self.model.repeats[id].rounds.clone(), self.model.repeats[id].fields.start);
        let [from, to] = ends.map(|end| &self.model.fields[end]);
        let outer = |own: &Expr, fallback: &Expr| if own.mentions(ends[0]) { fallback.clone() } else { own.clone() };
        let spanning = from.high.clone().join(Max, outer(&to.high, &from.high))
            - from.low.clone().join(Min, outer(&to.low, &from.low));
        let pairs = (spanning.clone() * (spanning.clone() + 1)).join(Divide, 2);
        let (test, trouble) = match kind {
            GraphRule::Simple => (rounds.at_most(pairs), tr("there are more edges than pairs of vertices")),
            GraphRule::Connected => (spanning.at_most(rounds), tr("there are too few edges to connect the vertices")),
            GraphRule::Tree => (spanning.join(Equal, rounds), tr("a tree has one edge fewer than it has vertices")),
            GraphRule::Acyclic => {
                (rounds.at_most(0).or(Expr::from(1).at_most(spanning)), tr("every edge would be a loop"))
            }
        };
        self.imply_before(first, &rule.span, test, trouble);
        self.model.repeats[id].graphs.push(EdgeRule { span: rule.span.clone(), rule: kind, ends });
        Ok(())
    }

    /// The fields that a rule names, or all of the repeat's. Each has one value a round.
    fn columns(&self, id: RepeatId, rule: &RuleCall) -> Result<Vec<FieldId>, SpecError> {
        let own = self.model.repeats[id].fields.clone();
        let named = |term: &Span| {
            let field = own.clone().find(|&field| self.model.fields[field].name == self.source[term.clone()]);
            field.ok_or_else(|| {
                SpecError::new(term, tr("this is no field of the `repeat`"), tr("name one that is between its braces"))
            })
        };
        let mut fields = rule.arguments.iter().map(|term| named(&term.span)).collect::<Result<Vec<_>, _>>()?;
        fields.extend(own.clone().filter(|_| rule.arguments.is_empty()));
        fields.sort_unstable();
        fields.dedup();
        let is_a_column = |&field: &FieldId| {
            let field = &self.model.fields[field];
            !field.is_a_list()
                && field.scopes.last() == Some(&Nesting::Repeat(id))
                && !matches!(field.values, Values::Count | Values::Branch)
        };
        if fields.is_empty() || !fields.iter().all(is_a_column) {
            let help = tr!("name fields that are in no list and no inner block, as in `{}(x)`", rule.name);
            return refuse(&rule.span, tr("this needs fields with one value in each round"), help);
        }
        Ok(fields)
    }
}
