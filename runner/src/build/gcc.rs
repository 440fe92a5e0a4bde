//! A command for GCC or a compiler with its options, and what that compiler says about headers.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use stress_locale::tr;

use super::advice::missing_header;
use super::job::{BuildJob, ToolOutput, Words, plus};
use crate::Error;
use crate::build::language::Family;
use crate::cache::dependencies::Dependencies;
use crate::platform::{IS_LINUX, IS_MACOS};

const WHOLE_LIBRARY: (&str, &str) = ("bits/stdc++.h", include_str!("../../hosts/native/bits/stdc++.h"));
/// `-MMD` would leave out the headers found through `-isystem` and `CPLUS_INCLUDE_PATH`.
const LISTS_HEADERS: [&str; 5] = ["-MD", "-MT", "main", "-MF", ToolOutput::DEPENDENCY_FILE];
/// In a cache entry: what the compiler says of its search path.
const LISTING: &str = "listing";
/// The judges' compilers only warn of these habits of old C, and GCC 14 and clang refuse them. A compiler ignores the
/// names that it does not know.
const ALLOWS_OLD_C: [&str; 8] = [
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-incompatible-function-pointer-types",
    "-Wno-return-mismatch",
    "-Wno-return-type",
    "-Wno-declaration-missing-parameter-type",
];

#[derive(Clone)]
pub(super) struct Gcc<'a> {
    pub(super) job: &'a BuildJob<'a>,
    /// Without the local folders, which are no part of a cache key.
    command: Words,
    /// The folders that this program in particular gets its headers from.
    local_folders: Vec<PathBuf>,
    /// The flags that name those folders.
    local_flags: Words,
}

impl<'a> Gcc<'a> {
    /// The table's compiler, with the folders of `--include`.
    pub(super) fn new(job: &'a BuildJob<'a>) -> Result<Self, Error> {
        let command = plus(&job.compiler()?, ALLOWS_OLD_C.iter().filter(|_| job.language.family == Family::C));
        let mut gcc = Self { job, command, local_folders: Vec::new(), local_flags: Vec::new() };
        if !IS_LINUX && job.language.family == Family::Cpp {
            // It comes last, so a compiler that has this header keeps its own.
            gcc = gcc.with([Path::new("-idirafter"), &job.folder_with(&[WHOLE_LIBRARY])?]);
        }
        let includes = job.recipe.includes.iter().filter_map(|folder| path::absolute(folder).ok());
        Ok(includes.fold(gcc, |gcc, folder| gcc.with_folder(&folder)))
    }

    /// Adds the source's own folder, and the `third_party/testlib` of the nearest folder above it that has one.
    pub(super) fn with_neighbours(&self) -> Self {
        let folder = &self.job.source.folder;
        let mut gcc = self.clone();
        gcc.local_folders.insert(0, folder.clone());
        gcc.local_flags.extend(["-iquote".into(), folder.into()]);
        let vendored = folder.ancestors().map(|above| above.join("third_party/testlib")).find(|found| found.is_dir());
        vendored.into_iter().fold(gcc, |gcc, folder| gcc.with_folder(&folder))
    }

    pub(super) fn with_folder(mut self, folder: &Path) -> Self {
        self.local_folders.push(folder.to_owned());
        self.local_flags.extend(["-I".into(), folder.into()]);
        self
    }

    pub(super) fn with<W: Into<OsString>>(&self, flags: impl IntoIterator<Item = W>) -> Self {
        Self { command: plus(&self.command, flags), ..self.clone() }
    }

    /// The standard goes before the table's flags, so that a user's own `-std` wins.
    pub(super) fn with_standard(&self, standard: &str) -> Self {
        let mut command = self.command.clone();
        let first_flag = command.iter().position(|word| word.as_encoded_bytes().starts_with(b"-"));
        command.insert(first_flag.unwrap_or(command.len()), format!("-std={standard}").into());
        Self { command, ..self.clone() }
    }

    /// Lifts the limit on how many errors it reports. Clang ignores GCC's flag for that, and GCC refuses clang's.
    pub(super) fn with_every_error(&self) -> Result<Self, Error> {
        let is_clang =
            IS_MACOS && self.job.make(&plus(&self.job.compiler()?, ["--version"]), &[])?.stdout.contains("clang");
        Ok(self.with([if is_clang { "-ferror-limit=0" } else { "-fmax-errors=0" }]))
    }

    /// The file that a quoted include of `name` most likely finds.
    pub(super) fn find_header(&self, name: &str) -> Result<Option<PathBuf>, Error> {
        let find = |folders: Vec<PathBuf>| folders.iter().map(|folder| folder.join(name)).find(|file| file.is_file());
        match find(self.with_neighbours().local_folders) {
            None => self.search_path().map(find),
            found => Ok(found),
        }
    }

    /// Runs this command on copies of `sources`, of which the first is the one that it compiles.
    pub(super) fn make(&self, sources: &[(&str, &str)]) -> Result<(ToolOutput, Dependencies), Error> {
        let command = plus(&plus(&self.command, &self.local_flags), LISTS_HEADERS);
        let folder = self.job.source.folder.as_path();
        let made = match self.job.make(&command, sources) {
            // `<atcoder/all>` may be beside the source. That folder comes last, so a file called `queue` hides
            // nothing. It is added only when needed, since GCC then drops it from the front for quoted names.
            Err(Error::Compile { message, .. })
                if missing_header(&message).is_some_and(|name| folder.join(name).is_file()) =>
            {
                self.job.make(&plus(&command, [Path::new("-idirafter"), folder]), sources)
            }
            made => made,
        }?;
        let mut headers = made.dependencies().map_err(Error::io(tr("list the headers of"), &self.job.source.path))?;
        headers.add_shadows(&self.search_path()?, &self.local_folders, sources[0].1);
        Ok((made, headers))
    }

    /// The folder of what `make` makes from this command and `sources`, for as long as no header changes.
    pub(super) fn cached(
        &self,
        sources: &[(&str, &str)],
        make: impl FnOnce() -> Result<Option<(ToolOutput, Dependencies)>, Error>,
    ) -> Result<PathBuf, Error> {
        self.job.cached_with_dependencies(self.job.key(&self.command, sources), &self.local_folders, make)
    }

    /// The folders that are searched for headers, with those that would be if they existed.
    fn search_path(&self) -> Result<Vec<PathBuf>, Error> {
        let language = if self.job.language.family == Family::Cpp { "c++" } else { "c" };
        let command = plus(&self.job.compiler()?, ["-E", "-Wp,-v", "-x", language, "-"]);
        let list = |entry: &Path| self.job.write(&entry.join(LISTING), &self.job.make(&command, &[])?.stderr);
        let listing = self.job.cached(self.job.key(&command, &[]), list)?.join(LISTING);
        let listing = fs::read_to_string(listing).map_err(|cause| self.job.toolbox.cache.trouble(cause))?;
        // A folder in use is indented, and an ignored one is quoted.
        let folders = listing.lines().filter_map(|line| line.strip_prefix(' ').or(line.split('"').nth(1)));
        Ok(folders.map(PathBuf::from).filter(|folder| folder.is_absolute()).collect())
    }
}
