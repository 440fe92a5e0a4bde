//! Resolves a rule with an index, such as `a[i] < a[i+1]`. It holds wherever all of its items exist.
//!
//! One item is the *anchor*: as the walk goes through its list, the anchor's place gives each index its value.

use stress_locale::tr;

use super::Resolver;
use super::requires::NEVER;
use crate::rules::ListRule;
use crate::spec::error::{Span, SpecError, refuse};
use crate::spec::expr::{Expr, Lookup};
use crate::spec::interval::{End, Operator};
use crate::spec::model::{Clause, Fold, Values};

/// Each item is an anchor in turn, so the work grows as the square of this.
const MOST_ITEMS: usize = 12;

fn has_an_index(expr: &Expr) -> bool {
    expr.any(&mut |part| matches!(part, Expr::Free(_)))
}

impl Resolver<'_> {
    pub(super) fn at_each_place(&mut self, span: &Span, test: &Expr) -> Result<Clause, SpecError> {
        let mut items = test.lookups();
        items.retain(|item| item.places.iter().any(has_an_index));
        let mut check = None;
        for &anchor in items.iter().filter(|_| items.len() <= MOST_ITEMS) {
            let Some(whole) = self.anchored(test, anchor, &items, false) else { continue };
            let streamed = self.anchored(test, anchor, &items, true).expect("the anchor is the same");
            let scopes = self.model.fields[anchor.field].scopes.clone();
            self.in_scopes(scopes, |resolver| resolver.imply_before(anchor.field + 1, span, streamed, tr(NEVER)));
            check.get_or_insert((anchor.field, whole));
        }
        let Some((field, whole)) = check else {
            let help =
                tr("one item must give each index its value, as `a[i]` or `g[i][j+1]` does, in the block of its list");
            return refuse(span, tr("this rule cannot be checked place by place"), help);
        };
        self.note_pin(&whole, &self.scopes.clone());
        if let [item] = items[..] {
            self.bound_every_item(span, test, item)?;
        }
        self.note_order(span, test)?;
        Ok(Clause::RequireAtEach(span.clone(), field, whole))
    }

    /// The test in terms of the anchor's place, true wherever an item is missing. One that is `streamed` is for
    /// choosing the anchor, so it reads the current round's fields and not their lists.
    fn anchored(&self, test: &Expr, anchor: &Lookup, items: &[&Lookup], streamed: bool) -> Option<Expr> {
        (self.model.list_scopes(anchor.field) == self.scopes).then_some(())?;
        let (mut guarded, mut values) = (test.clone(), Vec::<(&Expr, Expr)>::new());
        for (side, place) in anchor.places.iter().enumerate() {
            match place.split_number() {
                (index @ Expr::Free(_), plus) if values.iter().all(|(known, _)| *known != index) => {
                    values.push((index, Expr::Place(anchor.field, side) - plus));
                }
                _ => guarded = guarded.or(Expr::Place(anchor.field, side).join(Operator::Unequal, place.clone())),
            }
        }
        let repeat = self.model.column_of(anchor.field);
        let is_current = |item: &Lookup| {
            let is_beside =
                item.field == anchor.field || (repeat.is_some() && self.model.column_of(item.field) == repeat);
            is_beside && item.places == anchor.places
        };
        for item in items.iter().filter(|item| !is_current(item)) {
            for (side, place) in self.model.sides(item.field)?.into_iter().zip(&item.places) {
                // A place that is read from a list, as in `g[r[i]]`, has to be inside.
                if place.lookups().is_empty() {
                    guarded = guarded.or(place.clone().at_most(0)).or(side.join(Operator::Less, place.clone()));
                }
            }
        }
        let as_a_field = |part: &Expr| match part {
            Expr::Item(item) if streamed && is_current(item) && !self.model.fields[item.field].is_text() => {
                Some(Expr::Field(item.field))
            }
            _ => None,
        };
        let value = |part: &Expr| values.iter().find(|(index, _)| *index == part).map(|(_, value)| value.clone());
        Some(guarded.replaced(&as_a_field).replaced(&value)).filter(|test| !has_an_index(test))
    }

    /// `a[i] <= k` is a bound of a if k comes first, and otherwise one of k.
    fn bound_every_item(&mut self, span: &Span, test: &Expr, item: &Lookup) -> Result<(), SpecError> {
        let (id, field) = (item.field, &self.model.fields[item.field]);
        let is_any_item =
            item.places.iter().all(|it| matches!(it, Expr::Free(_))) && item.places.first() != item.places.get(1);
        if !is_any_item || !matches!(field.values, Values::Numbers { .. }) || !field.rules.cells.is_empty() {
            return Ok(());
        }
        for (end, limit, gap) in test.limits_on(&item.clone().into()).into_iter().filter(|it| !has_an_index(it.1)) {
            if limit.is_known_before(self.model.list_reach(id).start) {
                let field = &mut self.model.fields[id];
                match end {
                    End::Low => field.low = field.low.clone().join(Operator::Max, limit.clone() + gap),
                    End::High => field.high = field.high.clone().join(Operator::Min, limit.clone() - gap),
                }
            } else {
                let extreme = Expr::Total(self.total(
                    if end == End::Low { Fold::Min } else { Fold::Max },
                    id,
                    Expr::Field(id),
                    span,
                )?);
                let [low, high] = if end == End::Low { [limit.clone(), extreme] } else { [extreme, limit.clone()] };
                self.imply(span, (low + gap).at_most(high), tr(NEVER));
            }
        }
        Ok(())
    }

    /// A rule such as `a[i] < a[i+1]` or `r[i] + 2 <= l[i+1]` makes values rise, so each must leave room for the rest.
    fn note_order(&mut self, span: &Span, test: &Expr) -> Result<(), SpecError> {
        let Expr::Binary(sign @ (Operator::Less | Operator::AtMost), left, right) = test else { return Ok(()) };
        let ((Expr::Item(lower), left_plus), (Expr::Item(upper), right_plus)) =
            (left.split_number(), right.split_number())
        else {
            return Ok(());
        };
        let ([from], [to]) = (&lower.places[..], &upper.places[..]) else { return Ok(()) };
        let ((index, from), (same, to)) = (from.split_number(), to.split_number());
        let (last, first, gap) =
            (lower.field, upper.field, left_plus - right_plus + i128::from(*sign == Operator::Less));
        let reach = self.model.list_reach(last);
        if !matches!(index, Expr::Free(_))
            || index != same
            || (to - from).abs() != 1
            || gap < 0
            || !reach.contains(&first)
        {
            return Ok(());
        }
        let count = self.model.sides(last).into_iter().flatten().next().expect("it has one place");
        if first == last && gap <= 1 {
            let rules = [if to > from { ListRule::Ascending } else { ListRule::Descending }, ListRule::Distinct];
            let rules = &rules[..=gap as usize];
            return if self.model.fields[last].is_text() {
                self.add_row_rules(last, span, rules)
            } else {
                self.add_list_rules(last, count, span, rules)
            };
        } else if to < from || first > last || self.model.fields[last].is_text() {
            return Ok(());
        }
        let extreme = |field, end| self.extreme(&Expr::Field(field), reach.start, end);
        let (least, top) = (extreme(last, End::Low), extreme(last, End::High));
        let inner = (least.clone() - extreme(first, End::Low)).join(Operator::Max, 0);
        let step = inner.clone() + gap;
        let has_room = (least + (count.clone() - 1) * step.clone()).at_most(top.clone());
        self.imply_before(reach.start, span, has_room, tr("there is too little room for so many values in this order"));
        for (field, top) in [(first, top.clone() - inner), (last, top)] {
            let leaves_room = Expr::Field(field).at_most(top - (count.clone() - Expr::Place(field, 0)) * step.clone());
            let scopes = self.model.fields[field].scopes.clone();
            self.in_scopes(scopes, |resolver| resolver.imply_before(field + 1, span, leaves_room, tr(NEVER)));
            self.model.fields[field].rules.rises = true;
        }
        Ok(())
    }
}
