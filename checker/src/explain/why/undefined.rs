//! An edit to C or C++ can pass by luck, as when it reads past an array and finds just the right value there.

use stress_runner::trial::EditedSource;
use stress_runner::{Program, RunMode};

use super::baseline::{Baseline, Measured};
use super::repair::Repair;
use crate::Error;
use crate::program::helper::feeding;

const MOST_PASSING_TESTS: usize = 30;

impl Repair<'_> {
    /// Whether the sanitizers object to the `edited` text. That proves nothing if they also object to the
    /// `unedited` one on a test that it passes.
    pub(super) fn relies_on_undefined_behaviour(
        &self,
        edited: &str,
        unedited: &str,
        baseline: &Baseline,
    ) -> Result<bool, Error> {
        let passing = || baseline.passing.iter().take(MOST_PASSING_TESTS);
        let all = [&baseline.target].into_iter().chain(&baseline.failing).chain(passing());
        Ok(self.trips_the_sanitizers(edited, all)? && !self.trips_the_sanitizers(unedited, passing())?)
    }

    /// Puts the two builds that a mend needs into the cache together, if a worker is free. Errors recur when they are used.
    pub(super) fn build_ahead(&self, text: &str) {
        if self.session.pool.current_num_threads() > 1 && self.program().standard().is_some() {
            let plain = || self.build(EditedSource { text: text.to_owned(), ..EditedSource::default() });
            drop(self.session.pool.join(plain, || self.sanitized(text)));
        }
    }

    fn trips_the_sanitizers<'a>(
        &self,
        text: &str,
        tests: impl Iterator<Item = &'a Measured> + Send,
    ) -> Result<bool, Error> {
        let Some(program) = self.sanitized(text)? else { return Ok(false) };
        let tripped = self.session.earliest(tests, &|| self.is_over(), |_, measured, cancel| {
            let run = program.run(&feeding(&measured.test.case.text(), RunMode::Normal), cancel);
            run.map(|run| (!run.succeeded() && run.exception().is_some()).then_some(())).transpose()
        });
        match tripped {
            None if self.is_over() => Err(Error::Cancelled),
            tripped => Ok(tripped.map(|(_, run)| run).transpose()?.is_some()),
        }
    }

    /// `None` for another language, or where the sanitizers are not installed.
    fn sanitized(&self, text: &str) -> Result<Option<Program>, Error> {
        if self.program().standard().is_none() {
            return Ok(None);
        }
        let mut recipe = self.recipe_for(EditedSource { text: text.to_owned(), ..EditedSource::default() });
        recipe.sanitize = true;
        self.session.build_if_possible(&recipe, &|| self.is_over())
    }
}
