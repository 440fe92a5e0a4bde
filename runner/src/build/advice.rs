//! Advice for compile errors that come from a missing library.

use std::sync::LazyLock;

use regex_lite::Regex;
use stress_locale::tr;

use crate::Error;

static MISSING_HEADER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"error: '?([^\s':]+)(?:: No such file|' file not found)").expect("the pattern is valid")
});
/// The errors of `rustc` that mean a crate is unknown, in the words of its several versions.
const MISSING_CRATE: [&str; 5] =
    ["can't find crate", "missing crate", "undeclared crate", "unlinked crate", "might be missing a crate"];

/// The header that a compiler's `message` says it could not find.
pub(super) fn missing_header(message: &str) -> Option<&str> {
    Some(MISSING_HEADER.captures(message)?.get(1)?.as_str())
}

/// Adds what to do about it, if `error` is that of a missing library.
pub(super) fn with_advice(error: Error) -> Error {
    let Error::Compile { path, message } = error else { return error };
    let header = missing_header(&message).unwrap_or_default();
    let advice = if header == "testlib.h" {
        return Error::MissingTestlib { path };
    } else if header.starts_with("boost/") {
        tr(
            "It needs Boost. Install it (Debian and Ubuntu: apt install libboost-dev), or name its folder with --include",
        )
    } else if header.starts_with("atcoder/") {
        tr(
            "It needs the AtCoder Library. Put the `atcoder` folder of https://github.com/atcoder/ac-library beside it, \
         or name the folder that holds that with --include",
        )
    } else if !header.is_empty() {
        tr("If that header is on this machine, name its folder with --include")
    } else if MISSING_CRATE.iter().any(|sign| message.contains(sign)) {
        tr("stress runs rustc alone, with no crates. If it needs one, build it with `cargo build --release` and pass \
         the executable in target/release")
    } else {
        return Error::Compile { path, message };
    };
    Error::Compile { path, message: format!("{}\n{advice}", message.trim_end()) }
}
