//! A spec that was guessed from the samples.

use anstyle::Style;
use stress_checker::{Basis, Initialized};

use super::{Page, counted};
use crate::console::NOTABLE;
use crate::escape;

pub(crate) fn initialized(written: &Initialized) -> String {
    let (mut page, file) = (Page::default(), escape::name(&written.file));
    if written.fits {
        page.say(Style::new(), &format!("Wrote {file}, guessed from {}:", counted(written.samples as u64, "sample")));
    } else {
        page.say(NOTABLE, &format!("No spec fits the samples. Wrote {file} to start from:"));
    }
    page.gap();
    page.whole(&written.spec);
    page.gap();
    page.say(Style::new(), "A solution in this folder is now tested with it: stress SOLUTION REFERENCE");
    page.0
}

impl Page {
    pub(super) fn guess(&mut self, basis: &Basis) {
        let Some(guess) = &basis.guess else { return };
        self.heading("The guess, from the samples:");
        self.whole(guess);
        self.say(Style::new(), "To give the statement's bounds, edit it as input.spec beside the solution.");
    }
}
