//! Rust, linked with the fork server. A source with modules in other files is compiled where it is, so that `rustc` finds them.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use regex_lite::Regex;
use stress_locale::tr;

use super::job::{BuildJob, ToolOutput, Words, plus, variables};
use super::native::{FORK_SERVER, object_from};
use super::{Commands, build_plain, stack};
use crate::Error;
use crate::platform::{IS_LINUX, real_path};

static OTHER_FILE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bmod\s+[^\s{;]+\s*;|\binclude\w*\s*!").expect("the pattern is valid"));

pub(super) fn build(job: &BuildJob) -> Result<Commands, Error> {
    if job.language.compile.is_empty() {
        return build_plain(job);
    }
    let server = fork_server(job)?;
    let stack = stack::linker_flag(job).filter(|_| is_rustc(job));
    let link_argument = server.iter().chain(&stack).map(|word| OsString::from_iter(["-Clink-arg=".as_ref(), &**word]));
    let cold = stack::with_full_stack(job, job.run_command(&compile(job, plus(&job.compiler()?, link_argument))?)?)?;
    let warm_env = variables([("STRESS_SERVE", "resident")]);
    Ok(Commands {
        warm: server.map(|_| cold.clone()),
        cold,
        warm_env,
        has_own_stack: stack.is_some(),
        ..Commands::default()
    })
}

/// `None` where it cannot be built. `rustc` links with `cc`, so that is usually there.
fn fork_server(job: &BuildJob) -> Result<Option<OsString>, Error> {
    let Some(cc) = which::which("cc").ok().filter(|_| IS_LINUX && is_rustc(job)) else { return Ok(None) };
    match object_from(&vec![cc.into(), "-O2".into()], job, &FORK_SERVER) {
        Err(Error::Compile { .. }) => Ok(None),
        built => built.map(Some),
    }
}

fn is_rustc(job: &BuildJob) -> bool {
    job.language.compile[0].ends_with("rustc")
}

fn compile(job: &BuildJob, compiler: Words) -> Result<PathBuf, Error> {
    let (source, sources) = (job.source, [(job.name, job.source.text.as_str())]);
    // A match may be only a comment, so a source that `rustc` could not read where it is stays a copy.
    let is_utf8 = || fs::read(&source.path).is_ok_and(|bytes| str::from_utf8(&bytes).is_ok());
    if !OTHER_FILE.is_match(&source.text) || !is_utf8() {
        return job.compile_cached(compiler, &sources);
    }
    let original = real_path(&source.path).map_err(Error::io(tr("read"), &source.path))?;
    let mut short_names = OsString::from("--remap-path-prefix=");
    short_names.extend([source.folder.as_os_str(), "=".as_ref()]);
    let lists_files = format!("--emit=link,dep-info={}", ToolOutput::DEPENDENCY_FILE);
    let command = plus(&compiler, [short_names, lists_files.into(), original.into()]);
    job.cached_with_dependencies(job.key(&command, &sources), &[], || {
        let made = job.make(&command, &[])?;
        let modules = made.dependencies().map_err(Error::io(tr("list the modules of"), &source.path))?;
        Ok(Some((made, modules)))
    })
}
