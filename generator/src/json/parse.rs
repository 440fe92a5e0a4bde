//! Reads JSON as people write it. Python prints `['a', True]`, and a blog curls the quotes, so a JSON library
//! would refuse most examples.

use stress_locale::tr;

use super::Value;

const DEEPEST: usize = 200;
const SHOWN: usize = 20;
const WORDS: [(&str, Value); 4] =
    [("true", Value::Boolean(true)), ("false", Value::Boolean(false)), ("null", Value::Null), ("none", Value::Null)];

/// A text that is one value.
pub fn parse_value(text: &str) -> Result<Value, String> {
    match parse_leading_value(text)? {
        (value, rest) if rest.trim().is_empty() => Ok(value),
        (_, rest) => Err(Parser { rest: rest.trim_start() }.expected(tr("nothing more"))),
    }
}

/// The value that a text starts with, and the rest of the text.
pub fn parse_leading_value(text: &str) -> Result<(Value, &str), String> {
    let mut parser = Parser { rest: text };
    Ok((parser.value(0)?, parser.rest))
}

/// Values on lines of their own or between commas. Each may have `name =` before it.
pub fn parse_arguments(text: &str) -> Result<Vec<Value>, String> {
    let (mut parser, mut arguments) = (Parser { rest: text }, Vec::new());
    while parser.peek().is_some() {
        let after_name = parser.rest.trim_start_matches(|letter: char| letter.is_alphanumeric() || letter == '_');
        parser.rest = after_name.trim_start().strip_prefix('=').unwrap_or(parser.rest);
        let argument = parser.value(0).and_then(|value| {
            let ends_line = parser.rest.lines().next().unwrap_or_default().trim().is_empty();
            if ends_line | parser.take(',') { Ok(value) } else { Err(parser.expected(tr("the end of the line"))) }
        });
        arguments.push(argument.map_err(|cause| tr!("argument {}: {cause}", arguments.len() + 1))?);
    }
    Ok(arguments)
}

struct Parser<'a> {
    rest: &'a str,
}

impl Parser<'_> {
    /// The next character that is not a space.
    fn peek(&mut self) -> Option<char> {
        self.rest =
            self.rest.trim_start_matches(|space: char| space.is_whitespace() || "\u{200B}\u{FEFF}".contains(space));
        self.rest.chars().next()
    }

    fn take(&mut self, wanted: char) -> bool {
        let is_there = self.peek() == Some(wanted);
        if is_there {
            self.next();
        }
        is_there
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn expected(&self, what: &str) -> String {
        match self.rest.lines().next() {
            Some(line) => tr!("expected {what}, but found `{}`", line.chars().take(SHOWN).collect::<String>()),
            None => tr!("expected {what}, but the text ends"),
        }
    }

    fn value(&mut self, depth: usize) -> Result<Value, String> {
        if depth > DEEPEST {
            return Err(tr!("lists are nested more than {DEEPEST} deep"));
        }
        match self.peek() {
            Some('[') => self.items(']', |parser| parser.value(depth + 1)).map(Value::List),
            Some('(') => self.items(')', |parser| parser.value(depth + 1)).map(Value::List),
            Some('{') => {
                self.items('}', |parser| parser.entry(depth + 1)).map(|it| Value::Object(it.into_iter().collect()))
            }
            Some('"') => self.text(&['"']),
            Some('\'') => self.text(&['\'']),
            Some('“' | '”') => self.text(&['”', '“', '"']),
            Some('‘') => self.text(&['’']),
            _ => self.word(),
        }
    }

    fn items<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Result<T, String>) -> Result<Vec<T>, String> {
        self.next();
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(',') && self.peek() != Some(close) {
                return Err(self.expected(&tr!("`,` or `{close}`")));
            }
        }
        Ok(items)
    }

    fn entry(&mut self, depth: usize) -> Result<(String, Value), String> {
        let key = match self.value(depth)? {
            Value::Text(key) => key,
            key => key.to_string(),
        };
        if self.take(':') { Ok((key, self.value(depth)?)) } else { Err(self.expected("`:`")) }
    }

    fn text(&mut self, closers: &[char]) -> Result<Value, String> {
        self.next();
        let mut units = Vec::new();
        loop {
            let character = match self.next() {
                None | Some('\n') => return Err(tr("a string has no closing quote").to_owned()),
                Some(close) if closers.contains(&close) => return Ok(Value::Text(String::from_utf16_lossy(&units))),
                Some('\\') => {
                    units.push(self.escape());
                    continue;
                }
                Some(character) => character,
            };
            units.extend_from_slice(character.encode_utf16(&mut [0; 2]));
        }
    }

    /// What follows a backslash, in UTF-16. A backslash that escapes nothing stands for itself.
    fn escape(&mut self) -> u16 {
        let digits = self.rest.strip_prefix('u').and_then(|rest| u16::from_str_radix(rest.get(..4)?, 16).ok());
        let letter = self.rest.chars().next().and_then(|letter| "ntrbf\"'/\\".find(letter));
        let (unit, length) = match (digits, letter) {
            (Some(unit), _) => (unit, 5),
            (_, Some(place)) => (b"\n\t\r\x08\x0C\"'/\\"[place].into(), 1),
            _ => (b'\\'.into(), 0),
        };
        self.rest = &self.rest[length..];
        unit
    }

    fn word(&mut self) -> Result<Value, String> {
        let rest = self.rest.trim_start_matches(|part: char| part.is_alphanumeric() || "+-−.".contains(part));
        let word = &self.rest[..self.rest.len() - rest.len()];
        let known = || WORDS.into_iter().find(|(known, _)| word.eq_ignore_ascii_case(known)).map(|(_, value)| value);
        let value =
            number(word).or_else(known).ok_or_else(|| self.expected(tr("a JSON value (a string needs quotes)")))?;
        self.rest = rest;
        Ok(value)
    }
}

/// A number in JSON's spelling. One with a leading zero, such as `0101`, is a string of digits.
fn number(word: &str) -> Option<Value> {
    let word = word.strip_prefix('+').unwrap_or(word).replace('−', "-");
    let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let unsigned = word.strip_prefix('-').unwrap_or(&word);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let parts = [whole, fraction, exponent.strip_prefix(['+', '-']).unwrap_or(exponent)];
    (parts.into_iter().all(are_digits) && (whole == "0" || !whole.starts_with('0'))).then_some(Value::Number(word))
}

#[cfg(test)]
mod tests;
