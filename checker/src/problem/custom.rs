//! A problem of the user's own as a [`Domain`]: its inputs are text, and all its parts are programs.

use std::borrow::Cow;
use std::convert::Infallible;
use std::sync::Arc;

use stress_runner::{OUTPUT_CAP, decode_text};

use super::{Cases, Domain};
use crate::compare::tokens;
use crate::judge::Finding;
use crate::minimize::{self, Minimizer};
use crate::solver::{BuiltInSolver, Solver};
use crate::source::Generated;
use crate::{Diagnosis, Error, ProblemListing, Sampling, Session};

pub(crate) struct Custom;

/// An input of unknown format. The fields are in the order in which they decide which is smaller.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Text {
    pub(crate) tokens: usize,
    /// Minus signs aside, so that -1 comes before 7.
    characters: usize,
    magnitude: u128,
    length: usize,
    pub(crate) bytes: Arc<[u8]>,
}

impl Text {
    pub(crate) fn new(bytes: &[u8]) -> Self {
        let mut text = Self { tokens: 0, characters: 0, magnitude: 0, length: bytes.len(), bytes: bytes.into() };
        for token in tokens(bytes) {
            let number = Self::integer(token);
            text.tokens += 1;
            text.characters += token.len() - usize::from(number.is_some_and(i64::is_negative));
            text.magnitude += u128::from(number.unwrap_or_default().unsigned_abs());
        }
        text
    }

    /// A token's value, if printing that gives the token back: `007` is a string.
    pub(crate) fn integer(token: &[u8]) -> Option<i64> {
        let is_plain = matches!(token, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        str::from_utf8(token).ok().filter(|_| is_plain)?.parse().ok()
    }
}

impl Domain for Custom {
    type Input = Text;
    type Answer = Infallible;

    const NAME: Option<&'static str> = None;
    const SAMPLES: &'static [&'static str] = &[];
    const LARGEST_INPUT: u64 = OUTPUT_CAP;

    fn listing() -> Option<ProblemListing> {
        None
    }

    fn parse(bytes: &[u8]) -> Result<Text, String> {
        Ok(Text::new(bytes))
    }

    fn text(input: &Text) -> Cow<'_, [u8]> {
        Cow::Borrowed(&input.bytes)
    }

    fn solver(name: &str) -> Result<BuiltInSolver<Self>, Error> {
        Err(Error::Usage(format!("only built-in problems have a solver `{name}`; name a program with --solution")))
    }

    fn cases(_sampling: &Sampling) -> Result<Option<Cases<Text>>, Error> {
        Ok(None)
    }

    fn minimize(minimizer: &mut Minimizer<Self>, seed: Option<Generated>) {
        minimize::custom(minimizer, seed);
    }

    fn diagnose(_session: &Session, _subject: &Solver<Self>, _findings: [&Finding<Self>; 2]) -> Vec<Diagnosis> {
        Vec::new()
    }

    fn explain(_input: &Text, _mistake: Option<&str>) -> Option<String> {
        None
    }
}

/// Undoes what other systems do to a file. Bytes in no known encoding are kept as they are.
pub(super) fn with_unix_lines(bytes: &[u8]) -> Vec<u8> {
    let text = decode_text(bytes);
    let line_end = if text.contains('\n') { "\r\n" } else { "\r" };
    if text.contains(char::REPLACEMENT_CHARACTER) { bytes.to_vec() } else { text.replace(line_end, "\n").into_bytes() }
}

pub(super) fn with_final_newline(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = with_unix_lines(bytes);
    if bytes.last().is_some_and(|&last| last != b'\n') {
        bytes.push(b'\n');
    }
    bytes
}

pub(super) fn without_stray_spaces(bytes: &[u8]) -> Vec<u8> {
    decode_text(bytes).trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into_bytes()
}

pub(super) fn with_single_spaces(bytes: &[u8]) -> Vec<u8> {
    let text = decode_text(bytes);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect::<String>().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fewer_tokens_come_first_then_shorter_then_nearer_zero() {
        let ascending =
            ["1\n99999\n", "2\n0 1\n", "2\n1 0\n", "2\n0 -1\n", "2\n-1 -1\n", "2\n0 7\n", "2\n0 10\n", "3\n0 0 0\n"];
        assert!(ascending.map(|text| Text::new(text.as_bytes())).is_sorted_by(|left, right| left < right));
    }

    #[test]
    fn tidying_goes_from_line_ends_to_spaces() {
        let forms: Vec<_> = crate::problem::tidied("\u{FEFF}2 \r\n\r\n1\u{A0}\t2".as_bytes()).collect();
        assert_eq!(forms, ["2 \n\n1\u{A0}\t2\n".as_bytes(), "2\n\n1\u{A0}\t2\n".as_bytes(), b"2\n1 2\n"]);
        assert_eq!(with_final_newline(b"2\r1 2"), b"2\n1 2\n");
    }
}
