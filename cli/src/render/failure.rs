//! The report of a counterexample.

use anstyle::Style;
use indicatif::HumanCount;
use stress_checker::{Counterexample, Method, Origin, Report, Shrinking, Status, Verdict};

use super::{MOST_CHARACTERS, MOST_LINES, Page, capitalized, counted};
use crate::console::{BAD, NOTABLE};
use crate::escape;
use crate::rerun::Rerun;

const PLAIN: Style = Style::new();
const OUTPUT_LINES: usize = 10;
const STDERR_LINES: usize = 15;

pub(crate) fn failure(report: &Report, found: &Counterexample, shrinking: &Shrinking, rerun: &Rerun) -> String {
    let mut page = Page::default();
    let (verdict, subject) = (capitalized(&found.verdict.to_string()), escape::name(&report.subject));
    page.say(BAD.bold(), &format!("{verdict}: {subject} fails on {}.", origin(report.seed, found)));
    if let Some(detail) = &found.detail {
        let speaker = if found.verdict == Verdict::WrongAnswer { "The checker says: " } else { "" };
        page.start_of(&format!("{speaker}{detail}"), OUTPUT_LINES);
    }

    page.heading(if found.input == found.original_input { "Input:" } else { "Minimized input:" });
    let is_long = found.input.lines().nth(MOST_LINES).is_some() || found.input.len() > MOST_LINES * MOST_CHARACTERS;
    if found.saved.is_some() && is_long {
        page.start_of(&found.input, OUTPUT_LINES);
    } else {
        page.whole(&found.input);
    }
    page.outputs(found.verdict, found.expected.as_deref(), &found.actual);
    if !found.stderr.trim().is_empty() {
        page.heading("Standard error:");
        let lines: Vec<_> = found.stderr.trim_end().lines().collect();
        // A sanitizer tells the most at the start, and everything else at the end.
        let sanitizer = lines.iter().position(|line| line.contains("ERROR: AddressSanitizer"));
        let from = sanitizer.unwrap_or(lines.len().saturating_sub(STDERR_LINES));
        page.start_of(&lines[from..].join("\n"), STDERR_LINES);
    }

    page.diagnosis(found);
    if rerun.may_need_checker && found.verdict == Verdict::WrongAnswer && !found.extra_output {
        page.gap();
        page.say(PLAIN, "If this output is right too, the problem needs a --checker.");
    }
    page.gap();
    page.say(PLAIN, &minimizing(report, found, shrinking));
    if let Some(file) = &found.saved {
        page.line(PLAIN, &format!("Saved as {}", escape::name(file)));
    }
    for (purpose, command) in [("To reproduce it", &rerun.reproduce), ("To check a fix", &rerun.replay)] {
        if let Some(command) = command {
            page.line(PLAIN, &format!("{purpose}:\n  {command}"));
        }
    }
    page.0
}

impl Page {
    pub(super) fn outputs(&mut self, verdict: Verdict, expected: Option<&str>, actual: &str) {
        if let (Verdict::WrongAnswer, Some(expected)) = (verdict, expected) {
            return self.diff(expected, actual);
        }
        if let Some(expected) = expected {
            self.heading("Expected:");
            self.start_of(expected, OUTPUT_LINES);
        }
        if verdict == Verdict::WrongAnswer || !actual.is_empty() {
            self.heading("It printed:");
            self.start_of(actual, OUTPUT_LINES);
        }
    }

    fn diagnosis(&mut self, found: &Counterexample) {
        if found.extra_output {
            self.gap();
            self.say(NOTABLE, "The right answer is there, amid extra output. Is a debug print left in?");
        }
        for bug in &found.diagnosis {
            self.heading("Diagnosis:");
            self.say(NOTABLE, &format!("It behaves as the known bug {}: it {}.", bug.name, bug.mistake));
            self.say(PLAIN, &format!("The rule: {}", bug.rule));
        }
        if let Some(picture) = &found.picture {
            self.heading("The right run:");
            if picture.lines().count() <= MOST_LINES {
                self.whole(picture);
            } else {
                self.say(PLAIN, "It is too long to show here; `stress explain` draws it from the input.");
            }
        }
    }
}

fn origin(seed: u64, found: &Counterexample) -> String {
    match (found.source, found.case) {
        (_, Some(case)) => format!("case {case} of seed {seed}"),
        (Origin::Given, _) => "the given input".to_owned(),
        (Origin::Sample, _) => format!("a sample (seed {seed})"),
        (Origin::Saved, _) => format!("a saved case (seed {seed})"),
        _ => format!("a fixed case (seed {seed})"),
    }
}

/// What the minimizer did, and how far its result can be trusted.
fn minimizing(report: &Report, found: &Counterexample, shrinking: &Shrinking) -> String {
    if shrinking.skip {
        return "Not minimized (--no-shrink).".to_owned();
    }
    let shrink = &found.shrink;
    let (runs, has_shrunk) = (counted(shrink.runs, "run"), found.input != found.original_input);
    let methods: Vec<_> = shrink.methods.iter().filter_map(|method| method_name(*method)).collect();
    let methods = if methods.is_empty() { String::new() } else { format!(", by {}", methods.join(" and ")) };
    let (before, after) = (found.original_input.len() as u64, found.input.len() as u64);
    let mut sentences = vec![match (has_shrunk, shrink.methods.is_empty()) {
        (true, _) if after < before => {
            format!("Minimized from {} to {} in {runs}{methods}.", HumanCount(before), counted(after, "byte"))
        }
        (true, _) => format!("Minimized in {runs}{methods}."),
        (false, false) if shrink.runs == 0 && shrink.finished => "No smaller input turned up to try.".to_owned(),
        (false, false) => format!("No smaller failing input turned up in {runs}{methods}."),
        (false, true) => "Not minimized.".to_owned(),
    }];
    let mut add = |applies: bool, sentence: &str| sentences.extend(applies.then(|| sentence.to_owned()));
    let is_interrupted = report.status == Status::Interrupted;
    add(is_interrupted, "Interrupted: this is the smallest so far.");
    add(!is_interrupted && !shrink.finished, "The minimizer's time ran out; a longer --shrink-time may go further.");
    add(found.validated && !methods.is_empty(), "The validator accepts this input.");
    add(!found.validated, "No validator checked this input.");
    add(!found.validated && has_shrunk && found.saved.is_some(), "The original is in the .toml file beside it.");
    sentences.extend(shrink.advice.map(str::to_owned));
    sentences.join(" ")
}

fn method_name(method: Method) -> Option<&'static str> {
    match method {
        Method::Draws => Some("replaying the generator's random draws"),
        Method::Seeds => Some("trying more seeds"),
        Method::Text => Some("editing the text"),
        _ => None,
    }
}
