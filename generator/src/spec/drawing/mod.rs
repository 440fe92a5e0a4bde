//! Answers a spec from a plan, and prints the input. The [`Drawer`] chooses every value. This module tells it what
//! the rules still allow, and mends what it cannot be told.

mod areas;
mod batch;
mod coordinates;
mod numbers;
mod placements;
mod shaper;
mod slots;
mod words;

use std::collections::VecDeque;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use stress_locale::tr;

use self::placements::placements;
use super::error::{Refusal, Span, Walked};
use super::lists::hashed;
use super::lookahead::Lookahead;
use super::model::{Block, Expr, FieldId, Model, RepeatId, shape_site, site_id};
use super::source::{Counted, SoFar, ValueSource};
use super::state::WalkState;
use crate::draw::{Counts, DrawKind, Drawer, Knowledge, LARGEST_INPUT, MinMax, Plan, Tape};
use crate::rules::pieces::Rectangle;

pub(super) struct Drawing<'a> {
    model: &'a Model,
    lookaheads: &'a [Lookahead],
    pub(super) drawer: Drawer<'a>,
    /// A replay must be free to give the values that it had.
    is_a_replay: bool,
    shares_evenly: bool,
    /// For each field.
    exclusions: Vec<i128>,
    is_batched: Vec<bool>,
    /// For the choices that mending makes.
    random: ChaCha8Rng,
    /// What has been drawn ahead of the walk: values, rows of characters, and the gaps of a tree.
    numbers: VecDeque<i64>,
    words: VecDeque<Vec<u8>>,
    gaps: VecDeque<i64>,
    /// For each repeat, where its remaining pieces go, from the last.
    slots: Vec<Vec<Rectangle>>,
    search: coordinates::CoordinateSearch,
    pub(super) text: Vec<u8>,
    pub(super) tape: Tape,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(
        model: &'a Model,
        lookaheads: &'a [Lookahead],
        plan: &'a Plan,
        knowledge: &'a Knowledge,
        keeps_draws: bool,
    ) -> Self {
        let (fields, is_a_replay) = (0..model.fields.len(), plan.script.is_some());
        Self {
            model,
            lookaheads,
            drawer: Drawer::new(plan, knowledge, false),
            is_a_replay,
            shares_evenly: !is_a_replay && (plan.counts == Counts::Most || hashed(plan.seed) % 2 == 0),
            exclusions: fields.clone().map(|field| model.exclusions(field)).collect(),
            is_batched: fields.map(|field| batch::is_batched(model, field)).collect(),
            random: ChaCha8Rng::seed_from_u64(plan.seed),
            numbers: VecDeque::new(),
            words: VecDeque::new(),
            gaps: VecDeque::new(),
            slots: vec![Vec::new(); model.repeats.len()],
            search: coordinates::CoordinateSearch::new(model),
            text: Vec::new(),
            tape: Tape::new(keeps_draws),
        }
    }

    fn stuck(&self, field: FieldId) -> Refusal {
        let field = &self.model.fields[field];
        Refusal::new(&field.span, tr!("no value is left for `{}`", field.name))
    }

    /// If no value suits the later rules, any will do: the walk then names the rule that is broken.
    fn narrowed(&self, state: &mut WalkState, field: FieldId, bounds: MinMax) -> MinMax {
        let ways = [true, false].into_iter().skip(usize::from(!self.shares_evenly));
        let narrow = |shares_evenly| {
            state.shares_evenly = shares_evenly;
            self.lookaheads[field].narrowed(state, bounds)
        };
        ways.into_iter().find_map(narrow).unwrap_or(bounds)
    }

    fn print(&mut self, span: &Span, token: &[u8]) -> Walked<()> {
        if self.text.last().is_some_and(|&last| last != b'\n') && !token.is_empty() && token != b"\n" {
            self.text.push(b' ');
        }
        self.text.extend(token);
        if self.text.len() > LARGEST_INPUT { Err(Refusal::new(span, tr("the input grows too large"))) } else { Ok(()) }
    }

    /// Tells the drawer that a field's list starts, with this many values.
    fn announce(&mut self, state: &WalkState, id: FieldId, values: &Expr, repeat: Option<RepeatId>) {
        let field = &self.model.fields[id];
        let size = |expr: &Expr| state.exact(expr).at_least_zero().ends().1.unsigned_abs();
        let letters = state.values[id].value().filter(|_| field.is_text()).map(|length| size(&length.into()));
        let length = size(values).saturating_mul(letters.unwrap_or(1));
        let width = letters.or(field.columns.as_ref().map(size)).unwrap_or(length);
        // The drawer takes each text of a free length as a list of its own.
        let is_one_list = !field.is_text() || letters.is_some() || (repeat.is_none() && !field.is_a_list());
        let is_shaped = repeat.is_none() && self.is_batched[id] && self.model.sides(id).is_some();
        let rules = if is_one_list && !is_shaped { placements(state, id, repeat) } else { Vec::new() };
        if repeat.is_some() || field.is_a_list() || !rules.is_empty() {
            self.drawer.announce_list(site_id(id), field.kind(), [length, width], rules);
        }
    }
}

impl ValueSource for Drawing<'_> {
    fn value(&mut self, progress: &mut SoFar, id: FieldId, bounds: MinMax) -> Walked<i64> {
        let field = &self.model.fields[id];
        let value = if field.is_text() {
            self.word(progress, id, bounds)?
        } else {
            self.number(progress, id, bounds).inspect(|&value| progress.spell(id, value))?
        };
        self.print(&field.span, &progress.token).map(|()| value)
    }

    fn gap(&mut self, field: FieldId, most: i64) -> Walked<i64> {
        let gap = self.gaps.pop_front().unwrap_or(0);
        self.tape.note(shape_site(field), DrawKind::Choice, (0, most), gap, &[]);
        (0..gap).try_for_each(|_| self.print(&self.model.fields[field].span, b"null")).map(|()| gap)
    }

    fn count(&mut self, progress: &mut SoFar, field: FieldId, bounds: MinMax, _: Counted) -> Walked<Option<i64>> {
        self.number(progress, field, bounds).map(Some)
    }

    fn branch(&mut self, progress: &mut SoFar, field: FieldId, branches: &[Block]) -> Walked<usize> {
        self.number(progress, field, (0, branches.len() as i64 - 1)).map(|branch| branch as usize)
    }

    fn literal(&mut self, span: &Span, text: &str) -> Walked<()> {
        self.print(span, text.as_bytes())
    }

    fn end_line(&mut self, span: &Span) -> Walked<()> {
        self.print(span, b"\n")
    }

    fn start_repeat(&mut self, state: &WalkState, id: RepeatId) {
        let model = self.model;
        if !self.is_a_replay {
            self.slots[id] = slots::slots(state, &model.repeats[id], &mut self.random);
        }
        for field in model.repeats[id].fields.clone() {
            if model.repeat_of(field) == Some(id) && !model.fields[field].is_a_list() {
                self.announce(state, field, &model.repeats[id].rounds, Some(id));
            }
        }
    }

    fn start_field(&mut self, state: &WalkState, id: FieldId) {
        let field = &self.model.fields[id];
        if field.is_a_list() || (field.is_text() && state.totals_of(None, id).next().is_some()) {
            self.announce(state, id, &field.size(), None);
        }
    }

    fn start_round(&mut self, state: &mut WalkState, id: RepeatId) {
        state.slots[id] = self.slots[id].pop();
    }

    fn start_row(&mut self, progress: &mut SoFar, id: FieldId, row: i64, values: i64) -> Walked<()> {
        if self.is_batched[id] { self.draw_batch(&mut progress.state, id, row, values) } else { Ok(()) }
    }
}
