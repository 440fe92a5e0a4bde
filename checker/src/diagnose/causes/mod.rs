//! Why a program fails on an input. Each cause rests on an experiment, and where none speaks, nothing is said.

mod exception;

use stress_runner::Recipe;

use crate::oracle::FailingCase;
use crate::{Cause, Session, Verdict};

/// The causes of a confirmed failure of the program that `recipe` builds, the most telling first.
pub(crate) fn find(session: &Session, recipe: &Recipe, failing: &FailingCase) -> Vec<Cause> {
    let Some(listing) = session.toolbox().ok().and_then(|toolbox| toolbox.listing(recipe).ok()?) else {
        return Vec::new();
    };
    let has_crashed = failing.failure.verdict == Verdict::RuntimeError;
    let mut causes: Vec<_> = exception::cause(&listing, &failing.failure).filter(|_| has_crashed).into_iter().collect();
    for cause in &mut causes {
        cause.code = cause.line.and_then(|line| listing.line(line)).map(|code| code.trim().to_owned());
    }
    causes
}
