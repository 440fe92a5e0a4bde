//! With only samples to go by, a problem gets a spec that is guessed from them.

use std::sync::Arc;

use super::Package;
use crate::spec::{NamedSpec, guess_from};

pub(super) fn guess(package: &mut Package) {
    if package.signature.is_none() && !package.has_a_source() {
        // A sample that cannot be read is reported when it is tried.
        let text = guess_from(&package.fixed).ok().flatten();
        let spec = text.and_then(|text| NamedSpec::parse("the guess", &text, None).ok());
        package.spec = spec.map(|spec| Arc::new(NamedSpec { is_a_guess: true, ..spec }));
    }
}
