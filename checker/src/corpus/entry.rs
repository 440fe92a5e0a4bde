//! One saved case, and its `.toml` record.

use std::path::Path;

use serde::{Deserialize, Serialize};
use stress_runner::{OUTPUT_CAP, decode_text};

use crate::problem::{read_answer, read_file};
use crate::{Error, Judging, Origin, Verdict};

pub(crate) const FORMAT: i64 = 1;
/// A record holds the original input, with its line breaks and quotes escaped.
const LARGEST_RECORD: u64 = 4 * OUTPUT_CAP;

/// What is written beside a case.
#[derive(Serialize)]
pub(crate) struct Record<'a> {
    pub(crate) format: i64,
    pub(crate) verdict: Verdict,
    pub(crate) actual: &'a str,
    pub(crate) source: Origin,
    pub(crate) seed: Option<u64>,
    pub(crate) case: Option<u64>,
    pub(crate) original_input: &'a str,
    pub(crate) subject: Subject,
    pub(crate) judged: Judged,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Subject {
    /// A solver's name, or a program's file name without its folder.
    pub(crate) name: String,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    BuiltIn,
    Program,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Judged {
    /// The checker's file name. It says that one is needed, and is never run.
    pub(crate) checker: Option<String>,
    #[serde(flatten)]
    pub(crate) judging: Judging,
}

/// The part of a record that replaying needs.
#[derive(Deserialize)]
struct Stored {
    subject: Subject,
    #[serde(default)]
    judged: Judged,
}

/// A case as it is read back. One that was dropped in by hand has no record.
pub(crate) struct Entry {
    pub(crate) input: Vec<u8>,
    pub(crate) answer: Option<Vec<u8>>,
    pub(crate) subject: Option<Subject>,
    pub(crate) judged: Judged,
}

impl Entry {
    /// Reads the entry with this `.in` file, or says what is wrong with it.
    pub(crate) fn read(file: &Path, largest_input: u64) -> Result<Self, String> {
        let sibling = |extension| Some(file.with_extension(extension)).filter(|path| path.symlink_metadata().is_ok());
        let message = |error: Error| error.to_string();
        if !file.is_file() {
            return Err("it is not a file".to_owned());
        }
        let record = sibling("toml").map(|path| read_file(&path, LARGEST_RECORD)).transpose().map_err(message)?;
        let stored = record.map(|bytes| parse_record(&decode_text(&bytes))).transpose()?;
        let (subject, judged) = stored.map(|stored| (Some(stored.subject), stored.judged)).unwrap_or_default();
        // What stress wrote is exact. What a person wrote may come from Windows.
        let read = |path: &Path| if subject.is_some() { read_file(path, OUTPUT_CAP) } else { read_answer(path) };
        let answer = sibling("out").as_deref().map(read).transpose().map_err(message)?;
        Ok(Self { input: read_file(file, largest_input).map_err(message)?, answer, subject, judged })
    }
}

fn parse_record(text: &str) -> Result<Stored, String> {
    let damaged = |error: toml::de::Error| format!("its .toml record is damaged: {}", error.message());
    let table: toml::Table = text.parse().map_err(damaged)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(FORMAT) => table.try_into().map_err(damaged),
        Some(newer) if newer > FORMAT => Err(format!("it has format {newer}, which needs a newer stress")),
        _ => Err("its .toml record names no known format".to_owned()),
    }
}
