//! Puts inputs of our own making to the validator. It was not written for them, so it gets only a short
//! time, and a size on which it keeps running out of that is given up.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use stress_generator::Size;
use stress_locale::tr;
use stress_runner::Cancel;

use super::CaseContext;
use crate::input::Case;
use crate::{Error, Warning};

const MOST_TIMEOUTS: usize = 3;

#[derive(Default)]
pub(crate) struct Admission {
    /// For each size.
    timeouts: [AtomicUsize; 3],
}

impl Admission {
    pub(super) fn time_limit(size: Size) -> Duration {
        Duration::from_secs(if size == Size::Large { 8 } else { 2 })
    }

    pub(super) fn has_given_up(&self, size: Size) -> bool {
        self.timeouts[..=size as usize].iter().any(|timeouts| timeouts.load(Relaxed) >= MOST_TIMEOUTS)
    }

    pub(super) fn note_timeout(&self, size: Size, context: CaseContext) {
        if self.timeouts[size as usize].fetch_add(1, Relaxed) + 1 == MOST_TIMEOUTS {
            let which = if size == Size::Small { "" } else { "large " };
            let cause = tr!("the validator takes too long on {which}inputs that stress makes");
            context.session.warn(Warning::SourceGaveUp { cause });
        }
    }

    /// The text as a case, if it is valid.
    pub(super) fn admit(
        &self,
        text: &[u8],
        size: Size,
        context: CaseContext,
        cancel: Cancel,
    ) -> Result<Option<Case>, Error> {
        let format = context.validator.format;
        let parsed =
            (!self.has_given_up(size) && text.len() as u64 <= format.largest_input).then(|| (format.parse)(text));
        let Some(Ok(case)) = parsed else { return Ok(None) };
        match context.validator.objection_within(&case, Self::time_limit(size), cancel) {
            Err(Error::Helper(_)) => {
                self.note_timeout(size, context);
                Ok(None)
            }
            objection => Ok(objection?.is_none().then_some(case)),
        }
    }
}
