//! The parts of a C++ build that programs share: precompiled standard headers, and testlib compiled once.

use std::fs;
use std::path::PathBuf;

use super::gcc::{Gcc, LISTS_HEADERS};
use super::job::{OUT, Words, plus};
use crate::source::{Split, TESTLIB, WHOLE_LIBRARY, leading_includes};
use crate::{Error, decode_text};

const HEADER: &str = "precompiled.h";
const LIBRARY_OBJECT: &str = "testlib.o";
/// In the cache key of a split testlib. Change it whenever [`Split`] gives other text.
const SPLIT_VERSION: &str = "1";
/// The slow headers that most sources without `bits/stdc++.h` include. Each subset in use is precompiled.
const COMMON_HEADERS: [&str; 3] = ["iostream", "algorithm", "vector"];

/// What to add to a program's compile command.
pub(super) struct Precompiled {
    pub(super) flags: Words,
    /// The testlib.h that this stands in for, if any.
    pub(super) testlib: Option<PathBuf>,
}

impl Precompiled {
    /// Only headers that the source includes anyway are precompiled, so it means what it did without them.
    /// `own_flags` are added for the program's own code, if it uses testlib.
    pub(super) fn for_source(gcc: &Gcc, own_flags: &[&str]) -> Result<Option<Self>, Error> {
        let leading = leading_includes(&gcc.job.source.text);
        let standard: Vec<_> = if leading.contains(&WHOLE_LIBRARY) {
            vec![WHOLE_LIBRARY]
        } else if leading.contains(&COMMON_HEADERS[0]) && !leading.contains(&TESTLIB) {
            COMMON_HEADERS.into_iter().filter(|name| leading.contains(name)).collect()
        } else {
            Vec::new()
        };
        let includes: String = standard.iter().map(|name| format!("#include <{name}>\n")).collect();
        let made = if leading.contains(&TESTLIB) {
            with_testlib(gcc, &includes, own_flags)
        } else if includes.is_empty() {
            Ok(None)
        } else {
            precompile(gcc, &includes).map(|flags| Some(Self { flags, testlib: None }))
        };
        match made {
            Err(Error::Compile { .. }) => Ok(None),
            made => made,
        }
    }
}

fn with_testlib(gcc: &Gcc, includes: &str, own_flags: &[&str]) -> Result<Option<Precompiled>, Error> {
    let Some(path) = gcc.find_header(TESTLIB)? else { return Ok(None) };
    let text = decode_text(&fs::read(&path).map_err(Error::io("read", &path))?).into_owned();
    let library = compile_library(gcc, &text)?;
    let Ok(declarations) = fs::read_to_string(library.join(TESTLIB)) else { return Ok(None) };
    // The declarations define testlib's include guard, so the program's own `#include` adds nothing.
    let header = precompile(&gcc.with(own_flags), &format!("{declarations}\n{includes}"))?;
    // The library comes before the program, so that its globals are constructed first.
    let flags = plus(&plus(&header, own_flags), [library.join(LIBRARY_OBJECT)]);
    Ok(Some(Precompiled { flags, testlib: Some(path) }))
}

/// A folder with testlib's declarations and its compiled definitions. It is empty if this testlib cannot be split.
fn compile_library(gcc: &Gcc, text: &str) -> Result<PathBuf, Error> {
    let (job, source) = (gcc.job, "testlib.cpp");
    let output = format!("{OUT}/{LIBRARY_OBJECT}");
    let command = plus(&plus(&gcc.command, LISTS_HEADERS), ["-w", "-c", source, "-o", &output]);
    job.cached_with_dependencies(job.key(&command, &[(SPLIT_VERSION, text)]), || {
        let Some(split) = Split::of(text) else { return Ok(None) };
        match job.make(&command, &[(source, &split.library), (&format!("{OUT}/{TESTLIB}"), &split.header)]) {
            Err(Error::Compile { .. }) => Ok(None),
            made => gcc.with_headers(made?, None).map(Some),
        }
    })
}

/// The flags that make a program start with `text`, already parsed.
fn precompile(gcc: &Gcc, text: &str) -> Result<Words, Error> {
    let (job, header) = (gcc.job, format!("{OUT}/{HEADER}"));
    let command = plus(&gcc.command, LISTS_HEADERS);
    let command = plus(&command, ["-w", "-x", "c++-header", "-c", &header, "-o", &format!("{header}.gch")]);
    let sources = [(header.as_str(), text)];
    let make = || gcc.with_headers(job.make(&command, &sources)?, None).map(Some);
    let folder = job.cached_with_dependencies(job.key(&command, &sources), make)?;
    Ok(vec!["-include".into(), folder.join(HEADER).into()])
}
