//! The report of a command that found no counterexample.

use anstyle::Style;
use stress_checker::{Report, Search, Stopped};
use stress_locale::tr;

use super::{Page, counted};
use crate::console::{GOOD, NOTABLE};
use crate::escape;

pub(crate) fn search(report: &Report, search: &Search) -> String {
    let Report { seed, seconds, .. } = report;
    let subject = escape::name(&report.subject);
    let mut cases = counted(report.cases, "{} generated case");
    if report.fixed_cases > 0 {
        cases += &tr!(" and {}", counted(report.fixed_cases, "{} fixed one"));
    }
    let (style, outcome) = match report.stopped {
        Stopped::Interrupted => (NOTABLE, tr("Interrupted, with no counterexample yet")),
        _ if report.trouble.is_some() => (NOTABLE, tr("No verdict")),
        _ => (GOOD, tr("No counterexample")),
    };

    let verb = if report.trouble.is_some() { tr("ran on") } else { tr("passed") };
    let mut page = Page::default();
    page.line(style.bold(), &tr!("{outcome} for {subject} (seed {seed})."));
    page.line(Style::new(), &tr!("It {verb} {cases} in {seconds:.1} s."));
    page.coverage(report);
    page.basis(&report.rests_on);
    if report.trouble.is_some() {
        return page.0;
    }
    if report.stopped == Stopped::Duration && search.duration.is_none() {
        page.say(Style::new(), tr("A default run stops after 60 s; --iters or --duration lets it go on."));
    }
    page.say(Style::new(), tr("That is no proof: another seed or more cases may still break it."));
    page.0
}

pub(crate) fn nothing_to_shrink(report: &Report) -> String {
    let mut page = Page::default();
    page.say(GOOD.bold(), &tr!("Nothing to shrink: {} passes on this input.", escape::name(&report.subject)));
    page.0
}
