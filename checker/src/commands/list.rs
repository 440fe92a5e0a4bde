//! `list`: the built-in problems and the languages.

use std::path::Path;

use crate::package::{BUILT_IN, built_in_named};
use crate::{Error, Listing, Named, Session};

impl Session {
    /// The built-in problems, or the one named, and the languages.
    pub fn list(&self, problem: Option<&Path>) -> Result<Listing, Error> {
        let problems = problem.map(built_in_named).transpose()?.map_or(BUILT_IN, std::slice::from_ref);
        let dotted =
            |extensions: &[String]| extensions.iter().map(|extension| format!(".{extension}")).collect::<Vec<_>>();
        let languages =
            self.toolbox()?.languages().map(|(name, extensions)| Named::new(name, &dotted(extensions).join(" ")));
        Ok(Listing {
            problems: problems.iter().map(|problem| (problem.listing)()).collect(),
            languages: languages.collect(),
        })
    }
}
