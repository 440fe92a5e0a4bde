//! Makes sure that an interactor can say no. One that prints "wrong" and exits with 0 would pass any solution.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use stress_runner::{Cancel, Pace, Program};

use crate::Error;
use crate::helper::feeding;
use crate::oracle::checker::{self, NONSENSE, with_absurd_numbers};

/// A problem may accept anything on some inputs, but not on this many in a row.
const MOST_NONSENSE_ACCEPTED: usize = 50;

#[derive(Default)]
pub(super) struct Audit {
    can_reject: AtomicBool,
    nonsense_accepted: AtomicUsize,
}

impl Audit {
    pub(super) fn note_rejection(&self) {
        self.can_reject.store(true, Relaxed);
    }

    /// Tells the interactor a garbled form of what a solution `said`, which it has just accepted.
    pub(super) fn test(
        &self,
        interactor: &Program,
        files: [&[u8]; 3],
        said: &[u8],
        cancel: Cancel,
    ) -> Result<(), Error> {
        if self.can_reject.load(Relaxed) || said.trim_ascii().is_empty() {
            return Ok(());
        }
        let absurd = with_absurd_numbers(said);
        let mut request = feeding(if absurd == said { NONSENSE } else { &absurd }, Pace::Hurried);
        request.files = Some(files);
        let run = interactor.run(&request, cancel)?;
        if checker::rejects(&run) || !checker::accepts(&run) {
            self.note_rejection();
        } else if self.nonsense_accepted.fetch_add(1, Relaxed) >= MOST_NONSENSE_ACCEPTED {
            self.conclude(interactor)?;
        }
        Ok(())
    }

    /// Fails if a pass would rest on an interactor that has accepted nonsense and has rejected nothing.
    pub(super) fn conclude(&self, interactor: &Program) -> Result<(), Error> {
        if self.can_reject.load(Relaxed) || self.nonsense_accepted.load(Relaxed) == 0 {
            return Ok(());
        }
        Err(Error::Helper(format!(
            "the interactor {} accepts a solution that is plainly wrong. To reject one it must exit with 1, or \
             leave the verdict to a --checker",
            interactor.path().display()
        )))
    }
}
