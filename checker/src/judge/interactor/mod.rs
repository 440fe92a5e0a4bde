//! An interactive problem: the interactor gets the input, talks with the subject, and gives the verdict.

mod talk;
mod transcript;

use stress_locale::tr;
use stress_runner::{Cancel, Interaction, Program, Purpose, RunMode};
use talk::{Dialogue, FinishedDialogue};

use super::checker::rejects;
use super::nonsense::{NONSENSE, TrackRecord, with_absurd_numbers};
use super::{Answer, Failure, Judgement, Oracle, Reference};
use crate::api::excerpt::{OUTPUT_SHOWN, excerpt, stderr_tail};
use crate::input::Case;
use crate::program::helper::{accepts, feeding};
use crate::program::solver::Solver;
use crate::{Doubt, Error, Solved, Verdict};

pub(crate) struct Interactor {
    pub(crate) program: Program,
    is_icpc: bool,
    /// It must pass on an input before anyone else is blamed for failing there.
    reference: Option<Reference>,
    record: TrackRecord,
}

/// One input, put to an interactor.
struct InteractiveCase<'a> {
    oracle: &'a Oracle,
    interactor: &'a Interactor,
    input: &'a [u8],
    mode: RunMode,
    cancel: Cancel<'a>,
}

impl Oracle {
    /// Makes the problem interactive. Its reference can then answer nothing alone, so the interactor keeps it.
    pub(crate) fn judge_by_interactor(&mut self, program: Program, purpose: Purpose) {
        let (reference, is_icpc) = (self.reference.take(), purpose == Purpose::IcpcInteractor);
        self.checker.iter().for_each(super::Checker::allow_accepting_anything);
        self.interactor = Some(Interactor { program, is_icpc, reference, record: TrackRecord::default() });
    }

    pub(crate) fn interactor_program(&self) -> Option<&Program> {
        self.interactor.as_ref().map(|interactor| &interactor.program)
    }
}

impl Interactor {
    /// Has the subject talk with it. `answer` is the stored one, if there is any.
    pub(super) fn judge(
        &self,
        oracle: &Oracle,
        subject: &Solver,
        case: &Case,
        answer: Option<&Answer>,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Judgement, Error> {
        let interactive = InteractiveCase { oracle, interactor: self, input: &case.text(), mode, cancel };
        let (finished, failure) = interactive.hear(subject, answer)?;
        let printed = || [excerpt(&finished.said(), OUTPUT_SHOWN).into(), stderr_tail(&finished.solution().stderr)];
        Ok(Judgement {
            failure,
            cost: finished.solution_cost(),
            printed: oracle.keeps_output.then(|| printed().into()),
        })
    }

    /// One run in new processes, with its conversation whether it passes or not.
    pub(crate) fn converse(
        &self,
        oracle: &Oracle,
        subject: &Solver,
        case: &Case,
        cancel: Cancel,
    ) -> Result<Solved, Error> {
        let interactive =
            InteractiveCase { oracle, interactor: self, input: &case.text(), mode: RunMode::Cold, cancel };
        let (finished, failure) = interactive.hear(subject, None)?;
        let (verdict, detail) = failure.map(|failure| (failure.verdict, failure.detail)).unzip();
        let most = if verdict.is_some() { OUTPUT_SHOWN } else { usize::MAX };
        Ok(Solved {
            output: excerpt(&finished.said(), most).into_owned(),
            verdict,
            detail: detail.flatten(),
            stderr: stderr_tail(&finished.solution().stderr),
            conversation: Some(finished.transcript()),
        })
    }

    /// Fails if a pass would rest on an interactor that has accepted nonsense and has rejected nothing.
    pub(super) fn audit(&self) -> Result<(), Error> {
        if !self.record.accepts_anything() {
            return Ok(());
        }
        Err(Error::Helper(tr!(
            "the interactor {} accepts a solution that is plainly wrong. To reject one it must exit with 1, or \
             leave the verdict to a --checker",
            self.program.path().display()
        )))
    }
}

impl InteractiveCase<'_> {
    fn hear(&self, subject: &Solver, stored: Option<&Answer>) -> Result<(FinishedDialogue, Option<Failure>), Error> {
        let not_a_program = || Error::Usage(tr("an interactor needs a --solution to talk with").to_owned());
        let solution = subject.program().ok_or_else(not_a_program)?;
        let answer = if stored.is_some() { stored.cloned() } else { self.reference_answer()? };
        let finished = match self.talk(solution, answer.as_deref(), self.mode) {
            Err(trouble @ Error::Helper(_)) => return Err(self.excuse(answer.as_deref()).unwrap_or(trouble)),
            finished => finished?,
        };
        let Some((verdict, detail)) = self.verdict(&finished, answer.as_deref())? else {
            self.check_pass(&finished, answer.as_deref())?;
            return Ok((finished, None));
        };
        if let Some(reference) = self.witness() {
            self.question(reference, answer.as_deref())?;
        }
        let failure = Failure { expected: answer, ..finished.failure(verdict, detail) };
        Ok((finished, Some(failure)))
    }

    fn talk(&self, solution: &Program, answer: Option<&[u8]>, mode: RunMode) -> Result<FinishedDialogue, Error> {
        let Interactor { program: interactor, is_icpc, record, .. } = self.interactor;
        let (input, answer, cancel) = (self.input, answer.unwrap_or_default(), self.cancel);
        let interaction = Interaction { solution, interactor, input, answer, cancel };
        let finished = Dialogue { interaction, is_icpc: *is_icpc }.hold(mode)?;
        if finished.was_rejected() {
            record.note_rejection();
        }
        Ok(finished)
    }

    /// The interactor's verdict, and if it accepts, the checker's on the file that it wrote.
    fn verdict(&self, finished: &FinishedDialogue, answer: Option<&[u8]>) -> Result<Option<(Verdict, String)>, Error> {
        match (finished.verdict(), &self.oracle.checker) {
            (None, Some(checker)) => {
                let rejection =
                    checker.rejection(self.input, finished.output_file(), answer, self.mode, self.cancel)?;
                Ok(rejection.map(|message| (Verdict::WrongAnswer, tr!("The checker says: {message}"))))
            }
            (verdict, _) => Ok(verdict),
        }
    }

    /// Makes sure that a pass means something, when it rests on a testlib interactor alone.
    fn check_pass(&self, finished: &FinishedDialogue, answer: Option<&[u8]>) -> Result<(), Error> {
        let Interactor { program, is_icpc, record, .. } = self.interactor;
        if *is_icpc || self.oracle.checker.is_some() || self.mode == RunMode::Quick {
            return Ok(());
        }
        if !finished.output_file().trim_ascii().is_empty() {
            program.report_unchecked_file();
        }
        let said = finished.said();
        if record.can_reject() || said.trim_ascii().is_empty() {
            return Ok(());
        }
        // One that prints "wrong" and exits with 0 would pass any solution, so it is told a garbled conversation.
        let absurd = with_absurd_numbers(&said);
        let mut request = feeding(if *absurd == *said { NONSENSE } else { &absurd }, RunMode::Quick);
        request.files = Some([self.input, b"", answer.unwrap_or_default()]);
        let run = program.run(&request, self.cancel)?;
        if rejects(&run) || !accepts(&run) {
            record.note_rejection();
        } else if record.note_nonsense_accepted() {
            self.interactor.audit()?;
        }
        Ok(())
    }

    /// A checker's answer is the file that the interactor writes when it talks with the reference.
    fn reference_answer(&self) -> Result<Option<Answer>, Error> {
        let Some(reference) = self.interactor.reference.as_ref().filter(|_| self.oracle.checker.is_some()) else {
            return Ok(None);
        };
        Ok(self.talk_with(reference, None)?.map(|finished| finished.output_file().into()))
    }

    /// The reference, unless it is itself being checked.
    fn witness(&self) -> Option<&Reference> {
        self.interactor.reference.as_ref().filter(|_| !self.oracle.witnesses.is_empty())
    }

    /// Fails unless the reference passes.
    fn question(&self, reference: &Reference, answer: Option<&[u8]>) -> Result<(), Error> {
        match self.talk_with(reference, answer)? {
            Some(finished) if self.verdict(&finished, answer)?.is_some() => Err(fails(reference)),
            _ => Ok(()),
        }
    }

    /// An input on which a package's interactor fails even with the package's reference is one that it was not
    /// written for, as when it needs an answer file. That is no reason to stop the search.
    fn excuse(&self, answer: Option<&[u8]>) -> Option<Error> {
        let reference = self.witness().filter(|reference| reference.is_accepted && answer.is_none())?;
        self.talk_with(reference, answer).err().filter(|error| matches!(error, Error::Unjudgeable(_)))
    }

    /// The reference's conversation, in which the interactor must accept it. `None` for a built-in one.
    fn talk_with(&self, reference: &Reference, answer: Option<&[u8]>) -> Result<Option<FinishedDialogue>, Error> {
        let Some(program) = reference.solver.program() else { return Ok(None) };
        let mode = if self.mode == RunMode::Quick { RunMode::Quick } else { RunMode::Normal };
        let finished = match self.talk(program, answer, mode) {
            Err(Error::Helper(_)) if reference.is_accepted => {
                return Err(Error::Unjudgeable(Doubt::InteractorFails(reference.name.clone())));
            }
            finished => finished?,
        };
        let is_slow = reference.is_accepted && finished.solution_cost().time > reference.time_limit();
        if is_slow || finished.verdict().is_some() { Err(fails(reference)) } else { Ok(Some(finished)) }
    }
}

fn fails(reference: &Reference) -> Error {
    Error::Unjudgeable(Doubt::RejectedByInteractor(reference.name.clone()))
}
