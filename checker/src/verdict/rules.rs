//! The rules of docs/results.md, as one function of the evidence.

use stress_runner::RunMode;

use crate::validate::Standing;
use crate::{Doubt, Reason, Uncertainty, Verdict};

/// A judge's input seldom has more tests than this, unless the statement says so.
const USUAL_TESTS: i64 = 100;
/// With fewer, a solution is too slow only if the reference would keep to a limit this many times shorter.
const FAR_FASTER: u32 = 10;

/// What one case comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Pass,
    Fail(Verdict),
    /// It would be a failure, if only this were certain.
    Differs(Verdict, Uncertainty),
    Unjudged(Reason),
}

/// Who made an input. The problem's own programs may never have met the like of one that `stress` made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Author {
    Person,
    Generator,
    Stress,
}

/// Whose answer the solution is held to.
#[derive(Clone, Debug)]
pub(super) enum AnswerSource {
    /// A sample's or an official test's, which no reference can overrule.
    Statement,
    Reference,
    Missing(Reason),
}

/// What the solution did in its first run.
#[derive(Clone, Debug)]
pub(super) enum Behaviour {
    /// It ended well, and nothing was found wrong with its output.
    Accepted,
    Rejected(Verdict),
    /// Its output is not the reference's, in a way that may be no fault of either.
    Undecided,
    /// The interactor cannot judge this input.
    Unheard(Doubt),
}

/// What further runs made of a failure.
#[derive(Clone, Copy, Debug)]
pub(super) enum Repeats {
    Fail,
    /// It passed in new processes, and staying warm explains the first run.
    FailOnlyWarm,
    /// It kept to the full time limit, or to the answer that the reference gives in a new process.
    Pass,
}

/// All that is known of one case. What is costly to learn is `None` until the rules ask for it.
#[derive(Clone, Debug)]
pub(super) struct Evidence {
    pub(super) standing: Standing,
    pub(super) author: Author,
    pub(super) answer: AnswerSource,
    /// A checker or an interactor can judge an output with no answer.
    pub(super) needs_no_answer: bool,
    /// The reference's name, if it is an accepted solution and not a brute force.
    pub(super) accepted_reference: Option<String>,
    /// The reference has ruled out some input by an assert.
    pub(super) reference_asserts: bool,
    pub(super) has_several_answers: bool,
    /// The input is large, and the site would let the solution run under a far faster interpreter.
    pub(super) may_need_pypy: bool,
    pub(super) mode: RunMode,
    pub(super) behaviour: Option<Behaviour>,
    /// The input's number of tests if the statement may give no bound on that, and otherwise 1.
    pub(super) unbounded_tests: Option<i64>,
    pub(super) is_reference_slow: Option<bool>,
    pub(super) doubt: Option<Option<Doubt>>,
    /// Repeats need the machine to themselves, so the caller chooses when to make them.
    pub(super) repeats: Option<Repeats>,
}

/// The evidence that the rules need next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NeededEvidence {
    Behaviour,
    UnboundedTests,
    /// Whether the reference breaks the time limit, divided by this.
    IsReferenceSlow(u32),
    Doubt,
}

pub(super) fn decide(evidence: &Evidence) -> Result<Outcome, NeededEvidence> {
    let missing = if let AnswerSource::Missing(reason) = &evidence.answer { Some(reason.clone()) } else { None };
    if let Some(reason) = missing.clone().filter(|reason| !is_worth_running(evidence, reason)) {
        return Ok(Outcome::Unjudged(reason));
    }
    let verdict = match evidence.behaviour.clone().ok_or(NeededEvidence::Behaviour)? {
        Behaviour::Accepted => {
            return Ok(missing.filter(|_| !evidence.needs_no_answer).map_or(Outcome::Pass, Outcome::Unjudged));
        }
        Behaviour::Undecided if matches!(evidence.answer, AnswerSource::Reference) => {
            return Ok(Outcome::Unjudged(Reason::Undecided));
        }
        Behaviour::Undecided => Verdict::WrongAnswer,
        Behaviour::Unheard(doubt) => return Ok(Outcome::Unjudged(Reason::Doubt(doubt))),
        Behaviour::Rejected(verdict) => verdict,
    };
    if let Some(reason) = excuse(evidence, verdict)? {
        return Ok(Outcome::Unjudged(reason));
    }
    // A busy machine can push one run over the time limit. Any other failure in a new process is the program's own.
    let is_evident = evidence.mode == RunMode::Cold && verdict != Verdict::TimeLimit;
    Ok(match evidence.repeats {
        None if !is_evident => Outcome::Unjudged(Reason::Unconfirmed),
        Some(Repeats::FailOnlyWarm | Repeats::Pass) => Outcome::Pass,
        None | Some(Repeats::Fail) => {
            uncertainty(evidence, verdict).map_or(Outcome::Fail(verdict), |why| Outcome::Differs(verdict, why))
        }
    })
}

/// Why a failure that is the solution's own would still not show that it is wrong.
pub(super) fn uncertainty(evidence: &Evidence, verdict: Verdict) -> Option<Uncertainty> {
    let missing = if let AnswerSource::Missing(reason) = &evidence.answer { Some(reason) } else { None };
    Some(match (evidence.standing, missing) {
        _ if verdict == Verdict::WrongAnswer && evidence.has_several_answers => Uncertainty::SeveralAnswers,
        (Standing::Guessed, _) => Uncertainty::Guess,
        (Standing::PartlyRead, _) => Uncertainty::Unread,
        (Standing::Read, Some(Reason::ReferenceCrashes(_))) => Uncertainty::BothCrash,
        (_, Some(Reason::TooLarge(_))) if evidence.reference_asserts && evidence.author == Author::Stress => {
            Uncertainty::Unvetted
        }
        _ if verdict == Verdict::TimeLimit && evidence.may_need_pypy => Uncertainty::Interpreter,
        _ => return None,
    })
}

/// Whether a crash or a broken limit would still be the solution's fault, on an input that has no answer.
fn is_worth_running(evidence: &Evidence, missing: &Reason) -> bool {
    match missing {
        Reason::NoReference | Reason::SavedUnder(_) => true,
        // Only the reference's answer shows that a guessed input makes sense.
        _ if evidence.standing == Standing::Guessed => false,
        Reason::TooLarge(_) => true,
        // A brute force gives up where it likes. An accepted solution does so only on an input that no judge has.
        Reason::ReferenceSilent(_) => evidence.accepted_reference.is_none(),
        Reason::ReferenceCrashes(_) => evidence.accepted_reference.is_none() && evidence.standing.is_legal(),
        _ => false,
    }
}

/// Why a failure cannot be held against the solution, if it cannot.
fn excuse(evidence: &Evidence, verdict: Verdict) -> Result<Option<Reason>, NeededEvidence> {
    let slow_reference = |speedup| match &evidence.accepted_reference {
        Some(name) if verdict == Verdict::TimeLimit => {
            Ok(evidence.is_reference_slow.ok_or(NeededEvidence::IsReferenceSlow(speedup))?.then(|| name.clone()))
        }
        _ => Ok(None),
    };
    let has_broken_a_limit = !matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
    if has_broken_a_limit && evidence.author == Author::Stress {
        let tests = evidence.unbounded_tests.ok_or(NeededEvidence::UnboundedTests)?;
        if tests > USUAL_TESTS || (tests > 1 && slow_reference(FAR_FASTER)?.is_some()) {
            return Ok(Some(Reason::TooManyTests));
        }
    } else if evidence.author == Author::Generator
        && let Some(name) = slow_reference(1)?
    {
        return Ok(Some(Reason::ReferenceTooSlow(name)));
    }
    // A crash does not depend on the answer. But an input of ours that upsets a reference may be illegal.
    let rests_on_the_reference = match verdict {
        Verdict::WrongAnswer => !evidence.has_several_answers,
        _ => evidence.author == Author::Stress,
    };
    if rests_on_the_reference && matches!(evidence.answer, AnswerSource::Reference) {
        return Ok(evidence.doubt.clone().ok_or(NeededEvidence::Doubt)?.map(Reason::Doubt));
    }
    Ok(None)
}
