//! Shows a counterexample as soon as it is ready, while the checker is still looking for its causes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use stress_checker::Report;

use crate::watch::WatchRound;
use crate::{console, render};

type Render = Box<dyn Fn(&Report) -> String + Send>;

#[derive(Clone, Default)]
pub(crate) struct Preview(Arc<Mutex<PreviewState>>);

#[derive(Default)]
struct PreviewState {
    /// `None` when nothing more is wanted.
    render: Option<Render>,
    round: WatchRound,
    printed: Printed,
    trouble: Option<anyhow::Error>,
}

/// How much of a counterexample has been printed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Printed {
    bytes: usize,
    is_whole: bool,
}

impl Printed {
    pub(crate) fn rest_of(self, whole: impl FnOnce() -> String) -> String {
        if self.is_whole { String::new() } else { whole().get(self.bytes..).unwrap_or_default().to_owned() }
    }
}

impl Preview {
    /// Asks for the next counterexample to be printed early, as `render` writes it.
    pub(crate) fn request(&self, round: WatchRound, render: impl Fn(&Report) -> String + Send + 'static) {
        *self.state() = PreviewState { render: Some(Box::new(render)), round, ..PreviewState::default() };
    }

    pub(crate) fn show_lead(&self, report: &Report) {
        let state = &mut *self.state();
        let is_wanted = state.render.is_some() && !state.round.is_outdated();
        if let Some(found) = report.counterexample.as_ref().filter(|_| is_wanted) {
            let lead = render::failures_lead(report, found);
            (state.printed.bytes, state.trouble) = (lead.len(), console::print(&lead).err());
        }
    }

    pub(crate) fn show(&self, report: &Report) {
        let state = &mut *self.state();
        if let Some(render) = state.render.take() {
            state.trouble = console::print(&state.printed.rest_of(|| render(report))).err();
            state.printed.is_whole = true;
        }
    }

    /// Ends the request.
    pub(crate) fn finish(&self) -> anyhow::Result<Printed> {
        let PreviewState { printed, trouble, .. } = std::mem::take(&mut *self.state());
        trouble.map_or(Ok(printed), Err)
    }

    fn state(&self) -> MutexGuard<'_, PreviewState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
