//! What the toolbox knows about a program that is being investigated.

use super::Toolbox;
use crate::language::Family;
use crate::probe::Listing;
use crate::source::Source;
use crate::{Error, Recipe};

impl Toolbox {
    /// The source of this program, unless it is an executable.
    #[doc(hidden)]
    pub fn listing(&self, recipe: &Recipe) -> Result<Option<Listing>, Error> {
        let language = self.language_of(recipe)?;
        let source = (language.family != Family::Executable).then(|| Source::read(&recipe.path)).transpose()?;
        Ok(source.map(|source| Listing::new(&source, &language)))
    }
}
