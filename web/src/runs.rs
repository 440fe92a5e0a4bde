//! Runs wait their turn, tell the page how far they are, and stop when nobody listens any more.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use axum::body::Body;
use serde::Deserialize;
use serde_json::{Value, json};
use stress_checker::{Error, Event, Input, Report, Sampling, Search, Session, Shrinking};
use stress_locale::tr;
use tokio::sync::{Semaphore, mpsc};
use tokio_stream::StreamExt;
use tokio_stream::wrappers::UnboundedReceiverStream;

use crate::folders::{FAILING_INPUT, Folder, OUTCOME};

/// More runs than this would slow each other down enough to break time limits.
const AT_ONCE: usize = 2;
const PROGRESS_EVERY: Duration = Duration::from_millis(100);
const MENDING_TIME: Duration = Duration::from_secs(40);

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Job {
    Search,
    /// Looks for an edit that mends the last failure.
    Why,
    /// The user says that the last failing input is legal.
    Keep,
}

pub(crate) struct Runs {
    turns: Arc<Semaphore>,
    /// What stops the latest run of each problem.
    stops: Mutex<HashMap<String, Arc<AtomicBool>>>,
}

#[derive(Default)]
struct Progress {
    /// `None` until the run has its turn.
    phase: Mutex<Option<&'static str>>,
    done: AtomicU64,
    planned: AtomicU64,
}

impl Runs {
    pub(crate) fn new() -> Self {
        Self { turns: Semaphore::new(AT_ONCE).into(), stops: Mutex::default() }
    }

    /// Stops a problem's run, if it has one, and gives the flag that will stop its next.
    pub(crate) fn stop(&self, id: &str) -> Arc<AtomicBool> {
        let next = Arc::<AtomicBool>::default();
        let earlier =
            self.stops.lock().unwrap_or_else(PoisonError::into_inner).insert(id.to_owned(), Arc::clone(&next));
        earlier.inspect(|stop| stop.store(true, Relaxed));
        next
    }

    pub(crate) fn stop_all(&self) {
        self.stops.lock().unwrap_or_else(PoisonError::into_inner).values().for_each(|stop| stop.store(true, Relaxed));
    }

    /// The body has one JSON object on each line: `progress`, perhaps an early `outcome`, and last the final one.
    pub(crate) fn start(&self, folder: Folder, job: Job) -> Body {
        let (stop, turns, progress) = (self.stop(&folder.id), Arc::clone(&self.turns), Arc::<Progress>::default());
        let (sender, receiver) = mpsc::unbounded_channel::<Value>();
        let run = Run { folder, job, stop: Arc::clone(&stop), progress: Arc::clone(&progress), page: sender.clone() };
        tokio::spawn(async move {
            let mut running = std::pin::pin!(async {
                let _turn = turns.acquire().await;
                tokio::task::spawn_blocking(move || run.finish()).await
            });
            loop {
                let ended = tokio::time::timeout(PROGRESS_EVERY, &mut running).await;
                let phase = *progress.phase.lock().unwrap_or_else(PoisonError::into_inner);
                let (done, planned) = (progress.done.load(Relaxed), progress.planned.load(Relaxed));
                let event = match ended {
                    Ok(Ok(outcome)) => break sender.send(json!({ "outcome": outcome, "is_last": true })),
                    Ok(Err(panic)) => {
                        break sender.send(
                            json!({ "outcome": { "status": "error", "message": panic.to_string() }, "is_last": true }),
                        );
                    }
                    Err(_) if phase.is_none() && stop.load(Relaxed) => {
                        break sender.send(json!({ "outcome": { "status": "interrupted" }, "is_last": true }));
                    }
                    Err(_) => {
                        json!({ "progress": { "phase": phase.unwrap_or(tr("Waiting for another run to end")), "done": done, "planned": planned } })
                    }
                };
                // The tab has been closed.
                stop.fetch_or(sender.send(event).is_err(), Relaxed);
            }
        });
        Body::from_stream(UnboundedReceiverStream::new(receiver).map(|event| Ok::<_, Infallible>(format!("{event}\n"))))
    }
}

#[derive(Clone)]
struct Run {
    folder: Folder,
    job: Job,
    stop: Arc<AtomicBool>,
    progress: Arc<Progress>,
    page: mpsc::UnboundedSender<Value>,
}

impl Run {
    fn finish(self) -> Value {
        self.enter(tr("Building"), 0);
        let (listener, code) = (self.clone(), self.folder.draft().solution.code);
        let session = Session::new(None, Arc::clone(&self.stop), move |event| listener.hear(event));
        let outcome = session.and_then(|session| self.work(&session)).and_then(|mut outcome| {
            outcome["code"] = code.into();
            self.folder.write(OUTCOME, Some(&outcome.to_string())).map(|()| outcome)
        });
        outcome.unwrap_or_else(|error| self.folder.trouble(&error))
    }

    fn work(&self, session: &Session) -> Result<Value, Error> {
        let (setup, folder) = (self.folder.setup()?, &self.folder);
        let solution = setup.solution.as_ref().ok_or_else(|| Error::Usage(tr("Paste your code first.").to_owned()))?;
        let seed = stress_checker::seed_for(solution, getrandom::u32().unwrap_or_default().into());
        let search = Search { sampling: Sampling { seed, ..Sampling::default() }, ..Search::default() };
        let last_failure = Input::File(folder.path.join(FAILING_INPUT));
        let as_it_is = Shrinking { skip: true, no_save: self.job == Job::Why, ..Shrinking::default() };
        let report = match self.job {
            Job::Search => session.run(&setup, &search, &Shrinking::default())?,
            Job::Keep | Job::Why => session.shrink(&setup, &last_failure, seed, &as_it_is)?,
        };
        if self.job != Job::Why {
            self.keep_input(&report)?;
            return Ok(folder.outcome(&report, &session.warnings()));
        }
        let mut outcome = folder.read(OUTCOME).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or(json!({}));
        // The rarer the failure was, the longer an edit is checked.
        let (cases, seconds) = (outcome["cases"].as_u64().unwrap_or(0), outcome["seconds"].as_f64().unwrap_or(0.0));
        outcome["why"] = json!(session.why(&setup, &search, &Report { cases, seconds, ..report }, MENDING_TIME)?);
        Ok(outcome)
    }

    fn keep_input(&self, report: &Report) -> Result<(), Error> {
        self.folder.write(FAILING_INPUT, report.counterexample.as_ref().map(|found| found.input.as_str()))
    }

    fn enter(&self, phase: &'static str, planned: u64) {
        *self.progress.phase.lock().unwrap_or_else(PoisonError::into_inner) = Some(phase);
        self.progress.planned.store(planned, Relaxed);
    }

    fn hear(&self, event: Event) {
        match event {
            Event::Searching(planned) => self.enter(tr("Searching"), planned.unwrap_or(0)),
            Event::Passed => _ = self.progress.done.fetch_add(1, Relaxed),
            Event::Shrinking => self.enter(tr("Found a failure; making it smaller"), 0),
            Event::Found(report) if self.job != Job::Why => {
                self.enter(tr("Looking for the cause"), 0);
                let _ = self.keep_input(report);
                let _ = self.page.send(json!({ "outcome": self.folder.outcome(report, &[]) }));
            }
            Event::Editing { tried, planned } => {
                self.enter(tr("Trying edits"), planned);
                self.progress.done.store(tried, Relaxed);
            }
            Event::Confirming => self.enter(tr("Checking an edit on fresh cases"), 0),
            _ => {}
        }
    }
}
