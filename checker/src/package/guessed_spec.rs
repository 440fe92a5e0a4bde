//! With only samples to go by, a problem gets a spec that is guessed from them.

use std::sync::Arc;

use super::Package;
use crate::spec::guess_from;

pub(super) fn guess(package: &mut Package) {
    if package.signature.is_none() && !package.has_a_source() {
        // A sample that cannot be read is reported when it is tried.
        package.spec = guess_from(&package.fixed).ok().flatten().map(Arc::new);
    }
}
