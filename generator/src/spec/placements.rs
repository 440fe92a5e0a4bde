//! Turns rules such as `count(g, 9) == 1` and `g[1][1] == 0` into items that the drawer places in a list.

use super::interval::{Interval, Operator};
use super::model::{Expr, FieldId, Fold, RepeatId};
use super::state::State;
use crate::draw::Rule;

/// For the list that starts now: the field's own, or its values in the rounds of `repeat`.
pub(super) fn placements(state: &State, field: FieldId, repeat: Option<RepeatId>) -> Vec<Rule> {
    let model = state.model;
    let (mut rules, mut counts) = (Vec::new(), Vec::new());
    for id in state.totals_of(repeat, field).filter(|&id| model.totals[id].field == field) {
        let (total, key) = (Expr::Total(id), Interval::point(state.totals[id].key).ends().0);
        let (mut least, mut most) = (i64::MIN, i64::MAX);
        for part in model.conditions.iter().flat_map(|condition| condition.test.conjuncts()) {
            let Expr::Binary(operator @ (Operator::Equal | Operator::AtMost | Operator::Less), left, right) = part
            else {
                continue;
            };
            let other = if **left == total {
                right
            } else if **right == total {
                left
            } else {
                continue;
            };
            if !other.is_known_before(model.reach(&model.totals[id]).start) {
                continue;
            }
            let ((low, high), gap) = (state.exact(other).ends(), i64::from(*operator == Operator::Less));
            if **left == total || *operator == Operator::Equal {
                most = most.min(high.saturating_sub(gap));
            }
            if **right == total || *operator == Operator::Equal {
                least = least.max(low.saturating_add(gap));
            }
        }
        let natural = |number: i64| number.max(0).unsigned_abs();
        match model.totals[id].fold {
            Fold::At(_) if least == most => rules.push(Rule::At { place: natural(key), item: least }),
            Fold::Count(_) => counts.push((
                key,
                natural(least),
                (most < i64::MAX).then(|| natural(most)),
                state.exact(&model.totals[id].terms),
            )),
            _ => {}
        }
    }
    // Each item leaves room for the least of the others.
    let needed = counts.iter().fold(0, |sum: u64, count| sum.saturating_add(count.1));
    rules.extend(counts.into_iter().map(|(item, least, most, items)| {
        let spare = items.ends().1.unsigned_abs().saturating_sub(needed);
        Rule::Occurs { item, least, most: most.map_or(u64::MAX, |most| most.min(least.saturating_add(spare))) }
    }));
    rules
}
