//! The cases that confirm an edit. Each is made and answered once, however many edits get that far.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use stress_runner::Cancel;

use super::repair::Repair;
use crate::session::lock;
use crate::verdict::{Candidate, ExpectedAnswer};
use crate::{Error, Reason};

pub(super) struct FreshCase {
    pub(super) candidate: Candidate,
    pub(super) expected: ExpectedAnswer,
}

#[derive(Default)]
pub(crate) struct FreshCases {
    /// By index. `None` where the sources have no case that is new and of use.
    made: Mutex<HashMap<u64, Option<Arc<FreshCase>>>>,
    /// For each input's fingerprint, the index that it belongs to.
    owners: Mutex<HashMap<u64, u64>>,
}

/// An input that upsets the reference may be illegal, and would then turn the right edit away too.
pub(super) fn can_try_edits(expected: &ExpectedAnswer) -> bool {
    matches!(expected, Ok(_) | Err(Reason::NoReference | Reason::SavedUnder(_) | Reason::TooLarge(_)))
}

impl Repair<'_> {
    /// The answer is waited for until `give_up` is true.
    pub(super) fn fresh_case(&self, index: u64, give_up: Cancel) -> Result<Option<Arc<FreshCase>>, Error> {
        if let Some(made) = lock(&self.fresh.made).get(&index) {
            return Ok(made.clone());
        }
        let made = self.examiner().generate(index, give_up)?;
        let is_new = |it: &Candidate| *lock(&self.fresh.owners).entry(it.case.fingerprint()).or_insert(index) == index;
        let answered = |candidate| {
            let expected = self.examiner().expected(&candidate, give_up)?;
            Ok::<_, Error>(Arc::new(FreshCase { candidate, expected }))
        };
        let fresh = made.filter(is_new).map(answered).transpose()?;
        let fresh = fresh.filter(|it| can_try_edits(&it.expected));
        lock(&self.fresh.made).insert(index, fresh.clone());
        Ok(fresh)
    }
}
