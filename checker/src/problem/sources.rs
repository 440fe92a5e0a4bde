//! Chooses a problem's sources of generated cases.

use std::sync::Arc;

use stress_locale::tr;

use crate::cases::{Admission, CaseSource, Drawn, Examples, LikeExamples, Mutation, ReversedValidator};
use crate::load::package::Package;
use crate::session::Session;
use crate::validate::spec::{NamedSpec, SpecOrigin};
use crate::{Error, Maker, Sampling};

/// Adds the sources that make inputs of `stress`'s own design, and returns the first that has a grammar.
pub(super) fn add_own_sources(
    sources: &mut Vec<Arc<dyn CaseSource>>,
    session: &Session,
    package: &Package,
    spec: Option<&Arc<NamedSpec>>,
    examples: &Arc<Examples>,
    seed: u64,
    keeps_runs: bool,
) -> Result<Option<Arc<Drawn>>, Error> {
    let admission = Arc::new(Admission::default());
    let of_spec =
        spec.map(|spec| Arc::new(Drawn::new(Box::new(spec.clone()), examples.clone(), admission.clone(), seed)));
    sources.extend(of_spec.clone().map(|drawn| drawn as Arc<dyn CaseSource>));
    if let Some(guess) = package.structures.clone() {
        sources.push(Arc::new(crate::cases::Structures { guess, admission: admission.clone(), seed }));
    }
    let is_partly_read = package.signature.is_some() && spec.is_some_and(|spec| !spec.unread().is_empty());
    if let Some(guess) = package.spec.clone().filter(|it| is_partly_read && it.origin == SpecOrigin::Guess) {
        sources.push(Arc::new(LikeExamples::new(guess, admission.clone(), seed)));
    }
    if package.likeness.is_some() || (is_partly_read && package.validators.is_empty()) {
        sources.push(Arc::new(Mutation::new(examples.clone(), admission.clone(), seed)));
    }
    // Shapes that are built in already reach every bound.
    let Some(validators) = package.validators.first().filter(|_| package.shapes.is_none()) else { return Ok(of_spec) };
    let reversed = |validator| ReversedValidator::new(session, validator, keeps_runs.then_some(seed)).transpose();
    let grammar = validators.iter().find_map(reversed).transpose()?;
    let drawn =
        grammar.map(|grammar| Arc::new(Drawn::new(Box::new(grammar), examples.clone(), admission.clone(), seed)));
    sources.extend(drawn.clone().map(|drawn| drawn as Arc<dyn CaseSource>));
    if examples.may_exist() {
        sources.push(Arc::new(Mutation::new(examples.clone(), admission, seed)));
    }
    Ok(of_spec.or(drawn))
}

pub(super) fn shapes(package: &Package, sampling: &Sampling) -> Result<Option<Arc<dyn CaseSource>>, Error> {
    if package.shapes.is_none() && (sampling.max_size.is_some() || sampling.shape.is_some()) {
        return Err(Error::Usage(tr("--max-size and --shape narrow only a built-in generator").to_owned()));
    }
    package.shapes.map(|shapes| Ok(Arc::new(shapes(sampling)?) as Arc<dyn CaseSource>)).transpose()
}

/// The sources that `--from` names, or all of them.
pub(super) fn chosen(mut sources: Vec<Arc<dyn CaseSource>>, from: &[Maker]) -> Result<Vec<Arc<dyn CaseSource>>, Error> {
    sources.retain(|source| from.is_empty() || from.contains(&source.maker()));
    match from.first().filter(|_| sources.is_empty()) {
        Some(missing) => Err(Error::Usage(tr!("--from {missing} needs {}", missing.needs()))),
        None => Ok(sources),
    }
}
