//! The rules of docs/results.md, one to a row.

use stress_runner::RunMode;

use super::rules::*;
use super::status::*;
use crate::Verdict::*;
use crate::validate::Standing;
use crate::{Doubt, Reason, Uncertainty, Verdict};

/// An input that `stress` drew from a spec, and that a brute force has answered. Nothing speaks for the solution.
fn case(behaviour: Behaviour) -> Evidence {
    Evidence {
        standing: Standing::Checked,
        author: Author::Stress,
        answer: AnswerSource::Reference,
        needs_no_answer: false,
        accepted_reference: None,
        reference_asserts: false,
        has_several_answers: false,
        may_need_pypy: false,
        mode: RunMode::Normal,
        behaviour: Some(behaviour),
        unbounded_tests: Some(1),
        is_reference_slow: Some(false),
        doubt: Some(None),
        repeats: Some(Repeats::Fail),
    }
}

fn ends_well() -> Evidence {
    case(Behaviour::Accepted)
}

fn gets(verdict: Verdict) -> Evidence {
    case(Behaviour::Rejected(verdict))
}

impl Evidence {
    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn unanswered(self, reason: &Reason) -> Self {
        Self { answer: AnswerSource::Missing(reason.clone()), ..self }
    }

    fn by(self, author: Author) -> Self {
        Self { author, ..self }
    }

    fn standing(self, standing: Standing) -> Self {
        Self { standing, ..self }
    }

    fn accepted_reference(self) -> Self {
        Self { accepted_reference: Some(name()), ..self }
    }

    fn slow_reference(self) -> Self {
        Self { is_reference_slow: Some(true), ..self.accepted_reference() }
    }

    fn doubted(self) -> Self {
        Self { doubt: Some(Some(doubt())), ..self }
    }

    fn unrepeated(self, mode: RunMode) -> Self {
        Self { repeats: None, mode, ..self }
    }

    fn tests(self, tests: i64) -> Self {
        Self { unbounded_tests: Some(tests), ..self }
    }
}

fn name() -> String {
    "right.cpp".to_owned()
}

fn doubt() -> Doubt {
    Doubt::Overflow(name())
}

fn unjudged(reason: &Reason) -> Outcome {
    Outcome::Unjudged(reason.clone())
}

#[track_caller]
fn holds<const N: usize>(rules: [(&str, Evidence, Outcome); N]) {
    for (rule, evidence, outcome) in rules {
        assert_eq!(decide(&evidence), Ok(outcome), "{rule}");
    }
}

#[test]
#[rustfmt::skip]
fn an_input_with_no_answer() {
    let (none, large) = (&Reason::NoReference, &Reason::TooLarge(name()));
    let (silent, crash) = (&Reason::ReferenceSilent(name()), &Reason::ReferenceCrashes(name()));
    holds([
        ("with an answer, it can pass",     ends_well(),                                                Outcome::Pass),
        ("with none, it cannot",            ends_well().unanswered(none),                               unjudged(none)),
        ("unless a checker needs none",     ends_well().unanswered(none).with(|it| it.needs_no_answer = true), Outcome::Pass),
        ("a crash needs no answer",         gets(RuntimeError).unanswered(none),                        Outcome::Fail(RuntimeError)),
        ("nor does a limit",                gets(TimeLimit).unanswered(large),                          Outcome::Fail(TimeLimit)),
        ("but a guessed input needs one",   gets(TimeLimit).unanswered(large).standing(Standing::Guessed), unjudged(large)),
        ("a brute force may give up",       gets(RuntimeError).unanswered(silent),                      Outcome::Fail(RuntimeError)),
        ("an accepted solution may not",    gets(RuntimeError).unanswered(silent).accepted_reference(), unjudged(silent)),
        ("and its crash excuses anything",  gets(RuntimeError).unanswered(crash).accepted_reference(),  unjudged(crash)),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_reference_can_be_wrong() {
    let (doubted, slow) = (&Reason::Doubt(doubt()), &Reason::ReferenceTooSlow(name()));
    holds([
        ("a sound reference convicts",      gets(WrongAnswer),                                      Outcome::Fail(WrongAnswer)),
        ("one in doubt does not",           gets(WrongAnswer).by(Author::Generator).doubted(),      unjudged(doubted)),
        ("a sample's answer is no guess",   gets(WrongAnswer).doubted().with(|it| it.answer = AnswerSource::Statement), Outcome::Fail(WrongAnswer)),
        ("a crash rests on no answer",      gets(RuntimeError).by(Author::Generator).doubted(),     Outcome::Fail(RuntimeError)),
        ("but our input may be illegal",    gets(RuntimeError).doubted(),                           unjudged(doubted)),
        ("the interactor must hear it",     case(Behaviour::Unheard(doubt())),                      unjudged(doubted)),
        ("both are slow on a generator's",  gets(TimeLimit).by(Author::Generator).slow_reference(), unjudged(slow)),
        ("a stored test keeps its limit",   gets(TimeLimit).by(Author::Person).slow_reference(),    Outcome::Fail(TimeLimit)),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_number_of_tests_that_the_statement_may_not_allow() {
    let many = &Reason::TooManyTests;
    holds([
        ("over 100 excuse any limit",       gets(MemoryLimit).tests(101),                           unjudged(many)),
        ("but no wrong answer",             gets(WrongAnswer).tests(101),                           Outcome::Fail(WrongAnswer)),
        ("a few excuse a near reference",   gets(TimeLimit).tests(2).slow_reference(),              unjudged(many)),
        ("but not a far faster one",        gets(TimeLimit).tests(100).accepted_reference(),        Outcome::Fail(TimeLimit)),
        ("a generator knows the bound",     gets(TimeLimit).tests(101).by(Author::Generator),       Outcome::Fail(TimeLimit)),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_failure_is_the_programs_own() {
    let unconfirmed = &Reason::Unconfirmed;
    let repeated = |verdict, repeats| gets(verdict).with(|it| it.repeats = Some(repeats));
    holds([
        ("a warm one needs repeats",        gets(WrongAnswer).unrepeated(RunMode::Normal),              unjudged(unconfirmed)),
        ("so does the minimizer's",         gets(RuntimeError).unrepeated(RunMode::Quick),           unjudged(unconfirmed)),
        ("a cold one does not",             gets(WrongAnswer).unrepeated(RunMode::Cold),               Outcome::Fail(WrongAnswer)),
        ("unless it is a time limit",       gets(TimeLimit).unrepeated(RunMode::Cold),                 unjudged(unconfirmed)),
        ("it fails again",                  repeated(TimeLimit, Repeats::Fail),                     Outcome::Fail(TimeLimit)),
        ("it then keeps to the limit",      repeated(TimeLimit, Repeats::Pass),                     Outcome::Pass),
        ("staying warm caused it",          repeated(WrongAnswer, Repeats::FailOnlyWarm),           Outcome::Pass),
    ]);
}

#[test]
fn costly_evidence_is_asked_for_only_where_it_decides() {
    let unasked = |evidence| Evidence { unbounded_tests: None, is_reference_slow: None, doubt: None, ..evidence };
    let unrun = Evidence { behaviour: None, ..ends_well() };
    let hangs = &Reason::ReferenceHangs(name());
    assert_eq!(decide(&unrun), Err(NeededEvidence::Behaviour));
    assert_eq!(decide(&unrun.unanswered(hangs)), Ok(unjudged(hangs)));
    assert_eq!(decide(&unasked(ends_well())), Ok(Outcome::Pass));
    assert_eq!(decide(&unasked(gets(WrongAnswer))), Err(NeededEvidence::Doubt));
    assert_eq!(decide(&unasked(gets(TimeLimit))), Err(NeededEvidence::UnboundedTests));
    assert_eq!(
        decide(&unasked(gets(TimeLimit)).tests(2).accepted_reference()),
        Err(NeededEvidence::IsReferenceSlow(10))
    );
}

#[test]
#[rustfmt::skip]
fn only_a_legal_input_convicts() {
    let (crash, large) = (&Reason::ReferenceCrashes(name()), &Reason::TooLarge(name()));
    let illegal = &Reason::Illegal(name());
    let several = |verdict| gets(verdict).with(|it| it.has_several_answers = true);
    let asserting = |evidence: Evidence| evidence.with(|it| it.reference_asserts = true);
    holds([
        ("a statement read whole vouches",  gets(WrongAnswer).standing(Standing::Read),             Outcome::Fail(WrongAnswer)),
        ("one with unread lines does not",  gets(WrongAnswer).standing(Standing::PartlyRead),       Outcome::Differs(WrongAnswer, Uncertainty::Unread)),
        ("nor does a guess",                gets(RuntimeError).standing(Standing::Guessed),         Outcome::Differs(RuntimeError, Uncertainty::Guess)),
        ("a failed assert rules it out",    gets(RuntimeError).unanswered(illegal),                 unjudged(illegal)),
        ("asserts that held vouch for it",  asserting(gets(TimeLimit)),                             Outcome::Fail(TimeLimit)),
        ("asserts that never ran do not",   asserting(gets(TimeLimit).unanswered(large)),           Outcome::Differs(TimeLimit, Uncertainty::Unvetted)),
        ("a brute force's crash is no plea", gets(RuntimeError).unanswered(crash),                  Outcome::Fail(RuntimeError)),
        ("but casts doubt on a reading",    gets(RuntimeError).unanswered(crash).standing(Standing::Read), Outcome::Differs(RuntimeError, Uncertainty::BothCrash)),
        ("and rules out a guessed input",   gets(RuntimeError).unanswered(crash).standing(Standing::Guessed), unjudged(crash)),
        ("another answer may be right",     several(WrongAnswer),                                   Outcome::Differs(WrongAnswer, Uncertainty::SeveralAnswers)),
        ("a crash is none of the answers",  several(RuntimeError),                                  Outcome::Fail(RuntimeError)),
        ("PyPy may keep to the limit",      gets(TimeLimit).with(|it| it.may_need_pypy = true),     Outcome::Differs(TimeLimit, Uncertainty::Interpreter)),
        ("a last digit decides nothing",    case(Behaviour::Undecided),                             unjudged(&Reason::Undecided)),
        ("unless the statement prints it",  case(Behaviour::Undecided).with(|it| it.answer = AnswerSource::Statement), Outcome::Fail(WrongAnswer)),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_pass_needs_a_real_search() {
    let judged = |judged| Thoroughness { judged, has_sources: true, ..Thoroughness::default() };
    let large = Reason::TooLarge(name());
    let some_too_large = |search| Thoroughness { unjudged: 3, commonest_reason: Some(large.clone()), ..search };
    let all_seen = |search| Thoroughness { has_seen_all: true, ..search };
    let rules = [
        ("100 different inputs are enough",   some_too_large(judged(100)),                              None),
        ("99 are not",                        Thoroughness { ran_out_of_time: true, ..judged(99) },     Some(Shortfall::NoTime)),
        ("unless there are no more",          all_seen(judged(9)),                                      None),
        ("and each of those was judged",      some_too_large(all_seen(judged(9))),                      Some(Shortfall::Unjudged(large.clone()))),
        ("a small --iters asks for less",     Thoroughness { asked: Some(40), ..judged(10) },           None),
        ("but not for nothing",               Thoroughness { asked: Some(0), ..judged(0) },             Some(Shortfall::NoneAsked)),
        ("the samples alone are too few",     Thoroughness { has_sources: false, ..judged(3) },         Some(Shortfall::NoSource)),
        ("so is a narrow guess",              Thoroughness { is_guessed: true, ..judged(20) },          Some(Shortfall::NarrowGuess)),
        ("so is a generator that is stuck",   judged(1),                                                Some(Shortfall::Repeats)),
    ];
    for (rule, search, cause) in rules {
        assert_eq!(shortfall(&search), cause, "{rule}");
    }
}
