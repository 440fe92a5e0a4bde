//! The reference, which gives each input's answer.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use stress_generator::text::is_space;
use stress_locale::tr;
use stress_runner::trust::{self, Executor, FinishedRun};
use stress_runner::{Cancel, Ending, Request, Run, RunMode};

use super::Answer;
use super::crashes::{Crashes, has_crashed};
use super::reach::{InputSize, Reach};
use crate::input::Case;
use crate::program::helper::{HelperCall, feeding, feeding_within, output_of};
use crate::program::solver::{Reply, Solver};
use crate::{Error, Reason};

pub(crate) struct Reference {
    pub(crate) solver: Solver,
    /// Its file, or whose it is.
    pub(crate) name: String,
    /// It is an accepted solution, and not a brute force.
    pub(crate) is_accepted: bool,
    reach: Reach,
    has_printed: AtomicBool,
    has_been_silent: AtomicBool,
    has_refused: AtomicBool,
    crashes: Crashes,
}

impl Reference {
    /// `time_limit` is the problem's, in the reference's language.
    pub(crate) fn new(solver: Solver, name: String, time_limit: Duration, is_accepted: bool) -> Self {
        let (reach, (has_printed, has_been_silent, has_refused, crashes)) =
            (Reach::new(time_limit, is_accepted), Default::default());
        Self { solver, name, is_accepted, reach, has_printed, has_been_silent, has_refused, crashes }
    }

    /// Whether an assert of its own has ruled out some input.
    pub(crate) fn has_refused_an_input(&self) -> bool {
        self.has_refused.load(Relaxed)
    }

    /// A failed assert in the user's own reference means that the input is not legal.
    fn refusal(&self, run: &Run) -> Option<Reason> {
        let is_refused = !self.is_accepted && run.failed_assertion();
        self.has_refused.fetch_or(is_refused, Relaxed);
        is_refused.then(|| Reason::Illegal(self.name.clone()))
    }

    /// The answer to an input that it was written for, unless it rules that out. Any other failure is trouble.
    pub(crate) fn answer_if_legal(&self, case: &Case, cancel: Cancel) -> Result<Result<Answer, Reason>, Error> {
        let Some(program) = self.solver.program() else { return self.answer(case, RunMode::Normal, cancel).map(Ok) };
        let (text, is_sound) = (case.text(), |run: &Run| run.succeeded() || run.failed_assertion());
        let run = HelperCall { is_sound, ..HelperCall::new(program, feeding(&text, RunMode::Normal), cancel) }
            .believed_run()?;
        match self.refusal(&run) {
            Some(refusal) => Ok(Err(refusal)),
            None => output_of("reference", program, &run).map(|output| Ok(self.noted(case, output))),
        }
    }

    pub(super) fn time_limit(&self) -> Duration {
        self.reach.time_limit
    }

    /// The reference's answer. Its failure is trouble.
    pub(crate) fn answer(&self, case: &Case, mode: RunMode, cancel: Cancel) -> Result<Answer, Error> {
        if let Some(program) = self.solver.program() {
            let run = HelperCall::new(program, feeding(&case.text(), mode), cancel).believed_run()?;
            return output_of("reference", program, &run).map(|output| self.noted(case, output));
        }
        match self.solver.solve(case, mode, cancel)? {
            Reply::Answer(Some(answer)) => Ok(answer.into_bytes().into()),
            reply => {
                let detail = reply.breakdown().map(|(_, detail)| detail).unwrap_or_default();
                Err(Error::Helper(tr!("the built-in reference failed: {detail}")))
            }
        }
    }

    /// The answer to an input of our own making, or why there is none. The reference was not written for such
    /// an input, so its failure is no trouble.
    pub(crate) fn answer_if_able(
        &self,
        case: &Case,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Result<Answer, Reason>, Error> {
        let Some(program) = self.solver.program() else { return self.answer(case, mode, cancel).map(Ok) };
        let (name, size) = (self.name.clone(), InputSize::of(case));
        if !self.is_accepted && self.reach.history().is_out_of_reach(size) {
            return Ok(Err(Reason::TooLarge(name)));
        }

        // A quick run has a shorter limit of its own, so its timing out teaches nothing.
        let (text, is_quick) = (case.text(), mode == RunMode::Quick);
        let request = Request { time_limit: (!is_quick).then_some(self.reach.time_limit), ..feeding(&text, mode) };
        let run = self.crashes.believed_run(HelperCall::new(program, request, cancel))?;
        if let Some(refusal) = self.refusal(&run) {
            return Ok(Err(refusal));
        }
        let has_timed_out = matches!(run.ending, Ending::TimeLimit(_));
        if has_timed_out && size.is_tiny() {
            return Ok(Err(Reason::ReferenceHangs(name)));
        }
        if !self.is_accepted && !is_quick && (run.succeeded() || has_timed_out) {
            let mut history = self.reach.history();
            let time = if has_timed_out { self.reach.time_limit } else { history.after_start(run.cost().time) };
            history.note(size, time, has_timed_out);
        }

        let has_crashed = has_crashed(&run) || run.lost_a_thread();
        Ok(match output_of("reference", program, &run) {
            Ok(output) if output.iter().all(is_space) && !self.may_be_silent(case, &run, mode) => {
                Err(Reason::ReferenceSilent(name))
            }
            Ok(output) => Ok(self.noted(case, output)),
            Err(_)
                if !self.is_accepted
                    && (size.is_large() || !has_crashed || (run.ran_out_of_room() && !size.is_tiny())) =>
            {
                Err(Reason::TooLarge(name))
            }
            Err(_) if has_crashed => Err(Reason::ReferenceCrashes(name)),
            Err(_) => Err(Reason::ReferenceBreaksLimits(name)),
        })
    }

    /// Whether its silence is an answer, and not a caught error, a bound of its own or an input with no solution.
    fn may_be_silent(&self, case: &Case, run: &Run, mode: RunMode) -> bool {
        let always_prints = self.has_printed.load(Relaxed) && !self.has_been_silent.load(Relaxed);
        // The minimizer would head straight for an input with no solution.
        if self.is_accepted || mode == RunMode::Quick {
            return !always_prints;
        }
        run.stderr.is_empty() && !(always_prints && self.reach.history().is_beyond_every_answer(InputSize::of(case)))
    }

    /// Whether it breaks the problem's time limit, divided by `speedup`, on an input.
    pub(crate) fn is_too_slow(&self, case: &Case, speedup: u32, cancel: Cancel) -> Result<bool, Error> {
        let Some(program) = self.solver.program().filter(|_| self.is_accepted) else { return Ok(false) };
        let text = case.text();
        let request = feeding_within(self.reach.time_limit / speedup, &text, RunMode::Quick);
        Ok(matches!(program.run(&request, cancel)?.ending, Ending::TimeLimit(_)))
    }

    /// Takes note of whether the program said anything.
    fn noted(&self, case: &Case, output: Vec<u8>) -> Answer {
        if output.iter().all(is_space) {
            self.has_been_silent.store(true, Relaxed);
        } else {
            self.has_printed.store(true, Relaxed);
            self.reach.history().note_answer(InputSize::of(case));
        }
        output.into()
    }

    /// A stored answer that the reference agrees with shows that it works, even if that answer is silence.
    pub(super) fn note_agreement(&self) {
        self.has_printed.store(true, Relaxed);
    }

    pub(crate) fn has_only_been_silent(&self) -> bool {
        self.has_been_silent.load(Relaxed) && !self.has_printed.load(Relaxed)
    }

    pub(super) fn audit(&self) -> Result<(), Error> {
        if !self.has_only_been_silent() {
            return Ok(());
        }
        Err(Error::Helper(tr!(
            "the reference {} printed nothing on any input, so there is no answer to compare with. It must read \
             standard input and print its answer. If silence can be the answer, add a sample that shows it",
            self.solver.name()
        )))
    }

    /// For a reference that has given two answers to one input. Fails unless its warm runs were the cause.
    pub(crate) fn explain_two_answers(&self, case: &Case, cancel: Cancel) -> Result<(), Error> {
        let Some(program) = self.solver.program() else { return Ok(()) };
        let text = case.text();
        let call = HelperCall::new(program, feeding(&text, RunMode::Cold), cancel);
        if trust::blames_host(&call, &call.run(RunMode::Cold)?)? {
            return Ok(());
        }
        Err(Error::Helper(tr!("the reference {} gives different answers to the same input", self.solver.name())))
    }
}
