//! The one thing to do next, with which a report ends.

use std::path::Path;

use anstyle::Style;
use stress_checker::{Counterexample, Report};
use stress_locale::tr;

use super::Page;
use crate::escape;
use crate::rerun::NextCommands;

pub(crate) fn next_step(report: &Report, found: &Counterexample, commands: &NextCommands) -> String {
    let mut page = Page::default();
    let steps = [
        (tr("To be told the line and a fix:"), &commands.why),
        (tr("To check a fix:"), &commands.replay),
        (tr("To reproduce it:"), &commands.reproduce),
    ];
    if let Some(why) = found.differs_because {
        page.way_to_settle(report, found, why);
    } else if let Some((purpose, Some(command))) = steps.into_iter().find(|(_, command)| command.is_some()) {
        page.gap();
        page.line(Style::new(), &format!("{purpose} {command}"));
    }
    page.0
}

pub(crate) fn ways_to_a_reference(solution: &Path) -> String {
    let (mut page, solution) = (Page::default(), escape::word(solution.as_os_str()));
    page.heading(tr("To search for a wrong answer, stress needs a reference. There are three ways to get one:"));
    let ways = [
        (tr("Write a brute force. It only has to be right on small inputs."), format!("stress {solution} brute.py")),
        (tr("Save anyone's accepted solution, in any language."), format!("stress {solution} accepted.cpp")),
        (
            tr("Add a library of accepted solutions, and give the problem's number."),
            format!("stress library add URL\n     stress {solution} -p programmers/42885"),
        ),
    ];
    for (number, (way, command)) in (1..).zip(ways) {
        page.line(Style::new(), &format!("{number}. {way}\n     {command}"));
    }
    page.0
}
