//! Why a program fails on an input. Each cause rests on an experiment, and where none speaks, nothing is said.

mod checks;
mod complaint;
mod exception;
mod growth;
mod hash_order;
mod investigation;
pub(crate) mod killers;
mod ladder;
mod overflow;
mod recursion;
mod slowness;
mod stale_state;
#[cfg(test)]
mod tests;
mod unflushed;
mod uninitialized;

pub(crate) use investigation::ConfirmedCase;
use investigation::Investigation;
use stress_runner::Recipe;

use crate::problem::Problem;
use crate::program::solver::Solver;
use crate::{Cause, Session, Verdict};

/// The causes of a confirmed failure of `subject`, which `recipe` built. The most telling comes first.
pub(crate) fn find(
    session: &Session,
    problem: &Problem,
    (subject, recipe): (&Solver, &Recipe),
    evidence: &ConfirmedCase,
) -> Vec<Cause> {
    let Some(investigation) = Investigation::new(session, problem, (subject, recipe), evidence) else {
        return Vec::new();
    };
    let mut causes = investigate(&investigation);
    for cause in &mut causes {
        cause.code = cause.line.and_then(|line| investigation.listing.line(line)).map(|code| code.trim().to_owned());
    }
    causes
}

fn investigate(investigation: &Investigation) -> Vec<Cause> {
    if let Some(unflushed) = unflushed::cause(investigation) {
        return vec![unflushed];
    }
    // An experiment would have no interactor to talk with.
    if investigation.problem.oracle.interactor.is_some() {
        return exception::cause(investigation).into_iter().collect();
    }
    let checked = checks::run(investigation);
    if let Some(recursion) = recursion::cause(investigation, checked.as_ref()) {
        return vec![recursion];
    }
    let mut causes = Vec::new();
    if let Some(checked) = &checked {
        causes.extend(overflow::cause(investigation, checked));
        causes.extend(checked.faults(investigation));
        if causes.is_empty() {
            causes.extend(uninitialized::cause(investigation, checked));
        }
    }
    causes.extend(exception::cause(investigation));
    match investigation.failure.verdict {
        Verdict::WrongAnswer | Verdict::RuntimeError => {
            causes.extend(hash_order::cause(investigation).or_else(|| stale_state::cause(investigation)));
        }
        _ if causes.is_empty() => causes = slowness::causes(investigation),
        _ => {}
    }
    causes
}
