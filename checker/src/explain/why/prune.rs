//! Drops the parts of a mend that are not needed.

use std::time::{Duration, Instant};

use super::lines;
use super::repair::Repair;
use super::suite::SuiteCase;
use crate::Error;

/// Each part costs a build, so a change to many lines is pruned only this long.
const PRUNING_TIME: Duration = Duration::from_secs(5);

impl Repair<'_> {
    /// The text without each changed line that none of the `tests` needs. `None` if they need all.
    pub(super) fn pruned(&self, original: &str, mended: &str, tests: &[&SuiteCase]) -> Result<Option<String>, Error> {
        let (mut kept, mut pruned, started) = (lines::changed(original, mended), None, Instant::now());
        for place in (0..kept.len()).rev().take_while(|_| started.elapsed() < PRUNING_TIME) {
            let fewer = [&kept[..place], &kept[place + 1..]].concat();
            let text = lines::applied(original, &fewer);
            if !fewer.is_empty() && self.built_if_it_passes(text.clone(), tests)?.is_some() {
                (kept, pruned) = (fewer, Some(text));
            }
        }
        Ok(pruned)
    }
}
