//! What a package's judge asks of an output, besides that it matches the answer.

use std::collections::HashMap;

use stress_generator::text::tokens;
use stress_locale::tr;

use super::{Comparison, DefaultValidator};
use crate::input::{Case, fingerprint};

#[derive(Clone, Default)]
pub(crate) struct PackageRules {
    /// In bytes.
    pub(crate) output_limit: Option<u64>,
    /// The validators of the tests whose group is stricter than the most lenient one, which judges all other inputs.
    stricter: HashMap<u64, Vec<DefaultValidator>>,
}

impl PackageRules {
    pub(crate) fn hold_to(&mut self, input: &[u8], validator: DefaultValidator) {
        self.stricter.entry(key(input)).or_default().push(validator);
    }

    /// Whether each group that has this input accepts an output, which the most lenient group has accepted.
    pub(super) fn groups_accept(&self, case: &Case, usual: Comparison, answer: &[u8], output: &[u8]) -> bool {
        let accepts =
            |&own: &DefaultValidator| Comparison { default_validator: Some(own), ..usual }.accepts(answer, output);
        self.stricter.is_empty() || self.stricter.get(&key(&case.text())).into_iter().flatten().all(accepts)
    }

    /// How an output breaks the limit, if it does. A limit that the right answer breaks too cannot be meant.
    pub(super) fn excess(&self, output: &[u8], answer: Option<&[u8]>) -> Option<String> {
        let limit = self.output_limit?;
        let exceeds = |text: &[u8]| text.len() as u64 > limit;
        (exceeds(output) && !answer.is_some_and(exceeds)).then(|| tr!("prints more than {} MB", limit >> 20))
    }
}

/// A test's spacing may be tidied before it is run.
fn key(input: &[u8]) -> u64 {
    tokens(input).fold(0, |so_far, token| fingerprint(&(so_far, token)))
}
