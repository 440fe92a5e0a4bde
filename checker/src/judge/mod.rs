//! The oracle: what an input's answer is, and whether a subject gives it.

mod checker;
mod compare;
mod crashes;
mod default_validator;
mod difference;
mod doubt;
mod interactor;
mod nonsense;
mod package_rules;
mod reach;
mod reference;
mod rounding;
mod unquoted;
mod values;
mod vote;
mod witnesses;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub(crate) use checker::Checker;
pub(crate) use compare::{Comparison, Drawings};
pub(crate) use default_validator::DefaultValidator;
pub(crate) use doubt::sanitizer_fault;
pub(crate) use interactor::Interactor;
pub(crate) use package_rules::PackageRules;
pub(crate) use reference::Reference;
use stress_locale::tr;
use stress_runner::{Cancel, Cost, OUTPUT_CAP, Program, RunMode};
pub(crate) use unquoted::Unquoted;
pub(crate) use values::ValueRules;
pub(crate) use vote::Stakes;
pub(crate) use witnesses::{Witness, Witnesses};

use crate::api::excerpt::{MESSAGE_SHOWN, OUTPUT_SHOWN, excerpt};
use crate::input::Case;
use crate::program::solver::{Reply, Solver};
use crate::session::lock;
use crate::{Compare, Conversation, Difference, Error, Resemblance, Verdict};

/// Held while a subject's large output is in memory, so that the workers do not each hold one.
static LARGE_OUTPUT: Mutex<()> = Mutex::new(());

/// A right output.
pub(crate) type Answer = Arc<[u8]>;

/// How a subject failed on an input.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) verdict: Verdict,
    pub(crate) expected: Option<Answer>,
    /// A wrong answer is kept whole. Of any other output, there is a little more than a report holds.
    pub(crate) actual: Arc<[u8]>,
    pub(crate) detail: Option<String>,
    pub(crate) stderr: String,
    /// For an interactive problem.
    pub(crate) conversation: Option<Arc<Conversation>>,
}

/// One run of a subject, judged.
#[derive(Clone, Debug, Default)]
pub(crate) struct Judgement {
    pub(crate) failure: Option<Failure>,
    pub(crate) cost: Cost,
    /// The start of its output and the end of its standard error, if the oracle keeps those.
    pub(crate) printed: Option<Box<[String; 2]>>,
}

/// An input on which a subject fails.
#[derive(Clone)]
pub(crate) struct FailingCase {
    pub(crate) case: Case,
    pub(crate) failure: Failure,
    pub(crate) cost: Cost,
}

impl Judgement {
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.failure.as_ref().map(|failure| failure.verdict)
    }

    pub(crate) fn on(self, case: &Case) -> Option<FailingCase> {
        Some(FailingCase { failure: self.failure?, cost: self.cost, case: case.clone() })
    }
}

#[derive(Default)]
pub(crate) struct Oracle {
    pub(crate) reference: Option<Reference>,
    pub(crate) witnesses: Witnesses,
    pub(crate) checker: Option<Checker>,
    /// The checker was written for a reference that is missing.
    pub(crate) checker_needs_answer: bool,
    /// Whether a judgement holds what the subject printed, even if it passed.
    pub(crate) keeps_output: bool,
    pub(crate) interactor: Option<Interactor>,
    pub(crate) comparison: Comparison,
    pub(crate) package_rules: PackageRules,
    /// A stored answer is the judge's own, so it decides. The reference's may differ within a tolerance.
    pub(crate) has_official_answers: bool,
    /// The statement allows several answers, and no checker can tell them from wrong ones.
    pub(crate) has_several_answers: bool,
    /// Set once an output has been accepted whose lines differ from the answer's.
    pub(crate) forgave_layout: AtomicBool,
    pub(crate) unquoted: Unquoted,
}

impl Oracle {
    pub(crate) fn checker_program(&self) -> Option<&Program> {
        self.checker.as_ref().map(|checker| &checker.program)
    }

    /// The reference's answer, if there is a reference.
    pub(crate) fn answer(&self, case: &Case, mode: RunMode, cancel: Cancel) -> Result<Option<Answer>, Error> {
        self.reference.as_ref().map(|reference| reference.answer(case, mode, cancel)).transpose()
    }

    /// Whether an output can be found wrong, given this answer or the lack of one.
    pub(crate) fn can_judge(&self, answer: Option<&[u8]>) -> bool {
        // A checker that comes with a reference needs its answer.
        let checks_alone = self.checker.is_some() && self.reference.is_none() && !self.checker_needs_answer;
        answer.is_some() || checks_alone || self.interactor.is_some()
    }

    /// Runs a subject and judges what it does.
    pub(crate) fn judge(
        &self,
        subject: &Solver,
        case: &Case,
        answer: Option<&Answer>,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Judgement, Error> {
        if let Some(interactor) = &self.interactor {
            return interactor.judge(self, subject, case, answer, mode, cancel);
        }
        let mut reply = subject.solve(case, mode, cancel)?;
        loop {
            let failure = self.failure(&reply, case, answer, mode, cancel)?;
            let (cost, printed) = (reply.cost(), self.keeps_output.then(|| reply.printed()).transpose()?);
            // A program that varies may have been run several times, and each of those runs must pass.
            match reply.into_repeat() {
                Some(repeat) if failure.is_none() => reply = repeat,
                _ => return Ok(Judgement { failure, cost, printed }),
            }
        }
    }

    /// What is wrong with a run that has been made, if anything.
    pub(crate) fn failure(
        &self,
        reply: &Reply,
        case: &Case,
        answer: Option<&Answer>,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Option<Failure>, Error> {
        let fail = |verdict, detail, actual: &[u8]| {
            let (expected, stderr) = (answer.cloned(), reply.stderr());
            Some(Failure { verdict, expected, actual: actual.into(), detail, stderr, conversation: None })
        };
        if let Some((verdict, detail)) = reply.breakdown() {
            return Ok(fail(verdict, Some(detail), &reply.output(OUTPUT_SHOWN as u64 + 1)?));
        }
        let _turn = reply.run().filter(|run| run.stdout.is_large()).map(|_| lock(&LARGE_OUTPUT));
        let (output, answer) = (reply.output(OUTPUT_CAP)?, answer.map(|answer| &**answer));
        if let Some(detail) = self.package_rules.excess(&output, answer) {
            return Ok(fail(Verdict::OutputLimit, Some(detail), &output[..=OUTPUT_SHOWN]));
        }
        let rejection = self.rejection(case, answer, &output, mode, cancel)?;
        let may_be_wrong = rejection.is_some() || !self.can_judge(answer);
        Ok(match (reply.run().filter(|run| may_be_wrong && run.lost_a_thread()), rejection) {
            (Some(run), _) => fail(Verdict::RuntimeError, Some(run.detail()), &output),
            (None, Some(message)) => fail(Verdict::WrongAnswer, Some(message).filter(|text| !text.is_empty()), &output),
            (None, None) => None,
        })
    }

    /// Why an output is wrong, if it is: the checker's message, or an empty one from a comparison.
    pub(crate) fn rejection(
        &self,
        case: &Case,
        answer: Option<&[u8]>,
        output: &[u8],
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Option<String>, Error> {
        match (&self.checker, answer) {
            (Some(checker), _) if self.can_judge(answer) => {
                checker.rejection(&case.text(), output, answer, mode, cancel)
            }
            (_, None) => Ok(None),
            (_, Some(stored)) if self.reference.is_none() && self.unquoted.forgives(case, stored, output) => Ok(None),
            (_, Some(answer)) if !self.comparison.accepts(answer, output) => Ok(Some(String::new())),
            (_, Some(answer)) if !self.package_rules.groups_accept(case, self.comparison, answer, output) => {
                Ok(Some(tr("it is outside the tolerance of this test's group").to_owned()))
            }
            (_, Some(answer)) => {
                if !(Comparison { compare: Compare::Lines, ..self.comparison }).accepts(answer, output) {
                    self.forgave_layout.store(true, Relaxed);
                }
                Ok(None)
            }
        }
    }

    /// The answer that a wrong output was compared with, unless a program judged it.
    fn compared_answer<'a>(&self, failure: &'a Failure) -> Option<&'a [u8]> {
        let is_compared = self.checker.is_none() && self.interactor.is_none();
        failure.expected.as_deref().filter(|_| is_compared && failure.verdict == Verdict::WrongAnswer)
    }

    /// Whether a wrong answer differs from that one only in a way that may be no fault of either program.
    pub(crate) fn is_undecided(&self, failure: &Failure) -> bool {
        self.compared_answer(failure).is_some_and(|answer| self.comparison.is_undecided(answer, &failure.actual))
    }

    /// Where a wrong answer first differs from that one.
    pub(crate) fn difference(&self, failure: &Failure) -> Option<Difference> {
        self.comparison.difference(self.compared_answer(failure)?, &failure.actual)
    }

    /// What a wrong answer has in common with that one.
    pub(crate) fn resemblance(&self, failure: &Failure) -> Option<Resemblance> {
        self.comparison.resemblance(self.compared_answer(failure)?, &failure.actual)
    }

    /// Makes sure that the checker accepts the answer itself, before its word is taken against anyone.
    pub(crate) fn check_checker(&self, case: &Case, answer: Option<&[u8]>, cancel: Cancel) -> Result<(), Error> {
        let (Some(checker), Some(output)) = (self.checker_program(), answer) else { return Ok(()) };
        let Some(message) = self.rejection(case, answer, output, RunMode::Normal, cancel)? else { return Ok(()) };
        let checker = checker.path().display();
        Err(Error::Helper(tr!("the checker {checker} rejects the reference's own answer: {message}")))
    }

    /// How the reference's `answer` contradicts a stored one, if it does.
    pub(crate) fn contradiction(
        &self,
        case: &Case,
        answer: Option<&[u8]>,
        stored: &[u8],
        cancel: Cancel,
    ) -> Result<Option<String>, Error> {
        let (Some(reference), Some(answer)) = (&self.reference, answer) else { return Ok(None) };
        let rejection = self.rejection(case, Some(stored), answer, RunMode::Normal, cancel)?;
        let Some(message) =
            rejection.filter(|_| !self.has_several_answers && !self.unquoted.forgives(case, stored, answer))
        else {
            reference.note_agreement();
            return Ok(None);
        };
        let [stored, answer] = [stored, answer].map(|text| excerpt(text.trim_ascii(), MESSAGE_SHOWN));
        let name = reference.solver.program().map_or(tr("built in"), |_| &reference.name);
        let text = tr!("the reference ({name}) answers {answer:?}, but the stored answer is {stored:?}. {message}");
        let advice = if self.checker.is_none() { tr(" If both are right, give a --checker.") } else { "" };
        Ok(Some(text.trim_end().to_owned() + advice))
    }

    /// Fails if the passes so far mean nothing: the reference never prints, or the checker accepts anything.
    pub(crate) fn audit(&self) -> Result<(), Error> {
        self.interactor.as_ref().map_or(Ok(()), Interactor::audit)?;
        match (&self.checker, &self.reference) {
            (Some(checker), _) => checker.audit(),
            (None, reference) => reference.as_ref().map_or(Ok(()), Reference::audit),
        }
    }
}
