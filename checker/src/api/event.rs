//! What a command tells its caller while it works.

use std::path::{Path, PathBuf};

use stress_locale::tr;
use stress_runner::Notice;

use crate::{Doubt, Report};

#[derive(Clone, Copy, Debug)]
pub enum Event<'a> {
    /// A program is being built, or looked up in the cache.
    Building(&'a Path),
    /// The search starts, with this many generated cases to try if there is a cap.
    Searching(Option<u64>),
    /// One more generated case has passed.
    Passed,
    /// A counterexample is being minimized and diagnosed.
    Shrinking,
    /// Each warning is given once.
    Warning(&'a Warning),
    /// Git is fetching a library: its name, and then how far Git is.
    Fetching(&'a str),
    /// A short counterexample is final, and is about to be matched against the known bugs. Little else is filled in.
    Minimized(&'a Report),
    /// A report is complete but for its counterexample's causes, which are looked for next.
    Found(&'a Report),
    /// `why` is trying edits.
    Editing { tried: u64, planned: u64 },
    /// An edit has passed the cases at hand, and is put to a fresh search.
    Confirming,
}

/// Something that the user should know, and that does not stop the command.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Warning {
    #[error("{} {notice}", path.display())]
    Program { path: PathBuf, notice: Notice },
    #[error("{}", tr("there is no reference and no checker, so only crashes and limits are looked for"))]
    CrashesOnly,
    #[error("{}", tr!("{} went over its time limit once, and stayed under it on the same input when run again", path.display()))]
    NearTimeLimit { path: PathBuf },
    #[error(
        "{}",
        tr("the output is spaced differently from the answer. If the layout matters here, add --compare lines")
    )]
    OtherLayout,
    #[error(
        "{}",
        tr("the output differs only slightly, in its decimals. If the problem allows an error, give --tolerance")
    )]
    NearlyEqual,
    #[error("{}", tr!("the counterexample was not saved: {cause}"))]
    NotSaved { cause: String },
    #[error("{}", tr!("skipped {}: {cause}", path.display()))]
    Skipped { path: PathBuf, cause: String },
    #[error("{}", tr!("{} now and then gives no valid input, and those are skipped. The first time, {cause}", path.display()))]
    GeneratorSlips { path: PathBuf, cause: String },
    #[error(
        "{}",
        tr("these inputs rest on a guess from the samples. Give the problem's page with --statement, or a --spec")
    )]
    GuessedInputs,
    #[error("{}", tr!("{cause}. The other sources of cases go on"))]
    SourceGaveUp { cause: String },
    #[error("{}", tr!("on some inputs {0}. Nobody is blamed for those", _0))]
    DoubtfulReference(Doubt),
    #[error("{}", tr!("the reference {name} is dropped, because {cause}"))]
    DroppedReference { name: String, cause: String },
    #[error("{}", tr!("these inputs may break lines of the statement that were not read: {0}", _0))]
    UnreadLines(String),
    #[error("{}", tr!("no spec could be read from {name}: {cause}"))]
    UnusedStatement { name: String, cause: String },
    #[error("{}", tr("scoring is not supported, so each test is only passed or failed"))]
    Unscored,
    #[error("{}", tr!("{} has the unknown key `{key}`, which is ignored", path.display()))]
    UnknownKey { path: PathBuf, key: String },
    #[error(
        "{}", tr!("{} fails on most inputs from the guess, or does not read them as they are laid out. Describe the input with \
         a spec",
        reference.display()
    ))]
    DoubtfulGuess { reference: PathBuf },
    #[error(
        "{}",
        tr("the function returns a string where an example shows a bare number. Check which type the site asks for")
    )]
    UnquotedAnswer,
}
