//! Running a helper: a generator, reference, validator or checker. Its failure is never the subject's fault.

use std::time::Duration;

use stress_locale::tr;
use stress_runner::trust::{self, Executor, Fault, FinishedRun, Hosted};
use stress_runner::{Cancel, Cost, Ending, OUTPUT_CAP, Program, Request, Run, RunMode};

use crate::Error;
use crate::api::excerpt::{MESSAGE_SHOWN, excerpt, stderr_tail};

/// How validators and checkers in ICPC packages say yes and no.
pub(crate) const ICPC_ACCEPTS: i32 = 42;
pub(crate) const ICPC_REJECTS: i32 = 43;
const STDERR_LINES_QUOTED: usize = 12;

/// One request to a helper, which the rules of trust may repeat.
pub(crate) struct HelperCall<'a> {
    pub(crate) program: &'a Program,
    pub(crate) request: Request<'a>,
    pub(crate) cancel: Cancel<'a>,
    /// Whether a run ended in a way that this kind of helper may.
    pub(crate) is_sound: fn(&Run) -> bool,
}

pub(crate) struct HelperRun {
    run: Run,
    is_sound: bool,
}

impl<'a> HelperCall<'a> {
    /// A call to a helper that is expected to exit with 0.
    pub(crate) fn new(program: &'a Program, request: Request<'a>, cancel: Cancel<'a>) -> Self {
        Self { program, request, cancel, is_sound: Run::succeeded }
    }

    pub(crate) fn believed_run(&self) -> Result<Run, Error> {
        Ok(trust::run_helper(self, self.request.mode)?.run)
    }
}

impl Executor for HelperCall<'_> {
    type Run = HelperRun;
    type Error = Error;

    fn run(&self, mode: RunMode) -> Result<HelperRun, Error> {
        let mut request = self.request;
        request.mode = mode;
        let run = self.program.run(&request, self.cancel)?;
        Ok(HelperRun { is_sound: (self.is_sound)(&run), run })
    }

    fn program(&self) -> &dyn Hosted {
        self.program
    }
}

impl FinishedRun for HelperRun {
    fn fault(&self) -> Option<Fault> {
        (!self.is_sound).then(|| self.run.fault().unwrap_or(Fault::Ended))
    }

    fn agrees_with(&self, other: &Self) -> bool {
        FinishedRun::agrees_with(&self.run, &other.run)
    }

    fn cost(&self) -> Cost {
        self.run.cost()
    }
}

/// A request that gives a program this input.
pub(crate) fn feeding(stdin: &[u8], mode: RunMode) -> Request<'_> {
    let mut request = Request::new(mode);
    request.stdin = stdin;
    request
}

/// The same, under a time limit of its own.
pub(crate) fn feeding_within(time_limit: Duration, stdin: &[u8], mode: RunMode) -> Request<'_> {
    let mut request = feeding(stdin, mode);
    request.time_limit = Some(time_limit);
    request
}

/// Whether a validator, checker or interactor from outside an ICPC package has said yes.
pub(crate) fn accepts(run: &Run) -> bool {
    matches!(run.ending, Ending::Exited(0 | ICPC_ACCEPTS)) && !run.lost_a_thread()
}

/// What a helper printed, or the trouble of its having failed.
pub(crate) fn output_of(role: &str, program: &Program, run: &Run) -> Result<Vec<u8>, Error> {
    if !run.succeeded() || run.lost_a_thread() {
        return Err(trouble_with(role, program, run));
    }
    Ok(run.stdout.read(OUTPUT_CAP).map_err(Error::read(program.path()))?.into_owned())
}

pub(crate) fn trouble_with(role: &str, program: &Program, run: &Run) -> Error {
    let hint = if matches!(run.ending, Ending::TimeLimit(_)) { " (see --helper-time-limit)" } else { "" };
    let stderr = stderr_tail(&run.stderr);
    let skipped = stderr.lines().count().saturating_sub(STDERR_LINES_QUOTED);
    let quoted: String = stderr.lines().skip(skipped).flat_map(|line| ["\n  ", line]).collect();
    Error::Helper(tr!("the {role} {} failed: {}{hint}{quoted}", program.path().display(), run.detail()))
}

/// What a validator or checker had to say.
pub(crate) fn message_of(run: &Run) -> String {
    let stdout = run.stdout.read(MESSAGE_SHOWN as u64).unwrap_or_default();
    let said = [run.stderr.as_bytes(), &stdout].into_iter().map(<[u8]>::trim_ascii).find(|text| !text.is_empty());
    run.exception()
        .or_else(|| said.map(|text| excerpt(text, MESSAGE_SHOWN).into_owned()))
        .unwrap_or_else(|| run.detail())
}
