//! The samples that `--samples` names: input and answer files, or a function's examples.

mod examples;
mod files;
mod tables;

use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use examples::Example;
pub(crate) use files::{SampleFile, sample_files};
use stress_runner::decode_text;

use crate::Error;
use crate::files::read_file;
use crate::signature::Signature;

/// A file with one of these extensions is never an input, but it may hold examples.
const DOCUMENTS: [&str; 5] = ["md", "html", "htm", "tsv", "csv"];
/// A larger file is taken for an input without a look.
const LARGEST_DOCUMENT: u64 = 4 << 20;

pub(crate) enum Sample {
    File(SampleFile),
    /// With the file that holds it.
    Example(PathBuf, Example),
}

pub(crate) fn samples_in(path: &Path, signature: Option<&Signature>) -> Result<Vec<Sample>, Error> {
    let Some(signature) = signature else { return Ok(sample_files(path)?.into_iter().map(Sample::File).collect()) };
    let mut documents: Vec<_> = fs::read_dir(path).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    documents.retain(|file| is_document(file));
    documents.sort();
    let mut samples = Vec::new();
    for document in documents {
        samples.extend(examples_in(&document, signature)?);
    }
    let files = sample_files(path).or_else(|error| if samples.is_empty() { Err(error) } else { Ok(Vec::new()) })?;
    for file in files {
        let examples = if file.answer.is_none() { examples_in(&file.input, signature)? } else { Vec::new() };
        if !examples.is_empty() {
            samples.extend(examples);
        } else if is_document(&file.input) {
            return Err(unreadable(&file.input, "it has no table of examples, and no Input: and Output: lines"));
        } else {
            samples.push(Sample::File(file));
        }
    }
    Ok(samples)
}

fn is_document(file: &Path) -> bool {
    file.extension().is_some_and(|extension| DOCUMENTS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

fn examples_in(file: &Path, signature: &Signature) -> Result<Vec<Sample>, Error> {
    if !is_document(file) && fs::metadata(file).is_ok_and(|file| file.len() > LARGEST_DOCUMENT) {
        return Ok(Vec::new());
    }
    let text = decode_text(&read_file(file, LARGEST_DOCUMENT)?).replace("\r\n", "\n").replace('\r', "\n");
    let examples =
        examples::examples(&text.replace('\u{A0}', " "), signature).map_err(|cause| unreadable(file, &cause))?;
    Ok(examples.into_iter().map(|example| Sample::Example(file.to_owned(), example)).collect())
}

fn unreadable(file: &Path, cause: &str) -> Error {
    Error::Usage(format!("cannot read the examples in {}: {cause}", file.display()))
}
