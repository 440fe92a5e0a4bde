//! Starts a session whose events reach standard error.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use stress_checker::{Event, Session};
use stress_locale::{tr, untranslated};

use crate::console::{self, NOTABLE};
use crate::escape;
use crate::preview::Preview;

const TICK: Duration = Duration::from_millis(100);
const EDITS: &str = untranslated("edits");

/// A line on a terminal that says what is going on. Elsewhere only warnings are shown.
#[derive(Clone)]
pub(crate) struct ProgressLine(Option<ProgressBar>, Preview);

impl ProgressLine {
    pub(crate) fn new() -> Self {
        Self(io::stderr().is_terminal().then(ProgressBar::no_length), Preview::default())
    }

    pub(crate) fn session(&self, jobs: Option<NonZeroUsize>, stop: Arc<AtomicBool>) -> anyhow::Result<Session> {
        let progress = self.clone();
        Ok(Session::new(jobs, stop, move |event| progress.show(event))?)
    }

    pub(crate) fn preview(&self) -> &Preview {
        &self.1
    }

    /// Makes room for the report.
    pub(crate) fn clear(&self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }

    fn show(&self, event: Event) {
        let warn = |warning: &_| console::tell(NOTABLE, tr("warning"), &ToString::to_string(warning));
        match (&self.0, event) {
            (None, Event::Warning(warning)) => warn(warning),
            (Some(bar), Event::Warning(warning)) => bar.suspend(|| warn(warning)),
            (Some(bar), Event::Passed) => bar.inc(1),
            (Some(bar), Event::Building(path)) => {
                bar.set_message(escape::name(path));
                restyle(bar, tr("{spinner} building {wide_msg}"));
            }
            (Some(bar), Event::Searching(Some(cases))) => {
                bar.set_length(cases);
                restyle(bar, tr("{spinner} {bar:30} {human_pos}/{human_len} cases, {elapsed}"));
            }
            (Some(bar), Event::Searching(None)) => restyle(bar, tr("{spinner} {human_pos} cases, {elapsed}")),
            (Some(bar), Event::Fetching(library)) => {
                bar.set_message(escape::name(library));
                restyle(bar, tr("{spinner} fetching {msg}, {elapsed}"));
            }
            (Some(bar), Event::Shrinking) => restyle(bar, tr("{spinner} found a failure; minimizing it")),
            (None, Event::Minimized(report)) => self.preview().show_lead(report),
            (Some(bar), Event::Minimized(report)) => bar.suspend(|| self.preview().show_lead(report)),
            (None, Event::Found(report)) => self.preview().show(report),
            (Some(bar), Event::Found(report)) => {
                bar.suspend(|| self.preview().show(report));
                restyle(bar, tr("{spinner} looking for the cause"));
            }
            (Some(bar), Event::Editing { tried, planned }) => {
                // The bar was cleared for the counterexample, and a restyle for each edit would be too slow.
                if bar.is_finished() || bar.message() != tr(EDITS) {
                    bar.reset();
                    bar.set_message(tr(EDITS));
                    restyle(bar, "{spinner} {bar:30} {human_pos}/{human_len} {msg}");
                }
                bar.set_length(planned);
                bar.set_position(tried);
            }
            (Some(bar), Event::Confirming) => {
                bar.set_message(tr("checking an edit on fresh cases"));
                restyle(bar, "{spinner} {msg}");
            }
            _ => {}
        }
    }
}

fn restyle(bar: &ProgressBar, template: &str) {
    bar.set_style(ProgressStyle::with_template(template).expect("the template is valid"));
    bar.enable_steady_tick(TICK);
}
