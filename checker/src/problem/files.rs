//! Which file plays which part, once the options have been laid over the problem.

use std::path::{Path, PathBuf};
use std::time::Duration;

use stress_runner::{Limit, Limits, Purpose, Recipe};

use super::folder::Folder;
use super::{Custom, Domain, read_file};
use crate::corpus::{self, Shelf};
use crate::{Error, Judging, Origin, Setup};

const USUAL_LIMITS: Limits = Limits { time: Limit::Problem(Duration::from_secs(2)), memory: Limit::Problem(512 << 20) };
const HELPER_TIME: Duration = Duration::from_secs(30);
const HELPER_MEMORY: u64 = 4 << 30;

pub(crate) enum FixedInput {
    Sample(&'static str),
    File(PathBuf),
    /// Printed by the program at this place in [`Files::single_inputs`].
    Printed(usize),
}

/// A case that is tried before the generated ones.
pub(crate) struct FixedCase {
    pub(crate) origin: Origin,
    pub(crate) input: FixedInput,
    pub(crate) answer: Option<PathBuf>,
}

pub(crate) struct Files<'a> {
    pub(crate) setup: &'a Setup,
    folder: Option<Folder>,
    limits: Limits,
    pub(crate) reference: Option<Recipe>,
    pub(crate) validator: Option<Recipe>,
    pub(crate) checker: Option<Recipe>,
    pub(crate) generators: Vec<Recipe>,
    pub(crate) single_inputs: Vec<Recipe>,
}

impl<'a> Files<'a> {
    pub(crate) fn find<D: Domain>(setup: &'a Setup) -> Result<Self, Error> {
        if let Some(missing) = setup.includes.iter().find(|folder| !folder.is_dir()) {
            return Err(Error::Usage(format!("--include {} is not a folder", missing.display())));
        }
        let folder = setup.problem.as_deref().filter(|_| D::NAME.is_none()).map(Folder::open).transpose()?;
        let limits = folder.as_ref().map_or(USUAL_LIMITS, |folder| Limits {
            time: Limit::Problem(folder.metadata.time_limit()),
            memory: Limit::Problem(folder.metadata.memory_limit()),
        });
        let helpers = |given: &Option<PathBuf>, role, purpose| match given {
            Some(path) => vec![helper(setup, (path.clone(), None), purpose)],
            None => folder
                .iter()
                .flat_map(|folder| folder.programs(role))
                .map(|file| helper(setup, file, purpose))
                .collect(),
        };
        let files = Self {
            reference: helpers(&setup.reference, "correct", Purpose::Solver).into_iter().next(),
            validator: helpers(&setup.validator, "validator.", Purpose::Solver).into_iter().next(),
            checker: helpers(&setup.checker, "checker.", Purpose::Checker).into_iter().next(),
            generators: helpers(&setup.generator, "generator", Purpose::Generator),
            single_inputs: helpers(&None, "singlegen", Purpose::SingleInput),
            setup,
            folder,
            limits,
        };
        match &files.folder {
            Some(folder) if files.reference.is_none() => {
                Err(folder.refusal("it has no reference (a file named correct*). Give one with --reference"))
            }
            Some(folder) if folder.metadata.is_special_judge && files.checker.is_none() => {
                Err(folder.refusal("it is a special judge with no checker.cpp. Give a checker with --checker"))
            }
            _ => Ok(files),
        }
    }

    pub(crate) fn is_folder(&self) -> bool {
        self.folder.is_some()
    }

    /// Trouble with the folder, or if there is none, with the options.
    pub(crate) fn refusal(&self, cause: &str) -> Error {
        self.folder.as_ref().map_or_else(|| Error::Usage(cause.to_owned()), |folder| folder.refusal(cause))
    }

    pub(crate) fn solution(&self, judging: &Judging) -> Option<Recipe> {
        let mut recipe = self.under_test((self.setup.solution.clone()?, judging.language.clone()), judging);
        recipe.sanitize = judging.sanitize;
        Some(recipe)
    }

    /// The folder's other references, which must agree with the one that judges.
    pub(crate) fn other_references(&self) -> impl Iterator<Item = Recipe> {
        let all = self.folder.iter().flat_map(|folder| folder.programs("correct"));
        all.skip(usize::from(self.setup.reference.is_none())).map(|file| helper(self.setup, file, Purpose::Solver))
    }

    /// The folder's wrong solutions, which must fail.
    pub(crate) fn rejected(&self) -> impl Iterator<Item = Recipe> {
        let all = self.folder.iter().flat_map(|folder| folder.programs("rejected"));
        all.map(|file| self.under_test(file, &self.setup.judging))
    }

    fn under_test(&self, file: (PathBuf, Option<String>), judging: &Judging) -> Recipe {
        let mut recipe = helper(self.setup, file, Purpose::Solver);
        recipe.limits = Limits {
            time: judging.time_limit.map_or(self.limits.time, Limit::Exact),
            memory: judging.memory_limit.map_or(self.limits.memory, Limit::Exact),
        };
        recipe
    }

    /// The problem's own samples and fixed cases.
    pub(crate) fn fixed_cases<D: Domain>(&self) -> Vec<FixedCase> {
        let sample = |text| FixedCase { origin: Origin::Sample, input: FixedInput::Sample(text), answer: None };
        let mut cases: Vec<_> = D::SAMPLES.iter().copied().map(sample).collect();
        let Some(folder) = &self.folder else { return cases };
        for (input, answer) in folder.inputs() {
            let is_sample = input.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"sample"));
            let origin = if is_sample { Origin::Sample } else { Origin::Fixed };
            cases.push(FixedCase { origin, input: FixedInput::File(input), answer });
        }
        cases.extend(self.single_inputs.iter().enumerate().map(|(place, recipe)| FixedCase {
            origin: Origin::Fixed,
            input: FixedInput::Printed(place),
            answer: folder.answer_to(&recipe.path),
        }));
        cases
    }

    /// Where this problem's cases are kept. A case must never be tried on another problem, so anything
    /// but a built-in problem as it stands gets a shelf of its own, named after what defines it.
    pub(crate) fn shelf<D: Domain>(&self) -> Result<Shelf, Error> {
        let setup = self.setup;
        let root = corpus::root(setup);
        if let Some(name) = &setup.name {
            return Shelf::named(root, name);
        }
        let mut defining = self.reference.iter().chain(&self.checker).chain(&self.generators).chain(&self.validator);
        let identity = match (D::NAME, defining.next()) {
            (Some(name), None) => return Ok(Shelf::built_in(root, name)),
            (Some(name), Some(_)) if self.reference.is_none() => name.into(),
            (name, Some(recipe)) => {
                [name.unwrap_or_default().into(), read_file(&recipe.path, Custom::LARGEST_INPUT)?].concat()
            }
            (None, None) => {
                return Err(Error::Usage("name a problem with --problem, or give its --reference".to_owned()));
            }
        };
        let solution =
            setup.solution.as_deref().and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into_owned());
        let stem = self.folder.as_ref().map(Folder::name).or(solution).or(D::NAME.map(str::to_owned));
        Ok(Shelf::derived(root, &stem.unwrap_or_default(), &identity))
    }
}

fn helper(setup: &Setup, (path, language): (PathBuf, Option<String>), purpose: Purpose) -> Recipe {
    let time = Limit::Exact(setup.helper_time_limit.unwrap_or(HELPER_TIME));
    let mut recipe = Recipe::new(path, purpose, Limits { time, memory: Limit::Exact(HELPER_MEMORY) });
    recipe.language = language;
    recipe.includes.clone_from(&setup.includes);
    recipe.cold = setup.cold;
    recipe
}
