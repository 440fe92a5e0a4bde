//! Runs that are made ahead, many for one request. A small function takes less time than asking for it does.

use std::collections::HashMap;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::api::limits::MB;
use crate::api::run::Cost;
use crate::{Ending, Request, Run, RunMode};

/// No input starts like this. `hosts/function/python/stress_function.py` holds the other half.
const MARK: &[u8] = b"#batch\n";
/// A program that has stayed in one process for this many runs leaves no trace there.
const SHARED_RUNS: usize = 64;
/// The harness stops long before this, unless one call hangs.
const TIME_LIMIT: Duration = Duration::from_millis(300);

/// For each input, what it printed and what that cost.
type Outputs = HashMap<Vec<u8>, (Vec<u8>, Cost)>;

#[derive(Default)]
pub(crate) struct Batches {
    ready: Mutex<Outputs>,
    shared_in_a_row: AtomicUsize,
    has_failed: AtomicBool,
}

/// The runs are dropped with this, so that a failure is always repeated.
pub struct RunsAhead<'a> {
    batches: &'a Batches,
    inputs: &'a [&'a [u8]],
}

impl Batches {
    pub(crate) fn note_warm_run(&self, cost: Cost) {
        let earlier = self.shared_in_a_row.load(Relaxed);
        self.shared_in_a_row.store(if cost.shared_process { earlier + 1 } else { 0 }, Relaxed);
    }

    pub(crate) fn are_safe(&self) -> bool {
        self.shared_in_a_row.load(Relaxed) >= SHARED_RUNS && !self.has_failed.load(Relaxed)
    }

    pub(crate) fn holding<'a>(&'a self, inputs: &'a [&'a [u8]]) -> RunsAhead<'a> {
        RunsAhead { batches: self, inputs }
    }

    /// The harness prints the microseconds and the answer for each input, or an empty line if its call went wrong.
    pub(crate) fn make(&self, inputs: &[&[u8]], run: impl FnOnce(&Request) -> io::Result<Run>) {
        let stdin = [MARK, &inputs.join(&b'\n')].concat();
        let Ok(run) = run(&Request { stdin: &stdin, time_limit: Some(TIME_LIMIT), ..Request::new(RunMode::Quick) })
        else {
            return;
        };
        let printed = run.stdout.read(MB).ok().filter(|_| run.succeeded() && !run.stdout.is_large());
        self.has_failed.fetch_or(printed.is_none(), Relaxed);
        let lines = printed.iter().flat_map(|printed| printed.split_inclusive(|&byte| byte == b'\n'));
        self.ready().extend(inputs.iter().zip(lines).filter_map(|(input, line)| {
            let (micros, answer) = str::from_utf8(line).ok()?.split_once(' ')?;
            let cost = Cost { time: Duration::from_micros(micros.parse().ok()?), ..run.cost };
            Some((input.to_vec(), (answer.into(), cost)))
        }));
    }

    pub(crate) fn run_for(&self, request: &Request) -> Option<Run> {
        let is_wanted = request.mode == RunMode::Normal && self.are_safe();
        let (stdout, cost) = is_wanted.then(|| self.ready().get(request.stdin).cloned())??;
        let (stderr, draws, differing_run, notes) = Default::default();
        let (ending, stdout) = (Ending::Exited(0), stdout.into());
        Some(Run { ending, stdout, stderr, draws, differing_run, notes, read_stdin: true, cost })
    }

    fn ready(&self) -> MutexGuard<'_, Outputs> {
        self.ready.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for RunsAhead<'_> {
    fn drop(&mut self) {
        let mut ready = self.batches.ready();
        self.inputs.iter().for_each(|input| drop(ready.remove(*input)));
    }
}
