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

    fn trips_the_sanitizers<'a>(&self, text: &str, tests: impl Iterator<Item = &'a Measured>) -> Result<bool, Error> {
        let Some(program) = self.sanitized(text)? else { return Ok(false) };
        for measured in tests {
            let run = program.run(&feeding(&measured.test.case.text(), RunMode::Normal), &|| self.is_over())?;
            if !run.succeeded() && run.exception().is_some() {
                return Ok(true);
            }
        }
        Ok(false)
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
