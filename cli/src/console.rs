//! Standard output and standard error. A reader that has gone away is no error.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use anyhow::Context;
use stress_locale::tr;

use crate::escape;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();
pub(crate) const NOTABLE: Style = AnsiColor::Yellow.on_default();

/// Whether anyone is still reading.
pub(crate) fn delivered(written: io::Result<()>) -> anyhow::Result<bool> {
    match written {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(false),
        written => written.map(|()| true).context(tr("cannot write to standard output")),
    }
}

/// Prints a report, without its colours unless a terminal shows it.
pub(crate) fn print(styled: &str) -> anyhow::Result<()> {
    let mut stdout = anstream::stdout().lock();
    delivered(stdout.write_all(styled.as_bytes()).and_then(|()| stdout.flush())).map(drop)
}

/// Says something on standard error. If that fails there is nowhere left to say so.
pub(crate) fn tell(style: Style, label: &str, message: &str) {
    let style = style.bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", escape::text(message.trim_end()));
}
