//! The report of `list`.

use anstyle::Style;
use stress_checker::{FoundProblem, Listing, Named};
use stress_locale::tr;

use super::{Page, WIDTH, counted};
use crate::console::BOLD;
use crate::escape;

const MOST_FOUND: usize = 40;

pub(crate) fn listing(listing: &Listing, is_detailed: bool) -> String {
    if !listing.found.is_empty() {
        return found(&listing.found);
    }
    let mut page = Page::default();
    for problem in &listing.problems {
        page.line(BOLD, &format!("{}: {}", problem.name, problem.title));
        page.entry(tr("  aliases: "), &problem.aliases.join(", "));
        page.entry(tr("  sizes:   "), &tr!("{} to {}", problem.min_size, problem.max_size));
        for (label, names) in [(tr("  solvers: "), &problem.solvers), (tr("  shapes:  "), &problem.shapes)] {
            if is_detailed {
                page.line(Style::new(), label.trim_end());
                page.table("    ", names);
            } else {
                page.entry(label, &names.iter().map(|named| &*named.name).collect::<Vec<_>>().join(", "));
            }
        }
        page.gap();
    }
    page.line(BOLD, tr("languages, with their extensions:"));
    page.table("  ", &listing.languages);
    if !is_detailed {
        page.gap();
        page.line(Style::new(), tr("`stress list PROBLEM` says what each solver and shape does."));
        page.line(Style::new(), tr("`stress list WORD` finds a problem in your libraries, by number or title."));
    }
    page.0
}

fn found(problems: &[FoundProblem]) -> String {
    let mut page = Page::default();
    let shown = &problems[..problems.len().min(MOST_FOUND)];
    let width = shown.iter().map(|problem| problem.name.chars().count()).max().unwrap_or_default();
    for FoundProblem { name, title, .. } in shown {
        let [name, title] = [name, title.as_deref().unwrap_or_default()].map(escape::name);
        page.line(Style::new(), format!("{name:width$}  {title}").trim_end());
    }
    if problems.len() > shown.len() {
        let more = counted((problems.len() - shown.len()) as u64, "{} more problem");
        page.line(Style::new(), &tr!("[and {more}; --json lists them all]"));
    }
    page.0
}

impl Page {
    fn table(&mut self, indent: &str, rows: &[Named]) {
        let width = rows.iter().map(|row| row.name.len()).max().unwrap_or_default();
        for Named { name, about, .. } in rows {
            self.entry(&format!("{indent}{:width$}  ", escape::name(name)), &escape::name(about));
        }
    }

    /// Text that hangs beside its label.
    fn entry(&mut self, label: &str, text: &str) {
        let indent = " ".repeat(label.len());
        let options = textwrap::Options::new(WIDTH).word_splitter(textwrap::WordSplitter::NoHyphenation);
        for line in textwrap::wrap(text, options.initial_indent(label).subsequent_indent(&indent)) {
            self.line(Style::new(), line.trim_end());
        }
    }
}
