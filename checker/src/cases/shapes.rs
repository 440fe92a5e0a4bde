//! The cases of a built-in problem's own generator.

use stress_locale::tr;
use stress_runner::{Cancel, RunMode};

use super::{CaseContext, CaseSource, CaseTurn, Generated};
use crate::load::package::ShapedCases;
use crate::{Error, Maker};

impl CaseSource for ShapedCases {
    fn maker(&self) -> Maker {
        Maker::Generator
    }

    fn make(&self, turn: CaseTurn, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error> {
        let (case, shape) = self(turn.number);
        let error = match context.validator.objection(&case, RunMode::Normal, cancel) {
            Ok(None) => return Ok(Some(Generated::new(case, Maker::Generator, shape))),
            Ok(Some(cause)) => Error::Helper(tr!("the validator is wrong about a built-in case: {cause}")),
            Err(error) => error,
        };
        Err(error.on_case(&tr!("of the shape {shape}"), &case.text()))
    }
}
