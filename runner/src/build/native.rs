//! C and C++: the newest standard that builds, linked statically with the fork server.

use std::fs;
use std::path::{Path, PathBuf};

use super::Commands;
use super::job::{Job, OUT, Words, plus, variables};
use crate::language::Family;
use crate::platform::HAS_WARM_HOSTS;
use crate::source::Headers;
use crate::{Error, Notice, Purpose};

const FORK_SERVER: (&str, &str) = ("fork_server.c", include_str!("../../hosts/fork_server.c"));
const DRAWS_HEADER: (&str, &str) = ("draws.h", include_str!("../../hosts/draws.h"));
const DRAWS: (&str, &str) = ("draws.c", include_str!("../../hosts/draws.c"));
const ENGINES: (&str, &str) = ("engines.cpp", include_str!("../../hosts/engines.cpp"));

const WHOLE_LIBRARY: &str = "bits/stdc++.h";
/// In a cache entry: the standard that built it.
const STANDARD_FILE: &str = "standard";
/// In a cache entry that has no fork server.
const PLAIN_FILE: &str = "plain";

// Without `-no-pie`, older sanitizers crash at random on kernels with wide address randomisation.
const SANITIZERS: [&str; 7] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-fno-pie",
    "-no-pie",
    "-D_GLIBCXX_ASSERTIONS",
];
// Contest code never frees its memory, and mixes `new[]` with `delete` harmlessly.
const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0";

pub(super) fn build(job: &Job) -> Result<Commands, Error> {
    let compiler = job.compiler()?;
    let headers = Headers::of(job.source, &job.recipe.includes);
    let flags = match job.recipe.purpose {
        _ if job.recipe.sanitize => plus(&compiler, SANITIZERS),
        // Anything inlined would escape the replacements in `hosts/engines.cpp`.
        Purpose::Recorder => plus(&compiler, ["-O0", "-fno-inline"]),
        _ => compiler.clone(),
    };
    let mut sources = vec![(job.name, job.source.text.as_str()), FORK_SERVER];
    if job.recipe.purpose == Purpose::Recorder {
        sources.extend([DRAWS_HEADER, DRAWS, ENGINES]);
    }
    let key = job.key(&plus(&flags, &job.language.standards), &sources);
    let key = headers
        .found
        .iter()
        .fold(key, |key, (path, content)| key.with(path.as_os_str().as_encoded_bytes()).with(content));
    let native = Native { job, compiler, flags, headers };
    let entry = job.cached(key, |entry| native.compile(entry))?;

    let wanted = &job.language.standards[0];
    if let Some(used) = fs::read_to_string(entry.join(STANDARD_FILE)).ok().filter(|used| used != wanted) {
        (job.toolbox.notify)(&job.source.path, Notice::OlderStandard { wanted: spoken(wanted), used: spoken(&used) });
    }
    let cold = job.run_command(&entry)?;
    Ok(Commands {
        warm: (!entry.join(PLAIN_FILE).exists()).then(|| cold.clone()),
        cold,
        env: variables(job.recipe.sanitize.then_some(("ASAN_OPTIONS", ASAN_OPTIONS))),
        warm_env: variables([("STRESS_SERVE", "1")]),
        script: None,
    })
}

struct Native<'a> {
    job: &'a Job<'a>,
    /// The table's command.
    compiler: Words,
    /// The same, with the flags for this program's purpose.
    flags: Words,
    headers: Headers,
}

impl Native<'_> {
    fn compile(&self, entry: &Path) -> Result<(), Error> {
        let mut first_error = None;
        for (age, standard) in self.job.language.standards.iter().enumerate() {
            match self.compile_as(standard, age == 0, entry) {
                Ok(()) => return self.job.write(&entry.join(STANDARD_FILE), standard),
                Err(Error::Compile { message, path }) if message.contains("testlib.h: No such file") => {
                    return Err(Error::MissingTestlib { path });
                }
                Err(error @ Error::Compile { .. }) => drop(first_error.get_or_insert(error)),
                Err(error) => return Err(error),
            }
        }
        Err(first_error.expect("the table is checked to have a standard"))
    }

    fn compile_as(&self, standard: &str, is_usual: bool, entry: &Path) -> Result<(), Error> {
        let job = self.job;
        // Before the table's flags, so that a user's own `-std` wins.
        let mut command = self.flags.clone();
        let first_flag = command.iter().position(|word| word.as_encoded_bytes().starts_with(b"-"));
        command.insert(first_flag.unwrap_or(command.len()), format!("-std={standard}").into());

        let precompiled = if is_usual { self.precompiled_header(&command)? } else { None };
        for folder in precompiled.iter().chain(&self.headers.folders) {
            command.extend(["-I".into(), folder.into()]);
        }
        command.extend(["-iquote".into(), job.source.folder.clone().into()]);
        let mut command = plus(&command, ["-w", "-fmax-errors=5", job.name, "-o", &format!("{OUT}/main")]);
        if job.recipe.purpose == Purpose::Recorder {
            command.extend(self.recording_objects()?);
        }
        // `-pthread` would define a macro, and so make the precompiled header useless.
        let command = plus(&command, ["-lm", "-lpthread"]);

        let make = |command: &Words| job.keep(&job.make(command, &[(job.name, &job.source.text)])?, entry);
        if HAS_WARM_HOSTS {
            let linking = (!job.recipe.sanitize).then_some("-static".into());
            match self
                .object(&[FORK_SERVER])
                .and_then(|server| make(&plus(&command, linking.into_iter().chain([server]))))
            {
                // Some systems have no static libraries, and a program's globals can clash with theirs.
                Err(Error::Compile { message, .. })
                    if ["ld returned", "linker command", FORK_SERVER.0].iter().any(|sign| message.contains(sign)) => {}
                linked => return linked,
            }
        }
        make(&command)?;
        job.write(&entry.join(PLAIN_FILE), "")
    }

    /// A folder in which the compiler finds the whole standard library already parsed.
    fn precompiled_header(&self, command: &Words) -> Result<Option<PathBuf>, Error> {
        let job = self.job;
        if job.language.family != Family::Cpp
            || job.recipe.purpose == Purpose::Recorder
            || !Headers::starts_with(job.source, WHOLE_LIBRARY)
        {
            return Ok(None);
        }
        let include = format!("#include <{WHOLE_LIBRARY}>\n");
        let output = format!("{OUT}/{WHOLE_LIBRARY}.gch");
        let command = plus(command, ["-x", "c++-header", "-c", "library.h", "-o", &output]);
        // The empty file makes the folder that the output goes to.
        match job.make_cached(&command, &[("library.h", &include), (&output, "")]) {
            Err(Error::Compile { .. }) => Ok(None),
            folder => folder.map(Some),
        }
    }

    fn recording_objects(&self) -> Result<Words, Error> {
        let mut words = vec!["-Wl,--wrap=rand,--wrap=random".into(), self.object(&[DRAWS, DRAWS_HEADER])?];
        if self.job.language.family == Family::Cpp {
            words.push(self.object(&[ENGINES, DRAWS_HEADER])?);
        }
        Ok(words)
    }

    /// The object file of the first of `sources`.
    fn object(&self, sources: &[(&str, &str)]) -> Result<std::ffi::OsString, Error> {
        let (name, _) = sources[0];
        let language = if name.ends_with(".c") { "c" } else { "c++" };
        let command = plus(&self.compiler, ["-w", "-x", language, "-c", name, "-o", &format!("{OUT}/host.o")]);
        Ok(self.job.make_cached(&command, sources)?.join("host.o").into())
    }
}

/// A `-std` value as a judge's menu has it.
fn spoken(standard: &str) -> String {
    standard.replace("gnu", "C").replace("2b", "23").replace("2a", "20")
}
