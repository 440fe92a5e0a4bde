//! Ctrl-C. The first one asks the command to stop and report, and a second one exits at once.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

pub(crate) const EXIT_STATUS: u8 = 130;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_WRITING: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The flag that Ctrl-C sets from now on. On an exit at once, the supervisors still clean up.
#[cfg(unix)]
pub(crate) fn listen() -> io::Result<Arc<AtomicBool>> {
    use signal_hook::consts::SIGINT;
    use signal_hook::flag;

    for exits_at_once in [&IS_WRITING, &INTERRUPTED] {
        flag::register_conditional_shutdown(SIGINT, EXIT_STATUS.into(), Arc::clone(exits_at_once))?;
    }
    flag::register(SIGINT, Arc::clone(&INTERRUPTED))?;
    Ok(Arc::clone(&INTERRUPTED))
}

/// The same through the console's handler. On an exit at once, the job objects still end every program.
#[cfg(windows)]
pub(crate) fn listen() -> io::Result<Arc<AtomicBool>> {
    let on_interrupt = || {
        if INTERRUPTED.swap(true, SeqCst) || IS_WRITING.load(SeqCst) {
            std::process::exit(EXIT_STATUS.into());
        }
    };
    ctrlc::set_handler(on_interrupt).map(|()| Arc::clone(&INTERRUPTED)).map_err(io::Error::other)
}

/// A write to a full pipe may never end, so Ctrl-C during one exits at once. After Ctrl-C, none is begun.
pub(crate) fn while_writing(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    IS_WRITING.store(true, SeqCst);
    let written = if INTERRUPTED.load(SeqCst) { Ok(()) } else { write() };
    IS_WRITING.store(false, SeqCst);
    written
}
