//! A source file, and its syntax tree.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use stress_locale::tr;
use stress_syntax::{Language, SyntaxTree};

use crate::api::limits::MB;
use crate::platform::{IS_WINDOWS, real_path};
use crate::{Error, decode_text};

const LARGEST: u64 = 16 * MB;
/// Several steps read each of a command's programs, so the latest trees are kept, each with its text.
static TREES: Mutex<VecDeque<(String, Arc<SyntaxTree>)>> = Mutex::new(VecDeque::new());
const MOST_TREES: usize = 16;

pub(crate) struct SourceFile {
    /// As the user named it.
    pub(crate) path: PathBuf,
    /// Absolute.
    pub(crate) folder: PathBuf,
    /// In UTF-8 and without a byte-order mark, as a judge's form would have received it.
    pub(crate) text: String,
}

impl SourceFile {
    pub(crate) fn read(path: &Path) -> Result<Self, Error> {
        let read = || {
            let mut bytes = Vec::new();
            if File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)? as u64 > LARGEST {
                return Err(io::Error::other(tr!("a source file may have at most {} MB", LARGEST / MB)));
            }
            let folder = real_path(&fs::canonicalize(path)?.with_file_name(""))?;
            Ok(Self { path: path.to_owned(), folder, text: decode_text(&bytes).into_owned() })
        };
        read().map_err(Error::io(tr("read"), path))
    }

    pub(crate) fn tree(&self, language: Language) -> Arc<SyntaxTree> {
        let trees = || TREES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, tree)) = trees().iter().find(|(text, tree)| *text == self.text && tree.language() == language) {
            return Arc::clone(tree);
        }
        let tree = Arc::new(SyntaxTree::parse(language, &self.text));
        let mut trees = trees();
        trees.push_front((self.text.clone(), Arc::clone(&tree)));
        trees.truncate(MOST_TREES);
        tree
    }

    pub(crate) fn with_text(&self, text: String) -> Self {
        Self { path: self.path.clone(), folder: self.folder.clone(), text }
    }

    pub(crate) fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// The name for its copy: its own, unless a compiler would take that for an option or another language.
    pub(crate) fn name_for_copy(&self, extensions: &[String]) -> String {
        let mut name = self.file_name();
        if IS_WINDOWS && extensions.iter().any(|it| it == "c" || it == "cpp") {
            // GCC sees only the characters of the system's code page.
            name = name.replace(|letter: char| !letter.is_ascii(), "_");
        }
        let name = if name.starts_with(['-', '@']) { format!("_{name}") } else { name };
        match extensions.first() {
            Some(usual) if !extensions.iter().any(|known| name.ends_with(&format!(".{known}"))) => {
                format!("{name}.{usual}")
            }
            _ => name,
        }
    }
}
