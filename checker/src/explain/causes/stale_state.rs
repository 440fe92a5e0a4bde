//! State left over from an earlier test: an input of several tests fails, and its parts pass.

use std::sync::LazyLock;

use regex_lite::Regex;
use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, RunMode};

use super::investigation::Investigation;
use crate::input::Case;
use crate::{Cause, CauseKind, Verdict};

/// Each place at which the first test might end costs a few runs.
const MOST_CUTS: usize = 60;
const MOST_TESTS_DROPPED: usize = 20;

/// A test's number in the output, such as `Case #2` or `#2`.
static LABEL: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?im)^(?:#|(?:case|test|problem|scenario|data|set|game)[a-z #]*)\d+").expect("the pattern is valid")
});

/// How an input says where its tests end.
#[derive(Clone, Copy)]
enum TestsLayout {
    Counted,
    ClosingLine,
    EndOfInput,
}

/// Some tests, which can be printed as an input.
#[derive(Clone)]
struct Tests {
    layout: TestsLayout,
    /// Only [`TestsLayout::Counted`] knows it. Any other counts as two, since it may be cut again.
    count: u64,
    lines: Vec<String>,
    closing_line: String,
}

impl Tests {
    fn read(case: &Case, layout: TestsLayout) -> Option<Self> {
        let mut lines: Vec<_> = str::from_utf8(&case.text()).ok()?.lines().map(|line| format!("{line}\n")).collect();
        let is_closing = |line: &mut String| !line.contains(|digit| ('2'..='9').contains(&digit)) && line.len() < 20;
        let (count, closing_line) = match layout {
            TestsLayout::Counted => (lines.drain(..lines.len().min(1)).next()?.trim().parse().ok()?, String::new()),
            TestsLayout::ClosingLine => (2, lines.pop_if(is_closing)?),
            TestsLayout::EndOfInput => (2, String::new()),
        };
        Some(Self { layout, count, lines, closing_line })
    }

    fn case(&self) -> Case {
        let count = if let TestsLayout::Counted = self.layout { format!("{}\n", self.count) } else { String::new() };
        Case::of_text([count, self.lines.concat(), self.closing_line.clone()].concat().as_bytes())
    }

    /// The first test and the rest, for each line at which the second test might start.
    fn cuts(&self) -> impl Iterator<Item = [Self; 2]> {
        let width = |line: usize| self.lines[line].split_whitespace().count();
        let (alike, unlike): (Vec<_>, Vec<_>) = (1..self.lines.len()).partition(|&line| width(line) == width(0));
        let rest = if let TestsLayout::Counted = self.layout { self.count.saturating_sub(1) } else { self.count };
        alike.into_iter().chain(unlike).take(if rest > 0 { MOST_CUTS } else { 0 }).map(move |line| {
            let (first, others) = self.lines.split_at(line);
            [self.with(1, first.to_vec()), self.with(rest, others.to_vec())]
        })
    }

    fn then(&self, later: &Self) -> Self {
        self.with(self.count.saturating_add(later.count), [&self.lines[..], &later.lines].concat())
    }

    fn with(&self, count: u64, lines: Vec<String>) -> Self {
        Self { layout: self.layout, count, lines, closing_line: self.closing_line.clone() }
    }
}

pub(super) fn cause(investigation: &Investigation) -> Option<Cause> {
    let answer = investigation.failure.expected.as_deref()?;
    let has_several_lines = answer.trim_ascii().contains(&b'\n');
    let is_text = matches!(investigation.case, Case::Text(_)) && investigation.problem.validator.signature.is_none();
    if !(has_several_lines && is_text && investigation.is_steady()) {
        return None;
    }
    let layouts = [TestsLayout::Counted, TestsLayout::ClosingLine, TestsLayout::EndOfInput].into_iter();
    let (tests, parts) = layouts.filter_map(|layout| Tests::read(investigation.case, layout)).find_map(|tests| {
        let parts = cut(investigation, &tests)?;
        Some((tests, parts))
    })?;
    are_independent(investigation, &parts).then(|| find_culprit(investigation, tests, parts))?
}

/// Drops tests from the start for as long as the rest still fails.
fn find_culprit(investigation: &Investigation, mut tests: Tests, mut parts: [Tests; 2]) -> Option<Cause> {
    let passes = |tests: &Tests| investigation.judge(&tests.case()).map(|judgement| judgement.failure.is_none());
    for number in 1..=MOST_TESTS_DROPPED {
        if !passes(&parts[0])? {
            return None;
        } else if !passes(&parts[1])? {
            [_, tests] = parts;
            parts = cut(investigation, &tests)?;
            continue;
        }
        let subject = match cut(investigation, &parts[1]) {
            None => tr!("Test {} passes when it is alone, and fails after test {number}.", number + 1),
            Some(_) => tr!("Test {number} passes alone, and so do the later tests without it. Together they fail."),
        };
        let message = tr!("{subject} Something is left over: a variable that is not reset, or input that is not read.");
        return depends_on_order(investigation, &tests, &parts)
            .then(|| Cause::new(CauseKind::StaleState, None, message));
    }
    None
}

/// The first test and the rest: both are valid, and their answers add up to the whole one.
fn cut(investigation: &Investigation, tests: &Tests) -> Option<[Tests; 2]> {
    let whole = answer(investigation, tests)?;
    tests.cuts().find(|[first, rest]| {
        let start = answer(investigation, first).filter(|start| whole.len() > start.len() && whole.starts_with(start));
        start.is_some_and(|start| answer(investigation, rest).is_some_and(|end| end == whole[start.len()..]))
    })
}

/// Whether these really are tests. A list that is to be sorted, or a row of queries, can be cut in the same way,
/// but there the answer depends on the order.
fn are_independent(investigation: &Investigation, [first, rest]: &[Tests; 2]) -> bool {
    let others = investigation.passes().iter().filter_map(|case| Tests::read(case, first.layout));
    let Some(own) = answer(investigation, first) else { return false };
    let mut is_shown = false;
    for other in [rest.clone()].into_iter().chain(others) {
        let [Some(alone), Some(before), Some(after)] =
            [&other, &other.then(first), &first.then(&other)].map(|tests| answer(investigation, tests))
        else {
            continue;
        };
        if before != format!("{alone}{own}") || after != format!("{own}{alone}") {
            return false;
        }
        is_shown |= before != after;
    }
    is_shown
}

/// A missing line break between two answers, a wrong test number, or a stop after the first test is no stale state.
fn depends_on_order(investigation: &Investigation, tests: &Tests, [first, rest]: &[Tests; 2]) -> bool {
    let output = |tests: &Tests| {
        let run = investigation.run(investigation.program, &tests.case(), investigation.patience())?;
        Some(content(&run.stdout.read(OUTPUT_CAP).ok()?))
    };
    let [Some(whole), Some(start), Some(end)] = [tests, first, rest].map(output) else { return false };
    let is_one_line = !investigation.failure.actual.trim_ascii().contains(&b'\n');
    investigation.failure.verdict == Verdict::RuntimeError || !(is_one_line || whole == start || whole == start + &end)
}

/// The reference's answer to valid tests.
fn answer(investigation: &Investigation, tests: &Tests) -> Option<String> {
    let case = Some(tests.case()).filter(|case| investigation.is_valid(case))?;
    let answer =
        investigation.in_time(|cancel| investigation.problem.oracle.answer(&case, RunMode::Quick, cancel).ok()?)?;
    Some(content(&answer)).filter(|content| !content.is_empty())
}

/// An output without its spacing and its tests' numbers.
fn content(output: &[u8]) -> String {
    LABEL.replace_all(&String::from_utf8_lossy(output), "#").split_whitespace().collect()
}
