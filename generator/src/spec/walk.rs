//! Walks through a spec, asks for each value, and checks every rule. Drawing and reading differ only in
//! who answers.

use stress_locale::tr;

use super::cells::GridSoFar;
use super::checks;
use super::error::{Refusal, Span, Walked};
use super::interval::Interval;
use super::lists::Lists;
use super::model::{Clause, EdgeRule, Expr, FieldId, LineItem, Model, RepeatId, first_line};
use super::record::JsonRecord;
use super::source::{Counted, SoFar, ValueSource};
use super::state::WalkState;
use crate::draw::MinMax;
use crate::rules::{pieces, tree};

pub(super) struct SpecWalk<'a, A> {
    model: &'a Model,
    progress: SoFar<'a>,
    pub(super) answers: A,
    pub(super) record: JsonRecord,
}

impl<'a, A: ValueSource> SpecWalk<'a, A> {
    pub(super) fn new(model: &'a Model, answers: A, record: JsonRecord) -> Self {
        let (state, lists) = (WalkState::new(model), Lists::new(model));
        let progress = SoFar { state, lists, cells: GridSoFar::default(), token: Vec::new() };
        Self { model, progress, answers, record }
    }

    pub(super) fn walk(&mut self) -> Walked<()> {
        self.block(&self.model.body, false)
    }

    /// An inline block shares its line with other items, so its own lines do not end.
    fn block(&mut self, block: &'a [Clause], is_inline: bool) -> Walked<()> {
        for (place, statement) in block.iter().enumerate() {
            match statement {
                Clause::Require(span, test) if self.progress.state.exact(test).low <= 0 => {
                    return Err(Refusal::new(span, tr("a rule does not hold")));
                }
                Clause::Require(..) => {}
                Clause::RequireAtEach(span, field, test) => {
                    checks::each_place(&self.progress.state, span, *field, test)?
                }
                Clause::Line(items) => {
                    let is_shared = is_inline || items.len() > 1;
                    for item in items {
                        self.item(item, is_shared, &block[place + 1..])?;
                    }
                    if !is_inline && items.len() > 1 {
                        self.answers.end_line(self.model.span_of(&items[items.len() - 1]))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn item(&mut self, item: &'a LineItem, is_inline: bool, rest: &'a [Clause]) -> Walked<()> {
        match item {
            LineItem::Literal(span, text) => {
                self.answers.literal(span, text)?;
                self.record.word(text);
                if is_inline { Ok(()) } else { self.answers.end_line(span) }
            }
            &LineItem::Field(field) => self.field(field, is_inline),
            &LineItem::Repeat(repeat) => self.repeat(repeat, is_inline, first_line(rest)),
            LineItem::Either(choice, branches) => {
                let branch = self.answers.branch(&mut self.progress, *choice, branches)?;
                self.progress.state.values[*choice] = Interval::point(branch as i64);
                self.block(&branches[branch], is_inline)
            }
        }
    }

    fn field(&mut self, id: FieldId, is_inline: bool) -> Walked<()> {
        let (field, start) = (&self.model.fields[id], self.record.len());
        let length = |walker: &mut Self, length: &Option<Expr>, counted| match length {
            Some(length) => Ok::<_, Refusal>(walker.length(length, counted, &field.span)?.unwrap_or(0)),
            None => Ok(1),
        };
        let rows = length(self, &field.rows, Counted::Lines)?;
        let mut columns = if rows > 0 { length(self, &field.columns, Counted::ValuesOnTheLine)? } else { 0 };
        let has_items = field.has_items();
        if has_items {
            self.progress.state.open(None, id..id + 1);
        }
        if field.is_a_list() {
            self.progress.lists.start_list(id);
        }
        self.answers.start_field(&self.progress.state, id);
        let bounds = self.bounds(id)?;
        self.progress.cells = GridSoFar::new(&field.rules.cells, rows);
        let mut gaps = Vec::new();
        for row in 0..rows {
            if row > 0 {
                columns = length(self, &field.columns, Counted::ValuesOnTheLine)?;
            }
            self.progress.cells.start_row(columns);
            self.answers.start_row(&mut self.progress, id, row, columns)?;
            let (row_start, first) = (self.record.len(), self.progress.state.stored[id].items.len());
            if field.rules.is_a_tree() {
                gaps = self.tree(id, bounds, columns)?;
            } else {
                (0..columns).try_for_each(|_| self.value(id, bounds))?;
            }
            if has_items {
                checks::row(field, &self.progress.state.stored[id].items[first..])?;
            }
            self.record.wrap_if(field.columns.is_some(), row_start);
            self.record.join(field.rules.separator);
            if !is_inline {
                self.answers.end_line(&field.span)?;
            }
        }
        self.record.wrap_if(field.rows.is_some(), start);
        if has_items {
            self.progress.state.close(None, id);
            checks::whole_list(&mut self.progress.state, id, &gaps)?;
        }
        Ok(())
    }

    /// Returns the gaps before its nodes.
    fn tree(&mut self, id: FieldId, bounds: MinMax, nodes: i64) -> Walked<Vec<i64>> {
        let (mut gaps, mut nulls) = (Vec::new(), 0);
        for node in 0..nodes {
            if node > 0 {
                let gap = self.answers.gap(id, tree::longest_gap(node, nulls))?;
                (0..gap).for_each(|_| self.record.word("null"));
                gaps.push(gap);
                nulls += gap;
            }
            self.value(id, bounds)?;
        }
        Ok(gaps)
    }

    fn bounds(&self, id: FieldId) -> Walked<(i64, i64)> {
        let field = &self.model.fields[id];
        Ok(Interval { low: self.number(&field.low, &field.span)?, high: self.number(&field.high, &field.span)? }.ends())
    }

    fn number(&self, expr: &Expr, span: &Span) -> Walked<i128> {
        let cause = tr("a divisor is not positive, or a place is outside its list");
        self.progress.state.exact(expr).value().ok_or_else(|| Refusal::new(span, cause))
    }

    fn value(&mut self, id: FieldId, bounds: MinMax) -> Walked<()> {
        let value = self.answers.value(&mut self.progress, id, bounds)?;
        self.progress.accept(id, value, bounds)?;
        self.record.value(self.model, id, &self.progress.token);
        Ok(())
    }

    fn length(&mut self, length: &Expr, counted: Counted, span: &Span) -> Walked<Option<i64>> {
        let Some(hidden) = self.model.hidden_count(length) else {
            let length = i64::try_from(self.number(length, span)?).ok().filter(|length| *length >= 0);
            return length.map(Some).ok_or_else(|| Refusal::new(span, tr("a length is negative, or far too large")));
        };
        let (low, high) = self.bounds(hidden)?;
        let count = self.answers.count(&mut self.progress, hidden, (low.max(0), high), counted)?;
        self.progress.state.estimate([hidden], hidden);
        count.map(|count| self.progress.settle(hidden, count, (low, high)).map(|()| count)).transpose()
    }

    fn repeat(&mut self, id: RepeatId, is_inline: bool, following: Option<&[LineItem]>) -> Walked<()> {
        let (repeat, start) = (&self.model.repeats[id], self.record.len());
        let known = self.length(&repeat.rounds, Counted::Rounds, &repeat.span)?;
        self.progress.state.open(Some(id), repeat.fields.clone());
        self.progress.lists.start_repeat(id);
        self.answers.start_repeat(&self.progress.state, id);
        let ends = |values: &[Interval], graph: &EdgeRule| graph.ends.map(|end| values[end]);
        let named = |[from, to]: [Interval; 2]| from.high.max(to.high) - from.low.min(to.low) + 1;
        let start_graph = |graph| (graph, named(ends(&self.progress.state.values, graph)), Vec::new());
        let mut graphs: Vec<_> = repeat.graphs.iter().map(start_graph).collect();

        let (mut rounds, mut covered) = (0, Vec::new());
        while known.map_or_else(|| self.answers.has_round(id, rounds, following), |known| rounds < known) {
            let row_start = self.record.len();
            self.answers.start_round(&mut self.progress.state, id);
            self.block(&repeat.body, is_inline)?;
            self.record.end_row(row_start, &repeat.body);
            self.record.join(repeat.separator);
            covered.extend(repeat.pieces.as_ref().map(|rule| checks::piece(&self.progress.state, rule)));
            for (graph, _, edges) in &mut graphs {
                edges.push(ends(&self.progress.state.values, graph).map(|end| end.ends().0).into());
            }
            rounds += 1;
        }
        self.record.wrap_if(true, start);
        self.progress.state.close(Some(id), repeat.fields.start);
        if let Some(hidden) = self.model.hidden_count(&repeat.rounds) {
            let bounds = self.bounds(hidden)?;
            self.progress.settle(hidden, rounds, bounds)?;
        }
        self.progress.state.slots[id] = None;
        if let Some((rule, [one, other])) = repeat.pieces.as_ref().zip(pieces::overlap(&covered)) {
            return Err(Refusal::new(&rule.span, tr!("rounds {} and {} overlap", one + 1, other + 1)));
        }
        let refusal = |(graph, vertices, edges): &(&EdgeRule, _, Vec<_>)| {
            graph.rule.objection(*vertices, edges).map(|cause| Refusal::new(&graph.span, cause))
        };
        graphs.iter().find_map(refusal).map_or(Ok(()), Err)
    }
}
