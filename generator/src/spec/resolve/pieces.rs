//! Resolves `disjoint(l..r)` and `disjoint(x1..x2, y1..y2)`.

use stress_locale::tr;

use super::Resolver;
use super::requires::NEVER;
use crate::spec::error::{SpecError, refuse};
use crate::spec::interval::{End, Operator};
use crate::spec::model::{Expr, FieldId, Nesting, PieceSide, Pieces, RepeatId};
use crate::spec::syntax::{RuleCall, Term};

/// Bounds that read other fields are followed this far.
const MOST_DEPTH: usize = 3;

impl Resolver<'_> {
    pub(super) fn pieces(&mut self, id: RepeatId, rule: &RuleCall) -> Result<(), SpecError> {
        let (span, ranges) = (&rule.span, rule.arguments.iter().flat_map(Term::ranges).collect::<Vec<_>>());
        if !(1..=2).contains(&ranges.len())
            || ranges.len() != rule.arguments.len()
            || self.model.repeats[id].pieces.is_some()
        {
            let help = tr("write `disjoint(l..r)` or `disjoint(x..x+w-1, y..y+h-1)`, once");
            return refuse(span, tr("this needs the cells that each round covers"), help);
        }
        let (fields, inside) =
            (self.model.repeats[id].fields.clone(), [&self.scopes[..], &[Nesting::Repeat(id)]].concat());
        let (mut sides, mut capacity) = (Vec::new(), Expr::from(1));
        for (side, range) in ranges.iter().enumerate() {
            let [first, last] =
                range.ends().map(|end| self.in_scopes(inside.clone(), |resolver| resolver.whole_number(end)));
            let (first, last) = (first?, last?);
            if !first.is_known_before(fields.end) || !last.is_known_before(fields.end) {
                return refuse(
                    &range.span(),
                    tr("this is not known in its round"),
                    tr("use the fields of the `repeat`"),
                );
            }
            let slot = |end| Expr::Slot(id, side, end);
            let is_inside =
                slot(End::Low).at_most(first.clone()).join(Operator::And, last.clone().at_most(slot(End::High)));
            self.in_scopes(inside.clone(), |resolver| resolver.imply_before(fields.end, span, is_inside, tr(NEVER)));

            let room = [self.extreme(&first, fields.start, End::Low), self.extreme(&last, fields.start, End::High)];
            let least_length =
                (self.extreme(&last, fields.start, End::Low) - room[0].clone() + 1).join(Operator::Max, 1);
            capacity = capacity
                * (room[1].clone() - room[0].clone() + 1)
                    .join(Operator::Max, 0)
                    .join(Operator::Divide, least_length.clone());
            sides.push(PieceSide { ends: [first, last], room, least_length });
        }
        let has_room = self.model.repeats[id].rounds.clone().at_most(capacity);
        self.imply_before(fields.start, span, has_room, tr("there is too little room for so many pieces"));
        self.model.repeats[id].pieces = Some(Pieces { span: span.clone(), sides });
        Ok(())
    }

    /// What something comes to when each field from `first` on is at this end of what it may be.
    pub(super) fn extreme(&self, expr: &Expr, first: FieldId, end: End) -> Expr {
        self.extreme_within(expr, first, end, MOST_DEPTH)
    }

    fn extreme_within(&self, expr: &Expr, first: FieldId, end: End, depth: usize) -> Expr {
        expr.replaced(&|part| {
            let &Expr::Field(id) = part else { return None };
            let field = Some(&self.model.fields[id]).filter(|_| id >= first && depth > 0)?;
            let beside = self.model.conditions.iter().filter(|condition| condition.scopes == field.scopes);
            let limits = beside.flat_map(|condition| condition.test.limits_on(part));
            let limits = limits.filter(|&(side, limit, _)| side == end && limit.is_known_before(id)).take(2);
            let bound = match end {
                End::Low => {
                    limits.fold(field.low.clone(), |low, (_, limit, gap)| low.join(Operator::Max, limit.clone() + gap))
                }
                End::High => limits
                    .fold(field.high.clone(), |high, (_, limit, gap)| high.join(Operator::Min, limit.clone() - gap)),
            };
            Some(self.extreme_within(&bound, first, end, depth - 1))
        })
    }
}
