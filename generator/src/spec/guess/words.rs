//! Guesses what a field of words may hold: a few known words, a fixed form, or some characters.

use std::collections::BTreeSet;

use super::column::{Column, Known};

/// With this many different letters, the whole alphabet is taken to be allowed.
const MANY_LETTERS: usize = 9;
const FEW_WORDS: usize = 8;

/// The earlier field that gives every word its length.
pub(super) fn length_from(column: &Column, known: &[Known], rival: Option<&str>) -> Option<String> {
    let length = |known: &Known| if known.is_a_number { known.name.clone() } else { format!("len({})", known.name) };
    let gives_it = |known: &&Known| {
        column.cells.iter().all(|cell| {
            let other = known.place.token(&cell.line.latest);
            let length =
                other.and_then(|other| if known.is_a_number { other.integer } else { Some(other.text.len() as i64) });
            length == Some(cell.token.text.len() as i64)
        })
    };
    known.iter().filter(gives_it).min_by_key(|known| (!known.is_a_number, Some(&*known.name) == rival)).map(length)
}

/// The words themselves, if they are few and come again, or are not ASCII.
pub(super) fn listed(column: &Column) -> Option<String> {
    let words: BTreeSet<_> = column.texts().collect();
    let are_few =
        words.len() <= FEW_WORDS && (2 * words.len() <= column.cells.len() || words.iter().all(|word| word.len() == 1));
    let mut words: Vec<_> = words
        .iter()
        .filter(|_| are_few || words.iter().any(|word| !word.is_ascii()))
        .map(|word| quoted(word))
        .collect();
    // One quoted word alone would be a set of characters.
    words.extend(words.first().cloned().filter(|word| words.len() == 1 && word.len() > "'x'".len()));
    (!words.is_empty()).then(|| words.join("|"))
}

/// A pattern for words such as `07:10`, in which the same places always hold digits, or for long numbers.
pub(super) fn pattern(column: &Column) -> Option<String> {
    let words: Vec<_> = column.texts().map(str::as_bytes).collect();
    if words.iter().all(|word| word[0] != b'0' && word.iter().all(u8::is_ascii_digit))
        && column.texts().any(|word| word.contains(|digit| digit > '1'))
    {
        return Some(format!("/[1-9][0-9]{{0,{}}}/", words.iter().map(|word| word.len() - 1).max()?));
    }
    let first = words
        .first()
        .filter(|first| first.iter().any(u8::is_ascii_digit) && first.iter().any(u8::is_ascii_punctuation))?;
    words.iter().all(|word| word.len() == first.len()).then_some(())?;
    let class = |place: usize| {
        let signs: BTreeSet<char> = words.iter().map(|word| word[place].into()).collect();
        match (*signs.first()?, *signs.last()?) {
            (least, most) if least == most => {
                Some(format!("{}{least}", if least.is_ascii_alphanumeric() { "" } else { "\\" }))
            }
            (least @ '0'..='9', most @ '0'..='9') => Some(format!("[{least}-{most}]")),
            _ => None,
        }
    };
    Some(format!("/{}/", (0..first.len()).map(class).collect::<Option<String>>()?))
}

/// A range of lengths, or the one length that many words share.
pub(super) fn lengths<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let lengths: Vec<_> = texts.map(str::len).collect();
    let (least, most) = (lengths.iter().copied().min().unwrap_or(1), lengths.iter().copied().max().unwrap_or(1));
    if least == most && lengths.len() > 2 { most.to_string() } else { format!("{}..{most}", least.min(2)) }
}

pub(super) fn characters<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let mut seen: BTreeSet<char> = texts.flat_map(str::chars).collect();
    let mut set = String::new();
    for (class, many) in [('a'..='z', MANY_LETTERS), ('A'..='Z', MANY_LETTERS), ('1'..='9', 6)] {
        if seen.range(class.clone()).count() >= many {
            set.extend([*class.start(), '-', *class.end()]);
            seen.retain(|sign| !class.contains(sign));
        }
    }
    // At the end, a dash makes no range.
    let dash = seen.take(&'-');
    set.extend(seen.into_iter().chain(dash));
    quoted(&set)
}

pub(super) fn quoted(word: &str) -> String {
    let escaped = |sign: char| "\\\"“”".contains(sign).then_some('\\').into_iter().chain([sign]);
    format!("\"{}\"", word.chars().flat_map(escaped).collect::<String>())
}

/// A pattern for words of the same characters and lengths as these.
pub(super) fn any_of(column: &Column) -> String {
    let signs: BTreeSet<char> = column.texts().flat_map(str::chars).collect();
    let class: String = signs
        .into_iter()
        .flat_map(|sign| (!sign.is_ascii_alphanumeric()).then_some('\\').into_iter().chain([sign]))
        .collect();
    format!("/[{class}]{{{}}}/", lengths(column.texts()).replace("..", ","))
}
