//! What a party to a conversation is doing.

/// A program's activity is the greatest among its threads'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(any(not(target_os = "linux"), feature = "as-macos"), allow(dead_code, reason = "only Linux tells so much"))]
pub(in crate::platform) enum Activity {
    /// It waits for a lock, a thread or a child.
    Idle,
    /// It waits for input, but another thread or a timer could still make it go on.
    MayBeReading,
    /// It is one thread, which nothing but input can wake.
    Reading,
    /// The system does not say, or it waits for room in a pipe, or for input with a timeout.
    Unknown,
    Sleeping,
    Busy,
}

impl Activity {
    pub(super) fn is_reading(self) -> bool {
        matches!(self, Self::Reading | Self::MayBeReading)
    }
}
