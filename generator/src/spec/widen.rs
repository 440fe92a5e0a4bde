//! Makes the ranges of a guess larger.

use super::Spec;
use super::notation::Notation;
use super::parse::parse;
use super::require::declarations;
use super::syntax::{FieldSyntax, Term, TermForm, TermRange, ValuesSyntax};

/// Each range that is loosened costs a trial of the whole spec.
const MOST_LOOSENED: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Widening {
    /// Lengths, and the numbers that are in no list.
    Singles,
    /// The numbers in lists, other than zeros and ones.
    Items,
}

impl Spec {
    /// For inputs that lie outside it: counts may fall to 1 and items to 0, and both may be a few times as high.
    pub fn loosened(&self) -> Option<Self> {
        let (block, mut changes) = (parse(&self.source).ok()?, Vec::new());
        for field in declarations(&block, &[]).into_iter().filter_map(|declared| declared.field) {
            for (widening, least) in [(Widening::Singles, 1), (Widening::Items, 0)] {
                for range in ranges(field, widening) {
                    let [Some(low), high] = range.ends().map(plain_number) else { continue };
                    let high = high.map_or_else(
                        || self.source[range.ends()[1].span.clone()].to_owned(),
                        |it| (it.max(1) * 3).to_string(),
                    );
                    changes
                        .push((range.low.span.start..range.ends()[1].span.end, format!("{}..{high}", low.min(least))));
                }
            }
        }
        changes.sort_by_key(|(span, _)| std::cmp::Reverse(span.start));
        changes.dedup();
        // A rule such as "a tree" may not hold for some of the new values.
        let loosen = |source: String, (span, range): &(std::ops::Range<usize>, String)| {
            let mut looser = source.clone();
            looser.replace_range(span.clone(), range);
            if self.rebuilt(&looser).is_ok() { looser } else { source }
        };
        self.rebuilt(&changes.iter().take(MOST_LOOSENED).fold(self.source.clone(), loosen)).ok()
    }

    /// `None` if it has no such range that ends in a plain number.
    pub(crate) fn widened(&self, widening: Widening) -> Option<Self> {
        let (block, mut source) = (parse(&self.source).ok()?, self.source.clone());
        let fields = declarations(&block, &[]).into_iter().filter_map(|declared| declared.field);
        for range in fields.flat_map(|field| ranges(field, widening)).rev() {
            let [low, high] = range.ends();
            let Some(last) = plain_number(high) else { continue };
            let first = if let TermForm::Number { units, .. } = low.form { units } else { 1 };
            if range.high.is_some() && (last > 1 || widening == Widening::Singles && first == last) {
                source.replace_range(high.span.clone(), &(last + (last - first + 1).max(1)).to_string());
            }
        }
        (source != self.source).then(|| self.rebuilt(&source).ok()).flatten()
    }
}

fn plain_number(term: &Term) -> Option<i128> {
    if let TermForm::Number { units, decimals: 0, notation: Notation::Plain } = term.form { Some(units) } else { None }
}

fn ranges(field: &FieldSyntax, widening: Widening) -> Vec<&TermRange> {
    let values = match &field.values {
        ValuesSyntax::Alternatives(ranges) if ranges.len() == 1 => &ranges[..],
        _ => &[],
    };
    match (widening, field.lengths.is_empty()) {
        (Widening::Singles, true) | (Widening::Items, false) => values.iter().collect(),
        (Widening::Singles, false) => field.lengths.iter().collect(),
        (Widening::Items, true) => Vec::new(),
    }
}
