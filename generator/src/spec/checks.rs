//! The checks that a walk makes: of each value, of each row, and of a list once it is whole.

use stress_locale::tr;

use super::error::{Refusal, Span, Walked};
use super::field_rules::WholeRule;
use super::interval::Interval;
use super::lists::hashed;
use super::model::{Expr, Field, FieldId, Pieces, Values};
use super::source::SoFar;
use super::state::WalkState;
use crate::draw::MinMax;
use crate::rules::pieces::Rectangle;
use crate::rules::{ListRule, brackets, grid, tree};

impl SoFar<'_> {
    /// Checks the latest value and takes it in.
    pub(super) fn accept(&mut self, id: FieldId, value: i64, bounds: MinMax) -> Walked<()> {
        let field = &self.state.model.fields[id];
        let is_fixed = self.keep_cell_rules(id, value)?;
        self.settle(id, value, if is_fixed { (value, value) } else { bounds })?;
        let SoFar { state, lists, token, .. } = self;
        let refusal = |rule, what| Refusal::new(rule, tr!("{} of `{}` {what}", quoted(token), field.name));
        if let Values::Numbers { ranges, .. } = &field.values
            && !ranges.is_empty()
            && !is_fixed
        {
            let holds =
                |(low, high): &(Expr, Expr)| (state.exact(low).low..=state.exact(high).high).contains(&value.into());
            ranges.iter().any(holds).then_some(()).ok_or_else(|| refusal(&field.span, tr("is none of its values")))?;
        }
        let identity = if field.is_text() { hashed(&*token) } else { value };
        if let Some(rule) = lists.objection(id, identity, |_| u64::MAX) {
            return Err(refusal(rule, tr("clashes with an earlier value")));
        }
        lists.push(id, identity);
        state.add(id, token);
        Ok(())
    }

    /// Checks the latest value against the rules of its grid, and says whether one of them gives all of it.
    fn keep_cell_rules(&mut self, id: FieldId, value: i64) -> Walked<bool> {
        let (field, cells, token) = (&self.state.model.fields[id], &mut self.cells, &self.token);
        let refusal = |rule| Refusal::new(rule, tr!("{} of `{}` breaks a rule", quoted(token), field.name));
        if field.is_text() {
            let broken = cells.letters(token.len()).find(|&(column, letter, _)| token[column] != letter);
            cells.extend(token.iter().map(|&letter| letter.into()));
            return broken.map_or(Ok(false), |(.., rule)| Err(refusal(rule)));
        }
        let wanted = cells.next_value();
        cells.extend([value]);
        wanted.map_or(Ok(false), |(wanted, rule)| if value == wanted { Ok(true) } else { Err(refusal(rule)) })
    }

    /// Makes this the field's latest value, if it is within its bounds.
    pub(super) fn settle(&mut self, id: FieldId, value: i64, (low, high): MinMax) -> Walked<()> {
        self.state.values[id] = Interval::point(value);
        if (low..=high).contains(&value) {
            return Ok(());
        }
        let field = &self.state.model.fields[id];
        let [value, low, high] = [value, low, high].map(|units| field.printed(units.into()));
        let name = match field.values {
            Values::Count => field.name.clone(),
            Values::Text { .. } => tr!("the length of `{}`", field.name),
            _ => format!("`{}`", field.name),
        };
        let wanted = if low == high { low } else { tr!("from {low} to {high}") };
        Err(Refusal::new(&field.span, tr!("{name} is {value}, and must be {wanted}")))
    }
}

pub(super) fn row(field: &Field, items: &[i64]) -> Walked<()> {
    let unsorted = field.rules.rows.iter().find(|(_, rule)| !rule.holds(items)).map(|(span, _)| span);
    let is_unbalanced = |(_, rule): &&(Span, WholeRule)| {
        matches!(rule, WholeRule::Balanced) && !brackets::is_balanced(items.iter().map(|&item| item as u8))
    };
    let broken = unsorted.or(field.rules.whole.iter().find(is_unbalanced).map(|(span, _)| span));
    let what = if field.rows.is_some() { tr("a row of ") } else { "" };
    broken.map_or(Ok(()), |span| Err(Refusal::new(span, tr!("{what}`{}` breaks a rule", field.name))))
}

/// It also notes the list's areas, for the rules that come later. `gaps` are those of a tree.
pub(super) fn whole_list(state: &mut WalkState, id: FieldId, gaps: &[i64]) -> Walked<()> {
    let field = &state.model.fields[id];
    for (span, rule) in &field.rules.whole {
        let (items, mut areas) = (&state.stored[id].items, Vec::new());
        let width = state.stored[id].width.unwrap_or(items.len().max(1));
        let (holds, trouble) = match rule {
            WholeRule::Columns(order) => {
                let is_kept = |column| order.holds(items.iter().skip(column).step_by(width));
                ((0..width.min(items.len())).all(is_kept), tr("has a column that is out of order"))
            }
            WholeRule::DistinctAmong(test) => (
                ListRule::Distinct.holds(items.iter().filter(|&&item| state.passes(test, id, item))),
                tr("holds a value twice"),
            ),
            WholeRule::Areas { open, joined } => {
                areas = grid::areas(&items.iter().map(|&item| state.passes(open, id, item)).collect::<Vec<_>>(), width);
                let mut own =
                    items.iter().zip(&areas).filter(|(item, _)| state.passes(joined, id, **item)).map(|it| it.1);
                (
                    own.next().is_none_or(|first| own.all(|area| area == first)),
                    tr("has cells that are cut off from each other"),
                )
            }
            WholeRule::Tree { is_ordered: true } => (tree::is_a_search_tree(items, gaps), tr("is no search tree")),
            WholeRule::Tree { .. } | WholeRule::Balanced => (true, ""),
        };
        holds.then_some(()).ok_or_else(|| Refusal::new(span, format!("`{}` {trouble}", field.name)))?;
        state.stored[id].areas.push(areas);
    }
    Ok(())
}

pub(super) fn each_place(state: &WalkState, span: &Span, field: FieldId, test: &Expr) -> Walked<()> {
    let list = &state.stored[field];
    let is_broken = |&offset: &usize| state.visiting(offset, || state.exact(test).low <= 0);
    let Some(offset) = (0..list.items.len()).find(is_broken) else { return Ok(()) };
    let places = list
        .width
        .map_or(format!("[{}]", offset + 1), |width| format!("[{}][{}]", offset / width + 1, offset % width + 1));
    Err(Refusal::new(span, tr!("a rule does not hold at `{}{places}`", state.model.fields[field].name)))
}

/// What the round that has just ended covers.
pub(super) fn piece(state: &WalkState, rule: &Pieces) -> Rectangle {
    let ends = |side: usize| rule.sides.get(side).map(|side| side.ends.each_ref().map(|end| state.exact(end).ends().0));
    [0, 1].map(|side| ends(side).unwrap_or_default().into())
}

/// The start of a token, for a message.
pub(super) fn quoted(token: &[u8]) -> String {
    const MOST_SHOWN: usize = 40;
    let more = if token.len() > MOST_SHOWN { "…" } else { "" };
    format!("`{}{more}`", String::from_utf8_lossy(&token[..token.len().min(MOST_SHOWN)]))
}
