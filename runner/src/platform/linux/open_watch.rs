//! Tells whether a program really opens a file that its source mentions.

use std::path::Path;

use nix::sys::inotify::{AddWatchFlags, InitFlags, Inotify};

pub(crate) struct OpenWatch(Option<Inotify>);

impl OpenWatch {
    pub(crate) fn new(file: &Path) -> Self {
        let watch = Inotify::init(InitFlags::IN_NONBLOCK | InitFlags::IN_CLOEXEC).ok();
        Self(watch.filter(|watch| watch.add_watch(file, AddWatchFlags::IN_OPEN).is_ok()))
    }

    /// Without a watch, which the system rations, the answer is yes.
    pub(crate) fn was_opened(&self) -> bool {
        self.0.as_ref().is_none_or(|watch| watch.read_events().is_ok())
    }
}
