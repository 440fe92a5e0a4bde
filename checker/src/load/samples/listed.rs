//! The samples in a list of paths, typed by hand or expanded from `tests/*`.

use std::path::{Path, PathBuf};

use stress_locale::tr;

use super::files::{SampleFile, parent};
use super::names::{FileRole, NamedFile, is_built, is_source, role_of_folder};
use super::{Sample, samples_in};
use crate::Error;
use crate::validate::signature::Signature;

pub(crate) fn samples_at(paths: &[PathBuf], signature: Option<&Signature>) -> Result<Vec<Sample>, Error> {
    if let Some(program) = paths.iter().find(|path| is_source(path) || is_built(path)) {
        return Err(Error::Usage(tr!(
            "{0} is a program, and not a sample. To compare a solution with it, run `stress SOLUTION {0}`",
            program.display()
        )));
    }
    let pairs = paths.chunks(2).map(|pair| match pair {
        [input, answer] if !input.is_dir() && !is_answer(input) && !answer.is_dir() && is_answer(answer) => {
            Some(Sample::File(SampleFile { input: input.clone(), answer: Some(answer.clone()) }))
        }
        _ => None,
    });
    // Where each input is followed by an answer, their names need not match.
    if let Some(pairs) = pairs.collect() {
        return Ok(pairs);
    }

    let mut samples = Vec::new();
    for path in paths.iter().filter(|path| !is_answer(path)) {
        samples.extend(samples_in(path, signature)?);
    }
    match paths.iter().find(|path| is_answer(path) && (samples.is_empty() || !path.exists())) {
        Some(answer) if answer.exists() => {
            Err(Error::Usage(tr!("{} is named like an answer; give its input before it", answer.display())))
        }
        Some(absent) => Err(Error::read(absent)(std::io::ErrorKind::NotFound.into())),
        None => Ok(samples),
    }
}

fn is_answer(path: &Path) -> bool {
    let folder = parent(path);
    let role = NamedFile::new(folder, path).role.or_else(|| role_of_folder(folder).filter(|_| !path.is_dir()));
    role == Some(FileRole::Answer)
}
