//! Reads a problem's statement, pasted or saved, for its samples, its limits and a spec of its inputs.
//!
//! It takes three steps. `page` makes plain sections of the page. `sentences` makes facts of each sentence. `spec`
//! binds those to the input's format, from `layout`, and writes the spec.

mod constraints;
mod error;
mod layout;
mod page;
mod sentences;
mod spec;

use std::time::Duration;

pub use constraints::{InputLayout, StatementSpec};
pub use error::PageError;
pub use layout::{Argument, Nodes};
pub use page::limits::Site;
pub use page::{LARGEST_PAGE, StatementSample};
use page::{PageSection, PlainPage, Sections, limits};
use sentences::Answers;
use stress_locale::tr;

pub struct Statement {
    pub site: Option<Site>,
    pub title: Option<String>,
    /// Of a problem that reads standard input. A function's examples are in [`Self::text`].
    pub samples: Vec<StatementSample>,
    pub is_for_a_function: bool,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    pub tolerance: Option<f64>,
    /// The items of an answer may come in any order.
    pub any_order: bool,
    /// An answer that differs from the reference's may be right too.
    pub several_answers: bool,
    pub is_interactive: bool,
    text: String,
    sections: Sections,
    /// It was pasted, and has no exponent left.
    may_have_lost_exponents: bool,
}

/// A page as a browser shows it, with a tab between a table's cells. A paste stays as it is.
pub fn plain_text(page: &str) -> Result<String, PageError> {
    PlainPage::read(page).map(|page| page.text())
}

/// Whether a text has a statement's constraints or its input format, and is more than samples or a project's notes.
pub fn is_statement(page: &str) -> bool {
    PlainPage::read(page).map(|page| Sections::new(&page)).is_ok_and(|sections| {
        let has_a_format =
            sections.has(PageSection::Input) && (sections.has(PageSection::Output) || !sections.samples.is_empty());
        has_a_format
            || (sections.has(PageSection::Constraints) && (sections.has_examples || sections.has(PageSection::Input)))
    })
}

impl Statement {
    pub fn read(source: &str) -> Result<Self, PageError> {
        let page = PlainPage::read(source)?;
        let (text, sections) = (page.text(), Sections::new(&page));
        if !(sections.has(PageSection::Constraints) || sections.has(PageSection::Input) || sections.has_examples) {
            let found = if text.trim().is_empty() {
                tr("no text").to_owned()
            } else {
                tr!("{} words of text", text.split_whitespace().count())
            };
            return Err(PageError::NoStatement { found });
        }
        let mut answers = Answers::default();
        let lines = sections.lines.iter().map(|(_, line)| &line.text).chain(&sections.remarks);
        let sentences = lines.flat_map(|line| sentences::split(line));
        sentences.take(constraints::MOST_SENTENCES).for_each(|sentence| answers.note(&sentences::lexer::lex(sentence)));
        let has_a_checker = answers.accepts_others || text.contains("스페셜 저지");
        let site = limits::site(source, &text);
        let is_for_a_function = sections.samples.is_empty()
            && (matches!(site, Some(Site::LeetCode | Site::Programmers)) || !sections.has(PageSection::Input));
        Ok(Self {
            site,
            title: limits::title(&page),
            samples: sections.samples.clone(),
            is_for_a_function,
            time_limit: limits::time_limit(&text),
            memory_limit: limits::memory_limit(&text),
            tolerance: answers.tolerance,
            // A page that wants one order for "all the items that…" must say which.
            any_order: answers.any_order || (is_for_a_function && answers.asks_for_all && !answers.speaks_of_an_order),
            several_answers: answers.several || (has_a_checker && answers.tolerance.is_none() && !answers.any_order),
            is_interactive: answers.is_interactive,
            may_have_lost_exponents: page.is_pasted && !text.contains(['^', '⁴', '⁵', '⁶', '⁹', '³']),
            text,
            sections,
        })
    }

    /// What its examples call a function's parameters.
    pub fn parameters(&self) -> Vec<&str> {
        layout::aliases::parameters_on_the_page(&self.text, None)
    }

    /// The page as [`plain_text`] gives it.
    pub fn text(&self) -> &str {
        &self.text
    }
}
