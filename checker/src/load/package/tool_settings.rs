//! Judges samples as the tool that keeps them would: under its limits, its tolerance and its checker.

use stress_locale::tr;
use stress_runner::Purpose;

use super::{Package, helper};
use crate::{Error, Setup};

impl Package {
    /// A problem that is named has its own, and so may the options.
    pub(super) fn adopt_tool_settings(&mut self, setup: &Setup) -> Result<(), Error> {
        let found = self.fixed.iter().find_map(|case| case.tool_settings().zip(case.path()));
        let Some((settings, file)) = found.filter(|_| setup.problem.is_none()) else { return Ok(()) };
        self.limits.time = settings.time.unwrap_or(self.limits.time);
        self.limits.memory = settings.memory.unwrap_or(self.limits.memory);
        self.default_validator = settings.tolerance;
        if self.checker.is_some() || self.interactor.is_some() {
            return Ok(());
        }
        let refusal = |cause: String| Err(Error::Usage(format!("{} {cause}", file.display())));
        match &settings.checker {
            Some(checker) if checker.is_file() => self.checker = Some(helper(setup, checker, Purpose::CphChecker)),
            Some(checker) => return refusal(tr!("names the checker {}, which is not there", checker.display())),
            None if settings.has_other_judge => {
                return refusal(
                    tr("is judged by a command of its own. Give a --checker or an --interactor").to_owned(),
                );
            }
            None => {}
        }
        Ok(())
    }
}
