//! Trouble: anything that stops a command and is not the subject's fault.

use std::io;
use std::path::{Path, PathBuf};

use stress_locale::tr;

use crate::Doubt;
use crate::api::excerpt::excerpt;

const INPUT_QUOTED: usize = 4 << 10;

/// Trouble that stops a command. None of it is the subject's fault.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Usage(String),
    #[error("{}", tr!("cannot read {}: {cause}", path.display()))]
    Read { path: PathBuf, cause: io::Error },
    #[error("{}", tr!("the problem folder {} cannot be used: {cause}", path.display()))]
    Folder { path: PathBuf, cause: String },
    #[error("{}", tr!("{name} is not a valid input: {cause}"))]
    InvalidInput { name: String, cause: String },
    /// A generator, reference, validator, checker or interactor went wrong.
    #[error("{0}")]
    Helper(String),
    #[error(transparent)]
    Program(stress_runner::Error),
    #[error("{}", tr("interrupted"))]
    Cancelled,
    /// Nobody can be blamed on one input, for this reason. A search goes on to the next.
    #[error("{}", tr!("this input cannot be judged, because {0}", _0))]
    Unjudgeable(Doubt),
}

impl From<stress_runner::Error> for Error {
    fn from(error: stress_runner::Error) -> Self {
        match error {
            stress_runner::Error::Cancelled => Self::Cancelled,
            error => Self::Program(error),
        }
    }
}

impl Error {
    pub(crate) fn read(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Read { path: path.to_owned(), cause }
    }

    /// A failure to write in the build cache.
    pub(crate) fn write(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Program(stress_runner::Error::Cache { path: path.to_owned(), cause })
    }

    /// Adds to a helper's failure the case that it failed on.
    pub(crate) fn on_case(self, name: &str, input: &[u8]) -> Self {
        self.with_line(&tr!("The input was {name}:\n{}", excerpt(input, INPUT_QUOTED).trim_end_matches('\n')))
    }

    /// Adds a line to a helper's failure.
    pub(crate) fn with_line(self, line: &str) -> Self {
        if let Self::Helper(message) = self { Self::Helper(format!("{message}\n{line}")) } else { self }
    }
}
