//! What can be said of a failure with no edit, in any language: a rule, and the nearest input that passes.

use std::collections::HashSet;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use similar::{Algorithm, DiffTag, capture_diff_slices};
use stress_generator::Size;
use stress_generator::draw::Tape;
use stress_runner::{Cancel, RunMode};

use super::repair::Repair;
use crate::explain::rule::{self, Fields, Observation, RunResult};
use crate::input::Case;
use crate::session::lock;
use crate::verdict::{Author, Candidate, Outcome};
use crate::{NearestPass, Verdict, Why};

const MOST_CASES: u64 = 20_000;
/// The sampling ends early once it has this many runs that fail, and as many that pass.
const ENOUGH: usize = 150;
const SAMPLING_TIME: Duration = Duration::from_secs(2);
/// It goes on for this long while it has too few failures for a rule.
const LONGEST_SAMPLING: Duration = Duration::from_secs(6);
const WANTED_FAILURES: usize = 24;
const MOST_NEIGHBOURS: usize = 80;
/// In bytes. A larger input is not shown beside another.
const READABLE: usize = 400;

impl Repair<'_> {
    pub(crate) fn describe(&self, why: &mut Why) {
        let Ok(failing) = (self.problem.validator.format.parse)(self.found.input.as_bytes()) else { return };
        let near = self.observe(neighbours(&failing).take(MOST_NEIGHBOURS), true);
        let (sources, context) = (&self.problem.sources, self.problem.context(self.session));
        let indices = (0..MOST_CASES).filter(|index| !sources.is_empty() && sources.size_of(*index) == Size::Small);
        let fresh = self
            .observe(indices.filter_map(|it| Some(sources.case(it, context, &|| self.is_over()).ok()??.case)), false);

        let passing = near
            .iter()
            .chain(&fresh)
            .filter(|(case, run)| run.result == RunResult::Passed && case.text().len() <= READABLE);
        let nearest =
            passing.min_by_key(|(case, _)| (distance(&case.to_lossy_string(), &self.found.input), case.clone()));
        why.nearest_pass = nearest
            .filter(|_| self.found.input.len() <= READABLE)
            .map(|(case, run)| NearestPass { input: case.to_lossy_string(), output: run.expected.clone() });

        let is_wrong = self.found.verdict == Verdict::WrongAnswer;
        let known = Observation {
            fields: self.fields(&failing, &|| self.is_over()),
            expected: self.found.expected.as_deref().unwrap_or_default().trim().to_owned(),
            result: if is_wrong { RunResult::Printed(self.found.actual.trim().to_owned()) } else { RunResult::Broke },
        };
        let fresh: Vec<_> = fresh.into_iter().filter(|(case, _)| *case != failing).map(|(_, run)| run).collect();
        why.rule = rule::find(&known, &fresh).filter(|_| self.found.intermittent.is_none());
    }

    /// The different cases that could be judged in the time, in their order.
    fn observe(&self, cases: impl Iterator<Item = Case> + Send, needs_checking: bool) -> Vec<(Case, Observation)> {
        let (runs, mut seen, started) =
            (Mutex::new(Vec::<(usize, Case, Observation)>::new()), HashSet::new(), Instant::now());
        let time = if needs_checking { SAMPLING_TIME / 4 } else { SAMPLING_TIME };
        let failures = AtomicUsize::new(0);
        let is_short = || !needs_checking && failures.load(Relaxed) < WANTED_FAILURES;
        let stop = || self.is_over() || started.elapsed() > if is_short() { LONGEST_SAMPLING } else { time };
        self.session.earliest(cases.filter(|case| seen.insert(case.fingerprint())), &stop, |place, case, cancel| {
            if needs_checking && self.problem.validator.objection(&case, RunMode::Quick, cancel).ok()?.is_some() {
                return None;
            }
            let (examiner, candidate) = (self.examiner(), Candidate::made_by(Author::Stress, case));
            let expected = examiner.expected(&candidate, cancel).ok()?;
            let examined = examiner.examine(self.original, &candidate, expected, RunMode::Quick, cancel).ok()?;
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).trim().to_owned();
            let result = match examined.failing().map(|it| it.failure) {
                Some(failure) if failure.verdict == Verdict::WrongAnswer => RunResult::Printed(text(&failure.actual)),
                Some(_) => RunResult::Broke,
                None => matches!(examined.outcome, Outcome::Pass).then_some(RunResult::Passed)?,
            };
            let (fields, expected) =
                (self.fields(&candidate.case, cancel), text(examined.answer.as_deref().unwrap_or_default()));
            let mut runs = lock(&runs);
            runs.push((place, candidate.case, Observation { fields, expected, result }));
            let passed = runs.iter().filter(|(.., run)| run.result == RunResult::Passed).count();
            failures.store(runs.len() - passed, Relaxed);
            (passed.min(runs.len() - passed) >= ENOUGH).then_some(())
        });
        let mut runs = std::mem::take(&mut *lock(&runs));
        runs.sort_by_key(|(place, ..)| *place);
        runs.into_iter().map(|(_, case, run)| (case, run)).collect()
    }

    fn fields(&self, case: &Case, cancel: Cancel) -> Fields {
        if !self.found.parameters.is_empty() {
            return Fields::of_arguments(&self.found.parameters, &case.to_lossy_string());
        }
        let drawn = self.problem.drawn.as_ref();
        let tape = drawn.and_then(|it| it.scan(case, true, self.problem.context(self.session), cancel).ok()?);
        Fields::of_tape(&tape.unwrap_or_else(|| Tape::of_unknown_format(&case.text(), true)))
    }
}

/// The input with one digit or letter one higher or lower, or with a built-in problem's own small changes.
fn neighbours(case: &Case) -> Box<dyn Iterator<Item = Case> + Send + '_> {
    let bytes = match case {
        Case::Typed(typed) => return typed.neighbours(),
        Case::Text(text) => &text.bytes[..if text.bytes.len() <= READABLE { text.bytes.len() } else { 0 }],
    };
    let changes = (0..bytes.len())
        .rev()
        .flat_map(|place| [(place, bytes[place].wrapping_add(1)), (place, bytes[place].wrapping_sub(1))]);
    let changes =
        changes.filter(|(place, other)| bytes[*place].is_ascii_alphanumeric() && other.is_ascii_alphanumeric());
    Box::new(changes.map(|(place, other)| Case::of_text(&[&bytes[..place], &[other], &bytes[place + 1..]].concat())))
}

/// How many characters must be changed, added or dropped.
fn distance(one: &str, other: &str) -> usize {
    let changes = capture_diff_slices(Algorithm::Myers, one.as_bytes(), &other.as_bytes()[..other.len().min(READABLE)]);
    let changes = changes.iter().map(similar::DiffOp::as_tag_tuple).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changes.map(|(_, old, new)| old.len().max(new.len())).sum()
}
