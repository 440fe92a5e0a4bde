//! Reads whole numbers from text, however it is spaced.

use std::fmt::Display;
use std::num::IntErrorKind;
use std::ops::RangeInclusive;

use stress_locale::tr;

use crate::InputError;

/// The most characters of a bad token that a message quotes.
const QUOTE_LENGTH: usize = 20;

pub(crate) struct Numbers<'a> {
    rest: &'a str,
    /// The line of the latest token.
    pub(crate) line: usize,
}

impl<'a> Numbers<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1 }
    }

    /// Reads the next number, which messages call `what`.
    pub(crate) fn read(&mut self, what: impl Display, allowed: RangeInclusive<usize>) -> Result<usize, InputError> {
        let (least, most) = (allowed.start(), allowed.end());
        self.read_where(what, tr!("from {least} to {most}"), |number| allowed.contains(&number))
    }

    /// Reads the next number, which must be as `expected` describes and `is_allowed` checks.
    pub(crate) fn read_where(
        &mut self,
        what: impl Display,
        expected: impl Display,
        is_allowed: impl Fn(usize) -> bool,
    ) -> Result<usize, InputError> {
        let Some(token) = self.token() else {
            return Err(self.error(tr!("a number is missing: the input ends before {what}")));
        };
        let number = match token.parse::<i64>() {
            Ok(number) => usize::try_from(number).ok(),
            Err(error) if *error.kind() == IntErrorKind::InvalidDigit => {
                return Err(self.error(tr!("{what} is \"{}\", not a whole number", quote(token))));
            }
            Err(_) => None,
        };
        let refusal = || self.error(tr!("{what} is {}, but must be {expected}", quote(token)));
        number.filter(|&number| is_allowed(number)).ok_or_else(refusal)
    }

    /// Checks that nothing follows `last`, the final part of the input.
    pub(crate) fn finish(&mut self, last: &str) -> Result<(), InputError> {
        match self.token().map(quote) {
            Some(token) => Err(self.error(tr!("there is an extra \"{token}\" after {last}"))),
            None => Ok(()),
        }
    }

    /// An error on the line of the latest token.
    pub(crate) fn error(&self, cause: String) -> InputError {
        InputError { line: self.line, cause }
    }

    fn token(&mut self) -> Option<&'a str> {
        let (gap, rest) = self.rest.split_at(self.rest.find(|c| !is_space(c))?);
        // LF, CRLF and a lone CR each end one line.
        self.line += gap.matches(['\n', '\r']).count() - gap.matches("\r\n").count();
        let (token, rest) = rest.split_at(rest.find(is_space).unwrap_or(rest.len()));
        self.rest = rest;
        Some(token)
    }
}

/// White space, and the zero-width characters that text copied from a web page brings along.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

fn quote(token: &str) -> String {
    let mut characters = token.chars();
    let start: String = characters.by_ref().take(QUOTE_LENGTH).collect();
    let cut = if characters.next().is_some() { "..." } else { "" };
    format!("{}{cut}", start.escape_debug())
}
