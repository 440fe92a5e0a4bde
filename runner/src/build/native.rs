//! C and C++: the newest standard that builds, linked statically with the fork server.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::gcc::Gcc;
use super::job::{BuildJob, OUT, ToolOutput, Words, plus, variables};
use super::precompiled::Precompiled;
use super::{Commands, stack, two_parts};
use crate::build::language::Family;
use crate::build::source::SourceFile;
use crate::cache::dependencies::Dependencies;
use crate::platform::{IS_LINUX, IS_WINDOWS};
use crate::{Error, Notice, Purpose, Recipe, trial};

pub(super) const FORK_SERVER: [(&str, &str); 5] = [
    ("fork_server.c", include_str!("../../hosts/native/fork_server.c")),
    ("protocol.h", include_str!("../../hosts/native/protocol.h")),
    ("resident.h", include_str!("../../hosts/native/resident.h")),
    ("changes.h", include_str!("../../hosts/native/changes.h")),
    ("snapshot.h", include_str!("../../hosts/native/snapshot.h")),
];
const DRAWS_HEADER: (&str, &str) = ("draws.h", include_str!("../../hosts/native/draws.h"));
const DRAWS: (&str, &str) = ("draws.c", include_str!("../../hosts/native/draws.c"));
const ENGINES: (&str, &str) = ("engines.cpp", include_str!("../../hosts/native/engines.cpp"));
const FLUSHER: &str = include_str!("../../hosts/flush/stress_flush.c");
/// A MinGW program that is linked statically needs none of the compiler's DLLs.
const LIBRARIES: [&str; 2] = ["-lm", if IS_WINDOWS { "-static" } else { "-lpthread" }];

/// In a cache entry: the standard that built it.
const STANDARD_FILE: &str = "standard";
/// In a cache entry that has no fork server.
const PLAIN_FILE: &str = "plain";

/// What clang calls a precompiled header when it refuses one. GCC then reads the plain header instead.
const REFUSED_HEADER: [&str; 3] = ["PCH file", "AST file", "precompiled header"];

const SANITIZERS: &[&str] = if IS_WINDOWS {
    // MinGW has no sanitizer's library, but its checks can end the program on the spot.
    &["-O1", "-fsanitize=undefined", "-fsanitize-undefined-trap-on-error", "-D_GLIBCXX_ASSERTIONS"]
} else {
    &["-O1", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS"]
};
/// Without these, older sanitizers crash at random on Linux kernels with wide address randomisation.
const FIXED_ADDRESSES: &[&str] = if cfg!(target_os = "linux") { &["-fno-pie", "-no-pie"] } else { &[] };
// Contest code never frees its memory, and mixes `new[]` with `delete` harmlessly.
const ASAN_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:print_legend=0";

/// Builds a source with the other part of its program, if it is one of two.
pub(super) fn build_program(job: &BuildJob) -> Result<Commands, Error> {
    let (source, language) = (job.source, job.tree().language());
    if job.recipe.purpose != Purpose::Solver || !job.recipe.linked.is_empty() {
        return build(job);
    }
    let other = match two_parts::driver_for(source, language) {
        Some(driver) if two_parts::includes(&driver, source, language) => {
            let (name, included) = (driver.name_for_copy(&job.language.extensions), [(job.name, &*source.text)]);
            return build(&BuildJob {
                source: &source.with_text(driver.text),
                name: &name,
                included: &included,
                ..*job
            });
        }
        None => two_parts::solver_for(source, language, &job.language.extensions)
            .filter(|solver| !two_parts::includes(source, solver, language)),
        driver => driver,
    };
    let linked = other.into_iter().map(|other| other.path).collect();
    build(&BuildJob { recipe: &Recipe { linked, ..job.recipe.clone() }, ..*job })
}

pub(super) fn build(job: &BuildJob) -> Result<Commands, Error> {
    let flags: &[&str] = match job.recipe.purpose {
        _ if job.recipe.sanitize => &[SANITIZERS, FIXED_ADDRESSES].concat(),
        // `hosts/native/engines.cpp` cannot replace a function that was inlined.
        Purpose::Recorder => &["-O0", "-fno-inline"],
        _ if job.recipe.edited.as_ref().is_some_and(|edited| edited.is_unoptimized) => &["-O0"],
        _ => &[],
    };
    let gcc = Gcc::new(job)?.with(flags);
    let precompiled = match job.language.family {
        // Static linking makes clang define a macro, which its precompiled header must have too.
        Family::Cpp => Precompiled::for_source(&gcc.with_standard(&job.language.standards[0]).with(linking(job)))?,
        _ => None,
    };
    let gcc = gcc.with_neighbours();
    let linked = job.recipe.linked.iter().map(|file| linked_object(&gcc, file));
    let gcc = gcc.with(linked.collect::<Result<Vec<_>, _>>()?).with(job.last_flags).with(stack::linker_flag(job));

    let mut sources = [job.sources(), FORK_SERVER.to_vec()].concat();
    if job.recipe.purpose == Purpose::Recorder {
        sources.extend([DRAWS_HEADER, DRAWS, ENGINES]);
    }
    if job.recipe.takes_trials() {
        sources.extend([trial::C, trial::C_HEADER]);
    }
    sources.extend(flusher(job));
    let shared_parts = precompiled.iter().flat_map(|precompiled| &precompiled.flags);
    let every_attempt = gcc.with(&job.language.standards).with(shared_parts);
    let entry = every_attempt.cached(&sources, || compile(&gcc, precompiled).map(Some))?;

    let wanted = &job.language.standards[0];
    let standard = fs::read_to_string(entry.join(STANDARD_FILE)).ok();
    if let Some(used) = standard.as_ref().filter(|used| *used != wanted) {
        (job.toolbox.notify)(&job.source.path, Notice::OlderStandard { wanted: spoken(wanted), used: spoken(used) });
    }
    let cold = stack::with_full_stack(job, job.run_command(&entry)?)?;
    let with_fork_server = (!entry.join(PLAIN_FILE).exists()).then(|| cold.clone());
    Ok(Commands {
        flushing: (job.recipe.talks && (with_fork_server.is_some() || !IS_LINUX)).then(|| cold.clone()),
        has_own_stack: stack::linker_flag(job).is_some(),
        warm: with_fork_server,
        cold,
        env: variables(job.recipe.sanitize.then_some(("ASAN_OPTIONS", ASAN_OPTIONS))),
        // The sanitizers map terabytes, which is too much to put back between runs.
        warm_env: variables([("STRESS_SERVE", if job.recipe.sanitize { "fork" } else { "resident" })]),
        standard,
        ..Commands::default()
    })
}

fn compile(gcc: &Gcc, mut precompiled: Option<Precompiled>) -> Result<(ToolOutput, Dependencies), Error> {
    let standards = &gcc.job.language.standards;
    if let Some(Precompiled { flags, testlib: Some(testlib) }) = precompiled.take_if(|parts| parts.testlib.is_some()) {
        let is_testlib = |header: &PathBuf| header.canonicalize().ok() == testlib.canonicalize().ok();
        match compile_as(gcc, &standards[0], flags) {
            // The compiler may have found another testlib.h than the one that was split.
            Ok((_, headers)) if !headers.read.iter().any(is_testlib) => {}
            Err(Error::Compile { .. }) => {}
            built => return built,
        }
    }
    under_first_standard(standards, |standard| match precompiled.take() {
        Some(parts) => match compile_as(gcc, standard, parts.flags) {
            // A precompiled header that the compiler refuses says nothing about the standard.
            // MinGW may crash on a large one, without a word.
            Err(Error::Compile { message, .. })
                if IS_WINDOWS || REFUSED_HEADER.iter().any(|it| message.contains(it)) =>
            {
                compile_as(gcc, standard, Vec::new())
            }
            built => built,
        },
        None => compile_as(gcc, standard, Vec::new()),
    })
}

/// If no standard works, the error is the first one's.
fn under_first_standard<T>(standards: &[String], mut build: impl FnMut(&str) -> Result<T, Error>) -> Result<T, Error> {
    let mut first_error = None;
    for standard in standards {
        match build(standard) {
            Err(error @ Error::Compile { .. }) => drop(first_error.get_or_insert(error)),
            built => return built,
        }
    }
    Err(first_error.expect("the table is checked to have a standard"))
}

fn compile_as(gcc: &Gcc, standard: &str, precompiled: Words) -> Result<(ToolOutput, Dependencies), Error> {
    let job = gcc.job;
    let mut gcc = gcc.with_standard(standard).with(precompiled);
    gcc = gcc.with(["-w", "-pipe", "-fmax-errors=5", job.name, "-o", &format!("{OUT}/main")]);
    if job.recipe.purpose == Purpose::Recorder {
        gcc = gcc.with(recording_objects(job)?);
    }
    if job.recipe.takes_trials() {
        let header = job.folder_with(&[trial::C_HEADER])?.join(trial::C_HEADER.0);
        gcc = gcc
            .with_every_error()?
            .with(["-include"])
            .with([header])
            .with([object(job, &[trial::C, trial::C_HEADER])?]);
    }
    gcc = gcc.with(flusher(job).map(|source| object(job, &[source])).transpose()?);
    // `-pthread` would define a macro, and so make the precompiled header useless.
    let (made, headers) = compile_and_link(&gcc.with(LIBRARIES))?;
    job.write(&made.out().join(STANDARD_FILE), standard)?;
    Ok((made, headers))
}

/// What stands in for the fork server's flushing, where there is no fork server.
fn flusher(job: &BuildJob) -> Option<(&'static str, &'static str)> {
    let name = if job.language.family == Family::Cpp { "stress_flush.cpp" } else { "stress_flush.c" };
    (job.recipe.talks && !IS_LINUX).then_some((name, FLUSHER))
}

fn linking(job: &BuildJob) -> Option<&'static str> {
    (IS_LINUX && !job.recipe.sanitize).then_some("-static")
}

/// Links with the fork server if that is possible, and plainly if not.
fn compile_and_link(gcc: &Gcc) -> Result<(ToolOutput, Dependencies), Error> {
    let job = gcc.job;
    let sources = job.sources();
    if IS_LINUX {
        // The library's symbols take a quarter of the time to link, and only a probe or a sanitizer reads any.
        let stripping = (job.recipe.probe.is_none() && !job.recipe.sanitize).then_some("-s");
        let gcc = gcc.with(linking(job)).with(stripping);
        match object(job, &FORK_SERVER).and_then(|server| gcc.with([server]).make(&sources)) {
            // Some systems have no static libraries, and a program's globals can clash with theirs.
            Err(Error::Compile { message, .. })
                if ["ld returned", "linker command", FORK_SERVER[0].0].iter().any(|sign| message.contains(sign)) => {}
            linked => return linked,
        }
    }
    let (made, headers) = gcc.make(&sources)?;
    job.write(&made.out().join(PLAIN_FILE), "")?;
    Ok((made, headers))
}

/// The object file of another of the program's sources.
fn linked_object(gcc: &Gcc, file: &Path) -> Result<PathBuf, Error> {
    let source = SourceFile::read(file)?;
    let name = source.name_for_copy(&gcc.job.language.extensions);
    let gcc = gcc.clone().with_folder(&source.folder);
    let gcc = gcc.with(["-w", "-fmax-errors=5", "-c", &name, "-o", &format!("{OUT}/part.o")]);
    let (sources, standards) = ([(name.as_str(), source.text.as_str())], &gcc.job.language.standards);
    let make = || under_first_standard(standards, |standard| gcc.with_standard(standard).make(&sources)).map(Some);
    Ok(gcc.with(standards).cached(&sources, make)?.join("part.o"))
}

fn recording_objects(job: &BuildJob) -> Result<Words, Error> {
    let mut words = vec!["-Wl,--wrap=rand,--wrap=random".into(), object(job, &[DRAWS, DRAWS_HEADER])?];
    if job.language.family == Family::Cpp {
        words.push(object(job, &[ENGINES, DRAWS_HEADER])?);
    }
    Ok(words)
}

/// The object file of the first of `sources`.
pub(super) fn object(job: &BuildJob, sources: &[(&str, &str)]) -> Result<OsString, Error> {
    object_from(&job.compiler()?, job, sources)
}

/// The same, from another compiler than the language's own.
pub(super) fn object_from(compiler: &Words, job: &BuildJob, sources: &[(&str, &str)]) -> Result<OsString, Error> {
    let (name, _) = sources[0];
    let language = if name.ends_with(".c") { "c" } else { "c++" };
    let command = plus(compiler, ["-w", "-fPIC", "-x", language, "-c", name, "-o", &format!("{OUT}/host.o")]);
    Ok(job.make_cached(&command, sources)?.join("host.o").into())
}

/// A `-std` value as a judge's menu has it.
fn spoken(standard: &str) -> String {
    standard.replace("gnu", "C").replace("2b", "23").replace("2a", "20")
}
