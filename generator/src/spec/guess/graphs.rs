//! Guesses whether two columns of a repeat are the ends of edges, and which rules the edges keep.

use super::column::{Column, Known};
use super::layout::Place;
use super::numbers::ceiling;
use crate::spec::edges::objection;
use crate::spec::model::GraphRule;

pub(super) struct Edges {
    /// The first vertex and the last.
    pub(super) first: i64,
    pub(super) last: String,
    pub(super) ascend: bool,
    pub(super) have_no_loop: bool,
    pub(super) rules: Vec<&'static str>,
}

/// `rounds` are the values that count the rows.
pub(super) fn edges(from: &Column, to: &Column, known: &[Known], rounds: &[Place]) -> Option<Edges> {
    let both = Column { cells: [&from.cells[..], &to.cells].concat() };
    let vertices = ceiling(&both, known, rounds).filter(|_| from.longest_list() > 1)?;
    let first = both.integers()?.into_iter().min()?.min(1);
    let is_near = !both.always(vertices.place, |own, other| own.saturating_mul(2) <= other);
    (is_near && (first == 1 || (first == 0 && both.always(vertices.place, |own, other| own < other)))).then_some(())?;

    let graphs: Vec<(i64, Vec<(i64, i64)>)> = (from.lists().zip(to.lists()))
        .map(|(from, to)| {
            let edges = from.iter().zip(to).filter_map(|(from, to)| from.token.integer.zip(to.token.integer));
            (vertices.place.value(&from[0].line.latest).unwrap_or(0), edges.collect())
        })
        .collect();
    let all = |test: fn(&(i64, i64)) -> bool| graphs.iter().flat_map(|(_, edges)| edges).all(test);
    let holds = |rule| graphs.iter().all(|(vertices, edges)| objection(rule, (*vertices).into(), edges).is_none());
    let (ascend, is_tree) = (all(|(from, to)| from <= to), holds(GraphRule::Tree));
    let rules = [
        ("tree", is_tree),
        ("simple", !is_tree && holds(GraphRule::Simple)),
        ("connected", !is_tree && holds(GraphRule::Connected)),
        ("acyclic", !ascend && holds(GraphRule::Acyclic) && !is_tree),
    ];
    Some(Edges {
        first,
        last: format!("{}{}", vertices.name, if first == 0 { "-1" } else { "" }),
        ascend,
        have_no_loop: all(|(from, to)| from != to),
        rules: rules.into_iter().filter_map(|(name, holds)| holds.then_some(name)).collect(),
    })
}
