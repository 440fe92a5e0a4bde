//! A problem's references, each built only when a verdict hangs on it, and the inputs that show which to believe.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use stress_runner::{Program, Recipe};

use super::crashes::Crashes;
use crate::input::Case;
use crate::session::{Lazy, lock};

/// A reference is tested on at most this many inputs whose answer is not in doubt.
const MOST_CONTROLS: usize = 4;
const LARGEST_CONTROL: usize = 1 << 16;
/// A reference that the others outvote this often is dropped.
const MOST_LOST_VOTES: usize = 3;

#[derive(Default)]
pub(crate) struct Witnesses {
    /// The first is the one that judges.
    pub(super) references: Vec<Witness>,
    /// The samples, or failing those, inputs on which the subject and the reference agree.
    controls: Mutex<Vec<Case>>,
    has_samples: AtomicBool,
}

pub(crate) struct Witness {
    /// Its file, or whose it is.
    pub(crate) name: String,
    pub(super) recipe: Recipe,
    /// The problem's, in its language.
    pub(super) time_limit: Duration,
    /// `None` if it cannot be built here.
    pub(super) plain: Lazy<Option<Program>>,
    pub(super) sanitized: Lazy<Option<Program>>,
    pub(super) widened: Lazy<Option<Program>>,
    pub(super) fails_a_sample: Lazy<bool>,
    /// How often it has crashed, in a new process too.
    pub(super) crashes: Crashes,
    lost_votes: AtomicUsize,
}

impl Witness {
    pub(crate) fn new(name: String, recipe: Recipe, time_limit: Duration) -> Self {
        let (plain, sanitized, widened, fails_a_sample, crashes, lost_votes) = Default::default();
        Self { name, recipe, time_limit, plain, sanitized, widened, fails_a_sample, crashes, lost_votes }
    }

    pub(super) fn is_dropped(&self) -> bool {
        self.lost_votes.load(Relaxed) >= MOST_LOST_VOTES
    }

    /// Tells whether this vote was the one that has it dropped.
    pub(super) fn lose_a_vote(&self) -> bool {
        self.lost_votes.fetch_add(1, Relaxed) + 1 == MOST_LOST_VOTES
    }

    pub(super) fn drop_now(&self) {
        self.lost_votes.fetch_add(MOST_LOST_VOTES, Relaxed);
    }
}

impl Witnesses {
    pub(crate) fn new(references: Vec<Witness>) -> Self {
        Self { references, ..Self::default() }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.references.is_empty()
    }

    /// Those that have not been dropped, and are not known to fail to build.
    pub(crate) fn names(&self) -> Vec<String> {
        let has_a_say = |it: &&Witness| !it.is_dropped() && it.plain.made().is_none_or(Option::is_some);
        self.references.iter().filter(has_a_say).map(|witness| witness.name.clone()).collect()
    }

    /// Whether the one that judges has been dropped, so that another must take its place.
    pub(crate) fn has_lost_its_first(&self) -> bool {
        self.references.first().is_some_and(Witness::is_dropped)
    }

    /// Notes an input on which the reference is taken to be right.
    pub(crate) fn add_control(&self, case: &Case, is_sample: bool) {
        if self.references.is_empty() || case.text().len() > LARGEST_CONTROL {
            return;
        }
        let mut controls = lock(&self.controls);
        if is_sample && !self.has_samples.swap(true, Relaxed) {
            controls.clear();
        }
        if controls.len() < MOST_CONTROLS && is_sample == self.has_samples.load(Relaxed) {
            controls.push(case.clone());
        }
    }

    pub(super) fn controls(&self) -> Vec<Case> {
        lock(&self.controls).clone()
    }

    pub(super) fn samples(&self) -> Vec<Case> {
        if self.has_samples.load(Relaxed) { self.controls() } else { Vec::new() }
    }
}
