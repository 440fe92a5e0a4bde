//! The leaves of a syntax tree. They can be read even round a macro that the grammar cannot read.

use std::ops::Range;

use crate::{Language, SyntaxTree};

const LITERALS: [&str; 6] =
    ["string", "string_literal", "raw_string_literal", "template_string", "char_literal", "character_literal"];

/// A word, an operator or a whole literal. A comment is no token.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SourceToken<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    pub(crate) line: usize,
    /// Whether it is part of a C or C++ preprocessor directive.
    pub(crate) is_in_directive: bool,
}

impl<'a> SourceToken<'a> {
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// What lies between the quotes, if it is a string.
    pub(crate) fn quoted(&self) -> Option<&'a str> {
        let quote = self.text.chars().next_back().filter(|last| "\"'`".contains(*last))?;
        self.text.split_once(quote)?.1.strip_suffix(quote)
    }
}

impl SyntaxTree {
    pub(crate) fn tokens(&self) -> Vec<SourceToken<'_>> {
        let mut ranges: Vec<Range<usize>> = Vec::new();
        for leaf in self.leaves() {
            let Range { start, end } = leaf.byte_range();
            if leaf.kind() == "preproc_arg" {
                // The grammar leaves a macro's body unread.
                let body = Self::parse(self.language(), &self.text()[start..end]);
                ranges.extend(body.leaves().iter().map(|inner| start + inner.start_byte()..start + inner.end_byte()));
            } else if let Some(last) = ranges.last_mut().filter(|last| self.text().get(last.start..end) == Some("::")) {
                // Amid an error, the grammar may cut it in two.
                last.end = end;
            } else {
                ranges.push(start..end);
            }
        }

        let (source, has_directives) = (self.text(), matches!(self.language(), Language::C | Language::Cpp));
        let (mut line, mut counted, mut directive_end) = (1, 0, 0);
        let token = |Range { start, end }| {
            let text = Some(source.get(start..end)?).filter(|text| !text.trim().is_empty())?;
            line += source[std::mem::replace(&mut counted, start)..start].matches('\n').count();
            if has_directives && text.starts_with('#') && start >= directive_end {
                let mut line_ends = source[start..].match_indices('\n').map(|(at, _)| start + at);
                directive_end = line_ends.find(|&at| !source[..at].ends_with('\\')).unwrap_or(source.len());
            }
            Some(SourceToken { text, start, line, is_in_directive: start < directive_end })
        };
        ranges.into_iter().filter_map(token).collect()
    }

    /// The text of each of [`Self::tokens`].
    pub fn words(&self) -> Vec<&str> {
        self.tokens().iter().map(|token| token.text).collect()
    }

    fn leaves(&self) -> Vec<tree_sitter::Node<'_>> {
        let (mut leaves, mut cursor) = (Vec::new(), self.tree.walk());
        loop {
            let node = cursor.node();
            if !LITERALS.contains(&node.kind()) && cursor.goto_first_child() {
                continue;
            }
            leaves.extend((!node.kind().ends_with("comment")).then_some(node));
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return leaves;
                }
            }
        }
    }
}

/// Whether a token is an identifier or a keyword.
pub(crate) fn is_name(word: &str) -> bool {
    word.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first)) && !word.ends_with(['"', '\''])
}

/// The names, keywords and numbers in a piece of code, found without parsing it.
pub fn words_in(code: &str) -> impl Iterator<Item = &str> + Clone {
    code.split(|it: char| !it.is_alphanumeric() && it != '_').filter(|word| !word.is_empty())
}
