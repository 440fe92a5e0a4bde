//! Rust: a source with modules in other files is compiled where it is, so that `rustc` finds them.

use std::ffi::OsString;
use std::fs;
use std::sync::LazyLock;

use regex_lite::Regex;

use super::job::{Job, Made, plus};
use super::{Commands, build_plain};
use crate::Error;

static OTHER_FILE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\bmod\s+[^\s{;]+\s*;|\binclude\w*\s*!").expect("the pattern is valid"));

pub(super) fn build(job: &Job) -> Result<Commands, Error> {
    let source = job.source;
    // A match may be only a comment, so a source that `rustc` could not read where it is stays a copy.
    let is_utf8 = || fs::read(&source.path).is_ok_and(|bytes| str::from_utf8(&bytes).is_ok());
    if job.language.compile.is_empty() || !OTHER_FILE.is_match(&source.text) || !is_utf8() {
        return build_plain(job);
    }
    let original = fs::canonicalize(&source.path).map_err(Error::io("read", &source.path))?;
    let mut short_names = OsString::from("--remap-path-prefix=");
    short_names.extend([source.folder.as_os_str(), "=".as_ref()]);
    let lists_files = format!("--emit=link,dep-info={}", Made::DEPENDENCY_FILE);
    let command = plus(&job.compiler()?, [short_names, lists_files.into(), original.into()]);
    let build = job.cached_with_dependencies(job.key(&command, &[(job.name, &source.text)]), &[], || {
        let made = job.make(&command, &[])?;
        let modules = made.dependencies().map_err(Error::io("list the modules of", &source.path))?;
        Ok(Some((made, modules)))
    })?;
    Ok(Commands { cold: job.run_command(&build)?, ..Commands::default() })
}
