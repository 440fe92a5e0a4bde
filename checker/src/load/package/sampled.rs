//! Loading a problem that may be no more than a solution and its samples.

use std::path::PathBuf;

use stress_locale::tr;

use super::{Package, functions, guessed_arguments, loose, names_a_problem, specs, stated};
use crate::load::fixed::FixedCase;
use crate::load::page::StatementPage;
use crate::load::samples::{samples_at, samples_beside};
use crate::{Error, Setup};

impl Package {
    /// With no problem named, the solution is simply run on any text.
    pub(crate) fn load_if_named(setup: &Setup) -> Result<Self, Error> {
        if names_a_problem(setup) || setup.solution.is_none() {
            return Self::load(setup);
        }
        let mut package = Self::default();
        loose::overlay(&mut package, setup)?;
        stated::take(&mut package, setup)?;
        Ok(package)
    }

    /// A reference or interactor with no inputs gets the samples beside the solution, and a guess from them.
    pub(crate) fn load_for_search(setup: &Setup) -> Result<Self, Error> {
        let mut package = Self::load(setup)?;
        let is_numbered = package.library_name.is_some() && package.folder.is_none();
        if let Some(cause) = package.lacks_reference.filter(|_| is_numbered) {
            return Err(package.refusal(&tr!("there is no reference: {cause}")));
        } else if !package.needs_a_guess() || !package.fixed.is_empty() {
            return Ok(package);
        } else if let Some(cause) = package.lacks_reference {
            return Err(package.refusal(&tr!("it has no inputs to try, and {cause}")));
        }
        if is_numbered || ((setup.reference.is_some() || setup.interactor.is_some()) && setup.problem.is_none()) {
            package.take_samples_beside(setup)?;
            package.adopt_tool_settings(setup)?;
            if !package.fixed.is_empty() {
                guessed_arguments::guess(&mut package);
                specs::guess(&mut package);
            } else if is_numbered && !package.has_a_source() {
                return Err(package.refusal(tr(
                    "your libraries have no samples for it. Give its page with --statement, or save a sample beside \
                     the solution as 1.in and 1.out",
                )));
            }
        }
        Ok(package)
    }

    /// Its fixed cases are the samples at `paths`, or else the problem's own, or else those beside the solution.
    pub(crate) fn load_for_test(setup: &Setup, paths: &[PathBuf]) -> Result<Self, Error> {
        let mut paths: Vec<_> = setup.samples.iter().chain(paths).cloned().collect();
        let page = paths.iter().position(|path| setup.statement.is_none() && StatementPage::is_in(path));
        let statement = page.map(|place| paths.remove(place)).or(setup.statement.clone());
        let setup = &Setup { samples: None, statement, ..setup.clone() };
        let mut package = Self::load_if_named(setup)?;
        if !paths.is_empty() {
            package.fixed.retain(|case| setup.statement.is_some() && case.path() == setup.statement.as_deref());
            package.fixed.extend(samples_at(&paths, package.signature.as_deref())?.into_iter().map(FixedCase::given));
            functions::learn_from_examples(&mut package, setup)?;
        } else if package.fixed.is_empty() {
            package.take_samples_beside(setup)?;
        }
        package.adopt_tool_settings(setup)?;
        Ok(package)
    }

    /// Whether it is a folder or a package whose only answers are the stored ones.
    pub(crate) fn misses_its_reference(&self) -> bool {
        self.folder.is_some() && self.references.is_empty() && self.interactor.is_none()
    }

    pub(super) fn take_samples_beside(&mut self, setup: &Setup) -> Result<(), Error> {
        if let Some(solution) = &setup.solution {
            // A mistyped name is the likelier cause of finding nothing.
            solution.metadata().map_err(Error::read(solution))?;
            self.fixed.extend(samples_beside(solution, self.signature.as_deref())?.into_iter().map(FixedCase::given));
        }
        Ok(())
    }
}
