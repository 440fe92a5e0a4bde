//! Gathers the evidence on one case: its answer, the solution's run, and whatever else the rules ask for.

use stress_runner::{Cancel, RunMode};

use super::rules::{AnswerSource, Behaviour, Evidence, NeededEvidence, decide, uncertainty};
use super::{Author, Candidate, Outcome};
use crate::input::Case;
use crate::judge::{Answer, FailingCase, Judgement, Reference, Stakes};
use crate::load::fixed::{FixedCase, Loaded};
use crate::problem::Problem;
use crate::program::solver::Solver;
use crate::session::Session;
use crate::validate::Standing;
use crate::{Error, Origin, Reason, Uncertainty, Verdict, Warning};

/// The answer to hold a solution to, or why there is none.
pub(crate) type ExpectedAnswer = Result<Answer, Reason>;

#[derive(Clone, Copy)]
pub(crate) struct Examiner<'a> {
    pub(crate) session: &'a Session,
    pub(crate) problem: &'a Problem,
}

/// A case, and what it has come to so far.
#[derive(Clone)]
pub(crate) struct Examined {
    pub(crate) outcome: Outcome,
    pub(crate) case: Case,
    pub(crate) answer: Option<Answer>,
    /// `None` if the solution was not run.
    pub(crate) judgement: Option<Judgement>,
    pub(super) evidence: Evidence,
}

impl Examined {
    /// Whether it failed with no excuse. That may still have to be confirmed.
    pub(crate) fn is_suspect(&self) -> bool {
        matches!(self.outcome, Outcome::Fail(_) | Outcome::Differs(..) | Outcome::Unjudged(Reason::Unconfirmed))
    }

    /// What went wrong in its run, whether or not that counts.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.judgement.as_ref()?.verdict()
    }

    /// Why nobody would be called wrong for its failure.
    pub(crate) fn uncertainty(&self) -> Option<Uncertainty> {
        uncertainty(&self.evidence, self.verdict()?)
    }

    pub(crate) fn standing(&self) -> Standing {
        self.evidence.standing
    }

    pub(crate) fn failing(&self) -> Option<FailingCase> {
        self.judgement.clone().filter(|_| self.is_suspect())?.on(&self.case)
    }

    /// Whether the solution ran, and neither crashed nor broke a limit.
    pub(crate) fn ended_well(&self) -> bool {
        self.judgement.as_ref().is_some_and(|judgement| judgement.failure.is_none())
    }
}

impl Examiner<'_> {
    /// `None` for a saved case that is damaged or no longer valid, which is skipped.
    pub(crate) fn load(&self, fixed: &FixedCase, cancel: Cancel) -> Result<Option<Candidate>, Error> {
        match self.load_or_fail(fixed, cancel) {
            Err(error @ Error::InvalidInput { .. }) if fixed.origin == Origin::Saved => {
                let path = fixed.path().map(Into::into).unwrap_or_default();
                self.session.warn(Warning::Skipped { path, cause: error.to_string() });
                Ok(None)
            }
            loaded => loaded.map(Some),
        }
    }

    /// The generated case with this index, if the sources have one.
    pub(crate) fn generate(&self, index: u64, give_up: Cancel) -> Result<Option<Candidate>, Error> {
        let made = self.problem.sources.case(index, self.problem.context(self.session), give_up)?;
        Ok(made.map(|made| Candidate::generated(made, index)))
    }

    pub(crate) fn load_or_fail(&self, fixed: &FixedCase, cancel: Cancel) -> Result<Candidate, Error> {
        let Loaded { case, answer, record } = fixed.load(self.session, &self.problem.validator, cancel)?;
        Ok(Candidate {
            file: fixed.path().map(Into::into),
            stored: answer,
            record,
            ..Candidate::new(case, fixed.origin)
        })
    }

    pub(crate) fn expected(&self, candidate: &Candidate, cancel: Cancel) -> Result<ExpectedAnswer, Error> {
        let (oracle, case) = (&self.problem.oracle, &candidate.case);
        if candidate.origin == Origin::Sample {
            oracle.witnesses.add_control(case, true);
        }
        let Some(reference) = &oracle.reference else {
            let option = candidate.record.as_ref().and_then(|record| record.missing_option(oracle));
            let stored = candidate.stored.as_ref().ok_or(Reason::NoReference);
            return Ok(
                stored.and_then(|stored| option.map_or(Ok(stored.answer.clone()), |it| Err(Reason::SavedUnder(it))))
            );
        };
        if candidate.author == Author::Stress || candidate.was_saved_without_answer() {
            return reference.answer_if_able(case, RunMode::Normal, cancel);
        }
        let answer = match (candidate.stated_answer(), candidate.origin) {
            // A sample may be far too much for a brute force, and has an answer of its own.
            (Some(stated), _) if !reference.is_accepted => {
                match reference.answer_if_able(case, RunMode::Normal, cancel)? {
                    Ok(answer) => answer,
                    Err(Reason::TooLarge(_)) => return Ok(Ok(stated.answer.clone())),
                    Err(_) => reference.answer(case, RunMode::Normal, cancel)?,
                }
            }
            (_, Origin::Sample | Origin::Fixed) => reference.answer(case, RunMode::Normal, cancel)?,
            _ => match reference.answer_if_legal(case, cancel) {
                Ok(Ok(answer)) => answer,
                Err(Error::Helper(_)) if candidate.author == Author::Generator && reference.is_accepted => {
                    return Ok(Err(Reason::ReferenceFails(reference.name.clone())));
                }
                other => return other,
            },
        };
        if let Some(stored) = &candidate.stored
            && let Some(cause) = oracle.contradiction(case, Some(&answer), &stored.answer, cancel)?
        {
            // The user may have mended the reference since `stress` saved its answer.
            if candidate.record.is_none() {
                return Err(Error::Helper(cause));
            }
            self.session.warn(Warning::Skipped { path: stored.file.clone(), cause });
        }
        let official = candidate.stated_answer().filter(|_| oracle.has_official_answers || oracle.has_several_answers);
        Ok(Ok(official.map_or(answer, |stored| stored.answer.clone())))
    }

    /// Runs a solution on a case, if the rules want that, and looks into any excuse for its failure.
    pub(crate) fn examine(
        &self,
        subject: &Solver,
        candidate: &Candidate,
        expected: ExpectedAnswer,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Examined, Error> {
        let (oracle, case, answer) = (&self.problem.oracle, &candidate.case, expected.clone().ok());
        let (mut evidence, mut judgement) = (self.evidence(candidate, &expected, mode), None);
        let outcome = self.inquire(&mut evidence, case, answer.as_ref(), cancel, || {
            match oracle.judge(subject, case, answer.as_ref(), mode, cancel) {
                Err(Error::Unjudgeable(doubt)) => Ok(Behaviour::Unheard(doubt)),
                judged => Ok(match &judgement.insert(judged?).failure {
                    None => Behaviour::Accepted,
                    Some(failure) if oracle.is_undecided(failure) => Behaviour::Undecided,
                    Some(failure) => Behaviour::Rejected(failure.verdict),
                }),
            }
        })?;
        tracing::debug!(subject = ?subject.name(), case = case.fingerprint(), ?mode, ?outcome, "verdict");

        let examined = Examined { outcome, case: case.clone(), answer, judgement, evidence };
        match &examined.outcome {
            Outcome::Pass if subject.variation().is_none() => self.problem.passes.note(subject, case),
            Outcome::Unjudged(Reason::Doubt(doubt)) if mode != RunMode::Quick => {
                self.session.warn(Warning::DoubtfulReference(doubt.clone()));
            }
            Outcome::Fail(_) | Outcome::Differs(..) | Outcome::Unjudged(Reason::Unconfirmed) => {
                oracle.check_checker(case, examined.answer.as_deref(), cancel)?;
            }
            Outcome::Pass | Outcome::Unjudged(_) => {}
        }
        if examined.ended_well() && mode == RunMode::Normal {
            oracle.witnesses.add_control(case, false);
        }
        Ok(examined)
    }

    /// Why no run on this case could show anything, if none could.
    pub(crate) fn reason_not_to_run(&self, candidate: &Candidate, expected: &ExpectedAnswer) -> Option<Reason> {
        expected
            .as_ref()
            .err()
            .filter(|_| decide(&self.evidence(candidate, expected, RunMode::Normal)).is_ok())
            .cloned()
    }

    /// Whether a wrong answer to this case would count against a solution.
    pub(crate) fn trusts(&self, case: &Case, answer: &Answer, cancel: Cancel) -> Result<bool, Error> {
        let mut evidence =
            self.evidence(&Candidate::new(case.clone(), Origin::Given), &Ok(answer.clone()), RunMode::Cold);
        let wrong = || Ok(Behaviour::Rejected(Verdict::WrongAnswer));
        Ok(!matches!(self.inquire(&mut evidence, case, Some(answer), cancel, wrong)?, Outcome::Unjudged(_)))
    }

    /// What is known before the solution runs.
    fn evidence(&self, candidate: &Candidate, expected: &ExpectedAnswer, mode: RunMode) -> Evidence {
        let (oracle, standing) = (&self.problem.oracle, self.problem.validator.standing());
        let accepted = oracle.reference.as_ref().filter(|reference| reference.is_accepted);
        let (behaviour, unbounded_tests, is_reference_slow, doubt, repeats) = Default::default();
        Evidence {
            standing: match &candidate.record {
                _ if candidate.author == Author::Stress => standing,
                Some(record) => record.standing(standing),
                None if standing == Standing::Checked => standing,
                None => Standing::Given,
            },
            author: candidate.author,
            answer: match expected {
                Err(reason) => AnswerSource::Missing(reason.clone()),
                Ok(_) if candidate.stated_answer().is_some() => AnswerSource::Statement,
                Ok(_) => AnswerSource::Reference,
            },
            needs_no_answer: oracle.can_judge(None),
            accepted_reference: accepted.map(|reference| reference.name.clone()),
            reference_asserts: oracle.reference.as_ref().is_some_and(Reference::has_refused_an_input),
            has_several_answers: oracle.has_several_answers,
            may_need_pypy: self.problem.may_need_pypy && candidate.case.is_heavy(),
            mode,
            behaviour,
            unbounded_tests,
            is_reference_slow,
            doubt,
            repeats,
        }
    }

    /// Answers the rules' questions until they have an outcome.
    fn inquire(
        &self,
        evidence: &mut Evidence,
        case: &Case,
        answer: Option<&Answer>,
        cancel: Cancel,
        mut run: impl FnMut() -> Result<Behaviour, Error>,
    ) -> Result<Outcome, Error> {
        let Self { session, problem } = self;
        loop {
            match decide(evidence) {
                Ok(outcome) => return Ok(outcome),
                Err(NeededEvidence::Behaviour) => evidence.behaviour = Some(run()?),
                Err(NeededEvidence::UnboundedTests) => {
                    evidence.unbounded_tests = Some(problem.tests_without_a_bound(case, session, cancel).unwrap_or(1));
                }
                Err(NeededEvidence::IsReferenceSlow(speedup)) => {
                    let is_slow = problem.oracle.reference.as_ref().map(|it| it.is_too_slow(case, speedup, cancel));
                    evidence.is_reference_slow = Some(is_slow.transpose()? == Some(true));
                }
                Err(NeededEvidence::Doubt) => {
                    let verdict = if let Some(Behaviour::Rejected(verdict)) = evidence.behaviour {
                        verdict
                    } else {
                        Verdict::WrongAnswer
                    };
                    let stakes = Stakes {
                        verdict,
                        counts_votes: evidence.mode == RunMode::Normal && evidence.standing.is_legal(),
                    };
                    let doubt = answer.map(|answer| problem.oracle.doubt(session, case, answer, stakes, cancel));
                    evidence.doubt = Some(doubt.transpose()?.flatten());
                }
            }
        }
    }
}
