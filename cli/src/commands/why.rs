//! `why`: the failure is shown as soon as it is found, and the search for a mend follows.

use stress_checker::{MendingStopped, Report, Status};
use stress_locale::tr;

use super::Dispatcher;
use crate::arguments::WhyOptions;
use crate::render;

/// The JSON of `why`.
#[derive(serde::Serialize)]
pub(super) struct Explained<'a> {
    #[serde(flatten)]
    pub(super) report: &'a Report,
    #[serde(flatten)]
    pub(super) why: &'a stress_checker::Why,
}

impl Dispatcher<'_> {
    pub(super) fn why(&self, options: &WhyOptions) -> anyhow::Result<Status> {
        let Self { session, setup, .. } = self;
        let (search, shrinking) = (options.run.search(), options.run.minimizing.shrinking());
        anyhow::ensure!(!options.is_asked_to_watch(), tr("--watch goes with run and test, and not with why"));
        session.check_why(setup)?;
        let mut report = self.shown(&shrinking, || match options.input() {
            Some(input) => session.shrink(setup, &input, search.sampling.seed, &shrinking),
            None => session.run(setup, &search, &shrinking),
        })?;
        let why = session.why(setup, &search, &report, options.budget)?;
        if why.mending.stopped == Some(MendingStopped::Interrupted) {
            report.status = Status::Interrupted;
        }
        let input = report.counterexample.as_ref().map_or("", |found| &found.input);
        self.print(Explained { report: &report, why: &why }, report.trouble.as_deref(), || {
            render::why(&why, input) + &self.next_step(&report)
        })?;
        Ok(report.status)
    }
}
