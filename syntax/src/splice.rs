//! Replacing parts of a text.

use std::ops::Range;

/// Puts a text in place of some bytes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Splice {
    pub(crate) start: usize,
    pub(crate) end: usize,
    pub(crate) text: String,
}

impl Splice {
    pub(crate) fn new(range: Range<usize>, text: impl Into<String>) -> Self {
        Self { start: range.start, end: range.end, text: text.into() }
    }
}

/// A part of a text, with splices that lie in it, in order.
pub(crate) fn spliced<'a>(text: &str, part: Range<usize>, splices: impl IntoIterator<Item = &'a Splice>) -> String {
    let (mut result, mut copied) = (String::new(), part.start);
    for splice in splices {
        result.extend([&text[copied..splice.start], &splice.text]);
        copied = splice.end;
    }
    result + &text[copied..part.end]
}
