//! The JSON that `--json` prints. docs/json.md describes it.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use stress_checker::Warning;

use crate::console;

const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Envelope<'a, Body> {
    format: u32,
    #[serde(flatten)]
    body: Body,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<&'a str>,
}

/// Prints a command's one object.
pub(crate) fn print(body: impl Serialize, warnings: &[Warning], message: Option<&str>) -> anyhow::Result<()> {
    let envelope =
        Envelope { format: FORMAT, body, warnings: warnings.iter().map(ToString::to_string).collect(), message };
    let mut stdout = BufWriter::new(io::stdout().lock());
    console::delivered(write_line(&mut stdout, &envelope).and_then(|()| stdout.flush())).map(drop)
}

pub(crate) fn write_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}
