//! A problem's spec, and where it came from.

use std::path::Path;

use stress_generator::guess::guess_input;
use stress_generator::spec::{LARGEST_SPEC, Spec, SpecError};
use stress_locale::tr;
use stress_runner::{Cancel, Request, decode_text};

use crate::Error;
use crate::input::files::read_file;
use crate::validate::signature::Signature;
use crate::validate::{InputValidator, Standing};

/// The name under which a spec is found without being asked for.
pub const SPEC_FILE: &str = "input.spec";
/// A larger file is not read at all. One that is only too large for a spec gets a better message.
pub(crate) const LARGEST_FILE: u64 = 16 * LARGEST_SPEC as u64;

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum SpecOrigin {
    Written,
    /// From the samples, so an input that it accepts may not be legal.
    Guess,
    /// With the lines that no rule stands for, and how doubtful bounds were taken.
    Statement {
        unread: Vec<String>,
        notes: Vec<String>,
    },
}

pub(crate) struct NamedSpec {
    pub(crate) name: String,
    pub(crate) spec: Spec,
    pub(crate) origin: SpecOrigin,
    /// The samples of a guess at a layout, smallest first. Other layouts may fit them too.
    pub(crate) samples: Vec<String>,
}

impl NamedSpec {
    /// What `--spec` gives: a file, or if there is no such file and it looks like one, the spec itself.
    pub(crate) fn given(value: &Path, signature: Option<&Signature>) -> Result<Self, Error> {
        match value.to_str().filter(|text| !value.exists() && text.contains([':', '≤', '<'])) {
            Some(text) => Self::parse("--spec", text, signature),
            None => Self::read(value, signature),
        }
    }

    pub(crate) fn read(file: &Path, signature: Option<&Signature>) -> Result<Self, Error> {
        Self::parse(&file.display().to_string(), &decode_text(&read_file(file, LARGEST_FILE)?), signature)
    }

    pub(crate) fn parse(name: &str, text: &str, signature: Option<&Signature>) -> Result<Self, Error> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self::of_text(name, &text, signature).map_err(|mistake| Error::Usage(mistake.render(name, &text)))
    }

    pub(crate) fn of_text(name: &str, text: &str, signature: Option<&Signature>) -> Result<Self, SpecError> {
        let spec = match signature.map(Signature::names) {
            Some(names) => Spec::for_function(text, &names.iter().map(String::as_str).collect::<Vec<_>>()),
            None => Spec::new(text),
        }?;
        Ok(Self { name: name.to_owned(), spec, origin: SpecOrigin::Written, samples: Vec::new() })
    }

    /// Up to `most` specs that the samples meet, the likeliest first.
    pub(crate) fn guesses(samples: &[String], most: usize) -> Vec<Self> {
        let texts = guess_input(&samples.iter().map(String::as_str).collect::<Vec<_>>(), most);
        let parsed = texts.iter().filter_map(|text| Self::parse(tr("the guess"), text, None).ok());
        parsed.map(|spec| Self { samples: samples.to_vec(), ..spec.guessed_from(samples) }).collect()
    }

    /// The same spec as a guess. It does not draw its samples, since those are tried anyway.
    pub(crate) fn guessed_from(self, samples: &[String]) -> Self {
        let spec = self.spec.avoiding(samples.iter().map(|sample| sample.as_bytes().to_vec()).collect());
        Self { spec, origin: SpecOrigin::Guess, ..self }
    }

    /// The lines of its statement that no rule stands for.
    pub(crate) fn unread(&self) -> Vec<String> {
        if let SpecOrigin::Statement { unread, .. } = &self.origin { unread.clone() } else { Vec::new() }
    }

    /// With one more rule, from `--require`.
    pub(crate) fn requiring(&self, rule: &str) -> Result<Self, Error> {
        let spec = self.spec.require(rule).map_err(|mistake| Error::Usage(mistake.render("--require", rule)))?;
        Ok(Self { spec, name: self.name.clone(), origin: self.origin.clone(), samples: self.samples.clone() })
    }
}

impl InputValidator for NamedSpec {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn objection(&self, request: Request, _: Cancel) -> Result<Option<String>, Error> {
        Ok(self.spec.objection(request.stdin).map(|cause| tr!("it does not fit {}: {cause}", self.name)))
    }

    fn is_a_guess(&self) -> bool {
        self.origin != SpecOrigin::Written
    }

    fn standing(&self) -> Standing {
        match &self.origin {
            SpecOrigin::Written => Standing::Checked,
            SpecOrigin::Guess => Standing::Guessed,
            SpecOrigin::Statement { unread, .. } if unread.is_empty() => Standing::Read,
            SpecOrigin::Statement { .. } => Standing::PartlyRead,
        }
    }
}
