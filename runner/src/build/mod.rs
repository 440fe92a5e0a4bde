//! From a source file to a [`Program`].

mod advice;
mod confinement;
mod gcc;
mod harness;
mod java;
mod javascript;
mod job;
pub(crate) mod language;
mod native;
mod precompiled;
mod probed;
mod python;
pub(crate) mod residents;
mod reversed;
mod rust;
mod scripts;
pub(crate) mod source;
mod stack;
#[cfg(test)]
mod tests;
pub(crate) mod two_parts;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use job::BuildJob;
use residents::ResidentCompilers;
use stress_locale::tr;
use stress_syntax::c::with_64_bit_longs;
use stress_syntax::{FileNames, Language};

use crate::api::limits::{Allowance, MB, Quota};
use crate::api::notice::Notify;
use crate::api::trial;
use crate::build::language::{Family, LanguageConfig, Languages};
use crate::build::source::SourceFile;
use crate::cache::{Cache, CacheKey};
use crate::platform::{IS_LINUX, Launch, LaunchMode, real_path};
use crate::run::launcher::RunPlan;
use crate::run::scratch::FixedFiles;
use crate::{Cancel, Error, Limit, Limits, Notice, Program, Purpose, Recipe};

const LARGEST_STACK: u64 = 1024 * MB;

/// How to start what a build has made.
#[derive(Default)]
struct Commands {
    cold: Vec<OsString>,
    warm: Option<Vec<OsString>>,
    /// As `cold`, but SIGTERM makes the program flush its output and end. Only for one that talks.
    flushing: Option<Vec<OsString>>,
    /// Set for every command.
    env: Vec<(OsString, OsString)>,
    /// Set for the warm host alone.
    warm_env: Vec<(OsString, OsString)>,
    /// A script's name and source, which is copied to each working folder.
    script: Option<(PathBuf, Vec<u8>)>,
    /// The C or C++ standard that built it.
    standard: Option<String>,
    /// Its runs may read code that is no part of the build, such as a module beside a script.
    has_loose_parts: bool,
    /// As in [`RunPlan`].
    varies_hash_seed: bool,
    forks_afresh: bool,
    takes_batches: bool,
    has_own_stack: bool,
    java_file: Option<String>,
}

/// The languages and the build cache.
pub struct Toolbox {
    languages: Languages,
    cache: Cache,
    residents: Arc<ResidentCompilers>,
    notify: Notify,
}

impl Toolbox {
    /// Reads the user's language table. `notify` hears about each program built here, maybe repeatedly.
    pub fn new(notify: impl Fn(&Path, Notice) + Send + Sync + 'static) -> Result<Self, Error> {
        Ok(Self {
            languages: Languages::load()?,
            cache: Cache::locate(),
            residents: ResidentCompilers::shared(),
            notify: Arc::new(notify),
        })
    }

    /// The name and the extensions of each language.
    pub fn languages(&self) -> impl Iterator<Item = (&str, &[String])> {
        self.languages.iter().map(|(name, language)| (name, &language.extensions[..]))
    }

    /// Whether this program can be built as a [`Purpose::Recorder`].
    pub fn can_record(&self, recipe: &Recipe) -> bool {
        match self.language_of(recipe).map(|language| language.family) {
            Ok(Family::C | Family::Cpp) => IS_LINUX,
            family => matches!(family, Ok(Family::Python)),
        }
    }

    /// Whether this is a testlib validator, which can be built as [`Purpose::Reversed`].
    pub fn can_reverse(&self, recipe: &Recipe) -> bool {
        crate::run::reversed::can_host()
            && self.language_of(recipe).is_ok_and(|language| language.family == Family::Cpp)
            && SourceFile::read(&recipe.path).is_ok_and(|source| source.text.contains("registerValidation"))
    }

    pub fn can_sanitize(&self, recipe: &Recipe) -> bool {
        self.language_of(recipe).is_ok_and(|language| language.family.is_c_or_cpp())
    }

    /// This program's language and text, if it is a source that can be edited.
    pub fn editable_source(&self, recipe: &Recipe) -> Result<Option<(Language, String)>, Error> {
        let language = self.language_of(recipe)?.family.syntax();
        language.map(|language| Ok((language, SourceFile::read(&recipe.path)?.text))).transpose()
    }

    /// The time limit that this program would get, allowance included.
    pub fn time_limit(&self, recipe: &Recipe) -> Result<std::time::Duration, Error> {
        Ok(self.language_of(recipe)?.allowance.time(recipe.limits.time))
    }

    /// Fails if this program's language is unknown or not installed.
    pub fn check_tools(&self, recipe: &Recipe) -> Result<(), Error> {
        let language = self.language_of(recipe)?;
        let tools = [&language.compile, &language.run].into_iter().filter_map(|command| command.first());
        tools
            .filter(|tool| !tool.contains('{'))
            .try_for_each(|tool| language.locate(tool.as_ref(), &recipe.path).map(drop))
    }

    /// Builds a program, or finds it in the cache.
    pub fn build(&self, recipe: &Recipe, cancel: Cancel) -> Result<Program, Error> {
        let path = &recipe.path;
        let _span = tracing::debug_span!("build", path = %path.display()).entered();
        let absolute = real_path(path).map_err(Error::io(tr("read"), path))?;
        let may_be_scripts =
            matches!(recipe.purpose, Purpose::InputValidator | Purpose::OutputValidator | Purpose::IcpcInteractor);
        if absolute.is_dir() && !may_be_scripts {
            return Err(Error::io(tr("read"), path)(std::io::ErrorKind::IsADirectory.into()));
        }
        let mut language = self.language_of(recipe)?;
        if let Some(standard) = recipe.edited.as_ref().and_then(|edited| edited.standard.clone()) {
            language.standards = vec![standard];
        }
        let is_native = language.family.is_c_or_cpp();
        if recipe.sanitize && !is_native {
            (self.notify)(path, Notice::NotSanitized);
        }
        // A probe must overflow its stack where the plain program does.
        let is_stack_looser = recipe.sanitize && is_native && recipe.probe.is_none();
        let stack = quota(recipe.limits, &language, is_stack_looser).memory.min(LARGEST_STACK);
        let quota = quota(recipe.limits, &language, recipe.sanitize && is_native);

        let mut file_names = (recipe.purpose == Purpose::Solver && !recipe.gets_no_files).then(FileNames::default);
        let commands = if absolute.is_dir() {
            scripts::build(self, recipe, cancel)?
        } else if language.family == Family::Executable {
            Commands { cold: vec![absolute.into()], has_loose_parts: true, ..Commands::default() }
        } else {
            let mut source = SourceFile::read(path)?;
            if let Some(edited) = &recipe.edited {
                let runtime = match language.family {
                    Family::Java if edited.takes_trials => trial::JAVA,
                    Family::JavaScript if edited.takes_trials => trial::JAVASCRIPT,
                    _ => "",
                };
                source.text = format!("{}\n{runtime}", edited.text);
            }
            if crate::platform::IS_WINDOWS && is_native && recipe.purpose == Purpose::Solver {
                source.text = with_64_bit_longs(&source.tree(language.family.syntax().unwrap_or(Language::Cpp)));
            }
            let name = language.file.clone().unwrap_or_else(|| source.name_for_copy(&language.extensions));
            let job = BuildJob {
                toolbox: self,
                recipe,
                language: &language,
                source: &source,
                name: &name,
                included: &[],
                last_flags: &[],
                quota,
                cancel,
            };
            file_names = file_names.map(|_| FileNames::of(&job.tree()));
            match &recipe.probe {
                Some(probe) if is_native => probed::build_native(&job, probe),
                _ => commands_for(&job),
            }
            .map_err(advice::with_advice)?
        };

        let launch = |argv: Vec<OsString>, own_env: &[(OsString, OsString)], mode| {
            let env = [&job::environment(&language), &commands.env, own_env].concat();
            Launch {
                confinement: self.confinement(recipe, &argv, &env, Vec::new()),
                argv: argv.into_iter().chain(recipe.all_arguments().map(Into::into)).collect(),
                env,
                stack: Some(stack),
                mode,
                ..Launch::default()
            }
        };
        let runs_warm = (IS_LINUX || !recipe.talks)
            && !recipe.cold
            && language.warm != Some(false)
            && recipe.purpose != Purpose::SingleInput;
        let cold = launch(commands.cold, &[], LaunchMode::Cold);
        let fixed_files: FixedFiles = recipe.working_files.iter().cloned().chain(commands.script).collect();
        let plan = RunPlan {
            identity: (!commands.has_loose_parts && !recipe.cold).then(|| identity(&cold, &fixed_files, quota)),
            is_restored_whole: is_native || language.family == Family::Rust,
            path: path.clone(),
            warm: commands.warm.filter(|_| runs_warm).map(|argv| launch(argv, &commands.warm_env, LaunchMode::Host)),
            flushing: commands
                .flushing
                .map(|argv| launch(argv, &job::variables([("STRESS_FLUSH", "1")]), LaunchMode::Cold)),
            cold,
            fixed_files,
            file_names,
            quota,
            standard: commands.standard,
            caps_own_heap: language.caps_own_heap,
            has_own_stack: commands.has_own_stack,
            varies_hash_seed: commands.varies_hash_seed,
            forks_afresh: commands.forks_afresh,
            takes_batches: commands.takes_batches,
            java_file: commands.java_file,
            notify: Arc::clone(&self.notify),
        };
        tracing::debug!(command = ?plan.cold.argv, can_run_warm = plan.warm.is_some(), "built");
        Ok(Program::new(recipe.purpose, plan))
    }

    pub(crate) fn language_of(&self, recipe: &Recipe) -> Result<LanguageConfig, Error> {
        self.languages.choose(recipe.language.as_deref(), &recipe.path)
    }
}

/// Builds a source in the way that its language needs.
fn commands_for(job: &BuildJob) -> Result<Commands, Error> {
    match (job.language.family, &job.recipe.function) {
        (Family::Cpp, _) if job.recipe.purpose == Purpose::Reversed => reversed::build(job),
        (_, Some(function)) => harness::build(job, function),
        (Family::C | Family::Cpp, _) => native::build_program(job),
        (Family::Python, _) => python::build(job),
        (Family::Java, None) => java::build(job),
        (Family::Rust, _) => rust::build(job),
        (Family::JavaScript, None) => javascript::build(job, None),
        (Family::Plain | Family::Executable, _) => build_plain(job),
    }
}

/// The command names a cache folder, whose name changes whenever the build does. Only a script must be added.
fn identity(launch: &Launch, fixed_files: &FixedFiles, quota: Quota) -> CacheKey {
    let key = CacheKey::default().with_stamp_of(launch.argv[0].as_ref()).with(format!("{launch:?} {quota:?}"));
    fixed_files.iter().fold(key, |key, (_, content)| key.with(content))
}

fn quota(limits: Limits, language: &LanguageConfig, is_sanitized: bool) -> Quota {
    let (time, memory) = (language.allowance.time(limits.time), language.allowance.memory(limits.memory));
    if is_sanitized {
        let looser = Allowance::SANITIZERS;
        return Quota::new(looser.time(Limit::Problem(time)), looser.memory(Limit::Problem(memory)));
    }
    Quota::new(time, memory)
}

/// A language that the table describes in full.
fn build_plain(job: &BuildJob) -> Result<Commands, Error> {
    let sources = [(job.name, job.source.text.as_str())];
    let build =
        if job.language.compile.is_empty() { PathBuf::new() } else { job.compile_cached(job.compiler()?, &sources)? };
    let is_script = job.language.run.iter().any(|word| word.contains("{source}"));
    let script = is_script.then(|| (job.name.into(), job.source.text.clone().into_bytes()));
    Ok(Commands { cold: job.run_command(&build)?, script, has_loose_parts: is_script, ..Commands::default() })
}
