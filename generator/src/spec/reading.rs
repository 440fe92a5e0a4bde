//! Answers a spec from a text. Values must be on their lines, and any spaces may part them.

use std::collections::HashMap;

use stress_locale::tr;

use super::checks::quoted;
use super::error::{Refusal, Span, Walked};
use super::interval::Interval;
use super::model::{Block, FieldId, LineItem, Model, RepeatId, Values, first_line, shape_site};
use super::source::{Counted, SoFar, ValueSource};
use super::state::WalkState;
use crate::draw::{DrawKind, MinMax, Tape};
use crate::text::{is_space, tokens};

pub(super) type GivenCounts = HashMap<FieldId, i64>;

pub(super) struct Reading<'a> {
    model: &'a Model,
    /// The widest bounds of each field, by which a line's kind is told.
    widest: Vec<Interval>,
    cursor: TextCursor<'a>,
    /// Hidden counts that are known from elsewhere.
    pub(super) given: GivenCounts,
    /// The lines that are done, and the last line from which anything was asked.
    lines: usize,
    pub(super) line: usize,
    pub(super) tape: Option<Tape>,
}

#[derive(Clone, Copy)]
struct TextCursor<'a> {
    rest: &'a [u8],
    is_at_line_start: bool,
}

impl<'a> TextCursor<'a> {
    fn line(&self) -> &'a [u8] {
        self.rest.split(|&byte| byte == b'\n').next().unwrap_or_default()
    }

    /// Empty at the end of the line.
    fn token(&mut self) -> &'a [u8] {
        let start = self.rest.iter().position(|byte| *byte == b'\n' || !is_space(byte)).unwrap_or(self.rest.len());
        let length = self.rest[start..].iter().position(is_space).unwrap_or(self.rest.len() - start);
        self.take(start, length)
    }

    fn rest_of_line(&mut self) -> &'a [u8] {
        let line = self.line().strip_suffix(b"\r").unwrap_or(self.line());
        let start = usize::from(!self.is_at_line_start).min(line.len());
        self.take(start, line.len() - start)
    }

    fn take(&mut self, start: usize, length: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest[start..].split_at(length);
        self.is_at_line_start &= taken.is_empty();
        taken
    }

    fn literal(&mut self, text: &str) -> bool {
        tokens(text.as_bytes()).all(|word| self.token() == word)
    }

    fn is_at_line_end(mut self) -> bool {
        self.token().is_empty()
    }

    fn is_at_the_end(&self) -> bool {
        self.rest.iter().all(is_space)
    }
}

/// How well a line of the text suits a line of the spec.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// This many items suit it.
    Partly(usize),
    Wholly,
}

impl<'a> Reading<'a> {
    pub(super) fn new(model: &'a Model, text: &'a [u8]) -> Self {
        let (cursor, widest) = (TextCursor { rest: text, is_at_line_start: true }, WalkState::forecast(model).values);
        Self { model, widest, cursor, given: HashMap::new(), lines: 0, line: 1, tape: None }
    }

    /// The first line with something that the spec did not ask for.
    pub(super) fn line_left_over(&self) -> Option<usize> {
        let blank = self.cursor.rest.iter().position(|byte| !is_space(byte))?;
        Some(self.lines + 1 + self.cursor.rest[..blank].iter().filter(|&&byte| byte == b'\n').count())
    }

    fn note(&mut self, field: FieldId, bounds: MinMax, value: i64, word: &[u8]) {
        if let Some(tape) = &mut self.tape {
            tape.note(self.model.site(field), self.model.fields[field].kind(), bounds, value, word);
        }
    }

    /// What a token stands for, if it has the field's form. One that is recalled needs more to be known.
    fn meaning(&self, field: FieldId, token: &[u8]) -> Option<i64> {
        match &self.model.fields[field].values {
            Values::Numbers { .. } => self.model.fields[field].parsed(token),
            Values::Words(words) => words.iter().position(|word| word.as_bytes() == token).map(|place| place as i64),
            Values::Text { form, .. } => form.allows(token).then_some(token.len() as i64),
            _ => None,
        }
    }

    /// Looks at the next line only, and only as far as its first list or block.
    fn fit(&self, line: Option<&[LineItem]>) -> Fit {
        let mut cursor = self.cursor;
        for (place, item) in line.into_iter().flatten().enumerate() {
            let suits = match *item {
                LineItem::Literal(_, ref text) => cursor.literal(text),
                LineItem::Field(id) => {
                    let field = &self.model.fields[id];
                    let token = if field.has_spaces() { cursor.rest_of_line() } else { cursor.token() };
                    let is_within = |value: i64| self.widest[id].meets(Interval::point(value));
                    let suits =
                        matches!(field.values, Values::Recalled(_)) || self.meaning(id, token).is_some_and(is_within);
                    if field.columns.is_some() && (suits || token.is_empty()) {
                        return Fit::Wholly;
                    }
                    suits
                }
                LineItem::Either(_, ref branches) if place == 0 => {
                    return branches.iter().map(|branch| self.fit(first_line(branch))).max().unwrap_or(Fit::Wholly);
                }
                LineItem::Either(..) | LineItem::Repeat(_) => return Fit::Wholly,
            };
            if !suits {
                return Fit::Partly(place);
            }
        }
        let may_go_on = !self.cursor.is_at_line_start;
        if may_go_on || cursor.is_at_line_end() { Fit::Wholly } else { Fit::Partly(line.map_or(0, <[_]>::len)) }
    }
}

impl ValueSource for Reading<'_> {
    fn value(&mut self, progress: &mut SoFar, id: FieldId, bounds: MinMax) -> Walked<i64> {
        let field = &self.model.fields[id];
        let token = if field.has_spaces() { self.cursor.rest_of_line() } else { self.cursor.token() };
        self.line = self.lines + 1;
        token.clone_into(&mut progress.token);
        let value = match field.values {
            Values::Recalled(total) => progress.state.totals[total].places.get(token).copied(),
            _ => self.meaning(id, token),
        };
        let Some(value) = value.filter(|_| !token.is_empty() || bounds.0 <= 0) else {
            let cause = match token {
                [] => tr!("a value of `{}` is missing", field.name),
                _ => tr!("{} is no value of `{}`", quoted(token), field.name),
            };
            return Err(Refusal::new(&field.span, cause));
        };
        self.note(id, bounds, value, if field.is_text() { token } else { &[] });
        Ok(value)
    }

    fn count(&mut self, _: &mut SoFar, field: FieldId, bounds: MinMax, counted: Counted) -> Walked<Option<i64>> {
        self.line = self.lines + 1;
        let count = self.given.get(&field).copied().or_else(|| match counted {
            Counted::ValuesOnTheLine => {
                // A hidden length comes just before its list.
                let is_a_tree = self.model.fields[field + 1].rules.is_a_tree();
                Some(tokens(self.cursor.line()).filter(|token| !is_a_tree || *token != b"null").count() as i64)
            }
            Counted::Lines => {
                Some(self.cursor.rest.trim_ascii_end().split_inclusive(|&byte| byte == b'\n').count() as i64)
            }
            Counted::Rounds => None,
        });
        Ok(count.inspect(|&count| self.note(field, bounds, count, &[])))
    }

    fn branch(&mut self, _: &mut SoFar, field: FieldId, branches: &[Block]) -> Walked<usize> {
        let branch =
            (0..branches.len()).rev().max_by_key(|&branch| self.fit(first_line(&branches[branch]))).unwrap_or(0);
        self.note(field, (0, branches.len() as i64 - 1), branch as i64, &[]);
        Ok(branch)
    }

    fn gap(&mut self, field: FieldId, most: i64) -> Walked<i64> {
        let (mut gap, mut ahead) = (0, self.cursor);
        while ahead.literal("null") {
            (gap, self.cursor) = (gap + 1, ahead);
        }
        if let Some(tape) = &mut self.tape {
            tape.note(shape_site(field), DrawKind::Choice, (0, most), gap, &[]);
        }
        let field = &self.model.fields[field];
        let orphan = || Refusal::new(&field.span, tr!("a node of `{}` has no parent", field.name));
        (gap <= most).then_some(gap).ok_or_else(orphan)
    }

    fn literal(&mut self, span: &Span, text: &str) -> Walked<()> {
        self.line = self.lines + 1;
        self.cursor.literal(text).then_some(()).ok_or_else(|| Refusal::new(span, tr!("`{text}` is missing")))
    }

    fn end_line(&mut self, span: &Span) -> Walked<()> {
        self.line = self.lines + 1;
        match self.cursor.token() {
            // A program that reads an empty line fails if the input has already ended.
            [] if self.cursor.rest.is_empty() && self.cursor.is_at_line_start => {
                Err(Refusal::new(span, tr("an empty line is missing")))
            }
            [] => {
                self.cursor =
                    TextCursor { rest: self.cursor.rest.get(1..).unwrap_or_default(), is_at_line_start: true };
                self.lines += 1;
                Ok(())
            }
            extra => Err(Refusal::new(span, tr!("the line should end before {}", quoted(extra)))),
        }
    }

    fn has_round(&mut self, id: RepeatId, rounds: i64, following: Option<&[LineItem]>) -> bool {
        let repeat = &self.model.repeats[id];
        let hidden = self.model.hidden_count(&repeat.rounds).expect("only a hidden count is unknown");
        let (bounds, is_outermost) = (self.widest[hidden].ends(), self.model.fields[hidden].scopes.is_empty());
        let is_fixed = |line: &[LineItem]| line.iter().all(|item| matches!(item, LineItem::Literal(..)));
        let has_round = match following {
            _ if !self.cursor.is_at_line_start => !self.cursor.is_at_line_end(),
            _ if self.cursor.is_at_the_end() => false,
            Some(terminator) if is_fixed(terminator) => self.fit(following) != Fit::Wholly,
            None if is_outermost => true,
            _ => rounds < bounds.1 && self.fit(first_line(&repeat.body)) == Fit::Wholly,
        };
        if !has_round {
            self.note(hidden, bounds, rounds, &[]);
        }
        has_round && rounds <= bounds.1
    }
}
