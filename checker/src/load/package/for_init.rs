//! What `init` knows of a problem: its samples, the guess from them, and perhaps a solution or a reference.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use stress_locale::tr;
use stress_runner::decode_text;

use super::specs::guess_from;
use super::{Package, guessed_arguments, loose, stated};
use crate::load::fixed::FixedCase;
use crate::load::page::StatementPage;
use crate::load::samples::{is_source, samples_at};
use crate::{Error, Setup};

/// In bytes. No larger file is taken for a solution, or for a function's examples.
const LARGEST_FILE: u64 = 1 << 20;

impl Package {
    pub(crate) fn for_init(setup: &Setup, paths: &[PathBuf]) -> Result<Self, Error> {
        let mut paths = paths.to_vec();
        let page = paths.iter().position(|path| setup.statement.is_none() && StatementPage::is_in(path));
        let in_a_folder =
            || paths.iter().find_map(|folder| StatementPage::beside(&folder.join("solution"))).map(|page| page.path);
        let statement = setup.statement.clone().or(page.map(|place| paths[place].clone())).or_else(in_a_folder);
        // A page has samples of its own, and is none itself.
        paths.retain(|path| statement.is_none() || (path.is_file() && Some(path) != statement.as_ref()));
        let (setup, paths) = (&Setup { statement, ..setup.clone() }, &paths[..]);
        let programs = [&setup.solution, &setup.reference];
        for program in programs.into_iter().flatten() {
            fs::metadata(program).map_err(Error::read(program))?;
        }
        let names_a_program = programs.iter().any(|program| program.is_some());
        let beside = if names_a_program { None } else { for_a_function_here(setup, paths)? };
        let mut package = beside.map_or_else(|| with_samples(setup, paths), Ok)?;
        let files = || package.fixed.iter().filter_map(FixedCase::path);
        if package.signature.is_some() {
            if package.fixed.iter().all(|sample| sample.arguments().is_none()) {
                return Err(Error::Usage(tr!(
                    "cannot read a function's arguments in {}: it has no table of examples, no Input: and Output: \
                     lines, and not one JSON value on each line",
                    package.fixed.first().map(FixedCase::name).unwrap_or_default()
                )));
            }
            guessed_arguments::guess(&mut package);
        } else if let Some(file) =
            files().find(|file| !names_a_program && package.page.is_none() && looks_like_examples(file))
        {
            return Err(Error::Usage(tr!(
                "{} seems to hold a function's examples, and no function in this folder takes them. Name yours with \
                 --solution",
                file.display()
            )));
        } else {
            package.spec = guess_from(&package.fixed)?.map(Arc::new);
        }
        Ok(package)
    }
}

fn with_samples(setup: &Setup, paths: &[PathBuf]) -> Result<Package, Error> {
    let mut package = Package::default();
    loose::overlay(&mut package, setup)?;
    if !paths.is_empty() {
        package.fixed = samples_at(paths, package.signature.as_deref())?.into_iter().map(FixedCase::given).collect();
    }
    if setup.statement.is_some() {
        stated::take(&mut package, setup)?;
    }
    Ok(package)
}

/// The samples as the examples of a function in the current folder, if one there takes them.
fn for_a_function_here(setup: &Setup, paths: &[PathBuf]) -> Result<Option<Package>, Error> {
    let entries = fs::read_dir(".").into_iter().flatten().flatten();
    let mut files: Vec<PathBuf> =
        entries.map(|entry| entry.file_name().into()).filter(|it: &PathBuf| is_source(it) && is_small(it)).collect();
    // The spec names the parameters of one file, and a brute force may call them otherwise.
    files.sort_by_cached_key(|file| (!file.to_string_lossy().to_lowercase().starts_with("sol"), file.clone()));
    let mut trouble = None;
    for file in files {
        let setup = Setup { solution: Some(file), ..setup.clone() };
        if with_samples(&Setup { statement: None, ..setup.clone() }, &[])
            .is_ok_and(|package| package.signature.is_some())
        {
            match with_samples(&setup, paths) {
                Ok(package) if package.fixed.iter().any(|case| case.example().is_some()) => return Ok(Some(package)),
                other => trouble = trouble.or(other.err()),
            }
        }
    }
    // A page for standard input has no use for any function that lies here.
    trouble.filter(|_| setup.statement.is_none()).map_or(Ok(None), Err)
}

fn is_small(file: &Path) -> bool {
    fs::metadata(file).is_ok_and(|file| file.is_file() && file.len() <= LARGEST_FILE)
}

/// Whether it has the heading of Programmers' table, or LeetCode's `Input:`.
fn looks_like_examples(file: &Path) -> bool {
    let text = is_small(file).then(|| fs::read(file).ok()).flatten().map(|bytes| decode_text(&bytes).to_lowercase());
    let is_a_heading = |line: &str| {
        let words: Vec<_> =
            line.split(|sign: char| !sign.is_alphanumeric()).filter(|it| !["", "th"].contains(it)).collect();
        matches!(words[..], [_, .., "result" | "return" | "answer"]) || (line.contains("input:") && line.contains('='))
    };
    text.is_some_and(|text| text.lines().any(is_a_heading))
}
