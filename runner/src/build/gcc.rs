//! A command for GCC or a compiler with its options, and what that compiler says about headers.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::job::{Job, Made, Words, plus};
use crate::Error;
use crate::dependencies::Dependencies;

/// `-MMD` would leave out the headers found through `-isystem` and `CPLUS_INCLUDE_PATH`.
pub(super) const LISTS_HEADERS: [&str; 5] = ["-MD", "-MT", "main", "-MF", Made::DEPENDENCY_FILE];

pub(super) struct Gcc<'a> {
    pub(super) job: &'a Job<'a>,
    pub(super) command: Words,
}

impl Gcc<'_> {
    pub(super) fn with<W: Into<OsString>>(&self, flags: impl IntoIterator<Item = W>) -> Self {
        Self { job: self.job, command: plus(&self.command, flags) }
    }

    /// The standard goes before the table's flags, so that a user's own `-std` wins.
    pub(super) fn with_standard(&self, standard: &str) -> Self {
        let mut command = self.command.clone();
        let first_flag = command.iter().position(|word| word.as_encoded_bytes().starts_with(b"-"));
        command.insert(first_flag.unwrap_or(command.len()), format!("-std={standard}").into());
        Self { job: self.job, command }
    }

    /// The `third_party/testlib` of the nearest folder above the source that has one.
    pub(super) fn vendored_testlib(&self) -> Option<PathBuf> {
        let folders = self.job.source.folder.ancestors();
        folders.map(|folder| folder.join("third_party/testlib")).find(|folder| folder.is_dir())
    }

    /// The file that a quoted include of `name` most likely finds.
    pub(super) fn find_header(&self, name: &str) -> Result<Option<PathBuf>, Error> {
        let find = |folders: Vec<PathBuf>| folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file());
        let mut usual = vec![self.job.source.folder.clone()];
        usual.extend(self.job.recipe.includes.iter().cloned().chain(self.vendored_testlib()));
        match find(usual) {
            None => self.search_path().map(find),
            found => Ok(found),
        }
    }

    /// Pairs a build that had [`LISTS_HEADERS`] with what it depends on. A shared build has no source folder.
    pub(super) fn with_headers(&self, made: Made, source_folder: Option<&Path>) -> Result<(Made, Dependencies), Error> {
        let mut headers = made.dependencies().map_err(Error::io("list the headers of", &self.job.source.path))?;
        let source = if source_folder.is_some() { &self.job.source.text } else { "" };
        headers.add_shadows(&self.search_path()?, source_folder, source);
        Ok((made, headers))
    }

    /// The folders that are searched for headers, with those that would be if they existed.
    fn search_path(&self) -> Result<Vec<PathBuf>, Error> {
        let command = plus(&self.command, ["-E", "-Wp,-v", "-x", self.job.language.family.name_for_gcc(), "-"]);
        let listing = self.job.make(&command, &[])?.stderr;
        // A folder in use is indented, and an ignored one is quoted.
        let folders = listing.lines().filter_map(|line| line.strip_prefix(' ').or(line.split('"').nth(1)));
        Ok(folders.map(PathBuf::from).filter(|folder| folder.is_absolute()).collect())
    }
}
