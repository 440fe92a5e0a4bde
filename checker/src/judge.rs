//! Judging one input: is it valid, what is the answer, and does a subject give it?

use std::borrow::Cow;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use stress_runner::{Cancel, Ending, OUTPUT_CAP, Pace, Program, Request, Run};

use crate::compare::Comparison;
use crate::problem::{Domain, tidied};
use crate::report::{OUTPUT_SHOWN, excerpt};
use crate::session::lock;
use crate::solver::{Reply, Solver, helper_failure, helper_output, run_helper};
use crate::{Compare, Error, Verdict};

/// The exit statuses by which a testlib checker rejects an output.
const REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const MESSAGE_SHOWN: usize = 1 << 10;

/// Held while a subject's large output is in memory, so that the workers do not each hold one.
static LARGE_OUTPUT: Mutex<()> = Mutex::new(());

pub(crate) struct Judge<D: Domain> {
    pub(crate) reference: Option<Solver<D>>,
    pub(crate) validator: Option<Program>,
    pub(crate) checker: Option<Program>,
    pub(crate) comparison: Comparison,
    /// Set once an output has been accepted whose lines differ from the answer's.
    pub(crate) forgave_layout: AtomicBool,
}

impl<D: Domain> Default for Judge<D> {
    fn default() -> Self {
        let (reference, validator, checker, comparison, forgave_layout) = Default::default();
        Self { reference, validator, checker, comparison, forgave_layout }
    }
}

pub(crate) enum Expected<A> {
    Answer(A),
    Text(Vec<u8>),
    /// There is no reference.
    Unknown,
}

impl<A: std::fmt::Display> Expected<A> {
    pub(crate) fn text(&self) -> Option<Cow<'_, [u8]>> {
        match self {
            Self::Answer(answer) => Some(answer.to_string().into_bytes().into()),
            Self::Text(text) => Some(text.into()),
            Self::Unknown => None,
        }
    }
}

/// How a subject failed on an input.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(crate) verdict: Verdict,
    pub(crate) expected: Option<Vec<u8>>,
    /// Already cut to what a report holds.
    pub(crate) actual: String,
    pub(crate) detail: Option<String>,
    pub(crate) stderr: String,
    /// Wall time, for a program.
    pub(crate) took: Duration,
    pub(crate) was_warm: bool,
}

pub(crate) struct Finding<D: Domain> {
    pub(crate) input: D::Input,
    pub(crate) failure: Failure,
}

impl<D: Domain> Clone for Finding<D> {
    fn clone(&self) -> Self {
        Self { input: self.input.clone(), failure: self.failure.clone() }
    }
}

impl<D: Domain> Judge<D> {
    /// Whether an input that was admitted is known to be valid.
    pub(crate) fn validates(&self) -> bool {
        D::NAME.is_some() || self.validator.is_some()
    }

    /// Why the validator refuses an input, if there is one and it does.
    pub(crate) fn objection(&self, input: &D::Input, pace: Pace, cancel: Cancel) -> Result<Option<String>, Error> {
        let Some(validator) = &self.validator else { return Ok(None) };
        let text = D::text(input);
        let mut request = Request::new(pace);
        request.stdin = &text;
        let run = run_helper(validator, &request, cancel, Run::succeeded)?;
        match run.ending {
            Ending::Exited(0) => Ok(None),
            Ending::Exited(_) | Ending::Signalled(_) => {
                Ok(Some(format!("the validator {} refuses it: {}", validator.path().display(), message_of(&run))))
            }
            _ => Err(helper_failure("validator", validator, &run)),
        }
    }

    /// Reads an input that a person wrote or saved, tidying it as little as the validator allows.
    pub(crate) fn admit(&self, name: &str, bytes: &[u8], cancel: Cancel) -> Result<D::Input, Error> {
        let invalid = |cause| Error::InvalidInput { name: name.to_owned(), cause };
        let mut refused: Option<(D::Input, String)> = None;
        for form in tidied(bytes).chain(std::iter::once_with(|| bytes.to_vec())) {
            let input = D::parse(&form).map_err(invalid)?;
            if refused.as_ref().is_some_and(|(earlier, _)| *earlier == input) {
                continue;
            }
            match self.objection(&input, Pace::Usual, cancel)? {
                None => return Ok(input),
                Some(cause) if form != bytes || refused.is_none() => refused = Some((input, cause)),
                Some(_) => {}
            }
        }
        Err(invalid(refused.map(|(_, cause)| cause).unwrap_or_default()))
    }

    pub(crate) fn expect(&self, input: &D::Input, pace: Pace, cancel: Cancel) -> Result<Expected<D::Answer>, Error> {
        match &self.reference {
            None => Ok(Expected::Unknown),
            Some(Solver::Program(reference)) => {
                let text = D::text(input);
                let mut request = Request::new(pace);
                request.stdin = &text;
                let run = run_helper(reference, &request, cancel, Run::succeeded)?;
                helper_output("reference", reference, &run).map(Expected::Text)
            }
            Some(built_in) => match built_in.solve(input, pace, cancel)? {
                Reply::Answer(Some(answer)) => Ok(Expected::Answer(answer)),
                reply => {
                    let detail = reply.breakdown().map(|(_, detail)| detail).unwrap_or_default();
                    Err(Error::Helper(format!("the built-in reference failed: {detail}")))
                }
            },
        }
    }

    /// Runs the reference and the subject.
    pub(crate) fn test(
        &self,
        subject: &Solver<D>,
        input: &D::Input,
        pace: Pace,
        cancel: Cancel,
    ) -> Result<Option<Failure>, Error> {
        self.test_against(&self.expect(input, pace, cancel)?, subject, input, pace, cancel)
    }

    pub(crate) fn test_against(
        &self,
        expected: &Expected<D::Answer>,
        subject: &Solver<D>,
        input: &D::Input,
        pace: Pace,
        cancel: Cancel,
    ) -> Result<Option<Failure>, Error> {
        let was_warm = pace != Pace::Cold && subject.program().is_some_and(Program::is_warm);
        let started = subject.program().map(|_| Instant::now());
        let mut next = Some(subject.solve(input, pace, cancel)?);
        let took = started.map(|started| started.elapsed()).unwrap_or_default();
        while let Some(reply) = next {
            if let Some((verdict, detail)) = self.fault(expected, &reply, input, pace, cancel)? {
                let actual = excerpt(&reply.output(OUTPUT_SHOWN as u64 + 1)?, OUTPUT_SHOWN).into_owned();
                let expected = expected.text().map(Cow::into_owned);
                return Ok(Some(Failure { verdict, expected, actual, detail, stderr: reply.stderr(), took, was_warm }));
            }
            next = if let Reply::Run(run) = reply { run.rival.map(Reply::Run) } else { None };
        }
        Ok(None)
    }

    fn fault(
        &self,
        expected: &Expected<D::Answer>,
        reply: &Reply<D::Answer>,
        input: &D::Input,
        pace: Pace,
        cancel: Cancel,
    ) -> Result<Option<(Verdict, Option<String>)>, Error> {
        if let (Expected::Answer(expected), Reply::Answer(actual), None) = (expected, reply, &self.checker)
            && Some(expected) == actual.as_ref()
        {
            return Ok(None);
        }
        if let Some((verdict, detail)) = reply.breakdown() {
            return Ok(Some((verdict, Some(detail))));
        }
        let run = if let Reply::Run(run) = reply { Some(run) } else { None };
        let _turn = run.filter(|run| run.stdout.is_large()).map(|_| lock(&LARGE_OUTPUT));
        let rejection = self.rejection(input, expected.text().as_deref(), &reply.output(OUTPUT_CAP)?, pace, cancel)?;
        let is_unjudged = matches!(expected, Expected::Unknown) && self.checker.is_none();
        Ok(match run.filter(|run| (rejection.is_some() || is_unjudged) && run.lost_a_thread()) {
            Some(run) => Some((Verdict::RuntimeError, Some(run.detail()))),
            None => rejection.map(|message| (Verdict::WrongAnswer, Some(message).filter(|text| !text.is_empty()))),
        })
    }

    /// Why an output is wrong, if it is: the checker's message, or nothing to add.
    pub(crate) fn rejection(
        &self,
        input: &D::Input,
        expected: Option<&[u8]>,
        actual: &[u8],
        pace: Pace,
        cancel: Cancel,
    ) -> Result<Option<String>, Error> {
        let Some(checker) = &self.checker else {
            let Some(expected) = expected else { return Ok(None) };
            let is_accepted = self.comparison.accepts(expected, actual);
            if is_accepted && !(Comparison { compare: Compare::Lines, ..self.comparison }).accepts(expected, actual) {
                self.forgave_layout.store(true, Relaxed);
            }
            return Ok((!is_accepted).then(String::new));
        };
        let text = D::text(input);
        let mut request = Request::new(pace);
        let [output, answer] = [actual, expected.unwrap_or_default()].map(|raw| self.comparison.for_checker(raw));
        request.files = Some([&text, &output, &answer]);
        let rejects = |run: &Run| matches!(run.ending, Ending::Exited(status) if REJECTIONS.contains(&status));
        let run = run_helper(checker, &request, cancel, |run| run.succeeded() || rejects(run))?;
        // Python and Java also exit with 1 when they crash. With a reference, `vouch_for` tells the two apart.
        let has_crashed = || run.exception().is_some_and(|exception| !exception.contains("Assertion"));
        if run.succeeded() {
            Ok(None)
        } else if rejects(&run) && (expected.is_some() || !has_crashed()) {
            Ok(Some(message_of(&run)))
        } else {
            Err(helper_failure("checker", checker, &run))
        }
    }

    /// Makes sure that the checker accepts the reference's own answer, before its word is taken.
    pub(crate) fn vouch_for(&self, input: &D::Input, expected: Option<&[u8]>, cancel: Cancel) -> Result<(), Error> {
        let (Some(checker), Some(answer)) = (&self.checker, expected) else { return Ok(()) };
        match self.rejection(input, expected, answer, Pace::Usual, cancel)? {
            None => Ok(()),
            Some(message) => {
                let checker = checker.path().display();
                Err(Error::Helper(format!("the checker {checker} rejects the reference's own answer: {message}")))
            }
        }
    }

    /// Makes sure that the reference agrees with a stored answer.
    pub(crate) fn verify(
        &self,
        input: &D::Input,
        expected: &Expected<D::Answer>,
        stored: &[u8],
        cancel: Cancel,
    ) -> Result<(), Error> {
        let (Some(reference), Some(answer)) = (&self.reference, expected.text()) else { return Ok(()) };
        match self.rejection(input, Some(stored), &answer, Pace::Usual, cancel)? {
            None => Ok(()),
            Some(message) => {
                let [stored, answer] = [stored, &answer].map(|text| excerpt(text.trim_ascii(), MESSAGE_SHOWN));
                let name = reference.program().map_or("built in".into(), |_| reference.name());
                let text = format!(
                    "the reference ({name}) answers {answer:?}, but the stored answer is {stored:?}. {message}"
                );
                Err(Error::Helper(text.trim_end().to_owned()))
            }
        }
    }
}

/// What a validator or checker had to say.
fn message_of(run: &Run) -> String {
    let stdout = run.stdout.read(MESSAGE_SHOWN as u64).unwrap_or_default();
    let said = [run.stderr.as_bytes(), &stdout].into_iter().map(<[u8]>::trim_ascii).find(|text| !text.is_empty());
    run.exception()
        .or_else(|| said.map(|text| excerpt(text, MESSAGE_SHOWN).into_owned()))
        .unwrap_or_else(|| run.detail())
}
