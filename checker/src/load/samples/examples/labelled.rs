//! LeetCode's examples: `Input:` and `Output:` lines, in English, Korean or Chinese.

use std::sync::LazyLock;

use regex_lite::Regex;
use stress_generator::json::{Value, parse_arguments, parse_leading_value};
use stress_locale::tr;

use super::{AnswerForm, Example};
use crate::load::samples::tables::pattern;

/// A design problem's labels have no colon, and stand alone on their lines.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    let words = r"input|입력|输入|output|출력|输出|example ?\d*|示例 ?\d*|explanation|解释|constraints";
    pattern(&format!(r"(?im)(?:^|[\s*>])({words})\**[ \t]*[:：]\**|^[ \t*>]*({words})[ \t*]*$"))
});
/// The list after the count, as in `2, nums = [1,2,_]`.
static IN_PLACE: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*\d+\s*,\s*\w+\s*=\s*(\[[^\n]*)"));
static IN_PLACE_IN_WORDS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"the first (?:\d+ )?characters? of [^\n\[]*should be:?\s*(\[[^\n]*)"));
/// The answers that the site gives in words, each with its value.
static IN_WORDS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
    let answers = [
        (r"tail connects to node index (\d+)|返回索引为 (\d+)", "$1$2"),
        ("no cycle|返回 null", "-1"),
        (r"Intersected at '(-?\d+)'", "$1"),
        ("No intersection", "null"),
    ];
    answers.map(|(words, value)| (pattern(&format!(r"(?i)^\s*(?:{words})")), value))
});
static LEVEL_END: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\s*\[[-\d\s,#]*#\s*\]"));

/// A label, with the text from it to the next one.
struct LabelledPart<'a> {
    label: String,
    has_a_colon: bool,
    text: &'a str,
}

impl LabelledPart<'_> {
    fn is_an_input(&self) -> bool {
        ["input", "입력", "输入"].contains(&&*self.label)
            && (self.has_a_colon || self.text.trim_start().starts_with('['))
    }

    fn is_an_output(&self) -> bool {
        ["output", "출력", "输出"].contains(&&*self.label) && !self.text.trim().is_empty()
    }
}

pub(super) fn examples(text: &str) -> Result<Vec<Example>, String> {
    let text = text.replace('`', "");
    let sections = LABEL.captures_iter(&text).zip(LABEL.split(&text).skip(1)).map(|(found, text)| {
        let label = found.get(1).or(found.get(2)).map_or("", |word| word.as_str()).to_lowercase();
        LabelledPart { label, has_a_colon: found.get(1).is_some(), text }
    });
    let sections: Vec<_> = sections.collect();
    let mut examples = Vec::new();
    for parts in sections.chunk_by(|_, next| !next.is_an_input()).filter(|parts| parts[0].is_an_input()) {
        let numbered = |cause| tr!("example {}: {cause}", examples.len() + 1);
        let written = parts[0].text.trim_end_matches(|edge: char| edge.is_whitespace() || "*->".contains(edge));
        let arguments = parse_arguments(written).map_err(numbered);
        examples.push(match parts.iter().position(LabelledPart::is_an_output) {
            Some(output) => {
                let rest: Vec<_> = parts[output..].iter().map(|part| part.text).collect();
                let (arguments, (answer, form)) = (arguments?, answer(&rest.join("\n")).map_err(numbered)?);
                Example { arguments, answer: Some(answer), form }
            }
            // The statement's prose may use the word too.
            None if !arguments.as_ref().is_ok_and(|arguments| !arguments.is_empty()) => continue,
            None => Example { arguments: arguments?, answer: None, form: AnswerForm::Whole },
        });
    }
    if examples.iter().any(|example| example.form == AnswerForm::Prefix) {
        let form = if text.contains("any order") { AnswerForm::PrefixInAnyOrder } else { AnswerForm::Prefix };
        for example in &mut examples {
            // A bare count does not say which items are right.
            example.answer.take_if(|_| example.form == AnswerForm::Whole);
            example.form = form;
        }
    }
    Ok(examples)
}

/// `text` is the output and its explanation.
fn answer(text: &str) -> Result<(Value, AnswerForm), String> {
    let value = |text: &str| parse_leading_value(text).map(|(value, _)| value);
    if let Some(found) = IN_PLACE.captures(text).or_else(|| IN_PLACE_IN_WORDS.captures(text)) {
        let list = value(&found[1].replace('_', "null"))?;
        let count = value(text).ok().and_then(|count| usize::try_from(count.integer()?).ok()).unwrap_or(usize::MAX);
        return Ok((Value::List(list.items().iter().take(count).cloned().collect()), AnswerForm::Prefix));
    }
    let in_words = IN_WORDS.iter().find(|(words, _)| words.is_match(text));
    let json = match (in_words, LEVEL_END.find(text)) {
        (Some((words, value)), _) => words.replace(text, format!("{value} ")).into_owned(),
        (_, Some(levels)) => levels.as_str().replace('#', "null"),
        _ => text.to_owned(),
    };
    Ok((value(&json)?, AnswerForm::Whole))
}
