//! Quoting for the commands that reports suggest on Windows.

/// PowerShell takes each of these for an apostrophe.
const APOSTROPHES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// One word of a command that can be pasted into PowerShell. No character that `is_hidden` stands in it as itself.
pub fn powershell_word(word: &str, is_hidden: impl Fn(char) -> bool) -> String {
    let is_plain = |character: char| character.is_alphanumeric() || r"-_./\=:+%".contains(character);
    // It splits `-a.b` in two, and leaves `--a.b` alone.
    let may_split = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if !word.is_empty() && word.chars().all(is_plain) && !may_split {
        return word.to_owned();
    }
    if !word.contains(&is_hidden) {
        let doubled = word.chars().flat_map(|it| APOSTROPHES.contains(&it).then_some(it).into_iter().chain([it]));
        return format!("'{}'", String::from_iter(doubled));
    }
    let spelled = word.chars().map(|character| match character {
        _ if is_hidden(character) => format!("$([char]{})", u32::from(character)),
        '`' | '$' | '"' | '“' | '”' | '„' => format!("`{character}"),
        _ => character.to_string(),
    });
    format!("\"{}\"", String::from_iter(spelled))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_quoted_only_when_they_need_it() {
        let words = [
            (r"C:\빵\a.py", r"C:\빵\a.py"),
            ("", "''"),
            ("1,2", "'1,2'"),
            ("-a.py", "'-a.py'"),
            ("it's $a’s", "'it''s $a’’s'"),
            ("$n\n\"", "\"`$n$([char]10)`\"\""),
        ];
        for (raw, quoted) in words {
            assert_eq!(super::powershell_word(raw, char::is_control), quoted);
        }
    }
}
