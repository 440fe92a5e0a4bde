//! Anything that answers an input: a built-in solver or a program.

use std::any::Any;
use std::borrow::Cow;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Once};

use stress_locale::tr;
use stress_runner::trust::FinishedRun;
use stress_runner::{Cancel, Cost, Ending, OUTPUT_CAP, Program, Run, RunMode};

use crate::api::excerpt::{OUTPUT_SHOWN, excerpt, stderr_tail};
use crate::input::Case;
use crate::program::helper::feeding;
use crate::{Cause, CauseKind, Error, Verdict};

pub(crate) const FAST: &str = "fast";
pub(crate) const REFERENCE: &str = "reference";
const NO_ANSWER: &[u8] = b"no answer\n";

/// The answer to an input, or `None` where a real program would loop or crash.
type Solve = dyn Fn(&Case) -> Option<String> + Send + Sync;

#[derive(Clone)]
pub(crate) struct BuiltInSolver {
    pub(crate) name: &'static str,
    pub(crate) solve: Arc<Solve>,
}

#[derive(Clone)]
pub(crate) enum Solver {
    BuiltIn(BuiltInSolver),
    Program(Arc<Program>, Option<Variation>),
}

/// How a solution is run, where that is not the usual way.
#[derive(Clone)]
pub(crate) enum Variation {
    Sanitized,
    /// A function that the same process has called with these inputs first.
    AfterCalls(Vec<Case>),
    /// The file that it opens is not there.
    WithoutFile {
        name: String,
        line: Option<u32>,
    },
}

impl Variation {
    /// The cause of a failure that shows only when a solution is run in this way, unless an experiment must find it.
    pub(crate) fn cause(&self) -> Option<Cause> {
        match self {
            Self::Sanitized => None,
            Self::AfterCalls(_) => Some(Cause::new(
                CauseKind::StaleState,
                None,
                tr(
                    "It passes each input alone. LeetCode makes all its calls in one process, so a static or global value \
                 lasts from one test to the next. Reset it at the start of the method.",
                ),
            )),
            Self::WithoutFile { name, line } => Some(Cause::new(
                CauseKind::Exception,
                *line,
                tr!(
                    "It opens {name}, which no judge has. With that file it passed, so use standard input and output instead."
                ),
            )),
        }
    }
}

/// What a solver did with an input.
pub(crate) enum Reply {
    Answer(Option<String>),
    Panic(String),
    Run(Box<Run>),
}

impl Solver {
    pub(crate) fn name(&self) -> Cow<'_, str> {
        match self {
            Self::BuiltIn(solver) => solver.name.into(),
            Self::Program(program, _) => program.path().to_string_lossy(),
        }
    }

    pub(crate) fn program(&self) -> Option<&Program> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Program(program, _) => Some(program),
        }
    }

    pub(crate) fn variation(&self) -> Option<&Variation> {
        if let Self::Program(_, variation) = self { variation.as_ref() } else { None }
    }

    /// `None` for a built-in solver, which runs in only one way.
    pub(crate) fn varied(&self, variation: Variation) -> Option<Self> {
        if let Self::Program(program, _) = self {
            Some(Self::Program(Arc::clone(program), Some(variation)))
        } else {
            None
        }
    }

    pub(crate) fn earlier_calls(&self) -> Vec<String> {
        let Some(Variation::AfterCalls(earlier)) = self.variation() else { return Vec::new() };
        earlier.iter().map(Case::to_lossy_string).collect()
    }

    pub(crate) fn solve(&self, case: &Case, mode: RunMode, cancel: Cancel) -> Result<Reply, Error> {
        match self {
            Self::BuiltIn(solver) => {
                Ok(catching_panics(|| (solver.solve)(case)).map_or_else(Reply::Panic, Reply::Answer))
            }
            Self::Program(program, Some(Variation::AfterCalls(earlier))) => {
                // A harness takes several inputs with an empty line between them, and prints a line for each.
                let inputs: Vec<_> = earlier.iter().chain([case]).map(Case::text).collect();
                let mut run = program.run(&feeding(&inputs.join(&b'\n'), mode), cancel)?;
                let printed = run.stdout.read(OUTPUT_CAP).map_err(Error::read(program.path()))?;
                let last = printed
                    .split_inclusive(|&byte| byte == b'\n')
                    .skip(earlier.len())
                    .flatten()
                    .copied()
                    .collect::<Vec<_>>();
                (run.stdout, run.differing_run) = (last.into(), None);
                Ok(Reply::Run(run.into()))
            }
            Self::Program(program, _) => Ok(Reply::Run(program.run(&feeding(&case.text(), mode), cancel)?.into())),
        }
    }
}

impl From<Program> for Solver {
    fn from(program: Program) -> Self {
        Self::Program(program.into(), None)
    }
}

impl Reply {
    pub(crate) fn run(&self) -> Option<&Run> {
        if let Self::Run(run) = self { Some(run) } else { None }
    }

    /// Another run of the same input, if one was made and showed that the program varies.
    pub(crate) fn into_repeat(self) -> Option<Self> {
        if let Self::Run(run) = self { run.differing_run.map(Self::Run) } else { None }
    }

    pub(crate) fn cost(&self) -> Cost {
        self.run().map(Run::cost).unwrap_or_default()
    }

    /// The verdict and its detail, if the solver did not get to the end.
    pub(crate) fn breakdown(&self) -> Option<(Verdict, String)> {
        match self {
            Self::Answer(_) => None,
            Self::Panic(message) => Some((Verdict::RuntimeError, format!("panic: {message}"))),
            Self::Run(run) => breakdown_of(run),
        }
    }

    /// The first `most` bytes that it printed.
    pub(crate) fn output(&self, most: u64) -> Result<Cow<'_, [u8]>, Error> {
        match self {
            Self::Answer(Some(answer)) => Ok(answer.as_bytes().into()),
            Self::Answer(None) => Ok(NO_ANSWER.into()),
            Self::Panic(_) => Ok(Cow::default()),
            Self::Run(run) => run.stdout.read(most).map_err(Error::read(tr("a program's output").as_ref())),
        }
    }

    /// Its output and its standard error, cut to what a report holds.
    pub(crate) fn printed(&self) -> Result<Box<[String; 2]>, Error> {
        Ok(Box::new([excerpt(&self.output(OUTPUT_SHOWN as u64 + 1)?, OUTPUT_SHOWN).into_owned(), self.stderr()]))
    }

    pub(crate) fn stderr(&self) -> String {
        self.run().map(|run| stderr_tail(&run.stderr)).unwrap_or_default()
    }
}

/// The verdict and its detail, if a program did not get to the end.
pub(crate) fn breakdown_of(run: &Run) -> Option<(Verdict, String)> {
    let verdict = match run.ending {
        Ending::Exited(0) => return None,
        Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
        Ending::TimeLimit(_) => Verdict::TimeLimit,
        Ending::MemoryLimit(_) => Verdict::MemoryLimit,
        Ending::OutputLimit => Verdict::OutputLimit,
    };
    Some((verdict, run.detail()))
}

/// A solver's panic is its runtime error, so it is not printed. Any other panic still is.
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
