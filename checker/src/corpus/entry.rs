//! One saved case, and its `.toml` record.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use stress_generator::draw::Killer;
use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, Recipe, decode_text};

use crate::input::files::{RawInput, answer_file, read_answer, read_file, short_hash, without_carriage_returns};
use crate::judge::Oracle;
use crate::validate::Standing;
use crate::{Error, Frequency, Judging, Origin, Verdict};

pub(crate) const FORMAT: i64 = 1;
/// A record holds the original input, with its line breaks and quotes escaped.
const LARGEST_RECORD: u64 = 4 * OUTPUT_CAP;

/// What is written beside a case.
#[derive(Serialize)]
pub(crate) struct NewRecord<'a> {
    pub(crate) format: i64,
    pub(crate) verdict: Verdict,
    pub(crate) actual: &'a str,
    pub(crate) source: Origin,
    pub(crate) seed: Option<u64>,
    pub(crate) case: Option<u64>,
    /// The [`generator_hash`] of the generators that made the case.
    pub(crate) generator: Option<String>,
    pub(crate) original_input: &'a str,
    pub(crate) standing: Standing,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub(crate) earlier_calls: &'a [String],
    pub(crate) intermittent: Option<Frequency>,
    pub(crate) killer: Option<Killer>,
    pub(crate) subject: SavedSubject,
    pub(crate) judged: Judged,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SavedSubject {
    /// A solver's name, or a program's file name without its folder.
    pub(crate) name: String,
    pub(crate) kind: SubjectKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum SubjectKind {
    BuiltIn,
    Program,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Judged {
    /// The checker's file name. It says that one is needed, and is never run.
    pub(crate) checker: Option<String>,
    /// The same for the interactor.
    pub(crate) interactor: Option<String>,
    #[serde(flatten)]
    pub(crate) judging: Judging,
}

/// The part of a record that replaying needs.
#[derive(Clone, Deserialize)]
pub(crate) struct SavedRecord {
    pub(crate) subject: SavedSubject,
    #[serde(default)]
    pub(crate) judged: Judged,
    generator: Option<String>,
    source: Option<String>,
    standing: Option<Standing>,
    #[serde(default)]
    pub(crate) earlier_calls: Vec<String>,
    pub(crate) intermittent: Option<Frequency>,
    pub(crate) killer: Option<Killer>,
}

impl SavedRecord {
    /// Who vouches for its input. `now` is the standing of an input that `stress` would make today.
    pub(crate) fn standing(&self, now: Standing) -> Standing {
        // A record need not say, and then one that `stress` made itself may have come from a guess.
        let may_be_guessed = self.source.as_deref() == Some("generated") && self.generator.is_none();
        self.standing.unwrap_or(if may_be_guessed && !now.is_legal() { now } else { Standing::Given })
    }

    /// Whether the case came from generators other than these.
    pub(crate) fn has_other_generator(&self, generators: &[Recipe]) -> bool {
        self.generator.as_ref().zip(generator_hash(generators)).is_some_and(|(then, now)| *then != now)
    }

    /// An option that the stored answer was judged under, and without which it could blame a right program.
    pub(crate) fn missing_option(&self, oracle: &Oracle) -> Option<&'static str> {
        let (then, comparison) = (&self.judged.judging, oracle.comparison);
        let options = [
            ("--checker", self.judged.checker.is_some()),
            ("--tolerance", then.tolerance.is_some() && comparison.tolerance.is_none()),
            ("--ignore-case", then.ignore_case && !comparison.ignore_case),
            ("--unordered", then.unordered && !comparison.unordered),
        ];
        options.into_iter().find(|&(_, is_missing)| is_missing && oracle.checker.is_none()).map(|(option, _)| option)
    }
}

/// Tells one version of a problem's generators from another. `None` if there are none.
pub(crate) fn generator_hash(generators: &[Recipe]) -> Option<String> {
    let source = |recipe: &Recipe| without_carriage_returns(&read_file(&recipe.path, OUTPUT_CAP).unwrap_or_default());
    (!generators.is_empty()).then(|| short_hash(&generators.iter().flat_map(source).collect::<Vec<_>>()))
}

/// A case as it is read back. One that was dropped in by hand has no record.
pub(crate) struct CorpusEntry {
    pub(crate) input: RawInput,
    pub(crate) answer: Option<Vec<u8>>,
    pub(crate) record: Option<SavedRecord>,
}

impl CorpusEntry {
    /// Reads the entry with this `.in` file, or says what is wrong with it.
    pub(crate) fn read(file: &Path, largest_input: u64) -> Result<Self, String> {
        let message = |error: Error| error.to_string();
        if !file.is_file() {
            return Err(tr("it is not a file").to_owned());
        }
        let record = Some(file.with_extension("toml")).filter(|path| path.symlink_metadata().is_ok());
        let record = record.map(|path| read_file(&path, LARGEST_RECORD)).transpose().map_err(message)?;
        let input = RawInput::read(file, largest_input).map_err(message)?;

        // A record is written with LF alone, and the input's hash is in its name. So either shows what Git did.
        let was_given_crlf = record.as_ref().is_some_and(|record| record.contains(&b'\r'))
            || file.metadata().is_ok_and(|file| file.len() != input.bytes().len() as u64);
        let read = |path: PathBuf| match record {
            None => read_answer(&path),
            Some(_) if was_given_crlf => read_file(&path, OUTPUT_CAP).map(|bytes| without_carriage_returns(&bytes)),
            Some(_) => read_file(&path, OUTPUT_CAP),
        };
        let answer = answer_file(file).map(read).transpose().map_err(message)?;
        Ok(Self { input, answer, record: record.map(|bytes| parse_record(&decode_text(&bytes))).transpose()? })
    }
}

fn parse_record(text: &str) -> Result<SavedRecord, String> {
    let damaged = |error: toml::de::Error| tr!("its .toml record is damaged: {}", error.message());
    let table: toml::Table = text.parse().map_err(damaged)?;
    match table.get("format").and_then(toml::Value::as_integer) {
        Some(FORMAT) => table.try_into().map_err(damaged),
        Some(newer) if newer > FORMAT => Err(tr!("it has format {newer}, which needs a newer stress")),
        _ => Err(tr("its .toml record names no known format").to_owned()),
    }
}
