//! Anything that answers an input: a built-in solver or a program.

use std::any::Any;
use std::borrow::Cow;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use stress_runner::{Cancel, Ending, OUTPUT_CAP, Pace, Program, Request, Run};

use crate::problem::Domain;
use crate::report::stderr_tail;
use crate::{Error, Verdict};

pub(crate) const FAST: &str = "fast";
pub(crate) const REFERENCE: &str = "reference";
const NO_ANSWER: &[u8] = b"no answer\n";
const STDERR_LINES_QUOTED: usize = 12;

pub(crate) struct BuiltInSolver<D: Domain> {
    pub(crate) name: &'static str,
    pub(crate) solve: fn(&D::Input) -> Option<D::Answer>,
}

pub(crate) enum Solver<D: Domain> {
    BuiltIn(BuiltInSolver<D>),
    Program(Box<Program>),
}

/// What a solver did with an input.
pub(crate) enum Reply<A> {
    /// Kept typed, so that two built-in solvers are compared without any text.
    Answer(Option<A>),
    Panic(String),
    Run(Box<Run>),
}

impl<D: Domain> Solver<D> {
    pub(crate) fn name(&self) -> Cow<'_, str> {
        match self {
            Self::BuiltIn(solver) => solver.name.into(),
            Self::Program(program) => program.path().to_string_lossy(),
        }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Program(program) => Some(program),
        }
    }

    pub(crate) fn solve(&self, input: &D::Input, pace: Pace, cancel: Cancel) -> Result<Reply<D::Answer>, Error> {
        match self {
            Self::BuiltIn(solver) => {
                Ok(catching_panics(|| (solver.solve)(input)).map_or_else(Reply::Panic, Reply::Answer))
            }
            Self::Program(program) => {
                let text = D::text(input);
                let mut request = Request::new(pace);
                request.stdin = &text;
                Ok(Reply::Run(program.run(&request, cancel)?.into()))
            }
        }
    }
}

impl<D: Domain> From<Program> for Solver<D> {
    fn from(program: Program) -> Self {
        Self::Program(program.into())
    }
}

impl<A: std::fmt::Display> Reply<A> {
    /// The verdict and its detail, if the solver did not get to the end.
    pub(crate) fn breakdown(&self) -> Option<(Verdict, String)> {
        match self {
            Self::Answer(_) => None,
            Self::Panic(message) => Some((Verdict::RuntimeError, format!("panic: {message}"))),
            Self::Run(run) => {
                let verdict = match run.ending {
                    Ending::Exited(0) => return None,
                    Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
                    Ending::TimeLimit(_) => Verdict::TimeLimit,
                    Ending::MemoryLimit(_) => Verdict::MemoryLimit,
                    Ending::OutputLimit => Verdict::OutputLimit,
                };
                Some((verdict, run.detail()))
            }
        }
    }

    /// The first `most` bytes that it printed.
    pub(crate) fn output(&self, most: u64) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::Answer(Some(answer)) => Ok(answer.to_string().into_bytes().into()),
            Self::Answer(None) => Ok(NO_ANSWER.into()),
            Self::Panic(_) => Ok(Cow::default()),
            Self::Run(run) => run.stdout.read(most).map_err(Error::read("a program's output".as_ref())),
        }
    }

    pub(crate) fn stderr(&self) -> String {
        if let Self::Run(run) = self { stderr_tail(&run.stderr) } else { String::new() }
    }
}

/// Runs a generator, reference, validator or checker. Unless hurried, a run that `is_sound` refuses
/// is repeated in a new process, so that the warm runner is never why a command stops.
pub(crate) fn run_helper(
    program: &Program,
    request: &Request,
    cancel: Cancel,
    is_sound: impl Fn(&Run) -> bool,
) -> Result<Run, Error> {
    let run = program.run(request, cancel)?;
    if is_sound(&run) || request.pace != Pace::Usual || !program.is_warm() || matches!(run.ending, Ending::TimeLimit(_))
    {
        return Ok(run);
    }
    let mut cold = *request;
    cold.pace = Pace::Cold;
    let again = program.run(&cold, cancel)?;
    // A generator that ignores its seed passes the second time by making another input.
    if !is_sound(&again) || !is_sound(&program.run(request, cancel)?) {
        if is_sound(&again) {
            program.go_cold();
        }
        return Ok(again);
    }
    Ok(if program.shares_a_process() { again } else { run })
}

/// What a helper printed, or the trouble of its having failed.
pub(crate) fn helper_output(role: &str, program: &Program, run: &Run) -> Result<Vec<u8>, Error> {
    if !run.succeeded() || run.lost_a_thread() {
        return Err(helper_failure(role, program, run));
    }
    Ok(run.stdout.read(OUTPUT_CAP).map_err(Error::read(program.path()))?.into_owned())
}

pub(crate) fn helper_failure(role: &str, program: &Program, run: &Run) -> Error {
    let hint = if matches!(run.ending, Ending::TimeLimit(_)) { " (see --helper-time-limit)" } else { "" };
    let stderr = stderr_tail(&run.stderr);
    let skipped = stderr.lines().count().saturating_sub(STDERR_LINES_QUOTED);
    let quoted: String = stderr.lines().skip(skipped).flat_map(|line| ["\n  ", line]).collect();
    Error::Helper(format!("the {role} {} failed: {}{hint}{quoted}", program.path().display(), run.detail()))
}

/// A solver's panic is a finding, so it is kept off standard error. Any other panic is not.
fn catching_panics<T>(solve: impl FnOnce() -> T) -> Result<T, String> {
    thread_local!(static IS_SOLVING: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_SOLVING.get() {
                usual(panic);
            }
        }));
    });
    IS_SOLVING.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(solve));
    IS_SOLVING.set(false);
    result.map_err(|payload: Box<dyn Any + Send>| {
        let text = payload.downcast_ref::<&str>().map(|text| (*text).to_owned());
        text.or_else(|| payload.downcast_ref::<String>().cloned()).unwrap_or_default()
    })
}
