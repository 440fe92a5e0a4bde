//! The debug log, which `STRESS_LOG` turns on.

use std::{env, io};

use stress_locale::tr;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::console::{self, NOTABLE};

/// The variable holds a level such as `debug`, or levels for some crates, as in `stress_runner=debug`.
pub(crate) fn start() {
    let Some(levels) = env::var("STRESS_LOG").ok().filter(|levels| !levels.is_empty()) else { return };
    let lines =
        tracing_subscriber::fmt::layer().with_writer(io::stderr).with_timer(tracing_subscriber::fmt::time::uptime());
    match levels.parse::<Targets>() {
        Ok(targets) => tracing_subscriber::registry().with(lines).with(targets).init(),
        Err(cause) => console::tell(NOTABLE, tr("warning"), &tr!("STRESS_LOG is ignored: {cause}")),
    }
}
