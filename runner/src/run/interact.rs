//! Runs a solution and an interactor together, each under its own limits.

use std::time::{Duration, Instant};
use std::{fs, io};

use crate::api::conversation::{InteractiveRun, Termination};
use crate::api::error::is_cancelled;
use crate::api::limits::Quota;
use crate::api::recipe::ICPC_FILES;
use crate::api::run::CHECKER_FILES;
use crate::platform::{self, IS_LINUX, InteractiveExit, RelayOptions};
use crate::run::pool::WorkerPool;
use crate::run::worker::{Worker, WorkerVariant};
use crate::{Cancel, Error, Program, Purpose, Request, RunMode, trust};

/// How long a silence must last to count as a deadlock, when a party has threads that could still break it.
const PATIENCE: Duration = Duration::from_secs(1);
/// The same, for a run that decides no verdict.
const SHORT_PATIENCE: Duration = Duration::from_millis(60);
const LONGEST_PATIENCE: Duration = Duration::from_secs(10);
const FEEDBACK_FILES: [&str; 3] = ["judgeerror.txt", "judgemessage.txt", "teammessage.txt"];

/// A solution and an interactor, on one case.
#[derive(Clone, Copy)]
pub struct Interaction<'a> {
    pub solution: &'a Program,
    pub interactor: &'a Program,
    /// Only the interactor gets these.
    pub input: &'a [u8],
    pub answer: &'a [u8],
    pub cancel: Cancel<'a>,
}

impl Interaction<'_> {
    pub fn run(&self, mode: RunMode) -> Result<InteractiveRun, Error> {
        let conversation = self.believed(mode).map_err(Error::of_run("run", self.solution.path()))?;
        if mode != RunMode::Quick && conversation.solution.may_have_overflowed_the_stack() {
            self.solution.check_stack_limit()?;
        }
        Ok(conversation)
    }

    /// Has them talk once, and if that ends in a deadlock, has each flush its output. A party whose language has
    /// no way to do that reports nothing unflushed.
    pub fn run_to_find_unflushed(&self) -> Result<InteractiveRun, Error> {
        let pools = self.programs().map(|it| it.launcher.flushing.as_ref().unwrap_or(&it.launcher.cold));
        let flushes = self.programs().map(|program| program.launcher.flushing.is_some());
        let options = RelayOptions { quotas: self.quotas(pools, RunMode::Cold), patience: SHORT_PATIENCE, flushes };
        self.talk_in(pools, options).map_err(Error::of_run("run", self.solution.path()))
    }

    /// As with a single program, a warm pass is now and then replaced by a run in new processes.
    fn believed(&self, mode: RunMode) -> io::Result<InteractiveRun> {
        if mode == RunMode::Cold || !self.programs().iter().any(|program| program.is_warm()) {
            return self.talk(mode);
        }
        match self.talk(mode) {
            Err(cause) if !is_cancelled(&cause) => {
                let cold = self.talk(RunMode::Cold)?;
                self.programs().into_iter().for_each(Program::go_cold);
                Ok(cold)
            }
            Ok(warm) if mode == RunMode::Normal && has_passed(&warm) && self.needs_a_cold_run(&warm) => {
                let started = Instant::now();
                self.talk(RunMode::Cold).inspect(|_| self.solution.spot_checks.note_check(started))
            }
            warm => warm,
        }
    }

    fn needs_a_cold_run(&self, warm: &InteractiveRun) -> bool {
        trust::is_near_a_limit(warm.solution.cost) || self.solution.spot_checks.is_due(self.input.len())
    }

    fn talk(&self, mode: RunMode) -> io::Result<InteractiveRun> {
        let pools = self.programs().map(|program| program.pool_for(mode));
        let quotas = self.quotas(pools, mode);
        let patience = match mode {
            RunMode::Quick => SHORT_PATIENCE,
            // A solution that sleeps looks like one that reads there, so it gets its whole time, within reason.
            RunMode::Cold if !IS_LINUX => quotas[0].time.clamp(PATIENCE, LONGEST_PATIENCE),
            _ => PATIENCE,
        };
        self.talk_in(pools, RelayOptions { quotas, patience, flushes: [false; 2] })
    }

    fn talk_in(&self, pools: [&WorkerPool; 2], options: RelayOptions) -> io::Result<InteractiveRun> {
        let [mut solution, mut interactor] = self.workers(pools)?;
        let talk = platform::talk([solution.process(), interactor.process()], options, self.cancel)?;

        let written = self.written_by(&interactor);
        let finish = |party: usize, worker: Worker, exit| {
            let run = worker.run_of(exit, &Request::default());
            pools[party].give_back(worker);
            self.programs()[party].launcher.judged(run, pools[party], options.quotas[party])
        };
        let InteractiveExit { exits: [solution_exit, interactor_exit], turns, termination, unflushed } = talk;
        let (solution, interactor) = (finish(0, solution, solution_exit), finish(1, interactor, interactor_exit));
        let was_heard = interactor.read_stdin;
        Ok(InteractiveRun { solution, interactor, turns, termination, was_heard, written, unflushed })
    }

    fn programs(&self) -> [&Program; 2] {
        [self.solution, self.interactor]
    }

    fn quotas(&self, pools: [&WorkerPool; 2], mode: RunMode) -> [Quota; 2] {
        [0, 1].map(|party| self.programs()[party].launcher.quota_for(pools[party], &Request::new(mode)))
    }

    /// A worker for each, with the interactor's files in place.
    fn workers(&self, pools: [&WorkerPool; 2]) -> io::Result<[Worker; 2]> {
        let take = |party: usize| {
            let launcher = &self.programs()[party].launcher;
            let variant = WorkerVariant { talks: true, ..launcher.variant_for(self.input) };
            pools[party].take(variant, &launcher.plan.fixed_files, self.cancel)
        };
        let workers = [take(0)?, take(1)?];
        let path = |name| workers[1].folder().join(name);
        if self.interactor.purpose == Purpose::IcpcInteractor {
            let [input, answer, feedback] = ICPC_FILES.map(path);
            fs::write(input, self.input)?;
            fs::write(answer, self.answer)?;
            fs::create_dir(feedback)?;
        } else {
            let mut files = CHECKER_FILES.map(path).into_iter().zip([self.input, b"", self.answer]);
            files.try_for_each(|(path, content)| fs::write(path, content))?;
        }
        Ok(workers)
    }

    fn written_by(&self, interactor: &Worker) -> Vec<u8> {
        let ([_, output, _], [.., feedback]) = (CHECKER_FILES, ICPC_FILES);
        // An interactor need not write any of them.
        let read = |name: &str| fs::read(interactor.folder().join(name)).unwrap_or_default();
        match self.interactor.purpose {
            Purpose::IcpcInteractor => FEEDBACK_FILES.map(|name| read(&format!("{feedback}{name}"))).concat(),
            _ => read(output),
        }
    }
}

fn has_passed(conversation: &InteractiveRun) -> bool {
    let InteractiveRun { solution, interactor, termination, .. } = conversation;
    *termination == Termination::BothEnded && solution.succeeded() && platform::may_accept(&interactor.ending)
}
