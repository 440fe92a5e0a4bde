//! What `why` has found: an edit, or else the suspect lines.

use anstyle::Style;
use stress_checker::{Divergence, LineEdit, LineValues, MendingStopped, Report, Why};
use stress_locale::{grouped, tr};
use textwrap::core::display_width;

use super::{Page, counted, cut};
use crate::console::{BOLD, GOOD, NOTABLE};
use crate::escape;

const SUSPECTS_SHOWN: usize = 5;

pub(crate) fn why(why: &Why, failing_input: &str) -> String {
    let mut page = Page::default();
    match why.mending.stopped {
        None => {}
        Some(MendingStopped::Mended) => page.mend(why),
        Some(_) => {
            page.suspects(why);
            page.nearest_pass(why, failing_input);
        }
    }
    page.0
}

pub(crate) fn nothing_to_mend(report: &Report) -> String {
    let mut page = Page::default();
    page.say(GOOD.bold(), &tr!("Nothing to mend: {} passes on this input.", escape::name(&report.subject)));
    page.0
}

impl Page {
    fn mend(&mut self, why: &Why) {
        self.gap();
        why.edits.iter().for_each(|edit| self.edit(edit));
        let those = if why.edits.len() == 1 { "that edit" } else { "those edits" };
        self.say(GOOD.bold(), &tr!("With {those} it passes this input and {} more.", grouped(why.mending.cases)));
    }

    fn edit(&mut self, LineEdit { line, before, after, .. }: &LineEdit) {
        // The indent is left out, as far as all the lines share it.
        let lines = before.lines().chain(after.lines()).filter(|line| !line.trim().is_empty());
        let indent =
            lines.map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or_default();
        let label = tr!("Line {line}:");
        let width = display_width(&label).max(display_width(tr("try")));
        let padded = |label: &str| " ".repeat(width - display_width(label)) + label;
        let mut show = |style, label: &str, text: &str| {
            for (place, line) in text.lines().enumerate() {
                let (label, code) = (if place == 0 { label } else { "" }, line.get(indent..).unwrap_or_default());
                self.line(style, &format!("{}  {}", padded(label), cut(code, 0)));
            }
        };
        show(Style::new(), &label, before);
        show(GOOD, tr("try"), after);
        if after.trim().is_empty() {
            self.line(GOOD, &tr!("{}  leaving it out here", padded(tr("try"))));
        }
    }

    fn suspects(&mut self, why: &Why) {
        let tried = counted(why.mending.tried, "{} edit");
        let reason = match why.mending.stopped {
            Some(MendingStopped::Budget) => {
                tr!("The time ran out after {tried}, with none shown to mend it. A longer --budget tries more.")
            }
            Some(MendingStopped::Interrupted) => tr!("Interrupted after {tried}, with none shown to mend it."),
            Some(MendingStopped::NoFreshCases) => {
                tr("No edit is offered, since it could not be checked on fresh cases. \
                That takes a --reference, and a --spec, a --generator or the --samples.")
                .to_owned()
            }
            Some(MendingStopped::Unsteady) => {
                tr("No edit is offered, since the failure does not come every time.").to_owned()
            }
            Some(MendingStopped::OtherLanguage) => {
                tr("No edit is offered, since only Python, Java, JavaScript, C and C++ sources are edited.").to_owned()
            }
            _ => {
                tr!("No small edit mends it; {} tried.", tried + if why.mending.tried == 1 { " was" } else { " were" })
            }
        };
        self.gap();
        self.say(NOTABLE, &reason);
        why.rule.iter().for_each(|rule| self.say(BOLD, rule));
        if let Some(Divergence { line, name, value, expected }) = &why.divergence {
            let parting = tr!(
                "It first parts from the reference on line {line}, where {name} becomes {value} and should become {expected}."
            );
            self.say(BOLD, &parting);
        }
        if !why.suspects.is_empty() {
            self.heading(tr("Suspects, likeliest first. None is shown to be wrong:"));
        }
        for line in why.suspects.iter().take(SUSPECTS_SHOWN) {
            let code = why.code.get(line).map_or("", |code| code.trim());
            self.line(Style::new(), &tr!("Line {line}:  {}", cut(code, 0)));
            for LineValues { name, skipped, values, .. } in why.values.iter().filter(|it| it.line == *line) {
                let earlier = if *skipped > 0 { "… → " } else { "" };
                self.line(NOTABLE, &cut(&format!("    {name} = {earlier}{}", values.join(" → ")), 0));
            }
        }
    }

    fn nearest_pass(&mut self, why: &Why, failing_input: &str) {
        let Some(passing) = &why.nearest_pass else { return };
        self.heading(tr("The failing input, and beside it the nearest that passes:"));
        let [failing, passing] =
            [failing_input, &passing.input].map(|it| it.lines().map(|line| cut(line, 0)).collect::<Vec<_>>());
        let width = failing.iter().map(|line| line.chars().count()).max().unwrap_or_default();
        for place in 0..failing.len().max(passing.len()) {
            let [left, right] = [&failing, &passing].map(|lines| lines.get(place).map_or("", String::as_str));
            self.line(
                if left == right { Style::new() } else { NOTABLE },
                format!("{left:width$}  |  {right}").trim_end(),
            );
        }
    }
}
