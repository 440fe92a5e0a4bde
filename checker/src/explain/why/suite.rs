//! The cases that edits are tried on, each with its answer.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use stress_generator::Size;
use stress_generator::draw::{Plan, WalkJob};
use stress_runner::RunMode;

use super::fresh::can_try_edits;
use super::repair::Repair;
use crate::input::Case;
use crate::judge::Answer;
use crate::validate::spec::SpecOrigin;
use crate::verdict::Candidate;
use crate::{Error, Origin};

const GENERATED: u64 = 150;
const GATHERING_TIME: Duration = Duration::from_millis(700);
const OUTSIDE: u64 = 120;
/// In bytes. A larger fixed case waits for the fresh search, which runs them all.
const LARGEST_FIXED: u64 = 16 << 10;

#[derive(Clone)]
pub(super) struct SuiteCase {
    pub(super) case: Case,
    /// With none, only a checker, a crash or a limit can fail it.
    pub(super) answer: Option<Answer>,
    /// It may not be legal, so it counts only if the user's program passes it.
    pub(super) is_outside_the_guess: bool,
}

impl SuiteCase {
    pub(super) fn new(case: Case, answer: Option<Answer>) -> Self {
        Self { case, answer, is_outside_the_guess: false }
    }
}

pub(super) struct Suite {
    /// The failure that every edit meets first.
    pub(super) target: SuiteCase,
    pub(super) others: Vec<SuiteCase>,
}

impl Suite {
    pub(super) fn gather(repair: &Repair) -> Result<Self, Error> {
        let (problem, examiner, is_over) = (repair.problem, repair.examiner(), || repair.is_over());
        let answered = |candidate: Candidate| match examiner.expected(&candidate, &is_over) {
            Ok(expected) if can_try_edits(&expected) && examiner.reason_not_to_run(&candidate, &expected).is_none() => {
                Ok(Some(SuiteCase::new(candidate.case, expected.ok())))
            }
            Ok(_) | Err(Error::Helper(_)) => Ok(None),
            Err(error) => Err(error),
        };

        let mut others = Vec::new();
        for fixed in repair.fixed.iter().filter(|fixed| fixed.bytes() <= LARGEST_FIXED) {
            others.extend(match examiner.load(fixed, &is_over)? {
                // A sample brings its answer, and may be far too much for a brute force.
                Some(Candidate { case, stored: Some(stored), record: None, .. }) => {
                    Some(SuiteCase::new(case, Some(stored.answer)))
                }
                candidate => candidate.map(answered).transpose()?.flatten(),
            });
        }
        let given = |input: &str| {
            let case = (problem.validator.format.parse)(input.as_bytes());
            case.map(|case| Candidate::new(case, Origin::Given)).map_err(Error::Usage)
        };
        let (found, target) = (repair.found, given(&repair.found.input)?);
        let stored = others.iter().find(|test| test.case == target.case).cloned();
        let unanswered = SuiteCase::new(target.case.clone(), None);
        // The report has no answer if the reference cannot give one, or is in doubt.
        let target = if stored.is_none() && found.expected.is_some() { answered(target)? } else { stored };
        if found.expected.is_some() && found.original_input.len() as u64 <= LARGEST_FIXED {
            others.extend(answered(given(&found.original_input)?)?);
        }

        let started = Instant::now();
        let indices = (0..GENERATED).take_while(|_| started.elapsed() < GATHERING_TIME);
        for index in indices.filter(|index| problem.sources.is_small(*index)) {
            let made = problem.sources.case(index, problem.context(repair.session), &is_over)?;
            others.extend(made.map(|made| answered(Candidate::generated(made, index))).transpose()?.flatten());
        }
        // They come early, since a slow program gets through only the start of the suite.
        others.splice(..0, outside_the_guess(repair));
        let target = target.unwrap_or(unanswered);
        let mut seen = HashSet::from([target.case.fingerprint()]);
        others.retain(|test| seen.insert(test.case.fingerprint()));
        Ok(Self { target, others })
    }
}

/// An edit may fit the bounds of a guess and no more, as `range(-2, n)` does where `n` was guessed to be 2 at least.
fn outside_the_guess(repair: &Repair) -> Vec<SuiteCase> {
    let guess = repair.problem.spec.as_ref().filter(|spec| spec.origin == SpecOrigin::Guess);
    let Some(((guess, looser), reference)) =
        guess.zip(guess.and_then(|it| it.spec.loosened())).zip(repair.problem.oracle.reference.as_ref())
    else {
        return Vec::new();
    };
    let (knowledge, started) = (std::sync::Arc::new(looser.knowledge().clone()), Instant::now());
    let is_time_up = || started.elapsed() > GATHERING_TIME / 2 || repair.is_over();
    let answered = |number| {
        let plan = Plan::new(repair.search.sampling.seed, Size::Small, number);
        let walk = looser.walk(&WalkJob::Draw { plan, knowledge: knowledge.clone(), keeps_draws: false });
        guess.spec.objection(&walk.text).filter(|_| walk.is_valid)?;
        let case = (repair.problem.validator.format.parse)(&walk.text).ok()?;
        let answer = reference.answer(&case, RunMode::Quick, &is_time_up).ok()?;
        Some(SuiteCase { case, answer: Some(answer), is_outside_the_guess: true })
    };
    (0..OUTSIDE).take_while(|_| !is_time_up()).filter_map(answered).collect()
}
