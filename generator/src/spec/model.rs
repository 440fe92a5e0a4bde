//! A spec with its names resolved. Fields are numbered in the order in which they are written.

use std::ops::Range;

use stress_locale::tr;

use super::error::Span;
pub(super) use super::expr::Expr;
pub(super) use super::field::{Field, Values};
use super::interval::Operator;

use crate::draw::{Site, SiteId};
use crate::rules::GraphRule;

pub(super) type FieldId = usize;
pub(super) type RepeatId = usize;
pub(super) type TotalId = usize;
pub(super) type Block = Vec<Clause>;

#[derive(Default)]
pub(super) struct Model {
    pub(super) body: Block,
    pub(super) fields: Vec<Field>,
    pub(super) repeats: Vec<Repeat>,
    pub(super) totals: Vec<Total>,
    /// What `require` states, and what the other rules imply: n distinct values need a range of n.
    pub(super) conditions: Vec<Condition>,
    /// Fields that name an item of an earlier list together, and so are chosen together.
    pub(super) coordinates: Vec<Vec<FieldId>>,
}

pub(super) enum Clause {
    Line(Vec<LineItem>),
    Require(Span, Expr),
    /// It holds at each place of this field's list.
    RequireAtEach(Span, FieldId, Expr),
}

pub(super) enum LineItem {
    Literal(Span, String),
    Field(FieldId),
    Repeat(RepeatId),
    /// The hidden field chooses the branch.
    Either(FieldId, Vec<Block>),
}

/// One of the blocks that enclose something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Nesting {
    Repeat(RepeatId),
    Branch(FieldId, usize),
}

impl Nesting {
    pub(super) fn repeat(&self) -> Option<RepeatId> {
        if let Self::Repeat(repeat) = *self { Some(repeat) } else { None }
    }
}

pub(super) struct Repeat {
    pub(super) span: Span,
    pub(super) name: Option<String>,
    pub(super) rounds: Expr,
    pub(super) body: Block,
    /// Those in its body, at any depth.
    pub(super) fields: Range<FieldId>,
    /// No two rounds agree in all of these fields.
    pub(super) keys: Vec<(Span, Vec<FieldId>)>,
    pub(super) graphs: Vec<EdgeRule>,
    pub(super) pieces: Option<Pieces>,
    /// For a function: each round is one string, with this between its values.
    pub(super) separator: Option<char>,
}

/// Each round of a repeat covers an interval or a rectangle, and no two of those overlap.
pub(super) struct Pieces {
    pub(super) span: Span,
    pub(super) sides: Vec<PieceSide>,
}

pub(super) struct PieceSide {
    /// The first cell that a round covers in this direction, and the last.
    pub(super) ends: [Expr; 2],
    /// The same for all rounds together.
    pub(super) room: [Expr; 2],
    pub(super) least_length: Expr,
}

/// A rule on the edges that two fields of a repeat make.
pub(super) struct EdgeRule {
    pub(super) span: Span,
    pub(super) rule: GraphRule,
    pub(super) ends: [FieldId; 2],
}

/// One number that sums up a list, or the rounds of a repeat.
pub(super) struct Total {
    pub(super) fold: Fold,
    /// Each value of this field adds a term.
    pub(super) field: FieldId,
    pub(super) term: Expr,
    /// How many terms there are.
    pub(super) terms: Expr,
    /// It starts afresh with this repeat, or if there is none, with the field's list.
    pub(super) repeat: Option<RepeatId>,
}

#[derive(Clone, PartialEq)]
pub(super) enum Fold {
    Sum,
    Min,
    Max,
    /// How many items pass this test of [`Expr::Subject`]. A text's items are its characters.
    Count(Expr),
    /// How many different values there are. They are kept, to be drawn again.
    Kept,
}

#[derive(Clone)]
pub(super) struct Condition {
    pub(super) span: Span,
    pub(super) test: Expr,
    pub(super) scopes: Vec<Nesting>,
    /// Only the fields before this one can still make it hold.
    pub(super) before: FieldId,
    /// What is wrong if it can never hold.
    pub(super) trouble: &'static str,
}

/// The lines of a block, without its rules.
pub(super) fn lines(block: &[Clause]) -> impl Iterator<Item = &[LineItem]> {
    block.iter().filter_map(|statement| if let Clause::Line(items) = statement { Some(&items[..]) } else { None })
}

pub(super) fn first_line(block: &[Clause]) -> Option<&[LineItem]> {
    lines(block).next()
}

/// Far apart, since a site's random streams are numbered on from its id.
pub(super) fn site_id(field: FieldId) -> SiteId {
    (field as SiteId + 1) << 8
}

/// Where the gaps of a field's tree are drawn.
pub(super) fn shape_site(field: FieldId) -> Site<'static> {
    Site { id: site_id(field) + 64, name: tr("the gaps between nodes") }
}

impl Model {
    pub(super) fn site(&self, field: FieldId) -> Site<'_> {
        Site { id: site_id(field), name: &self.fields[field].name }
    }

    pub(super) fn span_of<'a>(&'a self, item: &'a LineItem) -> &'a Span {
        match *item {
            LineItem::Literal(ref span, _) => span,
            LineItem::Field(field) | LineItem::Either(field, _) => &self.fields[field].span,
            LineItem::Repeat(repeat) => &self.repeats[repeat].span,
        }
    }

    /// The hidden field that a length is, if it was written as a range.
    pub(super) fn hidden_count(&self, length: &Expr) -> Option<FieldId> {
        match *length {
            Expr::Field(field) if matches!(self.fields[field].values, Values::Count) => Some(field),
            _ => None,
        }
    }

    /// The innermost repeat round a field.
    pub(super) fn repeat_of(&self, field: FieldId) -> Option<RepeatId> {
        self.fields[field].scopes.iter().rev().find_map(Nesting::repeat)
    }

    /// The repeat whose rounds are a field's list. One that has items of its own has none.
    pub(super) fn column_of(&self, field: FieldId) -> Option<RepeatId> {
        let field = &self.fields[field];
        field.scopes.last().and_then(Nesting::repeat).filter(|_| !field.has_items())
    }

    /// The fields that are drawn while a field's list fills.
    pub(super) fn list_reach(&self, field: FieldId) -> Range<FieldId> {
        self.column_of(field).map_or(field..field + 1, |repeat| self.repeats[repeat].fields.clone())
    }

    /// The blocks round the whole of a field's list.
    pub(super) fn list_scopes(&self, field: FieldId) -> &[Nesting] {
        let scopes = &self.fields[field].scopes;
        &scopes[..scopes.len() - usize::from(self.column_of(field).is_some())]
    }

    /// The one or two lengths of a field's list. `None` if it has no list, or rows of different lengths.
    pub(super) fn sides(&self, id: FieldId) -> Option<Vec<Expr>> {
        let field = &self.fields[id];
        let last = match (&field.rows, &field.columns) {
            (_, Some(_)) if field.is_text() => return None,
            (Some(_), Some(columns)) if self.hidden_count(columns).is_some() => return None,
            (_, Some(columns)) => columns.clone(),
            (Some(_), None) => Some(field.low.clone()).filter(|low| *low == field.high)?,
            (None, None) if field.is_text() => Expr::Field(id),
            (None, None) => self.repeats[self.column_of(id)?].rounds.clone(),
        };
        Some(field.rows.iter().cloned().chain([last]).collect())
    }

    /// How many rules such as `u != v` each take one value away from a field.
    pub(super) fn exclusions(&self, field: FieldId) -> i128 {
        let excludes = |part: &&Expr| match part {
            Expr::Binary(Operator::Unequal, left, right) => match (&**left, &**right) {
                (&Expr::Field(one), &Expr::Field(other)) => one.max(other) == field,
                (&Expr::Field(one), Expr::Number(_)) => one == field,
                _ => false,
            },
            _ => false,
        };
        self.conditions.iter().flat_map(|condition| condition.test.conjuncts()).filter(excludes).count() as i128
    }

    /// The fields that are drawn while a total is being added up.
    pub(super) fn reach(&self, total: &Total) -> Range<FieldId> {
        total.repeat.map_or(total.field..total.field + 1, |repeat| self.repeats[repeat].fields.clone())
    }
}
