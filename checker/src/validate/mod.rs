//! Whether an input is valid: it parses in the problem's format, and each input validator accepts it.

pub(crate) mod signature;
pub(crate) mod spec;

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use stress_locale::tr;
use stress_runner::{Cancel, Ending, OUTPUT_CAP, Program, Purpose, Request, Run, RunMode};

use crate::Error;
use crate::input::Case;
use crate::input::files::RawInput;
use crate::program::helper::{self, HelperCall, ICPC_ACCEPTS, feeding, message_of, trouble_with};
use crate::validate::signature::Signature;

/// How a problem's inputs are read.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    /// In bytes.
    pub(crate) largest_input: u64,
    pub(crate) parse: fn(&[u8]) -> Result<Case, String>,
    /// Whether an input that parses is known to be valid.
    pub(crate) checks_rules: bool,
}

impl Format {
    pub(crate) const ANY_TEXT: Self =
        Self { largest_input: OUTPUT_CAP, parse: |bytes| Ok(Case::of_text(bytes)), checks_rules: false };
}

/// Who vouches that an input is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Standing {
    /// Nobody: it only resembles the samples.
    Guessed,
    /// A statement, but for lines that no rule stands for.
    PartlyRead,
    /// A statement that was read whole.
    Read,
    /// The person who supplied it, or its generator.
    Given,
    /// A spec, a validator or a built-in problem's rules.
    Checked,
}

impl Standing {
    pub(crate) fn is_legal(self) -> bool {
        self >= Self::Read
    }

    /// Whether some rules were held against the input, and those are the problem's.
    pub(crate) fn is_validated(self) -> bool {
        matches!(self, Self::Read | Self::Checked)
    }
}

pub(crate) trait InputValidator: Send + Sync {
    fn name(&self) -> String;

    /// Why it refuses the request's input, if it does.
    fn objection(&self, request: Request, cancel: Cancel) -> Result<Option<String>, Error>;

    /// A guess, or a reading of a statement, has a say only on the inputs that `stress` makes.
    fn is_a_guess(&self) -> bool {
        false
    }

    /// Of an input that it accepts.
    fn standing(&self) -> Standing {
        if self.is_a_guess() { Standing::Guessed } else { Standing::Checked }
    }
}

impl InputValidator for Program {
    fn name(&self) -> String {
        self.path().display().to_string()
    }

    fn objection(&self, request: Request, cancel: Cancel) -> Result<Option<String>, Error> {
        let accepts: fn(&Run) -> bool = match self.purpose() {
            Purpose::InputValidator => |run| run.ending == Ending::Exited(ICPC_ACCEPTS),
            _ => helper::accepts,
        };
        let run = HelperCall { is_sound: accepts, ..HelperCall::new(self, request, cancel) }.believed_run()?;
        match run.ending {
            _ if accepts(&run) => Ok(None),
            Ending::Exited(_) | Ending::Signalled(_) => {
                Ok(Some(tr!("the validator {} refuses it: {}", self.name(), message_of(&run))))
            }
            _ => Err(trouble_with("validator", self, &run)),
        }
    }
}

/// The validators of each group of tests. An input is valid if all those of some one group accept it.
pub(crate) struct Groups(pub(crate) Vec<Vec<Program>>);

impl InputValidator for Groups {
    fn name(&self) -> String {
        self.0.iter().take(1).flatten().map(InputValidator::name).collect::<Vec<_>>().join(tr(" and "))
    }

    fn objection(&self, request: Request, cancel: Cancel) -> Result<Option<String>, Error> {
        let mut first = None;
        for group in &self.0 {
            match group.iter().find_map(|validator| validator.objection(request, cancel).transpose()) {
                Some(objection) => first = first.or(Some(objection?)),
                None => return Ok(None),
            }
        }
        Ok(first)
    }
}

#[derive(Clone)]
pub(crate) struct Validator {
    pub(crate) format: Format,
    pub(crate) signature: Option<Arc<Signature>>,
    pub(crate) checks: Vec<Arc<dyn InputValidator>>,
}

impl Validator {
    /// Whether it has any rules to hold an input to, even guessed ones.
    pub(crate) fn knows_the_rules(&self) -> bool {
        self.format.checks_rules || !self.checks.is_empty()
    }

    /// The standing of an input that it accepts.
    pub(crate) fn standing(&self) -> Standing {
        let built_in = self.format.checks_rules.then_some(Standing::Checked);
        self.checks.iter().map(|check| check.standing()).chain(built_in).max().unwrap_or(Standing::Given)
    }

    /// For inputs that a person or a generator supplies, on which a guess has no say.
    pub(crate) fn without_guesses(&self) -> Self {
        Self { checks: self.checks.iter().filter(|check| !check.is_a_guess()).cloned().collect(), ..self.clone() }
    }

    pub(crate) fn objection(&self, case: &Case, mode: RunMode, cancel: Cancel) -> Result<Option<String>, Error> {
        self.first_objection(case, mode, None, cancel)
    }

    /// For an input that is expected to be refused now and then. A refusal is not checked in a new process.
    pub(crate) fn objection_within(
        &self,
        case: &Case,
        time: Duration,
        cancel: Cancel,
    ) -> Result<Option<String>, Error> {
        self.first_objection(case, RunMode::Quick, Some(time), cancel)
    }

    fn first_objection(
        &self,
        case: &Case,
        mode: RunMode,
        time_limit: Option<Duration>,
        cancel: Cancel,
    ) -> Result<Option<String>, Error> {
        let ask = |check: &Arc<dyn InputValidator>| {
            let text = case.text();
            let mut request = feeding(&text, mode);
            request.time_limit = time_limit;
            check.objection(request, cancel).transpose()
        };
        if let Some(misfit) = self.signature.as_ref().and_then(|signature| signature.objection(&case.text())) {
            return Ok(Some(misfit));
        }
        self.checks.iter().find_map(ask).transpose()
    }

    /// Reads a given or stored input, and tidies a handwritten one as little as the rules allow.
    pub(crate) fn admit(&self, name: &str, input: &RawInput, cancel: Cancel) -> Result<Case, Error> {
        let invalid = |cause| Error::InvalidInput { name: name.to_owned(), cause };
        let certain = self.without_guesses();
        let mut refused: Option<(Case, String)> = None;
        for form in input.tidied().chain(std::iter::once_with(|| input.bytes().to_vec())) {
            let case = (self.format.parse)(&form).map_err(invalid)?;
            if refused.as_ref().is_some_and(|(earlier, _)| *earlier == case) {
                continue;
            }
            match certain.objection(&case, RunMode::Normal, cancel)? {
                None => return Ok(case),
                // The objection to the tidiest form is the one about the content, and not about the spacing.
                Some(cause) if form != input.bytes() || refused.is_none() => refused = Some((case, cause)),
                Some(_) => {}
            }
        }
        Err(invalid(refused.map(|(_, cause)| cause).unwrap_or_default()))
    }
}
