//! One conversation: having it, and deciding whom to blame for how it ended.

use std::borrow::Cow;

use stress_locale::{tr, untranslated};
use stress_runner::conversation::{InteractiveRun as Talk, Termination};
use stress_runner::trust::{self, Executor, Fault, FinishedRun, Hosted};
use stress_runner::{Cost, Ending, Interaction, Run, RunMode};

use super::transcript;
use crate::api::excerpt::{MESSAGE_SHOWN, OUTPUT_SHOWN, excerpt, stderr_tail};
use crate::judge::Failure;
use crate::judge::checker::rejects;
use crate::program::helper::{ICPC_ACCEPTS, ICPC_REJECTS, accepts, trouble_with};
use crate::program::solver::breakdown_of;
use crate::{Conversation, Error, Verdict};

const DEADLOCK: &str = untranslated("it waits for the interactor, which waits for it");
/// An interactor may log every query, and gives its verdict last.
const MESSAGE_LINES: usize = 3;

/// A conversation that is about to be had.
pub(super) struct Dialogue<'a> {
    pub(super) interaction: Interaction<'a>,
    pub(super) is_icpc: bool,
}

/// A conversation that is over.
pub(super) struct FinishedDialogue {
    talk: Talk,
    is_icpc: bool,
}

/// What the interactor made of the solution.
#[derive(PartialEq)]
enum InteractorVerdict {
    Accepted,
    Rejected,
    Broken,
    /// It was stopped, or the solution had failed before its input ended.
    None,
}

impl Dialogue<'_> {
    /// The conversation, or the trouble of the interactor's having failed in it.
    pub(super) fn hold(&self, mode: RunMode) -> Result<FinishedDialogue, Error> {
        let mut finished = trust::run_helper(self, mode)?;
        if finished.interactor_verdict() == InteractorVerdict::Broken {
            return Err(self.trouble(&finished));
        }
        if finished.talk.termination == Termination::Deadlock && mode != RunMode::Quick {
            let repeat = self.interaction.run_to_find_unflushed()?;
            // The repeat may have gone another way, and what it found must fit the conversation that is shown.
            if repeat.unflushed.iter().any(|held| !held.is_empty()) {
                finished.talk = repeat;
            }
        }
        let [solution, interactor] = &finished.talk.unflushed;
        // A line break that the interactor holds back is harmless, unless there is no other cause.
        if !interactor.trim_ascii().is_empty() || (!interactor.is_empty() && solution.is_empty()) {
            let (name, held) = (self.interaction.interactor.path().display(), excerpt(interactor, MESSAGE_SHOWN));
            let end = transcript::quote_end(&finished.transcript());
            return Err(Error::Helper(tr!(
                "the interactor {name} waits for the solution, but has not flushed its own output: {held:?}\n{end}"
            )));
        }
        Ok(finished)
    }

    fn trouble(&self, finished: &FinishedDialogue) -> Error {
        let Talk { solution, interactor, termination, written, .. } = &finished.talk;
        let mut error = trouble_with("interactor", self.interaction.interactor, interactor);
        if self.is_icpc && !written.is_empty() {
            error = error.with_line(&last_lines(&String::from_utf8_lossy(written)));
        }
        if *termination == Termination::BothEnded && solution.succeeded() {
            error = error.with_line(&tr!("{} had already ended.", self.interaction.solution.path().display()));
        }
        let advice = match (&interactor.ending, self.is_icpc) {
            _ if finished.verdict_by_status() == InteractorVerdict::Rejected => {
                tr(" It gave up before it had read anything from it.")
            }
            (Ending::Exited(_), true) => tr(" It must exit with 42 to accept, and with 43 to reject."),
            (Ending::Exited(_), false) => tr(" To reject what it cannot read, or an early end, it must exit with 1."),
            _ => "",
        };
        let error = error.with_line(&transcript::quote_end(&finished.transcript()));
        error.with_line(&tr!("The solution is not blamed when the interactor fails.{advice}"))
    }
}

impl FinishedDialogue {
    pub(super) fn solution(&self) -> &Run {
        &self.talk.solution
    }

    pub(super) fn said(&self) -> Cow<'_, [u8]> {
        output(&self.talk.solution)
    }

    /// What a testlib interactor wrote for the checker.
    pub(super) fn output_file(&self) -> &[u8] {
        if self.is_icpc { &[] } else { &self.talk.written }
    }

    /// What the solution used. The run counts as warm if either program was.
    pub(super) fn solution_cost(&self) -> Cost {
        let cost = self.talk.solution.cost();
        Cost { was_warm: cost.was_warm || self.talk.interactor.cost().was_warm, ..cost }
    }

    pub(super) fn was_rejected(&self) -> bool {
        self.interactor_verdict() == InteractorVerdict::Rejected
    }

    /// How the solution failed, if it did.
    pub(super) fn verdict(&self) -> Option<(Verdict, String)> {
        match (self.talk.termination, self.interactor_verdict()) {
            (Termination::Deadlock, _) => Some((Verdict::TimeLimit, tr(DEADLOCK).to_owned())),
            (_, InteractorVerdict::Rejected) => {
                Some((Verdict::WrongAnswer, tr!("The interactor says: {}", self.message())))
            }
            _ if self.has_left_on_an_exception() => Some((Verdict::RuntimeError, self.solution().detail())),
            _ => breakdown_of(self.solution()),
        }
    }

    pub(super) fn failure(&self, verdict: Verdict, detail: String) -> Failure {
        let said = self.said();
        Failure {
            verdict,
            expected: None,
            actual: said[..said.len().min(OUTPUT_SHOWN + 1)].into(),
            detail: Some(detail),
            stderr: stderr_tail(&self.solution().stderr),
            conversation: Some(self.transcript().into()),
        }
    }

    pub(super) fn transcript(&self) -> Conversation {
        let Talk { interactor, turns, termination, unflushed: [held, _], .. } = &self.talk;
        let held = Some(held).filter(|held| !held.is_empty());
        Conversation {
            deadlock: *termination == Termination::Deadlock,
            unflushed: held.map(|held| excerpt(held, MESSAGE_SHOWN).into_owned()),
            ..transcript::of(turns, [&self.said(), &output(interactor)])
        }
    }

    fn interactor_verdict(&self) -> InteractorVerdict {
        let has_a_say = match self.talk.termination {
            Termination::InteractorQuit => true,
            Termination::BothEnded => self.solution().succeeded() && !self.has_left_on_an_exception(),
            Termination::SolutionFailed | Termination::Deadlock => false,
        };
        match self.verdict_by_status() {
            _ if !has_a_say => InteractorVerdict::None,
            InteractorVerdict::Rejected if !self.has_grounds() => InteractorVerdict::Broken,
            interactor_verdict => interactor_verdict,
        }
    }

    /// Whether the interactor has read something from the solution, or has seen it end in silence.
    fn has_grounds(&self) -> bool {
        self.talk.was_heard || (self.talk.termination == Termination::BothEnded && self.said().is_empty())
    }

    fn verdict_by_status(&self) -> InteractorVerdict {
        let run = &self.talk.interactor;
        match (self.is_icpc, &run.ending) {
            (true, Ending::Exited(ICPC_ACCEPTS)) => InteractorVerdict::Accepted,
            (true, Ending::Exited(ICPC_REJECTS)) => InteractorVerdict::Rejected,
            (false, _) if rejects(run) => InteractorVerdict::Rejected,
            (false, _) if accepts(run) => InteractorVerdict::Accepted,
            _ => InteractorVerdict::Broken,
        }
    }

    /// Java and Python exit with 0 when an exception ends a second thread, which may be the one that talks.
    fn has_left_on_an_exception(&self) -> bool {
        let is_lost = self.talk.termination == Termination::BothEnded && self.solution().lost_a_thread();
        is_lost && self.verdict_by_status() != InteractorVerdict::Accepted
    }

    fn message(&self) -> String {
        let Talk { interactor, written, .. } = &self.talk;
        let feedback = if self.is_icpc { String::from_utf8_lossy(written) } else { Cow::default() };
        let said = [&*feedback, &interactor.stderr].into_iter().find(|text| !text.trim().is_empty());
        interactor.exception().or_else(|| said.map(last_lines)).unwrap_or_else(|| interactor.detail())
    }
}

fn output(run: &Run) -> Cow<'_, [u8]> {
    run.stdout.read(u64::MAX).expect("a conversation is in memory")
}

fn last_lines(text: &str) -> String {
    let mut lines: Vec<_> = text.trim().lines().rev().take(MESSAGE_LINES).collect();
    lines.reverse();
    lines.iter().map(|line| excerpt(line.as_bytes(), MESSAGE_SHOWN)).collect::<Vec<_>>().join("\n")
}

/// The rules for helpers apply to the interactor, so that its warm host is never the reason for trouble.
impl Executor for Dialogue<'_> {
    type Run = FinishedDialogue;
    type Error = Error;

    fn run(&self, mode: RunMode) -> Result<FinishedDialogue, Error> {
        Ok(FinishedDialogue { talk: self.interaction.run(mode)?, is_icpc: self.is_icpc })
    }

    fn program(&self) -> &dyn Hosted {
        self.interaction.interactor
    }
}

impl FinishedRun for FinishedDialogue {
    fn fault(&self) -> Option<Fault> {
        (self.interactor_verdict() == InteractorVerdict::Broken)
            .then(|| self.talk.interactor.fault().unwrap_or(Fault::Ended))
    }

    fn agrees_with(&self, other: &Self) -> bool {
        self.interactor_verdict() == other.interactor_verdict()
    }

    fn cost(&self) -> Cost {
        self.talk.interactor.cost()
    }
}
