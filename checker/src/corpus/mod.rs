//! The corpus: minimized counterexamples, one folder for each problem. docs/corpus.md has the format.

mod entry;
mod save;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use entry::{
    CorpusEntry, FORMAT, Judged, NewRecord, SavedRecord, SavedSubject, SubjectKind, generator_hash,
};
pub(crate) use save::NewEntry;
use stress_locale::tr;

use crate::input::files::short_hash;
use crate::{Error, Setup};

const LONGEST_STEM: usize = 40;

pub(crate) fn root(setup: &Setup) -> &Path {
    setup.corpus.as_deref().unwrap_or(Path::new("corpus"))
}

/// The folder that holds a folder for each of the user's own problems.
pub(crate) fn custom_folder(root: &Path) -> PathBuf {
    root.join("custom")
}

/// The folder that holds one problem's cases.
#[derive(Clone, Debug)]
pub(crate) struct CaseFolder {
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

impl CaseFolder {
    pub(crate) fn reserved(root: &Path, name: &str) -> Self {
        Self { name: name.to_owned(), path: root.join(name) }
    }

    pub(crate) fn named(root: &Path, name: &str) -> Result<Self, Error> {
        if Path::new(name).file_name().is_none_or(|whole| whole != name) || name.contains(char::is_control) {
            return Err(Error::Usage(tr!("--name {name:?} must be a plain folder name, with no slash")));
        }
        Ok(Self::custom(root, name.to_owned()))
    }

    pub(crate) fn derived(root: &Path, stem: &str, identity: &[u8]) -> Self {
        Self::custom(root, format!("{}-{}", plain_stem(stem), short_hash(identity)))
    }

    /// The names of the folders that searches of a solution with this stem have made, sorted.
    pub(crate) fn derived_from(root: &Path, stem: &str) -> Vec<String> {
        let is_derived = |name: &String| {
            name.rsplit_once('-').is_some_and(|(own, hash)| {
                own == plain_stem(stem) && hex::decode(hash).is_ok_and(|hash| hash.len() == 4)
            })
        };
        let folders = fs::read_dir(custom_folder(root)).into_iter().flatten().flatten();
        let mut names: Vec<_> =
            folders.filter_map(|folder| folder.file_name().into_string().ok()).filter(is_derived).collect();
        names.sort();
        names
    }

    fn custom(root: &Path, name: String) -> Self {
        Self { path: custom_folder(root).join(&name), name }
    }

    /// The input files, sorted. A folder that was never made has none.
    pub(crate) fn inputs(&self) -> Result<Vec<PathBuf>, Error> {
        let listed = fs::read_dir(&self.path).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut files: Vec<PathBuf> = match listed {
            Err(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Vec::new(),
            listed => listed.map_err(Error::read(&self.path))?,
        };
        let is_hidden = |file: &PathBuf| file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        files.retain(|file| file.extension().is_some_and(|extension| extension == "in") && !is_hidden(file));
        files.sort();
        Ok(files)
    }
}

/// A name that is safe in any file system and needs no quoting.
fn plain_stem(name: &str) -> String {
    let words = name.split(|character: char| !character.is_alphanumeric() && character != '_');
    let stem: String =
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-").chars().take(LONGEST_STEM).collect();
    if stem.is_empty() { "case".to_owned() } else { stem }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_made_plain() {
        for (name, stem) in
            [("[BOJ] 코드트리 빵", "BOJ-코드트리-빵"), ("step-order", "step-order"), ("../\x1b;", "case")]
        {
            assert_eq!(plain_stem(name), stem);
        }
        assert_eq!(short_hash(b"abc"), "ba7816bf");
    }

    #[test]
    fn a_given_name_cannot_leave_the_corpus() {
        for name in ["", ".", "..", "a/b", "a/", "/a", "a\nb"] {
            assert!(CaseFolder::named(Path::new("corpus"), name).is_err(), "{name:?}");
        }
        assert_eq!(CaseFolder::named(Path::new("corpus"), "내 문제").unwrap().path, Path::new("corpus/custom/내 문제"));
    }
}
