//! Output that stays in a buffered writer: the program prints too little, and its source flushes nothing in time.

use stress_locale::tr;
use stress_syntax::{BufferedWriter, Flushing};

use super::investigation::Investigation;
use crate::{Cause, CauseKind, Verdict};

pub(super) fn cause(Investigation { listing, failure, .. }: &Investigation) -> Option<Cause> {
    let BufferedWriter { line, flushing } = listing.buffered_writer()?;
    let is_deadlock = failure.conversation.as_ref().is_some_and(|it| it.deadlock && it.unflushed.is_none());
    // A writer passes on its content when it is full, so a long output is only cut short.
    let is_cut_short =
        failure.expected.as_ref().map_or(failure.actual.is_empty(), |it| it.starts_with(&failure.actual));
    let message = match flushing {
        Flushing::Never if is_deadlock || (failure.verdict == Verdict::WrongAnswer && is_cut_short) => {
            tr("This writer is never flushed, so what the program prints stays in its buffer.")
        }
        Flushing::AtTheEnd if is_deadlock => tr("This writer is flushed only at the end. Flush it before each read."),
        _ => return None,
    };
    Some(Cause::new(CauseKind::UnflushedOutput, Some(line as u32), message))
}
