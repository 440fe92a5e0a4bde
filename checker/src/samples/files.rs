//! Finds the input files in a folder, each with its answer if it has one.

use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use crate::Error;
use crate::files::answer_file;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "입력"];
const ANSWER_WORDS: [&str; 7] = ["out", "output", "ans", "answer", "answers", "expected", "출력"];
/// These count even where nothing sets them apart, as in `sampleinput1`.
const UNMISTAKABLE: [&str; 4] = ["input", "output", "입력", "출력"];
/// The extensions of data. Any other file, such as `input.py`, is no sample.
const DATA: [&str; 4] = ["", "txt", "dat", "a"];
/// Deep enough for `tests/input/1.txt`.
const DEEPEST: usize = 2;
const MOST_FILES: usize = 20_000;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SampleFile {
    pub(crate) input: PathBuf,
    pub(crate) answer: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Answer,
}

/// A file, and what its name says.
struct Named {
    path: PathBuf,
    role: Option<Role>,
    /// The rest of its name, which an input shares with its answer.
    key: Vec<String>,
}

/// The samples in a folder, or the one that a file is.
pub(crate) fn sample_files(path: &Path) -> Result<Vec<SampleFile>, Error> {
    if !fs::metadata(path).map_err(Error::read(path))?.is_dir() {
        let folder = path.parent().unwrap_or(Path::new(""));
        // Only its answer is looked for there, so a folder that cannot be listed is no trouble.
        return Ok(vec![Named::new(folder, path).among(&data_files(folder, 1).unwrap_or_default())]);
    }
    let files = data_files(path, DEEPEST).map_err(Error::read(path))?;
    let has_named_inputs = files.iter().any(|file| file.role == Some(Role::Input));
    let samples = files.iter().filter(|file| file.role != Some(Role::Answer)).filter_map(|file| {
        let sample = file.among(&files);
        // With no extension, it is more likely a compiled program than a lone input.
        let is_lone_input = !has_named_inputs && file.path.extension().is_some();
        (file.role.is_some() || sample.answer.is_some() || is_lone_input).then_some(sample)
    });
    match samples.collect::<Vec<_>>() {
        samples if samples.is_empty() => Err(Error::Usage(format!(
            "the folder {} holds no sample. Name the files like 1.in and 1.out, or input1.txt and output1.txt",
            path.display()
        ))),
        samples => Ok(samples),
    }
}

fn data_files(folder: &Path, depth: usize) -> io::Result<Vec<Named>> {
    let start = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let is_shown = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(start).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_shown) {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_numbered = extension.bytes().all(|byte| byte.is_ascii_digit());
        if path.is_file() && (DATA.contains(&&*extension) || role_of(&extension).is_some() || is_numbered) {
            files.push(Named::new(folder, &folder.join(path.strip_prefix(start).unwrap_or(&path))));
        }
        if files.len() > MOST_FILES {
            return Err(io::Error::other(format!("it holds more than {MOST_FILES} files")));
        }
    }
    Ok(files)
}

impl Named {
    fn new(folder: &Path, path: &Path) -> Self {
        let name = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().to_lowercase();
        // Polygon calls the answer to `01` `01.a`.
        let name = name.strip_suffix(".a").map_or(name.clone(), |stem| format!("{stem}.ans"));
        let name = name.replace("puts", "put");
        let name = UNMISTAKABLE.iter().fold(name, |name, word| name.replace(word, &format!(" {word} ")));
        let letters: Vec<char> = name.chars().collect();
        let runs = letters.chunk_by(|left, right| {
            (left.is_alphabetic() && right.is_alphabetic()) || (left.is_numeric() && right.is_numeric())
        });
        let words: Vec<_> = runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect();
        Self {
            path: path.to_owned(),
            role: words.iter().rev().find_map(|word| role_of(word)),
            key: words.into_iter().filter(|word| role_of(word).is_none() && word != "txt" && word != "dat").collect(),
        }
    }

    /// This file as an input, with its answer.
    fn among(&self, files: &[Self]) -> SampleFile {
        let answers = files.iter().filter(|file| file.role == Some(Role::Answer) && file.path != self.path);
        // Editors keep what the user's own program printed in `output.txt`, beside `expected.txt`.
        let is_output = |file: &&Self| file.path.file_name().is_some_and(|name| name.to_string_lossy().contains("out"));
        let by_key = || answers.filter(|file| file.key == self.key).min_by_key(is_output).map(|file| file.path.clone());
        SampleFile { input: self.path.clone(), answer: answer_file(&self.path).or_else(by_key) }
    }
}

fn role_of(word: &str) -> Option<Role> {
    INPUT_WORDS.contains(&word).then_some(Role::Input).or(ANSWER_WORDS.contains(&word).then_some(Role::Answer))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The samples that `path` names among these files, each as `input` or `input>answer`.
    fn found(files: &str, path: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        for file in files.split(' ').map(|name| folder.path().join(name)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let name = |file: &PathBuf| file.strip_prefix(folder.path()).unwrap().display().to_string();
        let pair = |sample: SampleFile| [&sample.input].into_iter().chain(&sample.answer).map(name).collect::<Vec<_>>();
        let samples = sample_files(&folder.path().join(path)).unwrap_or_default();
        samples.into_iter().map(|sample| pair(sample).join(">")).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn each_way_to_name_samples_pairs_them() {
        let folders = [
            ("1.in 1.out 2.in 2.ans 3.in notes.txt input.py .4.in", "1.in>1.out 2.in>2.ans 3.in"),
            ("input1.txt output1.txt input11.txt Output_11.TXT", "input1.txt>output1.txt input11.txt>Output_11.TXT"),
            ("input/1.txt output/1.txt", "input/1.txt>output/1.txt"),
            ("01 01.a main", "01>01.a"),
            ("in1 out1 a.in.2 a.out.2", "a.in.2>a.out.2 in1>out1"),
            ("예제입력1.txt 예제출력1.txt", "예제입력1.txt>예제출력1.txt"),
            ("input.txt output.txt expected.txt", "input.txt>expected.txt"),
            ("1.txt 2.txt main", "1.txt 2.txt"),
            ("1.out sol.py", ""),
        ];
        for (files, samples) in folders {
            assert_eq!(found(files, ""), samples, "{files}");
        }
    }

    #[test]
    fn one_file_brings_only_its_own_answer() {
        assert_eq!(found("input1.txt output1.txt input2.txt output2.txt", "input2.txt"), "input2.txt>output2.txt");
        assert_eq!(found("sample.txt output.txt", "sample.txt"), "sample.txt");
    }
}
