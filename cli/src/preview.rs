//! Shows a counterexample as soon as it is ready, while the checker is still looking for its causes.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use stress_checker::Report;

use crate::console;

type Render = Box<dyn Fn(&Report) -> String + Send>;

#[derive(Clone, Default)]
pub(crate) struct Preview(Arc<Mutex<State>>);

#[derive(Default)]
enum State {
    #[default]
    Unwanted,
    Wanted(Render),
    Shown(anyhow::Result<()>),
}

impl Preview {
    /// Asks for the next counterexample to be printed early, as `render` writes it.
    pub(crate) fn request(&self, render: impl Fn(&Report) -> String + Send + 'static) {
        *self.state() = State::Wanted(Box::new(render));
    }

    pub(crate) fn show(&self, report: &Report) {
        let mut state = self.state();
        if let State::Wanted(render) = &*state {
            *state = State::Shown(console::print(&render(report)));
        }
    }

    /// Ends the request, and tells whether a counterexample was printed.
    pub(crate) fn finish(&self) -> anyhow::Result<bool> {
        match std::mem::take(&mut *self.state()) {
            State::Shown(printed) => printed.map(|()| true),
            _ => Ok(false),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
