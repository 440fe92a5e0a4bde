//! A JSON value, and the one way in which it is printed. The harnesses read no other.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Value {
    Null,
    Boolean(bool),
    /// As it was written, so that no digit is lost.
    Number(String),
    Text(String),
    List(Vec<Value>),
    Object(BTreeMap<String, Value>),
}

impl Value {
    /// Its value if it is written as an integer, or the nearest one that fits.
    pub fn integer(&self) -> Option<i128> {
        let Self::Number(text) = self else { return None };
        let nearest = || if text.starts_with('-') { i128::MIN } else { i128::MAX };
        (!text.contains(['.', 'e', 'E'])).then(|| text.parse().unwrap_or_else(|_| nearest()))
    }

    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// A list's items. Any other value has none.
    pub fn items(&self) -> &[Self] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The values in it that are not lists, at any depth.
    pub fn leaves(&self) -> Vec<&Self> {
        if let Self::List(items) = self { items.iter().flat_map(Self::leaves).collect() } else { vec![self] }
    }

    /// The number of a list's items, or of a string's characters.
    pub fn length(&self) -> Option<usize> {
        match self {
            Self::List(items) => Some(items.len()),
            Self::Text(text) => Some(text.chars().count()),
            _ => None,
        }
    }
}

impl From<i128> for Value {
    fn from(number: i128) -> Self {
        Self::Number(number.to_string())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let comma = |place| if place == 0 { "" } else { ", " };
        match self {
            Self::Null => out.write_str("null"),
            Self::Boolean(truth) => truth.fmt(out),
            Self::Number(text) => out.write_str(text),
            Self::Text(text) => {
                out.write_char('"')?;
                text.chars().try_for_each(|character| match character {
                    '"' | '\\' => write!(out, "\\{character}"),
                    '\n' => out.write_str("\\n"),
                    '\t' => out.write_str("\\t"),
                    ..' ' => write!(out, "\\u{:04x}", u32::from(character)),
                    _ => out.write_char(character),
                })?;
                out.write_char('"')
            }
            Self::List(items) => {
                out.write_char('[')?;
                items.iter().enumerate().try_for_each(|(place, item)| write!(out, "{}{item}", comma(place)))?;
                out.write_char(']')
            }
            Self::Object(entries) => {
                out.write_char('{')?;
                for (place, (key, item)) in entries.iter().enumerate() {
                    write!(out, "{}{}: {item}", comma(place), Self::Text(key.clone()))?;
                }
                out.write_char('}')
            }
        }
    }
}

/// A function's input: one line for each argument.
pub fn print_arguments(arguments: &[Value]) -> String {
    arguments.iter().map(|argument| format!("{argument}\n")).collect()
}
