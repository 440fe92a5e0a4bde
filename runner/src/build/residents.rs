//! Compilers that stay alive between builds.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::platform::Launch;
use crate::run::worker::Worker;

/// Each toolbox holds them. Whoever makes one toolbox after another holds them in between.
#[derive(Default)]
pub struct ResidentCompilers {
    idle: Mutex<Vec<(String, Worker)>>,
}

impl ResidentCompilers {
    pub fn shared() -> Arc<Self> {
        static SHARED: Mutex<Weak<ResidentCompilers>> = Mutex::new(Weak::new());
        let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
        shared.upgrade().unwrap_or_else(|| {
            let fresh = Arc::default();
            *shared = Arc::downgrade(&fresh);
            fresh
        })
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(String, Worker)>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn take(&self, launch: &Launch) -> Option<Worker> {
        let (mut idle, wanted) = (self.idle(), format!("{launch:?}"));
        // The one that was used last is the warmest.
        idle.iter().rposition(|(launch, _)| *launch == wanted).map(|place| idle.remove(place).1)
    }

    pub(super) fn put_back(&self, launch: &Launch, worker: Worker) {
        if let Some(worker) = worker.clean() {
            self.idle().push((format!("{launch:?}"), worker));
        }
    }
}
