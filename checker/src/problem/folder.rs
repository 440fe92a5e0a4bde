//! A problem folder, laid out as in github.com/testcase-ac/testcase-ac.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use stress_runner::decode_text;

use super::read_file;
use crate::Error;

const METADATA: &str = "metadata.yaml";
const LARGEST_METADATA: u64 = 1 << 20;
/// A file with one of these is never a program, whatever its name starts with.
const NOT_SOURCES: [&str; 12] = ["", "in", "out", "ans", "txt", "md", "yaml", "h", "hpp", "o", "class", "exe"];

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(super) struct Metadata {
    time_limit_ms: Option<i64>,
    memory_limit_mb: Option<i64>,
    pub(super) is_special_judge: bool,
    output_only: bool,
    /// The language of each file whose extension does not settle it.
    codes: Option<BTreeMap<String, String>>,
}

impl Metadata {
    fn parse(bytes: &[u8]) -> Result<Self, serde_norway::Error> {
        serde_norway::from_str::<Option<Self>>(&decode_text(bytes)).map(Option::unwrap_or_default)
    }

    pub(super) fn time_limit(&self) -> Duration {
        Duration::from_millis(positive(self.time_limit_ms).unwrap_or(2000))
    }

    pub(super) fn memory_limit(&self) -> u64 {
        positive(self.memory_limit_mb).unwrap_or(256).saturating_mul(1 << 20)
    }
}

fn positive(value: Option<i64>) -> Option<u64> {
    value.filter(|&value| value > 0).map(i64::cast_unsigned)
}

pub(super) struct Folder {
    path: PathBuf,
    pub(super) metadata: Metadata,
    /// Sorted.
    names: Vec<String>,
}

impl Folder {
    pub(super) fn open(path: &Path) -> Result<Self, Error> {
        let files = fs::read_dir(path).map_err(Error::read(path))?.flatten().filter(|entry| entry.path().is_file());
        let mut names: Vec<_> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| !name.starts_with('.') && !name.ends_with('~'));
        names.sort();

        let mut folder = Self { path: path.to_owned(), metadata: Metadata::default(), names };
        if let Some(file) = folder.file(METADATA) {
            let parsed = Metadata::parse(&read_file(&file, LARGEST_METADATA)?);
            folder.metadata = parsed.map_err(|cause| folder.refusal(&format!("{METADATA}: {cause}")))?;
        }
        if folder.metadata.output_only {
            return Err(folder.refusal("it is an output-only problem, so there is no input to search for"));
        }
        let mut overridden = folder.metadata.codes.iter().flatten();
        if let Some((name, _)) = overridden.find(|(name, _)| folder.file(name).is_none()) {
            return Err(folder.refusal(&format!("{METADATA} gives the language of {name}, which is not there")));
        }
        Ok(folder)
    }

    pub(super) fn refusal(&self, cause: &str) -> Error {
        Error::Folder { path: self.path.clone(), cause: cause.to_owned() }
    }

    /// Its own name, even if the path ends in a dot.
    pub(super) fn name(&self) -> String {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The programs whose names start with `role`, each with the language that the metadata gives it.
    pub(super) fn programs<'a>(&'a self, role: &'a str) -> impl Iterator<Item = (PathBuf, Option<String>)> + 'a {
        let language = |name: &String| self.metadata.codes.as_ref()?.get(name).cloned();
        let sources = self.names.iter().filter(move |name| name.starts_with(role) && is_source(name));
        sources.map(move |name| (self.path.join(name), language(name)))
    }

    /// The fixed inputs, samples first, each with its answer if it has one.
    pub(super) fn inputs(&self) -> Vec<(PathBuf, Option<PathBuf>)> {
        let is_input = |name: &&String| {
            let is_answer = name.ends_with(".out") || name.contains(".out.");
            !is_answer && (name.ends_with(".in") || name.contains(".in.") || name.starts_with("testcase"))
        };
        let mut names: Vec<_> = self.names.iter().filter(is_input).collect();
        names.sort_by_key(|name| !name.starts_with("sample"));
        let answer = |name: &String| self.file(&name.replacen(".in", ".out", 1)).filter(|_| name.contains(".in"));
        names.into_iter().map(|name| (self.path.join(name), answer(name))).collect()
    }

    /// The answer to the input that a `singlegen` program prints.
    pub(super) fn answer_to(&self, program: &Path) -> Option<PathBuf> {
        self.file(&format!("{}.out", program.file_name()?.display()))
    }

    fn file(&self, name: &str) -> Option<PathBuf> {
        self.names.iter().any(|known| known == name).then(|| self.path.join(name))
    }
}

fn is_source(name: &str) -> bool {
    !NOT_SOURCES.contains(&name.rsplit_once('.').map_or("", |(_, extension)| extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn absent_and_senseless_limits_take_the_defaults() {
        for text in ["", "title: A+B\ncodes:\n", "timeLimitMs: 0\nmemoryLimitMb: -1"] {
            let metadata = Metadata::parse(text.as_bytes()).unwrap();
            assert_eq!((metadata.time_limit().as_millis(), metadata.memory_limit()), (2000, 256 << 20), "{text:?}");
        }
    }

    #[test]
    fn inputs_are_paired_with_their_answers() {
        let names = [
            "a.in",
            "correct.cpp",
            "s.py.out",
            "sample_1.in",
            "sample_1.out",
            "testcase_1.in.txt",
            "testcase_1.out.txt",
            "testcase_2.txt",
        ];
        let folder =
            Folder { path: PathBuf::new(), metadata: Metadata::default(), names: names.map(String::from).to_vec() };
        let pairs = [
            ("sample_1.in", Some("sample_1.out")),
            ("a.in", None),
            ("testcase_1.in.txt", Some("testcase_1.out.txt")),
            ("testcase_2.txt", None),
        ];
        assert_eq!(folder.inputs(), pairs.map(|(input, answer)| (input.into(), answer.map(PathBuf::from))));
    }
}
