//! Guesses which numbers count which lines, tokens or characters, and proposes cuts that keep them in step.

use std::ops::Range;

use super::document::{Document, Edit, Patch};
use crate::minimize::halvings;

/// A line with more tokens than this is data, and only its first token may be a count.
const WIDEST_HEADER: usize = 6;
const MOST_HEADERS: usize = 24;
/// A list starts within so many lines of its count, or else where the lines change their width.
const NEAR: usize = 3;
const LONGEST_BLOCK: usize = 8;
/// Passes that cost a run for every line wait until the text has this few.
const SHORT: usize = 200;

/// One place where a list's items are written.
#[derive(Clone, Debug, PartialEq)]
enum Items {
    Lines { first: usize, count: usize, lines_each: usize },
    Tokens { line: usize, tokens: Range<usize> },
    Characters(Range<usize>),
}

impl Items {
    fn count(&self) -> usize {
        match self {
            Self::Lines { count, .. } => *count,
            Self::Tokens { tokens: range, .. } | Self::Characters(range) => range.len(),
        }
    }

    /// The bytes of `cut` items from `start` on, or of the last ones if there are too few.
    fn span(&self, document: &Document, start: usize, cut: usize) -> Option<Range<usize>> {
        let start = start.min(self.count().checked_sub(cut)?);
        Some(match self {
            Self::Lines { first, lines_each, .. } => {
                document.span_of_lines(first + start * lines_each..first + (start + cut) * lines_each)
            }
            Self::Tokens { line, tokens } => {
                document.span_of_tokens(*line, tokens.start + start..tokens.start + start + cut)
            }
            Self::Characters(bytes) => bytes.start + start..bytes.start + start + cut,
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct List {
    /// The token that counts it, and that token's value.
    pub(super) count: Option<(usize, i64)>,
    /// An item is deleted from all of these at once, as a matrix loses a row and a column.
    places: Vec<Items>,
}

impl List {
    fn without(&self, document: &Document, start: usize, cut: usize) -> Edit {
        let spans = self.places.iter().filter_map(|items| items.span(document, start, cut));
        let lowered = self.count.map(|(token, value)| document.set(token, value - cut as i64));
        spans.map(|span| (span, Patch::Nothing)).chain(lowered).collect()
    }

    /// The lines of a list that is written one item a line.
    pub(super) fn lines(&self) -> Option<Range<usize>> {
        self.places.iter().find_map(|items| match *items {
            Items::Lines { first, count, lines_each: 1 } => Some(first..first + count),
            _ => None,
        })
    }
}

/// The lists that some number in the text may be the count of.
pub(super) fn counted_lists(document: &Document) -> Vec<List> {
    let width = |line| document.tokens_of(line).len();
    let lines = document.line_count();
    let changes: Vec<_> = (1..=lines).filter(|&line| line == lines || width(line) != width(line - 1)).collect();
    let is_header = |&line: &usize| {
        line < NEAR || changes.binary_search(&line).is_ok() || changes.binary_search(&(line + 1)).is_ok()
    };

    let mut lists = Vec::new();
    for line in (0..lines).filter(is_header).take(MOST_HEADERS) {
        let tokens = document.tokens_of(line);
        let heads = if tokens.len() > WIDEST_HEADER { tokens.start..tokens.start + 1 } else { tokens.clone() };
        for (token, value) in
            document.numbers(heads).filter(|(_, value)| (1..=document.bytes.len() as i64).contains(value))
        {
            let blocks = blocks_after(document, line, value as usize, &changes);
            let mut rows = rows_after(document, line, value as usize);
            if tokens.end - token - 1 == value as usize {
                rows.insert(0, Items::Tokens { line, tokens: token + 1..tokens.end });
            }
            let mut guesses: Vec<Vec<Items>> = blocks.iter().map(|block| vec![block.clone()]).collect();
            guesses.extend([rows.iter().take(1).cloned().collect(), rows.clone(), blocks.clone()]);
            guesses.extend(blocks.iter().map(|block| [&rows[..], std::slice::from_ref(block)].concat()));
            for places in guesses.into_iter().filter(|places| !places.is_empty()) {
                let list = List { count: Some((token, value)), places };
                if !lists.contains(&list) {
                    lists.push(list);
                }
            }
        }
    }
    lists
}

/// Runs of lines that `value` may count: that many, one fewer as in a tree, or that many groups.
fn blocks_after(document: &Document, line: usize, value: usize, changes: &[usize]) -> Vec<Items> {
    let later_changes = || changes.iter().copied().skip_while(|&change| change <= line);
    let mut starts: Vec<_> = (line + 1..=line + NEAR).chain(later_changes().take(NEAR)).collect();
    starts.sort_unstable();
    starts.dedup();

    let mut blocks = Vec::new();
    for first in starts {
        let Some(run) = later_changes().find(|&change| change > first).map(|end| end - first) else { continue };
        let rest = document.line_count() - first;
        let is_next = first == line + 1;
        let fits =
            |count: usize| count > 0 && (count == run || count == rest || (is_next && count == value && count < rest));
        blocks.extend([value, value - 1].into_iter().filter(|&count| fits(count)).map(|count| Items::Lines {
            first,
            count,
            lines_each: 1,
        }));
        if is_next && rest > value && rest.is_multiple_of(value) {
            blocks.push(Items::Lines { first, count: value, lines_each: rest / value });
        }
    }
    blocks
}

/// The later lines that hold `value` tokens, or one word of `value` characters. Failing that, one fewer.
fn rows_after(document: &Document, line: usize, value: usize) -> Vec<Items> {
    let of_length = |length: usize| {
        let row = move |line| match document.tokens_of(line) {
            tokens if tokens.len() == length => Some(Items::Tokens { line, tokens }),
            tokens if tokens.len() == 1 => {
                Some(document.span(tokens.start)).filter(|word| word.len() == length).map(Items::Characters)
            }
            _ => None,
        };
        (line + 1..document.line_count()).filter_map(row).collect::<Vec<_>>()
    };
    [value, value - 1]
        .into_iter()
        .filter(|&length| length > 0)
        .map(of_length)
        .find(|rows| !rows.is_empty())
        .unwrap_or_default()
}

/// Lists that end with the input, the line or the word.
fn uncounted_lists(document: &Document) -> Vec<List> {
    let mut places = vec![Items::Lines { first: 0, count: document.line_count(), lines_each: 1 }];
    for line in (0..document.line_count()).take(MOST_HEADERS) {
        let tokens = document.tokens_of(line);
        let words =
            tokens.clone().take(WIDEST_HEADER).filter(|&token| tokens.len() == 1 || document.number(token).is_none());
        places.extend(words.map(|token| Items::Characters(document.span(token))));
        places.push(Items::Tokens { line, tokens });
    }
    places
        .into_iter()
        .filter(|items| items.count() > 1)
        .map(|items| List { count: None, places: vec![items] })
        .collect()
}

/// Deletes half of each list, then quarters, and so on. Every list gets its bold cuts before any gets
/// its fine ones, so that a wrong guess wastes few runs.
pub(super) fn delete_items<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + Send + 'a {
    let lists = std::sync::Arc::new([counted_lists(document), uncounted_lists(document)].concat());
    (0..usize::BITS as usize).flat_map(move |depth| {
        let lists = lists.clone();
        (0..lists.len()).flat_map(move |index| {
            let (lists, count) = (lists.clone(), lists[index].places[0].count());
            let cut = halvings(count as u64).nth(depth).map(|cut| cut as usize);
            let cuts = cut.into_iter().flat_map(move |cut| (0..count).step_by(cut).map(move |start| (start, cut)));
            cuts.map(move |(start, cut)| lists[index].without(document, start, cut))
        })
    })
}

/// Merges the two ends of an edge and renumbers the vertices, for graphs that must stay connected. The
/// first number of the text is taken for the count of vertices.
pub(super) fn contract_edges<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + Send + 'a {
    let ends = |line| document.numbers(document.tokens_of(line)).take(2);
    let lists = if document.line_count() <= SHORT { counted_lists(document) } else { Vec::new() };
    lists.into_iter().flat_map(move |list| {
        let lines = list.lines().unwrap_or_default();
        lines.clone().filter_map(move |line| {
            let (low, high) = ends(line).map(|(_, end)| end).fold(None, |range, end| {
                Some(range.map_or((end, end), |(low, high): (i64, i64)| (low.min(end), high.max(end))))
            })?;
            let vertices = document.number(0).filter(|&vertices| (0..high).contains(&low) && high <= vertices)?;
            let start = if list.places.len() > 1 { high as usize - 1 } else { line - lines.start };
            let mut edit = list.without(document, start, 1);
            edit.retain(|(span, _)| !document.span_of_lines(lines.clone()).contains(&span.start));
            edit.extend([(document.span_of_lines(line..line + 1), Patch::Nothing), document.set(0, vertices - 1)]);
            let names = (lines.start..document.line_count()).flat_map(ends).filter(|&(_, name)| name >= high);
            edit.extend(names.map(|(token, name)| document.set(token, if name == high { low } else { name - 1 })));
            Some(edit)
        })
    })
}

/// Deletes a few lines and lowers the first number by one, for tests that differ in length.
pub(super) fn delete_blocks<'a>(document: &'a Document) -> impl Iterator<Item = Edit> + Send + 'a {
    let lines = document.line_count();
    let tests = document.numbers(document.tokens_of(0)).next().filter(|&(_, tests)| (2..lines as i64).contains(&tests));
    tests.filter(|_| document.tokens_of(0).len() == 1).into_iter().flat_map(move |(token, tests)| {
        // A test starts with a line of the same width as the first test's.
        let is_start =
            move |&line: &usize| line == lines || document.tokens_of(line).len() == document.tokens_of(1).len();
        (1..lines).filter(is_start).take(SHORT).flat_map(move |first| {
            let ends = (first + 1..=lines).filter(is_start).take(LONGEST_BLOCK);
            ends.map(move |end| {
                vec![document.set(token, tests - 1), (document.span_of_lines(first..end), Patch::Nothing)]
            })
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn proposals(text: &str) -> Vec<String> {
        let document = Document::new(text.as_bytes());
        let edits = delete_items(&document).chain(contract_edges(&document)).chain(delete_blocks(&document));
        edits.map(|edit| String::from_utf8(document.apply(edit)).unwrap()).collect()
    }

    #[test]
    fn each_usual_layout_loses_an_item_and_stays_byte_exact() {
        let layouts = [
            ("3\n7 8 9\n", "2\n8 9\n"),
            ("3 7 8 9\n", "2 7 8\n"),
            ("3 50\n7 8 9\n4 5 6\n", "2 50\n7 9\n4 6\n"),
            ("9 3\n1 2\n3 4\n5 6\n", "9 2\n1 2\n5 6\n"),
            ("9 2\n7\n1 2 5\n3 4 5\n", "9 1\n7\n3 4 5\n"),
            ("3\n1 2 3\n4 5 6\n7 8 9\n", "2\n1 3\n7 9\n"),
            ("2 3\n#.#\n..#\n", "2 2\n##\n.#\n"),
            ("4\n1 2\n2 3\n3 4\n", "3\n1 2\n2 3\n"),
            ("3 3\n1 2 9\n2 3 5\n2 3 4\n", "2 2\n1 2 5\n1 2 4\n"),
            ("2\n1 1\n7 7 7\n2 2\n8 8 8\n9 9 9\n", "1\n2 2\n8 8 8\n9 9 9\n"),
            ("banana\n", "ana\n"),
        ];
        for (text, smaller) in layouts {
            assert!(proposals(text).iter().any(|proposal| proposal == smaller), "{text:?} never becomes {smaller:?}");
        }
    }
}
