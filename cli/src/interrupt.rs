//! Ctrl-C. The first one asks the command to stop and report, and a second one exits at once.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::SIGINT;
use signal_hook::flag;

pub(crate) const EXIT_STATUS: u8 = 130;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_WRITING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag that Ctrl-C sets from now on. On an exit at once, the supervisors still clean up.
pub(crate) fn listen() -> io::Result<Arc<AtomicBool>> {
    for exits_at_once in [&IS_WRITING, &INTERRUPTED] {
        flag::register_conditional_shutdown(SIGINT, EXIT_STATUS.into(), Arc::clone(exits_at_once))?;
    }
    flag::register(SIGINT, Arc::clone(&INTERRUPTED))?;
    Ok(Arc::clone(&INTERRUPTED))
}

/// A write to a full pipe may never end, so Ctrl-C during one exits at once. After Ctrl-C, none is begun.
pub(crate) fn while_writing(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    IS_WRITING.store(true, SeqCst);
    let written = if INTERRUPTED.load(SeqCst) { Ok(()) } else { write() };
    IS_WRITING.store(false, SeqCst);
    written
}
