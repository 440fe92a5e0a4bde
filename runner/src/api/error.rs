//! Why a program could not be built or run. What the program itself does is a [`crate::Run`], not an error.

use std::io;
use std::path::{Path, PathBuf};

use stress_locale::tr;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}", tr!("cannot {action} {}: {cause}", path.display()))]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{}", tr!("cannot use the build cache {}: {cause}. Make room, or set STRESS_CACHE to another folder", path.display()))]
    Cache { path: PathBuf, cause: io::Error },
    #[error("{}: {cause}", path.display())]
    LanguageTable { path: PathBuf, cause: String },
    #[error("{}", tr!("unknown language `{name}`; the languages are {known}"))]
    UnknownLanguage { name: String, known: String },
    #[error(
        "{}", tr!("{} is in no language that stress knows, and is not executable; the languages are {known}. To add one, give it \
         a table in {}, with its `extensions` and the commands that `compile` and `run` it (docs/languages.md)",
        path.display(),
        table.display()
    ))]
    UnknownExtension { path: PathBuf, known: String, table: PathBuf },
    #[error("{}", tr!("{} needs `{tool}`, which is not installed or not on PATH. Install {install}", path.display()))]
    MissingTool { path: PathBuf, tool: String, install: String },
    #[error(
        "{}", tr!("{} includes testlib.h, which is not beside it or in third_party/testlib of a folder above it. \
         Get it from https://github.com/MikeMirzayanov/testlib, and put it there or name its folder with --include",
        path.display()
    ))]
    MissingTestlib { path: PathBuf },
    #[error("{}", tr!("{} does not compile:\n{message}", path.display()))]
    Compile { path: PathBuf, message: String },
    #[error("{}", tr("the run was dropped"))]
    Cancelled,
    #[error(
        "{}", tr!("{} crashed in a way that running out of stack would explain. A judge gives it {wanted_mb} MB of stack, but \
         the hard limit here is {limit_kb} KB (ulimit -Hs), so it cannot be judged. Run stress in a shell without that \
         limit: `ulimit -s N` sets it for good, and `ulimit -Ss N` does not",
        path.display()
    ))]
    StackLimit { path: PathBuf, limit_kb: u64, wanted_mb: u64 },
    #[error("{}", tr!("cannot call the function in {}: {cause}", path.display()))]
    Function { path: PathBuf, cause: String },
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.to_owned(), cause }
    }

    /// As [`Self::io`], for work that can be cancelled.
    pub(crate) fn of_run(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| if is_cancelled(&cause) { Self::Cancelled } else { Self::io(action, path)(cause) }
    }
}

pub(crate) fn is_cancelled(cause: &io::Error) -> bool {
    cause.kind() == io::ErrorKind::Interrupted
}
