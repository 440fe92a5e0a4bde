//! Long texts, cut to what a report or a message holds.

use std::borrow::Cow;

use stress_locale::tr;

/// How much of an output a report holds.
pub(crate) const OUTPUT_SHOWN: usize = 64 << 10;
/// How much of a helper's words, or of an answer, a message quotes.
pub(crate) const MESSAGE_SHOWN: usize = 1 << 10;
const STDERR_SHOWN: usize = 4 << 10;

/// The first `most` bytes as text, with a visible mark if there were more.
pub(crate) fn excerpt(bytes: &[u8], most: usize) -> Cow<'_, str> {
    if bytes.len() <= most {
        return String::from_utf8_lossy(bytes);
    }
    let start = String::from_utf8_lossy(&bytes[..most]);
    match most >> 10 {
        0 => format!("{start}…").into(),
        kilobytes => tr!("{start}\n[cut at {kilobytes} KB]\n").into(),
    }
}

pub(crate) fn stderr_tail(stderr: &str) -> String {
    let start = (stderr.len().saturating_sub(STDERR_SHOWN)..).find(|&at| stderr.is_char_boundary(at));
    stderr[start.unwrap_or_default()..].to_owned()
}
