//! Says what is likely wrong with a spec that does not parse.

use stress_locale::{tr, untranslated};

use super::error::{SpecError, suggestion};

pub(super) const LONG_NUMBER: &str = untranslated("describe a long number as a word: `x: /[1-9][0-9]{0,99}/`");
const VALUES: &str =
    untranslated("write a range such as `1..100`, words such as `U|D`, or characters such as `\"a-z\"`");

/// Turns the tokens that could have come next into one likely cause.
pub(super) fn explain(source: &str, offset: usize, expected: &[&str]) -> SpecError {
    let (before, after) = source.split_at(offset);
    let statement = before.rsplit(['\n', '\r', ';', '{']).next().unwrap_or_default().trim();
    let first_word = statement.split(|sign: char| !sign.is_alphabetic()).next().unwrap_or_default();
    let next = after.chars().next();
    let is_at_the_end = next.is_none_or(|sign| "\n\r;#".contains(sign));
    let wants = |token: &str| expected.iter().any(|expected| expected.trim_matches('"') == token);
    let wants_a_value = wants("a name") && wants("(") && !wants(",") && !wants("%");
    if let Some(help) = suggestion(first_word, ["repeat", "either", "require"]).filter(|_| !statement.contains(':')) {
        let start = before.trim_end().len() - statement.len();
        return SpecError::new(&(start..start + first_word.len()), tr!("`{first_word}` is no keyword"), help);
    }
    let (message, help) = match () {
        _ if wants("less nesting") => (tr("this is nested too deeply"), tr("brackets and braces may nest 12 deep")),
        _ if wants("a shorter number") => (tr("this number has too many digits"), tr(LONG_NUMBER)),
        _ if wants("a closing quote") => (tr("the quote is not closed"), tr("add the closing `\"`")),
        _ if wants("/") && !wants("%") && !wants("a name") => {
            (tr("the pattern is not closed"), tr("add the closing `/`"))
        }
        _ if wants(")") => (tr("a `)` is missing"), tr("close the bracket here")),
        _ if wants("]") => (tr("a `]` is missing"), tr("write a list as `a[n]: 1..9`, and a grid as `g[n][m]: 0|1`")),
        _ if wants("{") && !wants("(") || wants("{") && wants("%") => {
            (tr("a `{` is missing"), tr("put the lines in braces: `repeat n { x: 1..9 }`"))
        }
        _ if wants("}") && next.is_none() => (tr("a `}` is missing"), tr("close the block here")),
        _ if wants(":") && !statement.ends_with(')') && first_word != "require" => {
            (tr("a `:` and the values are missing"), tr("give each name its values, as in `n: 1..100, m: 1..n`"))
        }
        _ if wants("==") && is_at_the_end => {
            (tr("this rule compares nothing"), tr("write a comparison, such as `require k <= n`"))
        }
        _ if wants_a_value && !statement.is_empty() && !statement.ends_with(',') => {
            (tr("a value is missing"), tr(VALUES))
        }
        _ if next == Some('}') => (tr("this `}` closes nothing"), tr("remove it")),
        _ if is_at_the_end => {
            (tr("the line ends too soon"), tr("a line is like `n: 1..100, m: 1..n`, with no comma at its end"))
        }
        _ => (
            tr("this is not expected here"),
            tr("a line is like `n: 1..100, m: 1..n`, with `..` in a range and a comma between fields"),
        ),
    };
    SpecError::new(&(offset..offset + next.filter(|_| !is_at_the_end).map_or(0, char::len_utf8)), message, help)
}
