//! Makes foreign text harmless: a program's output on a terminal, and a file name in a printed command.

use std::ffi::OsStr;

/// Whether a terminal would obey this character, or reorder the line for it.
fn is_active(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn escaped(text: &str, keeps: &[char]) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            _ if !is_active(character) || keeps.contains(&character) => shown.push(character),
            '\0'..='\x7f' => shown.extend((character as u8).escape_ascii().map(char::from)),
            _ => shown.extend(character.escape_unicode()),
        }
    }
    shown
}

/// Text of several lines.
pub(crate) fn text(text: &str) -> String {
    escaped(text, &['\n', '\t'])
}

/// A name, which must stay on its line.
pub(crate) fn name(name: impl AsRef<OsStr>) -> String {
    escaped(&name.as_ref().to_string_lossy(), &[])
}

/// One word of a command that can be pasted into a shell.
pub(crate) fn word(word: &OsStr) -> String {
    if cfg!(windows) {
        return stress_checker::powershell_word(&word.to_string_lossy(), is_active);
    }
    let is_plain = |character: char| character.is_alphanumeric() || "-_./=:,+@%".contains(character);
    match word.to_str().filter(|text| !text.contains(is_active)) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) && !text.starts_with('=') => text.to_owned(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_that_a_terminal_obeys_is_left() {
        assert_eq!(text("빵\x1b[2J\r\n\t\u{9b}\u{202e}\0"), "빵\\x1b[2J\\r\n\t\\u{9b}\\u{202e}\\x00");
        assert_eq!(name("a\nb"), "a\\nb");
    }

    #[test]
    #[cfg(unix)]
    fn words_are_quoted_only_when_they_need_it() {
        let words =
            [("빵/a.py", "빵/a.py"), ("", "''"), ("[1] $(a)'s", r"'[1] $(a)'\''s'"), ("a'\x1b\n", r"$'a\'\x1b\n'")];
        for (raw, quoted) in words {
            assert_eq!(word(raw.as_ref()), quoted);
        }
    }
}
