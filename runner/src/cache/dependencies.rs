//! The files outside a source that its build depends on, as the compiler lists them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::SystemTime;

use regex_lite::Regex;
use stress_syntax::c::optional_includes;
use stress_syntax::{Language, SyntaxTree};

use crate::platform::{IS_WINDOWS, real_path};

static MAKE_WORD: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(?:\\[ #]|[^ \n])+").expect("the pattern is valid"));

const SYSTEM_FOLDERS: [&str; 3] = ["/usr", "/Library/Developer", "/Applications"];
const MINGW_FOLDERS: [&str; 3] = ["mingw", "msys", "w64devkit"];

/// A build is out of date once any of these paths changes, appears or disappears.
#[derive(Default)]
pub(crate) struct Dependencies {
    /// The files that the compiler read.
    pub(crate) read: Vec<PathBuf>,
    /// Where a new file would be read in place of one of those. A relative path is meant in each of the
    /// program's local folders, so that equal sources in different folders can share a build.
    pub(super) shadows: BTreeSet<PathBuf>,
}

impl Dependencies {
    /// Reads a compiler's rule for `make`. Relative names are our own copies, which the cache key covers.
    pub(crate) fn from_make_rule(rule: &str) -> Self {
        let rule = rule.replace("\r\n", "\n").replace("\\\n", " ");
        let words = MAKE_WORD.find_iter(rule.lines().next().unwrap_or_default());
        let names = words.map(|word| word.as_str().replace("\\ ", " ").replace("\\#", "#").replace("$$", "$"));
        Self { read: names.map(PathBuf::from).filter(|path| path.is_absolute()).collect(), ..Self::default() }
    }

    /// Adds every other place where the preprocessor may have looked for these headers.
    pub(crate) fn add_shadows(&mut self, search_path: &[PathBuf], local_folders: &[PathBuf], source: &str) {
        let own_headers = || self.read.iter().filter(|header| !is_installed(header));
        // A quoted include is looked for beside the file that includes it.
        let mut folders: BTreeSet<_> = own_headers().filter_map(|header| header.parent()).collect();
        folders.extend(search_path.iter().map(PathBuf::as_path));

        // GCC may print a header's path with its links resolved.
        let prefixes = folders.iter().copied().chain(local_folders.iter().map(PathBuf::as_path));
        let prefixes: BTreeSet<_> =
            prefixes.flat_map(|folder| real_path(folder).into_iter().chain([folder.to_owned()])).collect();
        let mut names = BTreeSet::new();
        for header in &self.read {
            names.extend(prefixes.iter().filter_map(|folder| header.strip_prefix(folder).ok()).map(Path::to_owned));
        }
        // The compiler does not list a header that `__has_include` failed to find.
        let texts = own_headers().filter_map(|header| fs::read(header).ok());
        let texts = texts.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).chain([source.to_owned()]);
        for text in texts.filter(|text| text.contains("__has_include")) {
            names.extend(optional_includes(&SyntaxTree::parse(Language::Cpp, &text)).into_iter().map(PathBuf::from));
        }

        folders.insert(Path::new(""));
        let exists = |path: &Path| places(path, local_folders).any(|(_, place)| place.exists());
        for path in folders.iter().flat_map(|folder| names.iter().map(|name| folder.join(name))) {
            // One missing folder stands for all the headers that could appear in it.
            let is_missing = |folder: &&Path| folder.parent().is_some() && !exists(folder);
            let missing_folder = path.ancestors().skip(1).take_while(is_missing).last();
            self.shadows.insert(missing_folder.unwrap_or(&path).to_owned());
        }
    }

    /// Whether the files are surely still as a build that began at `start` read them.
    pub(crate) fn are_unchanged_since(&self, start: SystemTime) -> bool {
        let during_build = start..=SystemTime::now();
        let modified = |file: &PathBuf| fs::metadata(file).and_then(|file| file.modified());
        self.read.iter().all(|file| modified(file).is_ok_and(|time| !during_build.contains(&time)))
    }

    /// Every path, one on a line.
    pub(crate) fn list(&self) -> String {
        let paths: BTreeSet<_> = self.read.iter().chain(&self.shadows).collect();
        paths.iter().map(|path| format!("{}\n", path.display())).collect()
    }
}

/// What a path in [`Dependencies::list`] stands for: itself, or its place in each of the local folders, numbered.
pub(crate) fn places<'a>(path: &'a Path, local_folders: &'a [PathBuf]) -> impl Iterator<Item = (usize, PathBuf)> {
    let relative = local_folders.iter().filter(|_| path.is_relative()).map(move |folder| folder.join(path));
    path.is_absolute().then(|| path.to_owned()).into_iter().chain(relative).enumerate()
}

/// Whether a file came with the system. There are hundreds of such headers, and people do not edit them.
pub(crate) fn is_installed(path: &Path) -> bool {
    if IS_WINDOWS {
        return path
            .iter()
            .any(|step| MINGW_FOLDERS.iter().any(|name| step.to_string_lossy().to_lowercase().contains(name)));
    }
    SYSTEM_FOLDERS.iter().any(|it| path.starts_with(it))
        && !path.starts_with("/usr/local")
        && !path.starts_with("/usr/src")
}
