//! A package in the ICPC and Kattis format, legacy or 2025-09: kattis.com/problem-package-format.

mod data;
mod output;
mod program;
mod settings;
mod submissions;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use data::IcpcTest;
use program::BuildHints;
use settings::{IcpcSettings, TimeRule};
use stress_locale::{tr, untranslated};
use stress_runner::{Limit, Limits, Purpose};

use super::files::{entries, fault_in};
use super::programs::Programs;
use super::{Conventions, Package, SolverRecipe};
use crate::load::expectation::JudgedOutput;
use crate::load::fixed::FixedCase;
use crate::{Error, Origin, Setup, Warning};

const SETTINGS: &str = "problem.yaml";
const UNSUPPORTED_FOLDERS: [(&str, &str); 2] = [
    ("include", untranslated("files added to each submission")),
    ("static_validator", untranslated("static validators")),
];
/// For a package that states no time limit, until its accepted submissions have been timed or if it has none.
const UNMEASURED_TIME: Duration = Duration::from_secs(10);

/// How to measure a time limit that is not stated. The options may replace the package's references and tests,
/// but not these.
#[derive(Clone)]
pub(crate) struct TimeLimitTrial {
    pub(crate) rule: TimeRule,
    pub(crate) accepted: Vec<SolverRecipe>,
    pub(crate) tests: Vec<FixedCase>,
}

struct IcpcFolder<'a> {
    path: &'a Path,
    settings: IcpcSettings,
    programs: Programs<'a>,
}

pub(super) fn load(path: &Path, setup: &Setup) -> Result<Option<Package>, Error> {
    // The legacy format has no required key, so real packages sometimes leave the file out.
    if !path.join(SETTINGS).is_file() && !path.join("data/secret").is_dir() {
        return Ok(None);
    }
    let settings = IcpcSettings::default().read_yaml(&path.join(SETTINGS))?;
    IcpcFolder { path, settings, programs: Programs::new(setup, Vec::new())? }.package().map(Some)
}

impl IcpcFolder<'_> {
    fn package(&self) -> Result<Package, Error> {
        let (settings, fault) = (&self.settings, |cause: String| fault_in(&self.path.join(SETTINGS), cause));
        settings.check().map_err(fault)?;
        for (name, feature) in UNSUPPORTED_FOLDERS {
            if !entries(&self.path.join(name))?.is_empty() {
                let feature = tr(feature);
                return Err(self.refusal(tr!("{feature} ({name}/) are not supported")));
            }
        }
        let stated_time = settings.time_limit().map_err(fault)?.or(settings::time_limit_beside(self.path)?);
        let time = Limit::Exact(stated_time.unwrap_or(UNMEASURED_TIME));
        let mut package = Package {
            limits: Limits { time, memory: Limit::Exact(settings.memory_limit()) },
            warnings: settings.is("scoring").then_some(Warning::Unscored).into_iter().collect(),
            conventions: Conventions::of_a_judge(),
            ..Package::default()
        };

        for key in settings.unknown_keys() {
            package.warnings.push(Warning::UnknownKey { path: self.path.join(SETTINGS), key: key.clone() });
        }

        let mut tests = Vec::new();
        for (name, origin) in [("sample", Origin::Sample), ("secret", Origin::Fixed)] {
            for test in self.tests(name)? {
                let answer = Some(test.input.with_extension("ans")).filter(|file| file.is_file());
                package.fixed.push(FixedCase::with_answer(origin, test.input.clone(), answer));
                tests.push(test);
            }
        }
        if tests.is_empty() {
            return Err(
                self.refusal(tr("data/ holds no tests. Making them from generators/ is not supported").to_owned())
            );
        }
        package.rules.output_limit = Some(settings.output_limit());
        self.add_input_validators(&mut package, &tests)?;
        self.add_output_validator(&mut package, &tests)?;
        self.add_validator_tests(&mut package, &tests)?;
        self.add_submissions(&mut package)?;
        let can_be_timed = stated_time.is_none() && !package.references.is_empty();
        let rule = settings.time_rule().map_err(fault)?;
        package.timing = can_be_timed.then(|| TimeLimitTrial {
            rule,
            accepted: package.references.clone(),
            tests: package.fixed.clone(),
        });
        Ok(package)
    }

    fn add_input_validators(&self, package: &mut Package, tests: &[IcpcTest]) -> Result<(), Error> {
        let paths = [self.programs_in("input_validators")?, self.programs_in("input_format_validators")?].concat();
        let validators = paths.iter().map(|path| self.program(path, Purpose::InputValidator, &BuildHints::default()));
        let groups = tests.iter().map(|test| &test.input_arguments);
        package.set_validators(&validators.collect::<Result<Vec<_>, _>>()?, groups, |group, path| group.of(Some(path)));
        Ok(())
    }

    /// Headers and notes may lie among them.
    fn programs_in(&self, folder: &str) -> Result<Vec<PathBuf>, Error> {
        let is_a_companion = |end: &OsStr| ["h", "hpp", "md", "txt"].iter().any(|known| end == *known);
        Ok(entries(&self.path.join(folder))?
            .into_iter()
            .filter(|it| !it.extension().is_some_and(is_a_companion))
            .collect())
    }

    /// The inputs and outputs that only test the validators.
    fn add_validator_tests(&self, package: &mut Package, tests: &[IcpcTest]) -> Result<(), Error> {
        const OTHER_ARGUMENTS: &str = untranslated("its validator's arguments are not those of all the tests");
        for invalid in self.tests("invalid_input")? {
            if package.validators.is_empty() {
                package.skip_in_check(&invalid.input, tr("the input validators cannot all be run"));
            } else if tests.iter().all(|test| test.input_arguments == invalid.input_arguments) {
                package.expectations.invalid_inputs.push(invalid.input);
            } else {
                package.skip_in_check(&invalid.input, tr(OTHER_ARGUMENTS));
            }
        }
        for (name, is_right) in [("valid_output", true), ("invalid_output", false)] {
            for judged in self.tests(name)? {
                let file = judged.input.with_extension("out");
                if tests.iter().all(|test| test.output_arguments == judged.output_arguments) {
                    package.expectations.outputs.push(JudgedOutput { file, is_right });
                } else {
                    package.skip_in_check(&file, tr(OTHER_ARGUMENTS));
                }
            }
        }
        Ok(())
    }

    fn refusal(&self, cause: String) -> Error {
        Error::Folder { path: self.path.to_owned(), cause }
    }
}
