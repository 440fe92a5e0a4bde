//! Resolves the rules that speak of the cells of a grid.

use stress_locale::tr;

use super::Resolver;
use crate::rules::grid::Region;
use crate::spec::error::{Span, SpecError, refuse};
use crate::spec::field_rules::{CellRule, WholeRule};
use crate::spec::model::{Expr, FieldId, Values};
use crate::spec::syntax::RuleCall;

impl Resolver<'_> {
    /// Returns its sides.
    pub(super) fn check_is_a_grid(&self, id: FieldId, span: &Span) -> Result<Vec<Expr>, SpecError> {
        match self.model.sides(id) {
            Some(sides) if sides.len() == 2 && !matches!(self.model.fields[id].values, Values::Recalled(_)) => {
                Ok(sides)
            }
            _ => refuse(span, tr("this needs a grid of numbers, choices or characters"), tr("such as `g[n][n]: 0..9`")),
        }
    }

    /// `distinct(items)`, `connected(items)` or `reachable(from, to, items)`.
    pub(super) fn rule_for_some_items(&mut self, id: FieldId, rule: &RuleCall) -> Result<(), SpecError> {
        if rule.name != "distinct" || !self.model.fields[id].has_items() || self.model.sides(id).is_none() {
            self.check_is_a_grid(id, &rule.span)?;
        }
        let tests = rule.arguments.iter().map(|items| self.item_test(id, items)).collect::<Result<Vec<_>, _>>()?;
        let resolved = match &tests[..] {
            [from, to, way] => {
                let joined = from.clone().or(to.clone());
                WholeRule::Areas { open: joined.clone().or(way.clone()), joined }
            }
            _ if rule.name == "distinct" => WholeRule::DistinctAmong(tests[0].clone()),
            _ => WholeRule::Areas { open: tests[0].clone(), joined: tests[0].clone() },
        };
        self.add_whole_rule(id, &rule.span, resolved);
        Ok(())
    }

    pub(super) fn cell_rule(&mut self, id: FieldId, rule: &RuleCall) -> Result<(), SpecError> {
        let mistake = |message: &str, help: &str| SpecError::new(&rule.span, message, help);
        let sides = self.check_is_a_grid(id, &rule.span)?;
        if rule.name != "border" && sides[0] != sides[1] {
            return Err(mistake(
                tr("this needs a square grid"),
                tr("give both lengths the same name, as in `g[n][n]`"),
            ));
        }
        let resolved = match (&*rule.name, &rule.arguments[..]) {
            ("symmetric", []) => CellRule::Symmetric,
            ("symmetric", _) => return Err(mistake(tr("this takes no value"), tr("write `symmetric` alone"))),
            (name, [term]) => {
                let item = if let Expr::Number(item) = self.item_of(id, term)? { item.try_into().ok() } else { None };
                let item = item.ok_or_else(|| mistake(tr("this needs a fixed value"), &tr!("such as `{name}(0)`")))?;
                CellRule::Filled(if name == "border" { Region::Border } else { Region::Diagonal }, item)
            }
            (name, _) => return Err(mistake(tr("this needs one value"), &tr!("such as `{name}(0)`"))),
        };
        let known = &mut self.model.fields[id].rules.cells;
        let item = |rule| if let CellRule::Filled(_, item) = rule { Some(item) } else { None };
        if known.iter().any(|&(_, other)| item(other).zip(item(resolved)).is_some_and(|(one, other)| one != other)) {
            return Err(mistake(tr("an earlier rule gives the first cell another value"), tr("keep one of the two")));
        }
        known.push((rule.span.clone(), resolved));
        Ok(())
    }
}
