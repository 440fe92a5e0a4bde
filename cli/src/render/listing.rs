//! The report of `list`.

use anstyle::Style;
use stress_checker::{Listing, Named};

use super::{Page, WIDTH};
use crate::console::BOLD;
use crate::escape;

pub(crate) fn listing(listing: &Listing, is_detailed: bool) -> String {
    let mut page = Page::default();
    for problem in &listing.problems {
        page.line(BOLD, &format!("{}: {}", problem.name, problem.title));
        page.entry("  aliases: ", &problem.aliases.join(", "));
        page.entry("  sizes:   ", &format!("{} to {}", problem.min_size, problem.max_size));
        for (label, names) in [("  solvers: ", &problem.solvers), ("  shapes:  ", &problem.shapes)] {
            if is_detailed {
                page.line(Style::new(), label.trim_end());
                page.table("    ", names);
            } else {
                page.entry(label, &names.iter().map(|named| &*named.name).collect::<Vec<_>>().join(", "));
            }
        }
        page.gap();
    }
    page.line(BOLD, "languages, with their extensions:");
    page.table("  ", &listing.languages);
    if !is_detailed {
        page.gap();
        page.line(Style::new(), "`stress list PROBLEM` says what each solver and shape does.");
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
