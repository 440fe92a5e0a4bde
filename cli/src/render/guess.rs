//! A spec that was guessed from the samples.

use anstyle::Style;
use stress_checker::{Basis, Initialized};
use stress_locale::tr;

use super::{Page, counted};
use crate::console::NOTABLE;
use crate::escape;

pub(crate) fn initialized(written: &Initialized) -> String {
    let (mut page, file) = (Page::default(), escape::name(&written.file));
    if let Some(statement) = &written.statement {
        page.say(Style::new(), &tr!("Wrote {file}, read from {}:", escape::name(statement)));
    } else if written.fits {
        page.say(Style::new(), &tr!("Wrote {file}, guessed from {}:", counted(written.samples as u64, "{} sample")));
    } else {
        page.say(NOTABLE, &tr!("No spec fits the samples. Wrote {file} to start from:"));
    }
    page.gap();
    page.whole(&written.spec);
    page.gap();
    if !written.unread.is_empty() {
        page.say(
            NOTABLE,
            tr("It counts as the whole truth from now on, so add a rule for each line that was not read."),
        );
    }
    // The page still gives the samples, the limits and how to compare.
    let with_page = written.statement.as_ref().map(|page| format!(" --statement {}", escape::word(page.as_ref())));
    let command = format!("stress SOLUTION REFERENCE{}", with_page.unwrap_or_default());
    page.line(Style::new(), &tr!("A solution in this folder is now tested with it: {command}"));
    page.0
}

impl Page {
    pub(super) fn guess(&mut self, basis: &Basis) {
        let Some(guess) = &basis.guess else { return };
        self.heading(tr("The guess, from the samples:"));
        self.whole(guess);
    }
}
