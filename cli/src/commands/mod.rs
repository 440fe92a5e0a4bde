//! Hands each command to the checker, and prints what comes back.

mod generate;
mod library;
mod ui;
mod why;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::CommandFactory;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use serde_json::json;
use stress_checker::{Error, Replay, Report, Session, Setup, Shrinking, Solved, Status, Stopped, Warning};
use stress_locale::tr;
use why::Explained;

use crate::arguments::{Command, CommandLine, Invocation, WhyOptions, worded_refusal};
use crate::console::{self, BAD, NOTABLE};
use crate::progress::ProgressLine;
use crate::rerun::NextCommands;
use crate::watch::{self, WatchRound};
use crate::{escape, interrupt, json, render};

pub(crate) fn execute(invocation: &Invocation) -> Status {
    let command = &invocation.command;
    if let (Command::Run(run) | Command::Why(WhyOptions { run, .. }), Some(solution)) =
        (command, command.setup().solution)
    {
        run.seed.follow_edits_of(&solution);
    }
    let ended = interrupt::listen().map_err(Into::into).and_then(|interrupted| {
        if command.watches() {
            watch::on_each_save(&command.setup(), &interrupted, |round| execute_once(invocation, round))
        } else {
            Ok(execute_once(invocation, &WatchRound::only(interrupted)))
        }
    });
    ended.unwrap_or_else(|error| give_up(command, &error, &[]))
}

fn execute_once(invocation: &Invocation, round: &WatchRound) -> Status {
    let (command, progress) = (&invocation.command, ProgressLine::new());
    let session = progress.session(command.common().jobs, round.stop_flag());
    let (ended, warnings) = match session {
        Err(error) => (Err(error), Vec::new()),
        Ok(session) => {
            let context =
                Dispatcher { invocation, setup: command.setup(), session: &session, progress: &progress, round };
            (context.dispatch(), session.warnings())
        }
    };
    progress.clear();
    match ended {
        Ok(status) => status,
        Err(_) if round.is_outdated() => Status::Interrupted,
        Err(error) => give_up(command, &error, &warnings),
    }
}

fn give_up(command: &Command, error: &anyhow::Error, warnings: &[Warning]) -> Status {
    let is_interrupted = matches!(error.downcast_ref(), Some(Error::Cancelled));
    let status = if is_interrupted { Status::Interrupted } else { Status::Error };
    let message = describe(error);
    if is_interrupted {
        console::tell(NOTABLE, tr("interrupted"), tr("nothing was judged"));
    } else {
        console::tell(BAD, tr("error"), &message);
    }
    if command.common().json {
        let _ = json::print(unfinished(Some(command), status), warnings, Some(&message));
    }
    status
}

/// Answers a command line that asks for help, or that makes no sense.
pub(crate) fn refuse(refusal: &clap::Error) -> Status {
    if !refusal.use_stderr() {
        let _ = refusal.print();
        return Status::Passed;
    }
    if refusal.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = refusal.print();
        return Status::Error;
    }
    // The message quotes what was typed, so it is escaped like any other.
    let message = match refusal.get(ContextKind::InvalidSubcommand).or(refusal.get(ContextKind::InvalidArg)) {
        Some(ContextValue::String(word)) if Path::new(word).is_file() => {
            tr!("a file needs an option that says what it is, such as --solution {}", escape::word(word.as_ref()))
        }
        _ => worded_refusal(refusal),
    };
    let message = message.trim_start_matches("error: ");
    console::tell(BAD, tr("error"), message);
    if std::env::args_os().any(|word| word == "--json") {
        let _ = json::print(unfinished(None, Status::Error), &[], Some(message.trim_end()));
    }
    Status::Error
}

fn tell_of(trouble: Option<&str>) {
    trouble.into_iter().for_each(|message| console::tell(BAD, tr("error"), message));
}

/// The checker's errors name their causes themselves.
fn describe(error: &anyhow::Error) -> String {
    if error.is::<Error>() { error.to_string() } else { format!("{error:#}") }
}

/// The JSON of a command that did not get to its report, with the same fields as that would have had.
fn unfinished(command: Option<&Command>, status: Status) -> serde_json::Value {
    let seed = match command {
        Some(Command::Run(run) | Command::Why(WhyOptions { run, .. })) => run.search().sampling.seed,
        Some(Command::Shrink(shrink)) => shrink.seed.get(),
        Some(Command::Replay(_)) => return json!(Replay { status, ..Replay::default() }),
        Some(Command::Test(_)) => return json!({ "status": status, "cases": [] }),
        Some(_) => return json!({ "status": status }),
        None => 0,
    };
    let problem = command.and_then(|command| command.setup().problem).unwrap_or_default().display().to_string();
    let stopped = if status == Status::Error { Stopped::Error } else { Stopped::Interrupted };
    let report = Report { status, stopped, problem, seed, ..Report::default() };
    if let Some(Command::Why(_)) = command {
        json!(Explained { report: &report, why: &Default::default() })
    } else {
        json!(report)
    }
}

struct Dispatcher<'a> {
    invocation: &'a Invocation,
    setup: Setup,
    session: &'a Session,
    progress: &'a ProgressLine,
    round: &'a WatchRound,
}

impl Dispatcher<'_> {
    fn dispatch(&self) -> anyhow::Result<Status> {
        let Self { session, setup, .. } = self;
        match &self.invocation.command {
            Command::Run(run) => {
                let (mut search, shrinking) = (run.search(), run.minimizing.shrinking());
                search.last_failure = self.round.last_counterexample();
                return self.report(&shrinking, || session.run(setup, &search, &shrinking));
            }
            Command::Ui(options) => return ui::serve(options, &self.round.stop_flag()),
            Command::Why(why) => return self.why(why),
            Command::Shrink(shrink) => {
                let shrinking = shrink.minimizing.shrinking();
                return self
                    .report(&shrinking, || session.shrink(setup, &shrink.input.get(), shrink.seed.get(), &shrinking));
            }
            Command::Test(test) => return self.test(&test.paths()),
            Command::Library(options) => {
                let (libraries, text) = library::execute(session, options.action.as_ref())?;
                self.print(json!({ "status": Status::Passed, "libraries": libraries }), None, || text)?;
            }
            Command::Replay(_) => {
                let replay = session.replay(setup)?;
                let trouble = (replay.status == Status::Error).then_some(tr("some entries of the corpus are damaged"));
                self.print(&replay, trouble, || render::replay(&replay))?;
                return Ok(replay.status);
            }
            Command::Solve(solve) => return self.answer(&session.solve(setup, &solve.input())?),
            Command::Explain(explain) => {
                let picture = session.explain(setup, &explain.input.get())?;
                self.print(json!({ "status": Status::Passed, "picture": picture }), None, || picture.clone())?;
            }
            Command::Gen(options) => generate::generate(session, self.progress, setup, options, self.is_json())?,
            Command::Init(init) => {
                let written = session.init(setup, &init.paths)?;
                let mut body = json!(written);
                body["status"] = json!(Status::Passed);
                self.print(body, None, || render::initialized(&written))?;
            }
            Command::List(_) => {
                let listing = session.list(setup.problem.as_deref())?;
                self.print(&listing, None, || render::listing(&listing, setup.problem.is_some()))?;
            }
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut CommandLine::command(), "stress", &mut script);
                console::delivered(io::stdout().write_all(&script))?;
            }
        }
        Ok(Status::Passed)
    }

    fn is_json(&self) -> bool {
        self.invocation.command.common().json
    }

    fn print(
        &self,
        body: impl serde::Serialize,
        trouble: Option<&str>,
        text: impl FnOnce() -> String,
    ) -> anyhow::Result<()> {
        self.progress.clear();
        if self.round.is_outdated() {
            return Ok(());
        }
        if self.is_json() { json::print(body, &self.session.warnings(), trouble) } else { console::print(&text()) }
    }

    /// Runs a command that may find a counterexample, and prints its report.
    fn report(&self, shrinking: &Shrinking, command: impl FnOnce() -> Result<Report, Error>) -> anyhow::Result<Status> {
        let report = self.shown(shrinking, command)?;
        self.round.note_search(&report);
        if self.is_json() {
            self.print(&report, report.trouble.as_deref(), String::new)?;
        }
        Ok(report.status)
    }

    /// Runs a command that may find a counterexample, and prints its report unless JSON is wanted.
    fn shown(&self, shrinking: &Shrinking, command: impl FnOnce() -> Result<Report, Error>) -> anyhow::Result<Report> {
        if self.is_json() {
            return Ok(command().inspect(|report| tell_of(report.trouble.as_deref()))?);
        }
        self.progress.preview().request(self.round.clone(), self.failure_renderer(shrinking));
        let finished = command()?;
        let (report, printed) = (&finished, self.progress.preview().finish()?);
        self.print(report, None, || match (&report.counterexample, &self.invocation.command) {
            (Some(found), _) => {
                let failure = printed.rest_of(|| self.failure_renderer(shrinking)(report));
                let is_the_end = !matches!(self.invocation.command, Command::Why(_));
                failure
                    + &render::causes(&found.causes)
                    + &if is_the_end { self.next_step(report) } else { String::new() }
            }
            (None, Command::Run(run)) => {
                render::search(report, &run.search()) + &self.ways_to_a_reference(report.rests_on.answer.is_none())
            }
            (None, Command::Why(why)) if why.input().is_none() => render::search(report, &why.run.search()),
            (None, Command::Why(_)) => render::nothing_to_mend(report),
            (None, _) => render::nothing_to_shrink(report),
        })?;
        tell_of(finished.trouble.as_deref());
        Ok(finished)
    }

    fn next_step(&self, report: &Report) -> String {
        let step =
            |found| render::next_step(report, found, &NextCommands::new(&self.invocation.typed, report.seed, found));
        report.counterexample.as_ref().map(step).unwrap_or_default()
    }

    fn failure_renderer(&self, shrinking: &Shrinking) -> impl Fn(&Report) -> String + use<> {
        let (setup, shrinking) = (self.setup.clone(), shrinking.clone());
        let round = self.round.clone();
        move |report| {
            let Some(found) = report.counterexample.as_ref().filter(|_| !round.is_outdated()) else {
                return String::new();
            };
            render::failure(report, found, &setup, &shrinking)
        }
    }

    fn test(&self, paths: &[PathBuf]) -> anyhow::Result<Status> {
        let (progress, is_json) = (self.progress, self.is_json());
        let tested = self.session.test(&self.setup, paths, &self.round.last_failed_cases(), |case| {
            progress.clear();
            // If standard output is broken, printing the summary says so.
            let _ = (!is_json).then(|| console::print(&render::tested_case(case)));
        })?;
        self.round.note_test(&tested);
        self.print(&tested, tested.trouble.as_deref(), || {
            render::tested(&tested, &self.setup) + &self.ways_to_a_reference(tested.status == Status::Passed)
        })?;
        tell_of(tested.trouble.as_deref());
        Ok(tested.status)
    }

    /// For a solution that has nothing to be compared with.
    fn ways_to_a_reference(&self, is_wanted: bool) -> String {
        let Setup { solution, problem, reference, checker, interactor, .. } = &self.setup;
        let has_none = [problem, reference, checker, interactor].iter().all(|part| part.is_none());
        solution.as_deref().filter(|_| is_wanted && has_none).map(render::ways_to_a_reference).unwrap_or_default()
    }

    fn answer(&self, solved: &Solved) -> anyhow::Result<Status> {
        let status = if solved.verdict.is_some() { Status::Failed } else { Status::Passed };
        let mut body = json!(solved);
        body["status"] = json!(status);
        self.print(body, None, || {
            solved.conversation.as_ref().map_or_else(|| escape::text(&solved.output), render::conversation)
        })?;
        if let (Some(verdict), false) = (solved.verdict, self.is_json()) {
            let detail = solved.detail.as_deref().unwrap_or_default();
            console::tell(BAD, &verdict.to_string(), &format!("{detail}\n{}", solved.stderr));
        }
        Ok(status)
    }
}
