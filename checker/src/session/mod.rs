//! What every command shares: the workers, the toolbox, the listener and the interrupt.

mod lazy;
mod parallel;

use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

pub(crate) use lazy::Lazy;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use stress_locale::tr;
use stress_runner::probe::Probe;
use stress_runner::{Cancel, Program, Purpose, Recipe, Toolbox};

use crate::{Error, Event, Warning};

/// Runs commands.
pub struct Session {
    pub(crate) pool: ThreadPool,
    listener: Arc<Listener>,
    interrupted: Arc<AtomicBool>,
    /// From then on it counts as interrupted.
    deadline: Option<Instant>,
    toolbox: OnceLock<Toolbox>,
}

struct Listener {
    listen: Box<dyn Fn(Event) + Send + Sync>,
    warned: Mutex<Vec<Warning>>,
}

impl Listener {
    fn warn(&self, warning: Warning) {
        let mut warned = lock(&self.warned);
        if !warned.contains(&warning) {
            (self.listen)(Event::Warning(&warning));
            warned.push(warning);
        }
    }
}

impl Session {
    /// Starts `jobs` workers, by default one for each core. Setting `interrupted` ends a command early.
    pub fn new(
        jobs: Option<NonZeroUsize>,
        interrupted: Arc<AtomicBool>,
        listen: impl Fn(Event) + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let jobs = jobs.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
        let pool = ThreadPoolBuilder::new().num_threads(jobs).build();
        let pool = pool.map_err(|cause| Error::Usage(tr!("cannot start {jobs} workers: {cause}")))?;
        let listener = Arc::new(Listener { listen: Box::new(listen), warned: Mutex::default() });
        Ok(Self { pool, listener, interrupted, deadline: None, toolbox: OnceLock::new() })
    }

    /// A session for work on the side. Nobody hears its events, and it is interrupted at the deadline too.
    pub(crate) fn aside(&self, deadline: Option<Instant>) -> Result<Self, Error> {
        let jobs = NonZeroUsize::new(self.pool.current_num_threads());
        Ok(Self { deadline, ..Self::new(jobs, Arc::clone(&self.interrupted), |_| {})? })
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The warnings given so far.
    pub fn warnings(&self) -> Vec<Warning> {
        lock(&self.listener.warned).clone()
    }

    pub(crate) fn emit(&self, event: Event) {
        (self.listener.listen)(event);
    }

    pub(crate) fn warn(&self, warning: Warning) {
        self.listener.warn(warning);
    }

    pub(crate) fn is_interrupted(&self) -> bool {
        self.interrupted.load(Relaxed) || self.time_left() == Some(Duration::ZERO)
    }

    /// Loaded on first use, so that a broken language table cannot stop a command that builds nothing.
    pub(crate) fn toolbox(&self) -> Result<&Toolbox, Error> {
        if let Some(toolbox) = self.toolbox.get() {
            return Ok(toolbox);
        }
        let listener = Arc::clone(&self.listener);
        let notify = move |path: &Path, notice| listener.warn(Warning::Program { path: path.to_owned(), notice });
        let toolbox = Toolbox::new(notify)?;
        Ok(self.toolbox.get_or_init(|| toolbox))
    }

    pub(crate) fn build_one(&self, recipe: &Recipe, cancel: Cancel) -> Result<Program, Error> {
        Ok(self.toolbox()?.build(recipe, cancel)?)
    }

    /// Builds a program that the command can do without.
    pub(crate) fn build_if_possible(&self, recipe: &Recipe, cancel: Cancel) -> Result<Option<Program>, Error> {
        match self.build_one(recipe, cancel) {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            built => Ok(built.ok()),
        }
    }

    /// `None` if the language has no such probe, or the probed source does not compile.
    pub(crate) fn build_probe_if_possible(
        &self,
        recipe: &Recipe,
        probe: Probe,
        cancel: Cancel,
    ) -> Result<Option<Program>, Error> {
        match self.toolbox()?.build_probe(recipe, probe, cancel) {
            Err(stress_runner::Error::Compile { .. }) => Ok(None),
            built => Ok(built?),
        }
    }

    /// Builds in parallel. The first failure drops the other builds, unless the command can do without that
    /// program: it is then `None`, with a warning.
    pub(crate) fn build(
        &self,
        recipes: &[&Recipe],
        is_dispensable: impl Fn(&Recipe) -> bool + Sync,
    ) -> Result<Vec<Option<Program>>, Error> {
        let failure = OnceLock::new();
        let build = |recipe: &&Recipe| {
            self.emit(Event::Building(&recipe.path));
            match self.build_one(recipe, &|| self.is_interrupted() || failure.get().is_some()) {
                Ok(program) => {
                    // Hosts then start side by side, and one starts while the other program still compiles.
                    if recipe.purpose == Purpose::Solver && !recipe.talks {
                        program.warm_up(&|| self.is_interrupted() || failure.get().is_some());
                    }
                    return Some(program);
                }
                Err(Error::Program(error)) if is_dispensable(recipe) => {
                    self.warn(Warning::Skipped { path: recipe.path.clone(), cause: error.to_string() });
                }
                Err(error) => drop(failure.set(error)),
            }
            None
        };
        let built: Vec<_> = self.pool.install(|| recipes.par_iter().with_max_len(1).map(build).collect());
        failure.into_inner().map_or(Ok(built), Err)
    }
}

/// Ignores poisoning, since a panic on another thread is about to end the command anyway.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
impl Session {
    pub(crate) fn quiet(jobs: usize) -> Self {
        Self::new(NonZeroUsize::new(jobs), Arc::default(), |_| {}).unwrap()
    }
}
