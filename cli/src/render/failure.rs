//! The report of a counterexample.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anstyle::Style;
use indicatif::HumanBytes;
use stress_checker::{
    Basis, Counterexample, Difference, Maker, Method, Origin, Report, Resemblance, Setup, Shrinking, Status,
    Uncertainty, Verdict,
};
use stress_locale::{grouped, tr};

use super::{MOST_CHARACTERS, MOST_LINES, Page, capitalized, counted, differs};
use crate::console::{BAD, NOTABLE};
use crate::escape;

const PLAIN: Style = Style::new();
const OUTPUT_LINES: usize = 10;
const STDERR_LINES: usize = 15;

/// The start of [`failure`]: the verdict, the input and the outputs.
pub(crate) fn failures_lead(report: &Report, found: &Counterexample) -> String {
    let mut page = Page::default();
    let (verdict, subject) = (capitalized(&found.verdict.to_string()), escape::name(&report.subject));
    let place = origin(report.seed, found);
    match found.differs_because {
        Some(why) => page.say(NOTABLE.bold(), &differs::headline(&subject, &place, found, why)),
        None => page.say(BAD.bold(), &tr!("{verdict}: {subject} fails on {place}.")),
    }
    if let Some(detail) = &found.detail {
        page.start_of(&attributed(detail, Some(found.verdict), found.conversation.is_some()), OUTPUT_LINES);
    }
    if let Some(seen) = found.intermittent {
        let (failures, runs) = (seen.failures, counted(seen.runs, "{} run"));
        page.say(NOTABLE, &tr!("The failure is intermittent: it showed in {failures} of {runs} on this input."));
    }

    page.earlier_calls(&found.earlier_calls, &found.parameters);
    page.input(found);
    match &found.conversation {
        Some(conversation) => page.conversation(conversation),
        None => page.outputs(found.verdict, found.expected.as_deref(), &found.actual, found.difference.as_ref()),
    }
    page.stderr(&found.stderr);
    page.0
}

pub(crate) fn failure(report: &Report, found: &Counterexample, setup: &Setup, shrinking: &Shrinking) -> String {
    let mut page = Page(failures_lead(report, found));
    if found.rests_on_guess && found.differs_because.is_none() {
        page.say(
            NOTABLE,
            tr("That is certain, but the minimized input rests on a guess. Check that the statement allows it."),
        );
    }
    if found.needs_sanitizers {
        page.say(NOTABLE, tr("The reference cannot answer an input this large, so it was run under the sanitizers."));
    }
    page.diagnosis(found);
    if let Some(hint) = found.resemblance.and_then(|resemblance| hint(resemblance, setup)) {
        page.gap();
        page.say(NOTABLE, hint);
    }
    if found.rests_on_guess {
        page.guess(&report.rests_on);
        page.unread(tr("Not read:"), &report.unread);
    }
    page.gap();
    page.basis(&report.rests_on);
    page.agreement(&report.rests_on, found);
    page.maker(found, report.rests_on.statement.is_some() && report.unread.is_empty());
    page.say(PLAIN, &minimizing(report, found, shrinking));
    if found.differs_because.is_some() {
        return page.0;
    }
    if let Some(file) = found.file.as_ref().filter(|_| found.source == Origin::Saved && !found.validated) {
        page.unvalidated_entry(file, found.generator_changed);
    }
    if let Some(file) = &found.saved {
        page.line(PLAIN, &tr!("Saved as {}", escape::name(file)));
    }
    page.0
}

impl Page {
    pub(super) fn earlier_calls(&mut self, calls: &[String], parameters: &[String]) {
        for call in calls {
            self.heading(tr("An earlier call in the same process:"));
            self.start_of(&with_names(call, parameters), OUTPUT_LINES);
        }
    }

    /// Says which other references were asked. Each of them is, before a wrong answer counts.
    fn agreement(&mut self, basis: &Basis, found: &Counterexample) {
        let was_asked =
            found.verdict == Verdict::WrongAnswer && found.source != Origin::Sample && found.conversation.is_none();
        let may_differ = found.differs_because == Some(Uncertainty::SeveralAnswers);
        if let (true, false, [_, others @ ..]) = (was_asked, may_differ, &basis.references[..])
            && !others.is_empty()
        {
            self.say(PLAIN, &tr!("The same answer comes from {}.", others.join(", ")));
        }
    }

    /// A long input is cut, and the whole of it is always left in some file.
    fn input(&mut self, found: &Counterexample) {
        self.heading(match (found.conversation.is_some(), found.input == found.original_input) {
            (false, true) => tr("Input:"),
            (false, false) => tr("Minimized input:"),
            (true, true) => tr("Hidden input:"),
            (true, false) => tr("Minimized hidden input:"),
        });
        if let Some(description) = &found.description {
            self.say(NOTABLE, &format!("{}: {description}", HumanBytes(found.input.len() as u64)));
        }
        let shown = with_names(&found.input, &found.parameters);
        let is_wide = found.input.lines().any(|line| line.len() > 5 * MOST_CHARACTERS);
        if found.input.lines().nth(MOST_LINES).is_none() && !is_wide {
            return self.whole(&shown);
        }
        self.start_of(&shown, OUTPUT_LINES);
        if found.saved.is_none() {
            match write_temporary(&found.input) {
                Ok(file) => self.line(PLAIN, &tr!("The whole input is in {}", escape::name(file))),
                Err(cause) => {
                    self.say(PLAIN, &tr!("It could not be written to a file ({cause}); --json prints it whole."))
                }
            }
        }
    }

    /// Says who made an input that is not the problem's own.
    fn maker(&mut self, found: &Counterexample, is_read: bool) {
        let how = match found.made_by {
            _ if found.rests_on_guess => return,
            Some(Maker::Validator) => tr("by running the validator backwards"),
            Some(Maker::Mutation) => tr("by changing a valid one"),
            Some(Maker::Spec) if is_read => {
                return self.say(PLAIN, tr("The input keeps every constraint of the statement."));
            }
            Some(Maker::Spec) => return self.say(PLAIN, tr("The input was drawn from the spec.")),
            _ => return,
        };
        let doubt = tr(
            " It is larger than the problem's own inputs, so that rests on the validator's word: check the statement's bounds.",
        );
        self.say(
            PLAIN,
            &tr!("stress made the input, {how}.{}", if found.size_rests_on_validator { doubt } else { "" }),
        );
    }

    /// For a saved case that fails, and that may itself be what is wrong.
    pub(super) fn unvalidated_entry(&mut self, file: &Path, generator_changed: bool) {
        let changed = if generator_changed { tr(", and the generator has changed since it was saved") } else { "" };
        self.say(
            NOTABLE,
            &tr!("No validator checked this saved case{changed}. If it is not a valid input, remove it:"),
        );
        let files = ["in", "out", "ans", "toml"].map(|extension| Path::new(".").join(file).with_extension(extension));
        let words: Vec<_> =
            files.iter().filter(|file| file.exists()).map(|file| escape::word(file.as_os_str())).collect();
        self.line(PLAIN, &format!("  rm {}", words.join(" ")));
    }

    pub(super) fn outputs(
        &mut self,
        verdict: Verdict,
        expected: Option<&str>,
        actual: &str,
        first: Option<&Difference>,
    ) {
        if let (Verdict::WrongAnswer, Some(expected)) = (verdict, expected) {
            return self.diff(expected, actual, first);
        }
        if let Some(expected) = expected {
            self.heading(tr("Expected:"));
            self.start_of(expected, OUTPUT_LINES);
        }
        if verdict == Verdict::WrongAnswer || !actual.is_empty() {
            self.heading(tr("It printed:"));
            self.start_of(actual, OUTPUT_LINES);
        }
    }

    pub(super) fn stderr(&mut self, stderr: &str) {
        if !stderr.trim().is_empty() {
            self.heading(tr("Standard error:"));
            let lines: Vec<_> = stderr.trim_end().lines().collect();
            // A sanitizer tells the most at the start, and everything else at the end.
            let sanitizer = lines.iter().position(|line| line.contains("ERROR: AddressSanitizer"));
            let from = sanitizer.unwrap_or(lines.len().saturating_sub(STDERR_LINES));
            self.start_of(&lines[from..].join("\n"), STDERR_LINES);
        }
    }

    fn diagnosis(&mut self, found: &Counterexample) {
        if !found.diagnosis.is_empty() {
            self.heading(tr("Diagnosis:"));
        }
        found.diagnosis.iter().for_each(|bug| self.say(NOTABLE, &bug.sentences()));
        if let Some(picture) = &found.picture {
            self.heading(tr("The right run:"));
            if picture.text.lines().count() <= MOST_LINES {
                self.whole(&picture.text);
            } else {
                self.say(PLAIN, tr("It is too long to show here; `stress explain` draws it from the input."));
            }
        }
    }
}

/// A wrong answer's detail is the checker's message. In an interactive problem it already says whose it is.
pub(super) fn attributed(detail: &str, verdict: Option<Verdict>, is_interactive: bool) -> String {
    let is_checkers = verdict == Some(Verdict::WrongAnswer) && !is_interactive;
    if is_checkers { tr!("The checker says: {detail}") } else { detail.to_owned() }
}

/// An input, with the name of each argument before it if it is a function's.
pub(super) fn with_names(input: &str, parameters: &[String]) -> String {
    let named = parameters.iter().zip(input.lines()).map(|(name, value)| format!("{name} = {value}\n"));
    if parameters.is_empty() { input.to_owned() } else { named.collect() }
}

fn write_temporary(input: &str) -> io::Result<PathBuf> {
    let mut file = tempfile::Builder::new().prefix("counterexample-").suffix(".in").tempfile()?;
    file.write_all(input.as_bytes())?;
    Ok(file.keep()?.1)
}

pub(super) fn hint(resemblance: Resemblance, setup: &Setup) -> Option<&'static str> {
    // A named problem already says how its outputs are judged.
    let is_open = setup.problem.is_none();
    Some(match resemblance {
        Resemblance::ExtraOutput => tr("The right answer is there, amid extra output. Is a debug print left in?"),
        Resemblance::Spacing => tr("Only the spacing differs."),
        Resemblance::LetterCase => tr("Only letter case differs. If the judge allows either case, add --ignore-case."),
        Resemblance::LineOrder => tr("Only the order differs. If any order is right, add --unordered."),
        Resemblance::AnotherAnswer if is_open => tr("If this output is right too, the problem needs a --checker."),
        _ => return None,
    })
}

fn origin(seed: u64, found: &Counterexample) -> String {
    match (found.source, found.case) {
        (_, Some(case)) => tr!("case {case} of seed {seed}"),
        (Origin::Given, _) => tr("the given input").to_owned(),
        (Origin::Sample, _) => tr!("a sample (seed {seed})"),
        (Origin::Saved, _) => tr!("a saved case (seed {seed})"),
        (Origin::Generated, _) => tr!("an input that it had passed (seed {seed})"),
        _ => tr!("a fixed case (seed {seed})"),
    }
}

/// What the minimizer did, and how far its result can be trusted.
fn minimizing(report: &Report, found: &Counterexample, shrinking: &Shrinking) -> String {
    if found.intermittent.is_some() && found.input == found.original_input {
        return tr("Not minimized, since one run cannot tell whether a smaller input fails.").to_owned();
    } else if shrinking.skip {
        return tr("Not minimized (--no-shrink).").to_owned();
    }
    let shrink = &found.shrink;
    let (runs, has_shrunk) = (counted(shrink.runs, "{} run"), found.input != found.original_input);
    let methods: Vec<_> = shrink.methods.iter().filter_map(|method| method_name(*method)).collect();
    let methods = if methods.is_empty() { String::new() } else { tr!(", by {}", methods.join(tr(" and "))) };
    let (before, after) = (found.original_input.len() as u64, found.input.len() as u64);
    let mut sentences = vec![match (has_shrunk, shrink.methods.is_empty()) {
        (true, _) if after < before => {
            tr!("Minimized from {} to {} in {runs}{methods}.", grouped(before), counted(after, "{} byte"))
        }
        (true, _) => tr!("Minimized in {runs}{methods}."),
        (false, false) if shrink.runs == 0 && shrink.finished => tr("No smaller input turned up to try.").to_owned(),
        (false, false) => tr!("No smaller failing input turned up in {runs}{methods}."),
        (false, true) => tr("Not minimized.").to_owned(),
    }];
    let mut add = |applies: bool, sentence: &str| sentences.extend(applies.then(|| sentence.to_owned()));
    let is_interrupted = report.status == Status::Interrupted;
    add(is_interrupted, tr("Interrupted: this is the smallest so far."));
    add(
        !is_interrupted && !shrink.finished,
        tr("The minimizer's time ran out; a longer --shrink-time may go further."),
    );
    add(
        !found.validated && !found.rests_on_guess && ![Origin::Saved, Origin::Sample].contains(&found.source),
        tr("No validator checked this input."),
    );
    add(!found.validated && has_shrunk && found.saved.is_some(), tr("The original is in the .toml file beside it."));
    sentences.extend(shrink.advice.map(str::to_owned));
    sentences.join(" ")
}

fn method_name(method: Method) -> Option<&'static str> {
    match method {
        Method::Draws => Some(tr("replaying the generator's random draws")),
        Method::Seeds => Some(tr("trying more seeds")),
        Method::Plan => Some(tr("lowering its counts")),
        Method::Text => Some(tr("editing the text")),
        _ => None,
    }
}
