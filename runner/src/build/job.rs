//! The steps that every language's build is made of.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, io, path};

use stress_syntax::{Language, SyntaxTree};
use walkdir::WalkDir;

use super::confinement::paths_in;
use super::residents::ResidentCompilers;
use super::{LARGEST_STACK, Toolbox};
use crate::api::limits::{MB, Quota};
use crate::build::language::LanguageConfig;
use crate::build::source::SourceFile;
use crate::cache::CacheKey;
use crate::cache::dependencies::Dependencies;
use crate::platform::{Launch, LaunchMode};
use crate::run::files::SuppliedFiles;
use crate::run::scratch::FixedFiles;
use crate::run::worker::Worker;
use crate::{Cancel, Ending, Error, OUTPUT_CAP, Recipe, Request, Run, decode_text};

/// A compiler leaves what it makes in this folder.
pub(super) const OUT: &str = "out";
pub(super) const COMPILER_QUOTA: Quota = Quota::new(Duration::from_secs(120), 4096 * MB);
const MESSAGE_LINES: usize = 40;
const INCLUDE_PATHS: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// A command line.
pub(super) type Words = Vec<OsString>;

/// The build of one program.
pub(super) struct BuildJob<'a> {
    pub(super) toolbox: &'a Toolbox,
    pub(super) recipe: &'a Recipe,
    pub(super) language: &'a LanguageConfig,
    pub(super) source: &'a SourceFile,
    /// The name of the source's copy.
    pub(super) name: &'a str,
    /// Files that the source includes, by name.
    pub(super) included: &'a [(&'a str, &'a str)],
    /// For a C or C++ compiler, after all other flags. A precompiled header is made without them.
    pub(super) last_flags: &'a [OsString],
    pub(super) quota: Quota,
    pub(super) cancel: Cancel<'a>,
}

/// A tool's finished run, with the folder that holds what it made.
pub(super) struct ToolOutput {
    /// Taken only when this is dropped.
    worker: Option<Worker>,
    /// Where a resident compiler goes back to.
    home: Option<(Arc<ResidentCompilers>, Launch)>,
    pub(super) stdout: String,
    pub(super) stderr: String,
}

impl ToolOutput {
    /// Where a compiler is told to list the files that it reads.
    pub(super) const DEPENDENCY_FILE: &str = "dependencies.d";

    fn folder(&self) -> &Path {
        self.worker.as_ref().expect("it is not dropped yet").folder()
    }

    pub(super) fn out(&self) -> PathBuf {
        self.folder().join(OUT)
    }

    pub(super) fn dependencies(&self) -> io::Result<Dependencies> {
        let rule = fs::read(self.folder().join(Self::DEPENDENCY_FILE))?;
        // On Windows it is in the system's code page.
        Ok(Dependencies::from_make_rule(&decode_text(&rule)))
    }
}

impl Drop for ToolOutput {
    fn drop(&mut self) {
        if let (Some((residents, launch)), Some(worker)) = (&self.home, self.worker.take()) {
            residents.put_back(launch, worker);
        }
    }
}

impl BuildJob<'_> {
    /// In a language with no grammar here, that of C++ still finds the strings and the calls.
    pub(super) fn tree(&self) -> Arc<SyntaxTree> {
        self.source.tree(self.language.family.syntax().unwrap_or(Language::Cpp))
    }

    /// The source, and then the files that it includes.
    pub(super) fn sources(&self) -> Vec<(&str, &str)> {
        [&[(self.name, self.source.text.as_str())], self.included].concat()
    }

    /// A cached folder that holds these files.
    pub(super) fn folder_with(&self, files: &[(&str, &str)]) -> Result<PathBuf, Error> {
        let key = files.iter().fold(CacheKey::default(), |key, (_, text)| key.with(text));
        self.cached(key, |entry| files.iter().try_for_each(|(name, text)| self.write(&entry.join(name), text)))
    }

    pub(super) fn compiler(&self) -> Result<Words, Error> {
        self.resolve(self.language.compile.iter().map(Into::into).collect())
    }

    /// The table's `run`, with its placeholders filled in.
    pub(super) fn run_command(&self, build: &Path) -> Result<Words, Error> {
        // Half, so that the runtime reports an overflow before the system's stack or the memory runs out.
        let stack_kb = self.quota.memory.min(LARGEST_STACK) / 2 / 1024;
        let memory_mb = self.quota.memory.div_ceil(MB);
        // One array must fit in one generation of a JVM's heap. So the old one gets the whole limit, with a
        // little for the JVM's own objects, and the young one comes on top.
        let young_mb = (memory_mb / 10).max(2);
        let heap_mb = memory_mb + 4 + young_mb;
        let fill = |word: &String| match word.strip_prefix("{build}/") {
            Some(file) => build.join(file).into(),
            None => word
                .replace("{memory_mb}", &memory_mb.to_string())
                .replace("{heap_mb}", &heap_mb.to_string())
                .replace("{young_mb}", &young_mb.to_string())
                .replace("{stack_kb}", &stack_kb.to_string())
                .replace("{build}", &build.to_string_lossy())
                .replace("{source}", self.name)
                .into(),
        };
        self.resolve(self.language.run.iter().map(fill).collect())
    }

    fn resolve(&self, mut command: Words) -> Result<Words, Error> {
        command[0] = self.language.locate(&command[0], &self.source.path)?.into();
        Ok(command)
    }

    /// The folder of what `command` makes from `sources`, whose names are added to it.
    pub(super) fn compile_cached(&self, mut command: Words, sources: &[(&str, &str)]) -> Result<PathBuf, Error> {
        command.extend(sources.iter().map(|(name, _)| name.into()));
        self.make_cached(&command, sources)
    }

    /// The folder of what `command` makes in a folder that holds `sources`.
    pub(super) fn make_cached(&self, command: &Words, sources: &[(&str, &str)]) -> Result<PathBuf, Error> {
        self.cached(self.key(command, sources), |entry| self.keep(&self.make(command, sources)?, entry))
    }

    pub(super) fn key(&self, command: &Words, sources: &[(&str, &str)]) -> CacheKey {
        let key = CacheKey::default()
            .with_stamp_of(Path::new(&command[0]))
            .with(format!("{:?}", self.compiler_environment()));
        let key = command.iter().fold(key, |key, word| key.with(word.as_encoded_bytes()));
        sources.iter().fold(key, |key, (name, text)| key.with(name).with(text))
    }

    pub(super) fn cached(
        &self,
        key: CacheKey,
        fill: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> Result<PathBuf, Error> {
        self.toolbox.cache.entry(key, self.cancel, fill)
    }

    /// The folder of what `make` makes, for as long as the files that it read stay the same.
    /// If it makes nothing, an empty folder remembers that.
    pub(super) fn cached_with_dependencies(
        &self,
        key: CacheKey,
        local_folders: &[PathBuf],
        make: impl FnOnce() -> Result<Option<(ToolOutput, Dependencies)>, Error>,
    ) -> Result<PathBuf, Error> {
        let build = || Ok(make()?.map(|(made, dependencies)| (Some(made), dependencies)).unwrap_or_default());
        let keep = |made: Option<ToolOutput>, entry: &Path| made.map_or(Ok(()), |made| self.keep(&made, entry));
        self.toolbox.cache.entry_with_dependencies(key, local_folders, self.cancel, build, keep)
    }

    /// A compiler runs in a scratch folder, so the user's include paths are made absolute.
    fn compiler_environment(&self) -> Vec<(OsString, OsString)> {
        let absolute = |name: &str| {
            let folders = env::var_os(name).filter(|folders| !folders.is_empty())?;
            let folders =
                env::split_paths(&folders).filter_map(|folder| path::absolute(Path::new(".").join(folder)).ok());
            Some((name.into(), env::join_paths(folders).ok()?))
        };
        INCLUDE_PATHS.into_iter().filter_map(absolute).chain(environment(self.language)).collect()
    }

    pub(super) fn write(&self, file: &Path, content: &str) -> Result<(), Error> {
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(file, content));
        written.map_err(|cause| self.toolbox.cache.trouble(cause))
    }

    /// Runs a tool on copies of `sources`. Its failure is a compile error, in its own words.
    pub(super) fn make(&self, command: &Words, sources: &[(&str, &str)]) -> Result<ToolOutput, Error> {
        let launch = self.tool_launch(command);
        let attempt = || self.run_tool(Worker::start(&launch, &FixedFiles::default(), self.cancel)?, "", sources);
        let (made, run) = attempt().map_err(Error::of_run("compile", &self.source.path))?;
        tracing::debug!(?command, ending = ?run.ending, time = ?run.cost.time, "ran a build tool");
        self.outcome(made, &run, command, sources)
    }

    /// As [`Self::make`], by a warm host that reads its `arguments`. `None` if that neither compiles nor refuses them.
    pub(super) fn make_in_resident(
        &self,
        host: &Words,
        arguments: &str,
        sources: &[(&str, &str)],
    ) -> Option<Result<ToolOutput, Error>> {
        let launch = Launch { mode: LaunchMode::Host, keeps_long_stderr: true, ..self.tool_launch(host) };
        let residents = &self.toolbox.residents;
        let worker =
            residents.take(&launch).or_else(|| Worker::start(&launch, &FixedFiles::default(), self.cancel).ok())?;
        let (mut made, run) = self.run_tool(worker, arguments, sources).ok()?;
        tracing::debug!(arguments, ending = ?run.ending, time = ?run.cost.time, "ran a resident compiler");
        let has_compiled = run.ending == Ending::Exited(0) && made.out().exists();
        (has_compiled || run.ending == Ending::Exited(1)).then(|| {
            made.home = Some((Arc::clone(residents), launch));
            self.outcome(made, &run, host, sources)
        })
    }

    fn tool_launch(&self, command: &Words) -> Launch {
        let (env, keeps_long_stderr) = (self.compiler_environment(), self.recipe.takes_trials());
        let confinement = self.toolbox.confinement(self.recipe, command, &env, paths_in(command));
        Launch { argv: command.clone(), env, confinement, keeps_long_stderr, ..Launch::default() }
    }

    fn run_tool(&self, mut worker: Worker, stdin: &str, sources: &[(&str, &str)]) -> io::Result<(ToolOutput, Run)> {
        fs::create_dir_all(worker.folder().join(OUT))?;
        sources.iter().try_for_each(|(name, text)| worker.scratch.write(name, text.as_bytes()))?;
        let request = Request { stdin: stdin.as_bytes(), ..Request::default() };
        let run = worker.run(&request, &SuppliedFiles::default(), COMPILER_QUOTA, self.cancel)?;
        let stdout = String::from_utf8_lossy(&run.stdout.read(OUTPUT_CAP)?).into_owned();
        Ok((ToolOutput { worker: Some(worker), home: None, stdout, stderr: run.stderr.clone() }, run))
    }

    fn outcome(
        &self,
        made: ToolOutput,
        run: &Run,
        command: &Words,
        sources: &[(&str, &str)],
    ) -> Result<ToolOutput, Error> {
        let said = format!("{}{}", made.stdout, run.stderr);
        let message = match run.ending {
            Ending::Exited(0) => return Ok(made),
            Ending::Exited(_) if self.recipe.takes_trials() => said,
            Ending::Exited(_) if !said.trim().is_empty() => {
                let copy = sources.first().filter(|(_, text)| *text == self.source.text && self.included.is_empty());
                let lines = said.lines().take(MESSAGE_LINES);
                lines.map(|line| self.with_own_name(line, copy.map(|(name, _)| *name))).collect::<Vec<_>>().join("\n")
            }
            _ => format!("{}: {}", command[0].display(), run.detail()),
        };
        Err(Error::Compile { path: self.source.path.clone(), message })
    }

    /// A line of a compiler's message, with the user's name for the file in place of its copy's.
    fn with_own_name(&self, line: &str, copy: Option<&str>) -> String {
        match copy.and_then(|copy| line.trim_start_matches("./").strip_prefix(copy)).filter(|it| it.starts_with(':')) {
            Some(rest) => self.source.file_name() + rest,
            None => line.to_owned(),
        }
    }

    /// Copies what a tool made into a cache entry.
    pub(super) fn keep(&self, made: &ToolOutput, entry: &Path) -> Result<(), Error> {
        self.mirror(&made.out(), entry, |file, copy| fs::copy(file, copy).map(drop))
    }

    /// Gives a cache entry the folders of `root`, and lets `copy_file` make each file there.
    pub(super) fn mirror(
        &self,
        root: &Path,
        entry: &Path,
        copy_file: impl Fn(&Path, &Path) -> io::Result<()>,
    ) -> Result<(), Error> {
        let copy = |item: walkdir::Result<walkdir::DirEntry>| {
            let item = item?;
            let copy = entry.join(item.path().strip_prefix(root).map_err(io::Error::other)?);
            if item.file_type().is_dir() { fs::create_dir_all(copy) } else { copy_file(item.path(), &copy) }
        };
        WalkDir::new(root).into_iter().try_for_each(copy).map_err(|cause| self.toolbox.cache.trouble(cause))
    }
}

/// What both the compiler and the program find in their environment.
pub(super) fn environment(language: &LanguageConfig) -> Vec<(OsString, OsString)> {
    // Java cannot name a Hangul class file in any other locale.
    let common = [("LC_ALL", "C.UTF-8"), ("ONLINE_JUDGE", "1")];
    let own = language.env.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    variables(common.into_iter().chain(own))
}

pub(super) fn variables<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Vec<(OsString, OsString)> {
    pairs.into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}

/// `command` with `more` at its end.
pub(super) fn plus<W: Into<OsString>>(command: &Words, more: impl IntoIterator<Item = W>) -> Words {
    command.iter().cloned().chain(more.into_iter().map(Into::into)).collect()
}
