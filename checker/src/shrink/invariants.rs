//! With no validator, the rules that a generator's inputs all keep are taken to be the problem's. A
//! generator often leaves such a rule to luck, as when huge random values happen to be distinct, and
//! edited draws would break it.

use std::cmp::Ordering;
use std::collections::HashSet;

use stress_generator::text::{Document, integer};

/// A rule is kept only if this many inputs could have broken it and did not.
const LEAST_EVIDENCE: usize = 8;
/// Lists start within this many lines of the top, and rows that hold one item have up to this many tokens.
const FIRST_LINES: usize = 4;
const WIDEST_ROW: usize = 4;
/// Numbers whose greatest values are within this factor of each other may be of one kind.
const LIKE_SCALE: u64 = 3;

#[derive(Default)]
pub(super) struct Invariants(Vec<(Part, Order)>);

/// Some sequences of tokens in an input.
#[derive(Clone, Copy, Debug)]
enum Part {
    /// The tokens of each of the lines `first`, `first + step`, and so on.
    Lines { first: usize, step: usize },
    /// The tokens at one place of each line from `first` on that has `width` tokens.
    Column { first: usize, width: usize, place: usize },
    /// Two neighbouring tokens of each such line, such as the ends of an edge.
    Pairs { first: usize, width: usize, place: usize },
}

#[derive(Clone, Copy, Debug)]
enum Order {
    Distinct,
    Ascending,
    Descending,
}

impl Invariants {
    /// The rules that hold in `failing` and in all of `generated`.
    pub(super) fn of(failing: &[u8], generated: &[impl AsRef<[u8]>]) -> Self {
        let failing = Document::new(failing);
        let generated: Vec<_> = generated.iter().map(|text| Document::new(text.as_ref())).collect();
        let orders = [Order::Distinct, Order::Ascending, Order::Descending];
        let lists = parts(failing.line_count() == 1).filter(|part| part.holds_like_things(&generated));
        let rules = lists.flat_map(|part| orders.map(|order| (part, order)));
        let is_evident = |&(part, order): &(Part, Order)| {
            let verdicts = generated.iter().chain([&failing]).filter_map(|input| order.holds_in(part, input));
            verdicts.map(|holds| holds.then_some(1)).sum::<Option<usize>>().is_some_and(|held| held > LEAST_EVIDENCE)
        };
        Self(rules.filter(is_evident).collect())
    }

    pub(super) fn hold_in(&self, text: &[u8]) -> bool {
        self.0.is_empty() || {
            let input = Document::new(text);
            self.0.iter().all(|&(part, order)| order.holds_in(part, &input) != Some(false))
        }
    }
}

/// A first line with others after it holds counts, which are no list.
fn parts(is_one_line: bool) -> impl Iterator<Item = Part> {
    (usize::from(!is_one_line)..FIRST_LINES).flat_map(|first| {
        let lines = [1, 2, 3, usize::MAX].map(|step| Part::Lines { first, step });
        let places = (1..=WIDEST_ROW).flat_map(|width| (0..width).map(move |place| (width, place)));
        let columns = places.clone().map(move |(width, place)| Part::Column { first, width, place });
        let pairs = places.filter(|(width, place)| place + 1 < *width);
        lines.into_iter().chain(columns).chain(pairs.map(move |(width, place)| Part::Pairs { first, width, place }))
    })
}

impl Part {
    /// Whether its tokens are items of one list. A vertex and a weight on one line differ only by chance.
    fn holds_like_things(self, inputs: &[Document]) -> bool {
        let (mut lengths, mut greatest) = (HashSet::new(), [0, 0]);
        for input in inputs {
            for tokens in self.sequences(input) {
                lengths.insert(tokens.len());
                for (greatest, token) in greatest.iter_mut().zip([tokens[0], tokens[tokens.len() - 1]]) {
                    *greatest = input.number(token).map_or(0, i64::unsigned_abs).max(*greatest);
                }
            }
        }
        lengths.len() > WIDEST_ROW || greatest[0].max(greatest[1]) / LIKE_SCALE <= greatest[0].min(greatest[1])
    }

    /// Those of two tokens or more.
    fn sequences<'a>(self, input: &'a Document) -> impl Iterator<Item = Vec<usize>> + 'a {
        let rows = move |first, width| {
            (first..input.line_count()).map(|line| input.tokens_of(line)).filter(move |row| row.len() == width)
        };
        let sequences: Box<dyn Iterator<Item = Vec<usize>> + 'a> = match self {
            Part::Lines { first, step } => {
                Box::new((first..input.line_count()).step_by(step).map(|line| input.tokens_of(line).collect()))
            }
            Part::Column { first, width, place } => {
                Box::new([rows(first, width).map(|row| row.start + place).collect()].into_iter())
            }
            Part::Pairs { first, width, place } => {
                Box::new(rows(first, width).map(move |row| vec![row.start + place, row.start + place + 1]))
            }
        };
        sequences.filter(|tokens| tokens.len() > 1)
    }
}

impl Order {
    /// `None` if the input has no two tokens that the rule speaks of.
    fn holds_in(self, part: Part, input: &Document) -> Option<bool> {
        let text = |token: &usize| &input.bytes[input.span(*token)];
        // Equal tokens are in order either way, which is no evidence of a rule.
        let is_telling = |tokens: &Vec<usize>| {
            matches!(self, Self::Distinct) || tokens.iter().any(|token| text(token) != text(&tokens[0]))
        };
        let mut sequences = part.sequences(input).filter(is_telling).peekable();
        sequences.peek()?;
        Some(sequences.all(|tokens| self.holds(tokens.iter().map(text))))
    }

    fn holds<'a>(self, mut tokens: impl Iterator<Item = &'a [u8]>) -> bool {
        let compare = |one: &[u8], other: &[u8]| match integer(one).zip(integer(other)) {
            Some((one, other)) => one.cmp(&other),
            None => one.cmp(other),
        };
        let mut seen = HashSet::new();
        match self {
            Self::Distinct => tokens.all(|token| seen.insert(token)),
            Self::Ascending => tokens.is_sorted_by(|one, other| compare(one, other) != Ordering::Greater),
            Self::Descending => tokens.is_sorted_by(|one, other| compare(one, other) != Ordering::Less),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules of twelve inputs made from a pattern, in which A, B and C stand for growing numbers.
    fn rules_of(pattern: &str) -> Invariants {
        let fill = |base: u32| {
            (0..3).fold(pattern.to_owned(), |text, step| {
                text.replace(char::from(b'A' + step as u8), &(base + step).to_string())
            })
        };
        Invariants::of(fill(500).as_bytes(), &(10..22).map(fill).collect::<Vec<_>>())
    }

    #[test]
    fn a_rule_that_every_input_keeps_is_kept() {
        let layouts = [
            ("3\nB A C\n", "2\n2 1\n", "2\n1 1\n"),
            ("3\nB\nA\nC\n", "2\n2\n1\n", "2\n1\n1\n"),
            ("4\nA A B C\n", "2\n1 1\n", "2\n2 1\n"),
            ("9 5\nA B 1\nB A 2\nA B 1\nB A 1\nA B 2\n", "2 2\n1 2 1\n1 2 2\n", "2 1\n1 1 5\n"),
            ("2\n5 5\nB A C\n5 5\nA C B\n", "1\n2 2\n1 2\n", "1\n2 2\n1 1\n"),
        ];
        for (pattern, keeps, breaks) in layouts {
            assert_eq!(
                [keeps, breaks].map(|text| rules_of(pattern).hold_in(text.as_bytes())),
                [true, false],
                "{pattern}"
            );
        }
    }

    #[test]
    fn a_rule_needs_evidence_and_must_hold_in_the_failing_input() {
        assert!(Invariants::of(b"2\n1 2\n", &["2\n3 4\n"; 3]).hold_in(b"2\n1 1\n"));
        assert!(Invariants::of(b"2\n1 2\n", &["1\n3\n"; 30]).hold_in(b"2\n1 1\n"));
        assert!(Invariants::of(b"2\n5 5\n", &["2\n3 4\n"; 30]).hold_in(b"2\n1 1\n"));
    }
}
