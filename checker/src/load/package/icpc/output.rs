//! What judges the outputs of an ICPC package: its own validator, or the default one under each group's flags.

use std::path::PathBuf;

use stress_locale::tr;
use stress_runner::{OUTPUT_CAP, Purpose};

use super::IcpcFolder;
use super::data::IcpcTest;
use super::program::BuildHints;
use crate::Error;
use crate::input::files::read_file;
use crate::judge::DefaultValidator;
use crate::load::package::Package;
use crate::load::package::files::entries;

impl IcpcFolder<'_> {
    /// There is at least one test.
    pub(super) fn add_output_validator(&self, package: &mut Package, tests: &[IcpcTest]) -> Result<(), Error> {
        let (path, is_interactive) = (self.output_validator()?, self.settings.is("interactive"));
        let arguments = |test: &IcpcTest| {
            [self.settings.validator_flags.0.clone(), test.output_arguments.of(path.as_deref())].concat()
        };
        let arguments: Vec<_> = tests.iter().map(arguments).collect();
        let Some(path) = path else {
            if is_interactive {
                return Err(self.refusal(tr("it is interactive, but has no output validator").to_owned()));
            }
            return self.add_default_validator(package, tests, &arguments);
        };
        self.require_the_same(tests, &arguments)?;
        let purpose = if is_interactive { Purpose::IcpcInteractor } else { Purpose::OutputValidator };
        let program = self.program(&path, purpose, &BuildHints::default())?.with_arguments(&arguments[0]);
        *(if is_interactive { &mut package.interactor } else { &mut package.checker }) =
            Some(program.needed_as(tr("output validator"))?);
        Ok(())
    }

    /// A new input belongs to no group, so an output is wrong on it only if every group would reject it.
    fn add_default_validator(
        &self,
        package: &mut Package,
        tests: &[IcpcTest],
        flags: &[Vec<String>],
    ) -> Result<(), Error> {
        let validators = flags.iter().map(|flags| DefaultValidator::with_flags(flags).map_err(|it| self.refusal(it)));
        let validators = validators.collect::<Result<Vec<_>, _>>()?;
        self.require_the_same(tests, &validators.iter().map(|it| it.space_change_sensitive).collect::<Vec<_>>())?;
        package.default_validator = validators.iter().copied().reduce(DefaultValidator::or);
        for (test, own) in tests.iter().zip(validators).filter(|(_, own)| Some(*own) != package.default_validator) {
            package.rules.hold_to(&read_file(&test.input, OUTPUT_CAP)?, own);
        }
        Ok(())
    }

    fn require_the_same(&self, tests: &[IcpcTest], of_each: &[impl PartialEq]) -> Result<(), Error> {
        let Some(other) = of_each.iter().position(|own| *own != of_each[0]) else { return Ok(()) };
        let [one, other] = [0, other].map(|place| tests[place].input.display());
        Err(self.refusal(tr!(
            "{one} and {other} have different arguments for the output validator. Only the default validator's \
             tolerances and `case_sensitive` may differ"
        )))
    }

    /// `None` where the default validator judges.
    fn output_validator(&self) -> Result<Option<PathBuf>, Error> {
        let (own, is_custom) = (self.path.join("output_validator"), self.settings.is("custom"));
        if self.settings.is_legacy() && !is_custom && !self.settings.is("interactive") {
            return Ok(None);
        }
        match &entries(&own)?[..] {
            [] => {}
            // The drafts of 2025-09 put the program one folder further down.
            [only] if only.is_dir() => return Ok(Some(only.clone())),
            _ => return Ok(Some(own)),
        }
        let mut listed = self.programs_in("output_validators")?;
        match listed.len() {
            0 if is_custom => {
                Err(self.refusal(tr("its validation is custom, but output_validators/ is empty").to_owned()))
            }
            0 | 1 => Ok(listed.pop()),
            _ => Err(self.refusal(tr("several output validators are not supported").to_owned())),
        }
    }
}
