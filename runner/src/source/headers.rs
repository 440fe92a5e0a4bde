//! The local headers of a C or C++ source, which belong in its cache key.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use super::Source;
use crate::decode_text;

static INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"^\s*#\s*include\s*["<]([^">]+)[">]"#).expect("the pattern is valid"));

pub(crate) struct Headers {
    /// Where the compiler looks, after the source's own folder.
    pub(crate) folders: Vec<PathBuf>,
    /// The content of each header found in those, however deeply it is included.
    pub(crate) found: BTreeMap<PathBuf, Vec<u8>>,
}

impl Headers {
    pub(crate) fn of(source: &Source, includes: &[PathBuf]) -> Self {
        let mut folders: Vec<_> = includes.iter().filter_map(|folder| std::path::absolute(folder).ok()).collect();
        if included(&source.text).any(|name| name == "testlib.h") && source.folder.join("testlib.h").is_file() {
            folders.push(source.folder.clone());
        }
        let vendored = source.folder.ancestors().map(|folder| folder.join("third_party/testlib"));
        folders.extend(vendored.filter(|folder| folder.is_dir()).take(1));

        let mut headers = Self { folders, found: BTreeMap::new() };
        headers.follow(&source.text, &source.folder, &source.folder);
        headers
    }

    fn follow(&mut self, text: &str, own_folder: &Path, source_folder: &Path) {
        for name in included(text) {
            let folders = [own_folder, source_folder].into_iter().chain(self.folders.iter().map(PathBuf::as_path));
            // Every match counts, since quotes and angle brackets search in different orders.
            let paths: Vec<_> = folders.filter_map(|folder| folder.join(name).canonicalize().ok()).collect();
            for path in paths {
                if !self.found.contains_key(&path)
                    && path.is_file()
                    && let Ok(bytes) = fs::read(&path)
                {
                    self.found.insert(path.clone(), bytes.clone());
                    self.follow(&decode_text(&bytes), path.parent().unwrap_or(own_folder), source_folder);
                }
            }
        }
    }

    /// Whether the first thing that a source includes is `name`, as a precompiled header must be.
    pub(crate) fn starts_with(source: &Source, name: &str) -> bool {
        included(&source.text).next() == Some(name)
    }
}

fn included(text: &str) -> impl Iterator<Item = &str> {
    let directives = text.lines().filter(|line| line.contains("include"));
    directives.filter_map(|line| Some(INCLUDE.captures(line)?.get(1)?.as_str()))
}
