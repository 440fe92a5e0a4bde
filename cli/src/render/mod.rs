//! Reports as text for people. Everything that a program printed or a user named is escaped here.

mod causes;
mod conversation;
mod coverage;
mod diff;
mod differs;
mod failure;
mod guess;
mod listing;
mod next_step;
mod replay;
mod search;
mod tested;
mod why;

use anstyle::Style;
pub(crate) use causes::causes;
pub(crate) use conversation::conversation;
pub(crate) use failure::{failure, failures_lead};
pub(crate) use guess::initialized;
pub(crate) use listing::listing;
pub(crate) use next_step::{next_step, ways_to_a_reference};
pub(crate) use replay::replay;
pub(crate) use search::{nothing_to_shrink, search};
pub(crate) use stress_locale::counted;
use stress_locale::tr;
pub(crate) use tested::{tested, tested_case};
pub(crate) use why::{nothing_to_mend, why};

use crate::console::BOLD;
use crate::escape;

const WIDTH: usize = 80;
/// A longer text or line is cut.
const MOST_LINES: usize = 60;
const MOST_CHARACTERS: usize = 400;

/// A report as it is written.
#[derive(Default)]
struct Page(String);

impl Page {
    /// A line that is already escaped.
    fn line(&mut self, style: Style, line: &str) {
        self.0 += &format!("{style}{line}{style:#}\n");
    }

    /// Sentences, wrapped at spaces alone so that names can be copied.
    fn say(&mut self, style: Style, sentences: &str) {
        let options =
            textwrap::Options::new(WIDTH).break_words(false).word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(&escape::text(sentences), options) {
            self.line(style, &line);
        }
    }

    fn gap(&mut self) {
        self.0.push('\n');
    }

    fn heading(&mut self, heading: &str) {
        self.gap();
        self.say(BOLD, heading);
    }

    /// A text as it is, so that it can be copied.
    fn whole(&mut self, text: &str) {
        self.0 += &escape::text(text);
        if !text.is_empty() && !text.ends_with('\n') {
            self.0.push('\n');
        }
    }

    /// The first `most` lines of a text.
    fn start_of(&mut self, text: &str, most: usize) {
        for line in text.lines().take(most) {
            self.line(Style::new(), &cut(line, 0));
        }
        match text.lines().count().saturating_sub(most) {
            0 if text.is_empty() => self.line(Style::new(), tr("(nothing)")),
            0 => {}
            more => self.line(Style::new(), &tr!("[and {}]", counted(more as u64, "{} more line"))),
        }
    }
}

/// A line from its character `from` on, escaped, and marked wherever it was cut.
fn cut(line: &str, from: usize) -> String {
    let shown: String = line.chars().skip(from).take(MOST_CHARACTERS).collect();
    let [before, after] = [from > 0, line.chars().nth(from + MOST_CHARACTERS).is_some()];
    format!("{}{}{}", if before { "[…]" } else { "" }, escape::text(&shown), if after { "[…]" } else { "" })
}

fn capitalized(words: &str) -> String {
    let mut characters = words.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}
