//! Things about a program that its author should hear.

use std::path::Path;
use std::sync::Arc;

use stress_locale::tr;

pub(crate) type Notify = Arc<dyn Fn(&Path, Notice) + Send + Sync>;

/// Something about a program that its author should hear. It prints as the rest of a sentence that
/// starts with the program's name.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Notice {
    #[error("{}", tr!("does not build as {wanted}, so it was built as {used}; submit it under that standard"))]
    OlderStandard { wanted: String, used: String },
    #[error(
        "{}", tr!("opens the file {name}. stress puts that file in place of standard {stream}, but a judge would not; remove that before you submit"
    ))]
    HardCodedFile { name: String, stream: &'static str },
    #[error("{}", tr("behaves differently in the warm runner, so every case now gets a new process (as with --cold)"))]
    WentCold,
    #[error(
        "{}",
        tr("varies between runs on the same input. Look for uninitialised memory, the clock or unseeded randomness")
    )]
    Varies,
    #[error(
        "{}",
        tr("prints different inputs for the same seed, so a run cannot be repeated. Seed it from its first argument")
    )]
    IgnoresSeed,
    #[error("{}", tr("is not C or C++, so --sanitize changes nothing"))]
    NotSanitized,
    #[error(
        "{}",
        tr("writes an output file, which nothing reads. If the solution's answer is judged from it, give a --checker")
    )]
    UncheckedFile,
}
