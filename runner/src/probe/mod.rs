//! Builds of a program that tell why it fails. They change a copy of the source, and keep its line numbers.

mod listing;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use listing::SourceListing;

use crate::api::limits::MB;
pub use crate::api::probe::{Poison, Probe};
use crate::build::language::Family;
use crate::build::source::SourceFile;
use crate::platform::IS_WINDOWS;
use crate::{Cancel, Error, Limit, Program, Recipe, Toolbox};

/// On standard error, this comes before each stack that [`Probe::Sampler`] prints. Python chose the words.
pub const SAMPLE_HEADING: &str = "Stack (most recent call first):";
/// Each run asks for less.
const LONGEST_RUN: Duration = Duration::from_secs(30);
const AMPLE_MEMORY: u64 = 2048 * MB;

impl Toolbox {
    /// The source of this program, unless it is an executable.
    pub fn listing(&self, recipe: &Recipe) -> Result<Option<SourceListing>, Error> {
        let language = self.language_of(recipe)?;
        let source = (language.family != Family::Executable).then(|| SourceFile::read(&recipe.path)).transpose()?;
        Ok(source.map(|source| SourceListing::new(&source, &language)))
    }

    /// This program under a probe, or `None` if its language has no such probe. Every run of it is cold.
    pub fn build_probe(&self, recipe: &Recipe, probe: Probe, cancel: Cancel) -> Result<Option<Program>, Error> {
        let mut recipe = recipe.clone();
        recipe.sanitize = match (&probe, self.language_of(&recipe)?.family) {
            // Only a sanitizer's library can print a stack, and MinGW has none.
            (Probe::Sampler, Family::C | Family::Cpp) if IS_WINDOWS => return Ok(None),
            (Probe::Checks(_) | Probe::Sampler, Family::C | Family::Cpp) => true,
            (Probe::WideIntegers(_), Family::C | Family::Cpp)
            | (Probe::Checks(_) | Probe::Saturation | Probe::Sampler, Family::Java)
            | (Probe::Sampler | Probe::HashSeed(_), Family::Python)
            | (Probe::DeepStack, _) => false,
            _ => return Ok(None),
        };
        if matches!(probe, Probe::DeepStack | Probe::WideIntegers(_)) {
            recipe.limits.memory = Limit::Exact(AMPLE_MEMORY);
        }
        (recipe.limits.time, recipe.cold, recipe.probe) = (Limit::Exact(LONGEST_RUN), true, Some(probe));
        self.build(&recipe, cancel).map(Some)
    }
}
