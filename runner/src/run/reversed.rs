//! A validator that runs backwards: it is loaded into a new process of this binary, and asks that for each value.

use std::env;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use crate::api::question::{Question, Responder, Response};

/// The first argument of the process that hosts a validator. The second is the library.
pub(crate) const HOST_OPTION: &str = "--host-reversed-validator";

static CAN_HOST: AtomicBool = AtomicBool::new(false);

/// Runs the validator to its end, and tells whether it accepted the input.
pub type Validate<'a> = &'a dyn Fn(&mut dyn Responder) -> bool;

/// If this process was started to host a validator, calls `_serve` with fresh memory for each request,
/// and never returns. Unless a binary calls this first thing in `main`, it reverses no validator.
pub fn host_if_asked(_serve: fn(Validate) -> !) {
    CAN_HOST.store(crate::platform::IS_LINUX, Relaxed);
    let mut arguments = env::args_os().skip(1);
    if let (Some(true), Some(_library)) = (arguments.next().map(|first| first == HOST_OPTION), arguments.next()) {
        #[cfg(all(target_os = "linux", not(feature = "as-macos")))]
        crate::platform::host_validator(&_library, _serve);
        std::process::exit(2);
    }
}

pub(crate) fn can_host() -> bool {
    CAN_HOST.load(Relaxed)
}
