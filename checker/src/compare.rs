//! Whether two outputs say the same.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

/// What counts as the same output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Compare {
    /// The same words, however they are spaced.
    #[default]
    Tokens,
    /// The same lines, but for spaces at their ends and blank lines at the end.
    Lines,
    /// The same bytes.
    Exact,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Comparison {
    pub(crate) compare: Compare,
    pub(crate) tolerance: Option<f64>,
    /// A folder's checker may insist on the ends of lines, because its judge trims outputs first.
    pub(crate) trims_for_checker: bool,
}

impl Comparison {
    /// An output as the checker is to see it.
    pub(crate) fn for_checker(self, output: &[u8]) -> Cow<'_, [u8]> {
        if !self.trims_for_checker {
            return output.into();
        }
        let mut trimmed: Vec<u8> = lines(output).flat_map(|line| [line, b"\n"]).flatten().copied().collect();
        trimmed.pop();
        trimmed.into()
    }

    pub(crate) fn accepts(self, expected: &[u8], actual: &[u8]) -> bool {
        expected == actual
            || match self.compare {
                Compare::Tokens => {
                    pairwise(tokens(expected), tokens(actual), |left, right| self.same_token(left, right))
                }
                Compare::Lines => pairwise(lines(expected), lines(actual), |left, right| self.same_layout(left, right)),
                Compare::Exact => self.same_layout(expected, actual),
            }
    }

    fn same_layout(self, expected: &[u8], actual: &[u8]) -> bool {
        let same_kind = |left: &u8, right: &u8| is_space(left) == is_space(right);
        pairwise(expected.chunk_by(same_kind), actual.chunk_by(same_kind), |left, right| self.same_token(left, right))
    }

    fn same_token(self, expected: &[u8], actual: &[u8]) -> bool {
        let number = |token| str::from_utf8(token).ok()?.parse::<f64>().ok().filter(|value| value.is_finite());
        let is_near = |tolerance: f64| {
            let (expected, actual) = (number(expected)?, number(actual)?);
            // The epsilon accepts an error of exactly the tolerance, which decimals cannot hit in binary.
            Some((expected - actual).abs() <= (tolerance + f64::EPSILON) * expected.abs().max(1.0))
        };
        expected == actual || self.tolerance.and_then(is_near) == Some(true)
    }
}

/// Whether `actual` holds the expected answer, on lines of its own or at its very end, and more besides.
pub(crate) fn is_amid_extra_output(expected: &[u8], actual: &[u8]) -> bool {
    let count = tokens(expected).count();
    let ends_with_it = tokens(actual).rev().take(count).eq(tokens(expected).rev());
    let mut rest = lines(actual);
    let has_its_lines = lines(expected).all(|wanted| rest.any(|line| tokens(line).eq(tokens(wanted))));
    count > 0 && tokens(actual).count() > count && (ends_with_it || has_its_lines)
}

/// Whether two outputs have decimals, and differ by no more than rounding them would explain.
pub(crate) fn is_nearly_equal(expected: &[u8], actual: &[u8]) -> bool {
    let lenient = Comparison { tolerance: Some(1e-4), ..Comparison::default() };
    (expected.contains(&b'.') || actual.contains(&b'.')) && lenient.accepts(expected, actual)
}

fn pairwise<'a>(
    mut left: impl Iterator<Item = &'a [u8]>,
    mut right: impl Iterator<Item = &'a [u8]>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> bool {
    left.all(|one| right.next().is_some_and(|other| same(one, other))) && right.next().is_none()
}

pub(crate) fn is_space(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub(crate) fn tokens(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split(is_space).filter(|token| !token.is_empty())
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether tokens, lines and exact accept it.
    fn accepted(expected: &str, actual: &str, tolerance: Option<f64>) -> [bool; 3] {
        [Compare::Tokens, Compare::Lines, Compare::Exact].map(|compare| {
            Comparison { compare, tolerance, ..Comparison::default() }.accepts(expected.as_bytes(), actual.as_bytes())
        })
    }

    #[test]
    fn each_mode_forgives_its_own_spacing() {
        assert_eq!(accepted("3\n2\n", "3\n2\n", None), [true, true, true]);
        assert_eq!(accepted("3\n2\n", "3 \r\n2\n\n", None), [true, true, false]);
        assert_eq!(accepted("3\n2\n", "3 2", None), [true, false, false]);
        for wrong in ["3\n", "3\n2\n1\n", "32\n", "3\n2.0\n", ""] {
            assert_eq!(accepted("3\n2\n", wrong, None), [false; 3], "{wrong:?}");
        }
    }

    #[test]
    fn the_tolerance_is_absolute_or_relative() {
        for (expected, near) in [("0.5\n", "0.500001\n"), ("2000000\n", "2000001.5\n"), ("0\n", "-0.0\n")] {
            assert_eq!(accepted(expected, near, Some(1e-6)), [true; 3], "{near:?}");
        }
        for far in ["0.500002\n", "nan\n", "inf\n", "half\n"] {
            assert_eq!(accepted("0.5\n", far, Some(1e-6)), [false; 3], "{far:?}");
        }
    }

    #[test]
    fn debug_prints_are_told_from_wrong_answers() {
        for noisy in ["dist 9\n3\n2\n", "3\nhere\n2\ndone\n", "answer: 3 2"] {
            assert!(is_amid_extra_output(b"3\n2\n", noisy.as_bytes()), "{noisy:?}");
        }
        for wrong in ["3\n1\n", "3 2", "2\n3\n7\n", "0 3 2 0\n5\n"] {
            assert!(!is_amid_extra_output(b"3\n2\n", wrong.as_bytes()), "{wrong:?}");
        }
    }
}
