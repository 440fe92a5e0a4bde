//! Makes recipes for a package's programs, and sorts its submissions by what is expected of them.

use std::path::{Path, PathBuf};

use stress_locale::tr;
use stress_runner::{Purpose, Recipe, Toolbox};

use super::{Package, SolverRecipe, helper};
use crate::load::expectation::{Expected, Submission, Verdicts};
use crate::load::fixed::FixedCase;
use crate::{Error, Setup, Warning};

/// A file or a folder that the package names as a program.
#[derive(Clone)]
pub(super) struct PackageProgram {
    pub(super) path: PathBuf,
    /// Or why it cannot be run here.
    pub(super) recipe: Result<Recipe, String>,
}

impl PackageProgram {
    pub(super) fn with_arguments(mut self, arguments: impl IntoIterator<Item: ToString>) -> Self {
        if let Ok(recipe) = &mut self.recipe {
            recipe.arguments = arguments.into_iter().map(|argument| argument.to_string()).collect();
        }
        self
    }

    /// For a program without which the package cannot judge.
    pub(super) fn needed_as(self, role: &str) -> Result<Recipe, Error> {
        self.recipe.map_err(|cause| Error::Usage(tr!("the {role} {} cannot be run: {cause}", self.path.display())))
    }
}

pub(super) struct Programs<'a> {
    setup: &'a Setup,
    toolbox: Toolbox,
    /// The package's own folders of headers.
    includes: Vec<PathBuf>,
}

impl<'a> Programs<'a> {
    pub(super) fn new(setup: &'a Setup, includes: Vec<PathBuf>) -> Result<Self, Error> {
        Ok(Self { setup, toolbox: Toolbox::new(|_, _| {})?, includes })
    }

    /// The language that a file's extension stands for.
    pub(super) fn language_of(&self, file: &Path) -> Option<&str> {
        let extension = file.extension()?.to_str()?.to_lowercase();
        self.toolbox.languages().find(|(_, extensions)| extensions.contains(&extension)).map(|(name, _)| name)
    }

    pub(super) fn can_run(&self, recipe: &Recipe) -> bool {
        self.toolbox.check_tools(recipe).is_ok()
    }

    /// `language` is the one that the package states, if any.
    pub(super) fn at(&self, path: PathBuf, purpose: Purpose, language: Option<&str>) -> PackageProgram {
        PackageProgram { recipe: self.recipe(&path, purpose, language), path }
    }

    pub(super) fn recipe(&self, path: &Path, purpose: Purpose, language: Option<&str>) -> Result<Recipe, String> {
        let unknown = |language: &str| tr!("stress does not know its language ({language})");
        let Some(language) = language.or_else(|| self.language_of(path)) else {
            return Err(unknown(&format!(".{}", path.extension().unwrap_or_default().display())));
        };
        let mut recipe = helper(self.setup, path, purpose);
        recipe.language = Some(language.to_owned());
        recipe.includes.splice(..0, self.includes.iter().cloned());
        match self.toolbox.check_tools(&recipe) {
            Ok(()) => Ok(recipe),
            Err(stress_runner::Error::UnknownLanguage { .. }) => Err(unknown(language)),
            Err(stress_runner::Error::MissingTool { tool, .. }) => Err(tr!("`{tool}` is not installed")),
            Err(error) => Err(error.to_string()),
        }
    }
}

impl Package {
    /// Changes every program that it has.
    pub(crate) fn each_recipe(&mut self, change: impl FnMut(&mut Recipe)) {
        let (timed, timing_tests) = self.timing.as_mut().map(|it| (&mut it.accepted, &mut it.tests)).unzip();
        let solvers =
            self.references.iter_mut().chain(timed.into_iter().flatten()).filter_map(SolverRecipe::program_mut);
        let printers =
            self.fixed.iter_mut().chain(timing_tests.into_iter().flatten()).filter_map(FixedCase::printer_mut);
        let validators = self.validators.iter_mut().chain(&mut self.expectations.partial_validators).flatten();
        let submitted = self.expectations.submissions.iter_mut().map(|submission| &mut submission.recipe);
        let judges = self.checker.iter_mut().chain(&mut self.interactor);
        solvers
            .chain(printers)
            .chain(validators)
            .chain(submitted)
            .chain(judges)
            .chain(&mut self.generators)
            .for_each(change);
    }

    /// One that must pass every test is a reference.
    pub(super) fn add_submission(&mut self, PackageProgram { path, recipe }: PackageProgram, expected: Expected) {
        match recipe {
            Ok(it) if expected.permitted == Verdicts::ACCEPTED => self.references.push(it.into()),
            Ok(_) if expected == Expected::only(Verdicts::ANY) => {
                self.skip_in_check(&path, tr("no verdict is expected of it"))
            }
            Ok(recipe) => self.expectations.submissions.push(Submission { recipe, expected }),
            Err(cause) => self.skip_in_check(&path, &cause),
        }
    }

    /// Notes something that is missed only when the package is checked against itself.
    pub(super) fn skip_in_check(&mut self, path: &Path, cause: &str) {
        self.expectations.skipped.push(Warning::Skipped { path: path.to_owned(), cause: cause.to_owned() });
    }

    /// Notes something that every command misses.
    pub(super) fn skip(&mut self, path: &Path, cause: &str) {
        self.warnings.push(Warning::Skipped { path: path.to_owned(), cause: cause.to_owned() });
    }

    /// Takes the validators with the arguments for each test's group. If one cannot be run, the rest cannot vouch
    /// for an input.
    pub(super) fn set_validators<Group: PartialEq>(
        &mut self,
        validators: &[PackageProgram],
        group_of_each_test: impl DoubleEndedIterator<Item = Group>,
        arguments: impl Fn(&Group, &Path) -> Vec<String>,
    ) {
        let (mut groups, mut runnable) = (Vec::new(), Vec::new());
        // The last group usually has the widest bounds, so it is asked first.
        for group in group_of_each_test.rev() {
            if !groups.contains(&group) {
                let own =
                    validators.iter().flat_map(|it| it.clone().with_arguments(arguments(&group, &it.path)).recipe);
                runnable.extend(Some(own.collect::<Vec<_>>()).filter(|own| !own.is_empty()));
                groups.push(group);
            }
        }
        for (path, cause) in validators.iter().filter_map(|it| Some((&it.path, it.recipe.as_ref().err()?))) {
            self.skip(
                path,
                &tr!("{cause}. Without it no input is made or shrunk, unless you give a --validator or a --spec"),
            );
        }
        let is_whole = validators.iter().all(|validator| validator.recipe.is_ok());
        *(if is_whole { &mut self.validators } else { &mut self.expectations.partial_validators }) = runnable;
    }
}
