//! A checker program, which judges an output where several answers are right.

use std::borrow::Cow;

use stress_generator::text::tokens;
use stress_locale::tr;
use stress_runner::{Cancel, Ending, Program, Purpose, Request, Run, RunMode};

use super::compare::lines;
use super::nonsense::{NONSENSE, TrackRecord, with_absurd_numbers};
use crate::Error;
use crate::program::helper::{HelperCall, ICPC_ACCEPTS, ICPC_REJECTS, accepts, message_of, trouble_with};

/// The exit statuses by which a checker rejects an output: testlib's, and then ICPC's.
const REJECTIONS: [i32; 6] = [1, 2, 4, 7, 8, ICPC_REJECTS];
/// How testlib's `_pc` starts its message. `_pc(0)` exits with 0, so the status cannot tell.
const PARTIAL_SCORE: &str = "partially correct (";
/// How testlib's `quitp` ends, and starts its message.
const POINTS: (Ending, &str) = (Ending::Exited(7), "points ");
/// What Python, Java, Node and Go print for an uncaught exception. They exit with 1 or 2, as a rejection does.
const CRASHES: [&str; 4] = ["Traceback (most recent call last)", "Exception in thread ", "\n    at ", "\ngoroutine "];

pub(crate) struct Checker {
    pub(super) program: Program,
    /// A package's checker may insist on the ends of lines, because its judge trims outputs first.
    trims_outputs: bool,
    convention: Convention,
    record: TrackRecord,
}

/// How a checker gives its verdict.
struct Convention {
    accepts: fn(&Run) -> bool,
    rejects: fn(&Run) -> bool,
    is_sound: fn(&Run) -> bool,
    usual_rejection: i32,
}

const TESTLIB: Convention =
    Convention { accepts, rejects, is_sound: |run| accepts(run) || rejects(run), usual_rejection: 1 };
const ICPC: Convention = Convention {
    accepts: |run| run.ending == Ending::Exited(ICPC_ACCEPTS),
    rejects: |run| run.ending == Ending::Exited(ICPC_REJECTS),
    is_sound: |run| matches!(run.ending, Ending::Exited(ICPC_ACCEPTS | ICPC_REJECTS)),
    usual_rejection: ICPC_REJECTS,
};
const CPH: Convention = Convention {
    accepts: Run::succeeded,
    rejects: |run| matches!(run.ending, Ending::Exited(1..)) && !has_crashed(run),
    is_sound: |run| matches!(run.ending, Ending::Exited(_)) && !has_crashed(run),
    usual_rejection: 1,
};

impl Checker {
    pub(crate) fn new(program: Program, trims_outputs: bool) -> Self {
        let convention = match program.purpose() {
            Purpose::OutputValidator => ICPC,
            Purpose::CphChecker => CPH,
            _ => TESTLIB,
        };
        Self { program, trims_outputs, convention, record: TrackRecord::default() }
    }

    /// For a checker behind an interactor, which may have given the whole verdict already.
    pub(super) fn allow_accepting_anything(&self) {
        self.record.note_rejection();
    }

    /// The checker's message, if it rejects the output.
    pub(super) fn rejection(
        &self,
        input: &[u8],
        output: &[u8],
        answer: Option<&[u8]>,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Option<String>, Error> {
        let Convention { accepts, rejects, .. } = self.convention;
        let run = self.run([input, output, answer.unwrap_or_default()], mode, cancel)?;
        if rejects(&run) {
            if answer.is_none() && accepts(&self.run([input, output, output], mode, cancel)?) {
                let checker = self.program.path().display();
                return Err(Error::Helper(tr!(
                    "the checker {checker} compares an output with an answer, so it needs a --reference"
                )));
            }
            self.record.note_rejection();
            return Ok(Some(message_of(&run)));
        }
        if !accepts(&run) {
            return Err(trouble_with("checker", &self.program, &run));
        }
        // An output that equals the answer is right whatever the checker is worth.
        if !self.record.can_reject() && answer.is_none_or(|answer| !tokens(answer).eq(tokens(output))) {
            if !self.accepts_nonsense(input, answer, mode, cancel)? {
                self.record.note_rejection();
            } else if self.record.note_nonsense_accepted() {
                self.audit()?;
            }
        }
        Ok(None)
    }

    fn accepts_nonsense(
        &self,
        input: &[u8],
        answer: Option<&[u8]>,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<bool, Error> {
        let accepts = self.convention.accepts;
        let check = |output: &[u8]| self.run([input, output, answer.unwrap_or_default()], mode, cancel);
        if accepts(&check(NONSENSE)?) {
            return Ok(true);
        }
        // A checker may fail to parse nonsense, and yet only print "wrong" for a wrong number.
        let Some(answer) = answer else { return Ok(false) };
        let run = check(&with_absurd_numbers(answer))?;
        Ok(accepts(&run) && message_of(&run) != message_of(&check(answer)?))
    }

    /// Fails if a pass would rest on a checker that has accepted nonsense and has rejected nothing.
    pub(super) fn audit(&self) -> Result<(), Error> {
        if !self.record.accepts_anything() {
            return Ok(());
        }
        Err(Error::Helper(tr!(
            "the checker {} accepts an output that is plainly wrong. To reject an output it must exit with {}; \
             what it prints is not read",
            self.program.path().display(),
            self.convention.usual_rejection
        )))
    }

    /// A checker that gives points is taken to accept an output that scores no less than the answer.
    fn run(&self, [input, output, answer]: [&[u8]; 3], mode: RunMode, cancel: Cancel) -> Result<Run, Error> {
        let mut run = self.call([input, output, answer], mode, cancel)?;
        if let Some(scored) = points(&run).filter(|_| !answer.is_empty()) {
            let number = |points: &str| points.parse::<f64>().ok();
            let reaches =
                |best: &str| best == scored || number(scored).zip(number(best)).is_some_and(|(own, best)| own >= best);
            if output == answer || points(&self.call([input, answer, answer], mode, cancel)?).is_some_and(reaches) {
                run.ending = Ending::Exited(0);
            }
        }
        Ok(run)
    }

    fn call(&self, [input, output, answer]: [&[u8]; 3], mode: RunMode, cancel: Cancel) -> Result<Run, Error> {
        let [output, answer] = [output, answer].map(|raw| match self.trims_outputs {
            true => Cow::Owned(lines(raw).collect::<Vec<_>>().join(&b'\n')),
            false => raw.into(),
        });
        let mut request = Request::new(mode);
        request.files = Some([input, &output, &answer]);
        if self.program.purpose() == Purpose::OutputValidator {
            (request.stdin, request.files) = (&output, Some([input, &[], &answer]));
        }
        let call = HelperCall::new(&self.program, request, cancel);
        HelperCall { is_sound: self.convention.is_sound, ..call }.believed_run()
    }
}

pub(super) fn rejects(run: &Run) -> bool {
    let Ending::Exited(status) = run.ending else { return false };
    let is_partial = run.stderr.lines().any(|line| line.starts_with(PARTIAL_SCORE));
    is_partial || (REJECTIONS.contains(&status) && !has_crashed(run))
}

/// A failed assertion is no crash, but the usual way for a short checker to say no.
fn has_crashed(run: &Run) -> bool {
    CRASHES.iter().any(|sign| run.stderr.contains(sign)) && !run.exception().is_some_and(|it| it.contains("Assertion"))
}

fn points(run: &Run) -> Option<&str> {
    let message = run.stderr.lines().rev().find_map(|line| line.strip_prefix(POINTS.1));
    message.filter(|_| run.ending == POINTS.0)?.split_whitespace().next()
}
