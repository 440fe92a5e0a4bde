//! The spec that a search draws from: the user's own, a statement's, or a guess, with any rules that were added.

use std::sync::Arc;

use stress_locale::tr;
use stress_runner::{Program, RunMode};

use super::misreading::best_layout;
use crate::load::package::Package;
use crate::program::helper::feeding;
use crate::validate::spec::{NamedSpec, SpecOrigin};
use crate::validate::{Groups, InputValidator};
use crate::{Error, Session, Warning};

/// No statement allows it, so a validator that does is not looking at the bounds.
const ABSURD_NUMBER: &[u8] = b"-9876543219876543219876";
const LARGEST_PROBE: u64 = 16 << 10;

/// `reference` chooses among the layouts that fit the samples. It is built if it is needed and not given.
pub(crate) fn spec_to_draw(
    session: &Session,
    package: &Package,
    reference: Option<&Program>,
) -> Result<Option<Arc<NamedSpec>>, Error> {
    let is_written = package.spec.as_ref().is_some_and(|spec| spec.origin == SpecOrigin::Written);
    let page = package.page.as_ref().filter(|_| !is_written);
    let mut spec = match page {
        Some(page) if page.shows_the_layout() => package.spec.clone(),
        _ => best_layout(session, package, reference)?,
    };
    if let Some(page) = page {
        let no_structures =
            || Err(tr("a spec cannot describe its calls or its nodes, so its inputs are guessed").to_owned());
        let read = || page.spec(package.signature.as_deref(), &package.fixed, spec.as_deref());
        match if package.structures.is_some() { no_structures() } else { read() } {
            Ok(read) => spec = Some(Arc::new(read)),
            Err(cause) if page.was_named => session.warn(Warning::UnusedStatement { name: page.name(), cause }),
            Err(_) => {}
        }
    }
    for rule in &package.required {
        let no_spec = || {
            Error::Usage(
                tr("--require adds a rule to a spec, and there is none. Give a --statement or a --spec").to_owned(),
            )
        };
        spec = Some(Arc::new(spec.ok_or_else(no_spec)?.requiring(rule)?));
    }
    Ok(spec)
}

/// Whether a validator holds an input to its bounds. One that only adds a rule or two needs the guess for the rest.
pub(super) fn checks_bounds(session: &Session, package: &Package, validators: &Groups) -> Result<bool, Error> {
    let Some(sample) = package.fixed.iter().filter_map(|case| case.input_text(LARGEST_PROBE)).min_by_key(Vec::len)
    else {
        return Ok(true);
    };
    let is_numeral = |byte: &u8| byte.is_ascii_digit() || *byte == b'-';
    let pieces: Vec<_> = sample.chunk_by(|left, right| is_numeral(left) == is_numeral(right)).collect();
    let mut numbers = (0..pieces.len()).filter(|&place| pieces[place].iter().any(u8::is_ascii_digit));
    for place in [numbers.next(), numbers.next_back()].into_iter().flatten() {
        let absurd = [&pieces[..place], &[ABSURD_NUMBER], &pieces[place + 1..]].concat().concat();
        if let Ok(None) = validators.objection(feeding(&absurd, RunMode::Quick), &|| session.is_interrupted()) {
            return Ok(false);
        }
    }
    Ok(true)
}
