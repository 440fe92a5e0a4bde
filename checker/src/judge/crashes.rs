//! When a reference's warm crash is believed without a new process.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use stress_runner::{Ending, Run, RunMode};

use crate::Error;
use crate::program::helper::HelperCall;

/// After this many crashes that a new process has repeated, a warm one is believed as it is.
const CHECKED: usize = 3;

/// How often one reference has crashed.
#[derive(Default)]
pub(super) struct Crashes(AtomicUsize);

impl Crashes {
    pub(super) fn believed_run(&self, mut call: HelperCall) -> Result<Run, Error> {
        if self.0.load(Relaxed) >= CHECKED {
            call.is_sound = |_| true;
        }
        let run = call.believed_run()?;
        // A quick run is never repeated.
        self.0.fetch_add(usize::from(has_crashed(&run) && call.request.mode != RunMode::Quick), Relaxed);
        Ok(run)
    }
}

pub(super) fn has_crashed(run: &Run) -> bool {
    !run.succeeded() && matches!(run.ending, Ending::Exited(_) | Ending::Signalled(_))
}
