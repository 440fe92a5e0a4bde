//! Finds the input files in a folder, each with its answer if it has one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use stress_locale::tr;
use walkdir::{DirEntry, WalkDir};

use super::names::{FileRole, NamedFile, is_built, is_data, role_of_folder};
use crate::Error;
use crate::input::files::answer_file;

/// Deep enough for `tests/input/1.txt`.
const DEEPEST: usize = 2;
const MOST_FILES: usize = 20_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SampleFile {
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
}

/// The samples in a folder, or the one that a file is.
pub(super) fn sample_files(path: &Path) -> Result<Vec<SampleFile>, Error> {
    if !fs::metadata(path).map_err(Error::read(path))?.is_dir() {
        // Only its answer is looked for there, so a folder that cannot be listed is no trouble.
        let (root, files) = surroundings(parent(path), 1);
        return Ok(vec![with_answer(&NamedFile::new(root, path), &files.unwrap_or_default())]);
    }
    let files = surroundings(path, DEEPEST).1.map_err(Error::read(path))?;
    let inside = inputs(&files).filter(|(file, _)| file.path.starts_with(path));
    match inside.map(|(_, sample)| sample).collect::<Vec<_>>() {
        samples if samples.is_empty() => Err(Error::Usage(tr!(
            "the folder {} holds no sample. Name the files like 1.in and 1.out, or input1.txt and output1.txt",
            path.display()
        ))),
        samples => Ok(samples),
    }
}

pub(super) fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// The data in a folder, and the folder that their names are read from. `input/` brings `output/` with it.
fn surroundings(folder: &Path, depth: usize) -> (&Path, io::Result<Vec<NamedFile>>) {
    let (root, files) = if role_of_folder(folder) == Some(FileRole::Input) {
        let enters = |entry: &DirEntry| entry.depth() > 1 || role_of_folder(entry.path()).is_some();
        (parent(folder), files_in(parent(folder), depth + 1, enters))
    } else {
        (folder, files_in(folder, depth, |_| true))
    };
    (root, files.map(|files| files.into_iter().filter(|file| is_data(&file.path)).collect()))
}

/// The files that are not hidden, in the order of their cases.
pub(super) fn files_in(folder: &Path, depth: usize, enters: impl Fn(&DirEntry) -> bool) -> io::Result<Vec<NamedFile>> {
    let start = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_hidden = name.starts_with('.') || name == "__MACOSX";
        entry.depth() == 0 || (!is_hidden && (!entry.file_type().is_dir() || enters(entry)))
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(start).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        let path = entry?.into_path();
        if path.is_file() {
            files.push(NamedFile::new(folder, &folder.join(path.strip_prefix(start).unwrap_or(&path))));
        }
        if files.len() > MOST_FILES {
            return Err(io::Error::other(tr!("it holds more than {MOST_FILES} files")));
        }
    }
    files.sort_by_cached_key(NamedFile::order);
    Ok(files)
}

/// Those of `files` that are inputs, each with its answer.
pub(super) fn inputs(files: &[NamedFile]) -> impl Iterator<Item = (&NamedFile, SampleFile)> {
    let has_named_inputs = files.iter().any(|file| file.role == Some(FileRole::Input));
    files.iter().filter(|file| file.role != Some(FileRole::Answer)).filter_map(move |file| {
        let sample = with_answer(file, files);
        // With no extension, it is more likely a Makefile or a licence than a lone input.
        let is_lone_input = !has_named_inputs && file.path.extension().is_some();
        (file.role.is_some() || sample.answer.is_some() || is_lone_input).then_some((file, sample))
    })
}

fn with_answer(input: &NamedFile, files: &[NamedFile]) -> SampleFile {
    let answers = files.iter().filter(|file| file.role == Some(FileRole::Answer) && file.path != input.path);
    // Editors keep what the user's own program printed in `output.txt` or `1.out`, beside `expected.txt` or `1.ans`.
    let is_output =
        |file: &&NamedFile| file.path.file_name().is_some_and(|name| name.to_string_lossy().contains("out"));
    let by_key = || answers.filter(|file| file.key == input.key).min_by_key(is_output).map(|file| file.path.clone());
    let by_extension = answer_file(&input.path)
        .map(|answer| Some(answer.with_extension("ans")).filter(|preferred| preferred.is_file()).unwrap_or(answer));
    SampleFile { input: input.path.clone(), answer: by_extension.filter(|file| !is_built(file)).or_else(by_key) }
}

#[cfg(test)]
mod tests;
