//! All the values that one field of a layout has in the samples.

use std::collections::HashSet;
use std::hash::Hash;

use super::layout::{Match, Place, Token};

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) token: Token<'a>,
    pub(super) line: &'a Match<'a>,
    /// The cells of one list share this.
    pub(super) list: usize,
}

#[derive(Clone)]
pub(super) struct Column<'a> {
    pub(super) cells: Vec<Cell<'a>>,
}

/// A single value that later fields may mention.
#[derive(Clone)]
pub(super) struct Known {
    pub(super) place: Place,
    pub(super) name: String,
    pub(super) is_a_number: bool,
}

impl<'a> Column<'a> {
    /// One value from each line. Its lists are the runs of its repeat.
    pub(super) fn at(lines: &[&'a Match<'a>], column: usize) -> Self {
        Self { cells: lines.iter().map(|&line| Cell { token: line.tokens[column], line, list: line.run }).collect() }
    }

    /// The rest of each line. That is a list of its own, unless the lines make a grid.
    pub(super) fn from(lines: &[&'a Match<'a>], first: usize, is_a_grid: bool) -> Self {
        let cells = lines.iter().enumerate().flat_map(|(number, &line)| {
            line.tokens[first..].iter().map(move |&token| Cell {
                token,
                line,
                list: if is_a_grid { line.run } else { number },
            })
        });
        Self { cells: cells.collect() }
    }

    pub(super) fn lists(&self) -> impl Iterator<Item = &[Cell<'a>]> + Clone {
        self.cells.chunk_by(|one, other| one.list == other.list)
    }

    pub(super) fn longest_list(&self) -> usize {
        self.lists().map(<[_]>::len).max().unwrap_or(0)
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.cells.iter().map(|cell| cell.token.text)
    }

    pub(super) fn integers(&self) -> Option<Vec<i64>> {
        self.cells.iter().map(|cell| cell.token.integer).collect()
    }

    /// Whether each of its whole numbers passes the test against the value that another field had then.
    pub(super) fn always(&self, other: Place, test: impl Fn(i64, i64) -> bool) -> bool {
        self.cells.iter().all(|cell| {
            cell.token.integer.zip(other.value(&cell.line.latest)).is_some_and(|(own, other)| test(own, other))
        })
    }

    pub(super) fn is_distinct(&self) -> bool {
        self.longest_list() > 1 && self.lists().all(|list| are_distinct(list.iter().map(|cell| cell.token.text)))
    }
}

pub(super) fn are_distinct<T: Eq + Hash>(items: impl IntoIterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.into_iter().all(|item| seen.insert(item))
}

/// The items that every list holds equally often, once or twice, as a maze holds its start.
pub(super) fn markers<T: Ord + Copy>(lists: &[Vec<T>]) -> Vec<(T, usize)> {
    const MOST_KINDS: usize = 8;
    let kinds: std::collections::BTreeSet<T> = lists.iter().flatten().copied().collect();
    let counts = |item: T| lists.iter().map(move |list| list.iter().filter(|&&other| other == item).count());
    let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
    let steady = |&item: &T| {
        counts(item)
            .next()
            .filter(|&first| first <= 2 && counts(item).all(|count| count == first))
            .map(|count| (item, count))
    };
    kinds.iter().filter(|_| kinds.len() <= MOST_KINDS && longest >= 3 * kinds.len()).filter_map(steady).collect()
}
