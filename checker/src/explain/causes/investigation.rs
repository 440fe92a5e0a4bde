//! What every experiment needs: the failure, other builds of the program, and inputs on which it passes.

use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

use stress_locale::tr;
use stress_runner::probe::{Probe, SourceListing};
use stress_runner::trust::FinishedRun as _;
use stress_runner::{Cancel, Ending, Program, Recipe, Run, RunMode};

use crate::cases::Provenance;
use crate::input::{Case, Text};
use crate::judge::{Failure, Judgement};
use crate::problem::Problem;
use crate::program::helper::feeding_within;
use crate::program::solver::{Reply, Solver};
use crate::verdict::Confirmed;
use crate::{Session, Verdict};

/// The program's CPU time in all the experiments together.
const CPU_BUDGET: Duration = Duration::from_secs(15);
/// For when its helpers are slow. Builds do not count, or a slow precompiled header would never reach the cache.
const WALL_BUDGET: Duration = Duration::from_secs(90);
/// A probed program may take this many times as long as the plain one did, and a little more.
const SLOWDOWN: u32 = 6;
const START_UP: Duration = Duration::from_secs(1);
const LONGEST_RUN: Duration = Duration::from_secs(4);
const NEAREST_PASSES: usize = 5;
/// With fewer passes than this, new cases are tried.
const WANTED_PASSES: usize = 4;
const MOST_NEW_CASES: u64 = 24;
/// The most that a small input's length and its numbers add up to. The square is a very deep recursion.
const SMALL_INPUT: u128 = 2000;

/// A failure to explain.
pub(crate) struct ConfirmedCase {
    pub(crate) confirmed: Confirmed,
    /// How its input was made, before it was minimized.
    pub(crate) provenance: Provenance,
}

pub(super) struct Investigation<'a> {
    pub(super) session: &'a Session,
    pub(super) problem: &'a Problem,
    pub(super) subject: &'a Solver,
    pub(super) program: &'a Program,
    pub(super) evidence: &'a ConfirmedCase,
    pub(super) case: &'a Case,
    pub(super) failure: &'a Failure,
    pub(super) listing: SourceListing,
    recipe: &'a Recipe,
    spent: Cell<Duration>,
    deadline: Cell<Instant>,
    passes: OnceCell<Vec<Case>>,
}

/// What another build does on the failing input.
pub(super) struct Retry {
    pub(super) outcome: RetryOutcome,
    /// `None` if it passes.
    pub(super) failure: Option<Failure>,
    pub(super) stderr: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RetryOutcome {
    Passes,
    FailsAlike,
    FailsOtherwise,
    /// It ran out of time, which the program itself did not.
    Unfinished,
}

impl<'a> Investigation<'a> {
    /// `None` for a subject that has no source.
    pub(super) fn new(
        session: &'a Session,
        problem: &'a Problem,
        (subject, recipe): (&'a Solver, &'a Recipe),
        evidence: &'a ConfirmedCase,
    ) -> Option<Self> {
        Some(Self {
            session,
            problem,
            subject,
            program: subject.program()?,
            evidence,
            case: &evidence.confirmed.failing.case,
            failure: &evidence.confirmed.failing.failure,
            listing: session.toolbox().ok()?.listing(recipe).ok()??,
            recipe,
            spent: Cell::default(),
            deadline: Cell::new(Instant::now() + WALL_BUDGET),
            passes: OnceCell::new(),
        })
    }

    /// Whether it fails every time. If not, a run that passes shows nothing.
    pub(super) fn is_steady(&self) -> bool {
        self.evidence.confirmed.intermittent.is_none()
    }

    pub(super) fn is_input_small(&self) -> bool {
        let text = self.case.text();
        text.len() as u128 <= SMALL_INPUT && text.len() as u128 + Text::new(&text).magnitude <= SMALL_INPUT
    }

    /// What an experiment that ends well has shown, as the end of a sentence.
    pub(super) fn success(&self) -> &'static str {
        let is_judged = self.problem.oracle.can_judge(self.failure.expected.as_deref());
        if is_judged { tr("it passes this input") } else { tr("it runs to the end") }
    }

    /// Does some work, which is dropped at Ctrl-C or at the deadline.
    pub(super) fn in_time<T>(&self, work: impl FnOnce(Cancel) -> Option<T>) -> Option<T> {
        let (session, deadline) = (self.session, self.deadline.get());
        let cancel = move || session.is_interrupted() || Instant::now() > deadline;
        if cancel() || self.spent.get() > CPU_BUDGET { None } else { work(&cancel) }
    }

    /// Whether an experiment may have been dropped, so that its silence shows nothing.
    pub(super) fn was_cut_short(&self) -> bool {
        self.in_time(|_| Some(())).is_none()
    }

    /// `None` if the language has no such probe, or the probed source does not compile.
    pub(super) fn build(&self, probe: Probe) -> Option<Program> {
        let (session, started) = (self.session, Instant::now());
        let built = self
            .in_time(|_| session.toolbox().ok()?.build_probe(self.recipe, probe, &|| session.is_interrupted()).ok()?);
        self.deadline.set(self.deadline.get() + started.elapsed());
        built
    }

    pub(super) fn run(&self, program: &Program, case: &Case, time_limit: Duration) -> Option<Run> {
        let text = case.text();
        let request = feeding_within(time_limit, &text, RunMode::Quick);
        let run = self.in_time(|cancel| program.run(&request, cancel).ok())?;
        self.spent.set(self.spent.get() + run.cost().time);
        Some(run)
    }

    /// The time that a probed program gets. One that has broken a limit is not expected to finish.
    pub(super) fn patience(&self) -> Duration {
        match self.failure.verdict {
            Verdict::TimeLimit => START_UP,
            _ => LONGEST_RUN.min(START_UP + self.evidence.confirmed.failing.cost.time * SLOWDOWN),
        }
    }

    pub(super) fn retry(&self, program: &Program, time_limit: Duration) -> Option<Retry> {
        let run = self.run(program, self.case, time_limit)?;
        let (stderr, is_unfinished) = (run.stderr.clone(), matches!(run.ending, Ending::TimeLimit(_)));
        let (reply, answer) = (Reply::Run(run.into()), self.failure.expected.as_ref());
        let failure = self
            .in_time(|cancel| self.problem.oracle.failure(&reply, self.case, answer, RunMode::Normal, cancel).ok())?;
        let outcome = match &failure {
            None => RetryOutcome::Passes,
            Some(failure) if are_alike(failure, self.failure) => RetryOutcome::FailsAlike,
            Some(_) if is_unfinished => RetryOutcome::Unfinished,
            Some(_) => RetryOutcome::FailsOtherwise,
        };
        Some(Retry { outcome, failure, stderr })
    }

    /// The subject's run on a valid input that the reference answers quickly.
    pub(super) fn judge(&self, case: &Case) -> Option<Judgement> {
        self.in_time(|cancel| {
            let answer = self.problem.oracle.answer(case, RunMode::Quick, cancel).ok()?;
            self.problem.oracle.judge(self.subject, case, answer.as_ref(), RunMode::Quick, cancel).ok()
        })
    }

    pub(super) fn is_valid(&self, case: &Case) -> bool {
        let objection = self.in_time(|cancel| self.problem.validator.objection_within(case, LONGEST_RUN, cancel).ok());
        objection == Some(None)
    }

    /// A few inputs on which the subject passes, the nearest to the failing one first.
    pub(super) fn passes(&self) -> &[Case] {
        self.passes.get_or_init(|| {
            let mut passes = self.problem.passes.nearest_to(self.case, NEAREST_PASSES);
            // A program that breaks a limit may well do so on each new case, which would take too long.
            let is_quick = matches!(self.failure.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
            let (sources, context) = (&self.problem.sources, self.problem.context(self.session));
            let indices = (0..MOST_NEW_CASES).filter(|&index| sources.is_small(index));
            let cases = indices.filter_map(|index| self.in_time(|cancel| sources.case(index, context, cancel).ok()?));
            let passing =
                cases.map(|made| made.case).filter(|case| self.judge(case).is_some_and(|it| it.failure.is_none()));
            passes.extend(passing.take(if is_quick { WANTED_PASSES.saturating_sub(passes.len()) } else { 0 }));
            passes
        })
    }
}

pub(super) fn are_alike(one: &Failure, other: &Failure) -> bool {
    one.verdict == other.verdict && (one.verdict != Verdict::WrongAnswer || one.actual == other.actual)
}
