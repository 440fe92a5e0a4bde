//! A problem's samples: input and answer files, another tool's tests, or a function's examples.

mod beside;
mod cargo_compete;
mod cph;
mod examples;
mod files;
mod listed;
mod names;
mod tables;
mod tool_tests;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use beside::samples_beside;
pub(crate) use examples::{AnswerForm, Example};
pub(crate) use files::SampleFile;
use files::sample_files;
pub(crate) use listed::samples_at;
pub use names::is_source;
use names::{is_data, is_document};
use stress_locale::tr;
use stress_runner::decode_text;
pub(crate) use tool_tests::{ToolSettings, ToolTest};

use crate::Error;
use crate::input::files::read_file;
use crate::validate::signature::Signature;

/// A larger file is taken for an input without a look.
const LARGEST_DOCUMENT: u64 = 4 << 20;

pub(crate) enum Sample {
    File(SampleFile),
    /// With the file that holds it.
    Example(PathBuf, Example),
    Tool(PathBuf, ToolTest),
}

/// Whether a path is a folder, or a file of a kind that holds samples.
pub fn may_hold_samples(path: &Path) -> bool {
    path.is_dir() || is_data(path) || is_document(path) || tool_tests::is_its_file(path)
}

/// The samples in a file or a folder.
pub(crate) fn samples_in(path: &Path, signature: Option<&Signature>) -> Result<Vec<Sample>, Error> {
    let mut samples = Vec::new();
    if let Some(signature) = signature {
        let mut documents: Vec<_> = fs::read_dir(path).into_iter().flatten().flatten().map(|it| it.path()).collect();
        documents.retain(|file| is_document(file));
        documents.sort();
        for document in documents {
            samples.extend(examples_in(&document, signature)?);
        }
    }
    let files = sample_files(path).or_else(|error| if samples.is_empty() { Err(error) } else { Ok(Vec::new()) })?;
    for file in files {
        samples.extend(samples_of(file, signature)?);
    }
    Ok(samples)
}

/// The one sample that a file is, or the several that it holds.
fn samples_of(file: SampleFile, signature: Option<&Signature>) -> Result<Vec<Sample>, Error> {
    if tool_tests::is_its_file(&file.input) {
        return Ok(tool_tests::tests_in(&file.input)?
            .into_iter()
            .map(|test| Sample::Tool(file.input.clone(), test))
            .collect());
    }
    let examples = match signature {
        Some(signature) if file.answer.is_none() => examples_in(&file.input, signature)?,
        _ => Vec::new(),
    };
    if !examples.is_empty() {
        Ok(examples)
    } else if signature.is_some() && is_document(&file.input) {
        Err(unreadable(&file.input, tr("it has no table of examples, and no Input: and Output: lines")))
    } else {
        Ok(vec![Sample::File(file)])
    }
}

fn examples_in(file: &Path, signature: &Signature) -> Result<Vec<Sample>, Error> {
    if !is_document(file) && fs::metadata(file).is_ok_and(|file| file.len() > LARGEST_DOCUMENT) {
        return Ok(Vec::new());
    }
    examples_of(&decode_text(&read_file(file, LARGEST_DOCUMENT)?), file, signature)
}

/// The examples in a text, which is that of `file`.
pub(crate) fn examples_of(text: &str, file: &Path, signature: &Signature) -> Result<Vec<Sample>, Error> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let examples =
        examples::examples(&text.replace('\u{A0}', " "), signature).map_err(|cause| unreadable(file, &cause))?;
    Ok(examples.into_iter().map(|example| Sample::Example(file.to_owned(), example)).collect())
}

fn unreadable(file: &Path, cause: &str) -> Error {
    Error::Usage(tr!("cannot read the examples in {}: {cause}", file.display()))
}
