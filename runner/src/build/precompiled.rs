//! The parts of a C++ build that programs share: precompiled standard headers, and testlib compiled once.

use std::fs;
use std::path::PathBuf;

use stress_locale::tr;
use stress_syntax::c::{SplitHeader, TESTLIB, WHOLE_LIBRARY, leading_includes};
use stress_syntax::{Language, SyntaxTree};

use super::gcc::Gcc;
use super::job::{OUT, ToolOutput, Words, plus};
use crate::cache::CacheKey;
use crate::cache::dependencies::Dependencies;
use crate::{Error, decode_text};

const HEADER: &str = "precompiled.h";
const LIBRARY_OBJECT: &str = "testlib.o";
/// In the cache key of a split testlib. Change it whenever [`SplitHeader`] gives other text.
const SPLIT_VERSION: &str = "2";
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
    pub(super) fn for_source(gcc: &Gcc) -> Result<Option<Self>, Error> {
        let tree = gcc.job.tree();
        let leading = leading_includes(&tree);
        let standard: Vec<_> = if leading.contains(&WHOLE_LIBRARY) {
            vec![WHOLE_LIBRARY]
        } else if leading.contains(&COMMON_HEADERS[0]) && !leading.contains(&TESTLIB) {
            COMMON_HEADERS.into_iter().filter(|name| leading.contains(name)).collect()
        } else {
            Vec::new()
        };
        let includes: String = standard.iter().map(|name| format!("#include <{name}>\n")).collect();
        if leading.contains(&TESTLIB) {
            with_testlib(gcc, &includes)
        } else if includes.is_empty() {
            Ok(None)
        } else {
            Ok(precompile(gcc, &includes)?.map(|flags| Self { flags, testlib: None }))
        }
    }
}

fn with_testlib(gcc: &Gcc, includes: &str) -> Result<Option<Precompiled>, Error> {
    let Some(path) = gcc.find_header(TESTLIB)? else { return Ok(None) };
    let text = decode_text(&fs::read(&path).map_err(Error::io(tr("read"), &path))?).into_owned();
    let library = compile_library(gcc, &text)?;
    let Ok(declarations) = fs::read_to_string(library.join(TESTLIB)) else { return Ok(None) };
    // The declarations define testlib's include guard, so the program's own `#include` adds nothing.
    let Some(header) = precompile(gcc, &format!("{declarations}\n{includes}"))? else { return Ok(None) };
    // The library comes before the program, so that its globals are constructed first.
    let flags = plus(&header, [library.join(LIBRARY_OBJECT)]);
    Ok(Some(Precompiled { flags, testlib: Some(path) }))
}

/// A folder with testlib's declarations and its compiled definitions. It is empty if this testlib cannot be split.
fn compile_library(gcc: &Gcc, text: &str) -> Result<PathBuf, Error> {
    let source = "testlib.cpp";
    let gcc = gcc.with(["-w", "-c", source, "-o", &format!("{OUT}/{LIBRARY_OBJECT}")]);
    gcc.cached(&[(SPLIT_VERSION, text)], || {
        let Some(split) = SplitHeader::of(&SyntaxTree::parse(Language::Cpp, text)) else { return Ok(None) };
        try_to_make(&gcc, &[(source, &split.library), (&format!("{OUT}/{TESTLIB}"), &split.header)])
    })
}

/// The flags that make a program start with `text`, already parsed.
pub(super) fn precompile(gcc: &Gcc, text: &str) -> Result<Option<Words>, Error> {
    // Clang refuses a precompiled header once its source is gone or has another date, so that stays in the cache.
    let source = gcc.job.folder_with(&[(HEADER, text)])?.join(HEADER);
    let (header, date) = (format!("{OUT}/{HEADER}"), CacheKey::default().with_stamp_of(&source).into_name());
    let gcc = gcc.with(["-w", "-x", "c++-header", "-o", &format!("{header}.gch"), "-c"]).with([source]);
    let header = gcc.cached(&[(&date, text)], || try_to_make(&gcc, &[(&header, text)]))?.join(HEADER);
    Ok(header.exists().then(|| vec!["-include".into(), header.into()]))
}

/// A shared part that does not compile is left out, and the cache remembers not to try it again.
fn try_to_make(gcc: &Gcc, sources: &[(&str, &str)]) -> Result<Option<(ToolOutput, Dependencies)>, Error> {
    match gcc.make(sources) {
        Err(Error::Compile { .. }) => Ok(None),
        made => made.map(Some),
    }
}
