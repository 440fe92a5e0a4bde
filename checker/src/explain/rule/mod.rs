//! The simplest rule that tells the inputs on which a program fails from those on which it passes.
//!
//! A rule is chosen on half of the runs, and is given only if it holds on the other half too.

mod conditions;
mod fields;
mod outputs;
#[cfg(test)]
mod tests;

use conditions::Condition;
pub(crate) use fields::Fields;
use stress_locale::tr;

/// A rule must be less likely than this to hold on the second half by chance.
const CHANCE: f64 = 0.01;
/// A condition that more of the passing inputs meet says little.
const MOST_PASSING: f64 = 0.5;
/// The best this many conditions are also tried two at a time.
const MOST_JOINED: usize = 40;
const FEWEST_FAILURES: usize = 4;

/// One run on a fresh input.
pub(crate) struct Observation {
    pub(crate) fields: Fields,
    pub(crate) expected: String,
    pub(crate) result: RunResult,
}

#[derive(Clone, PartialEq, Eq)]
pub(crate) enum RunResult {
    Passed,
    Printed(String),
    /// It crashed, or broke a limit.
    Broke,
}

impl Observation {
    fn has_failed(&self) -> bool {
        self.result != RunResult::Passed
    }
}

/// One or two sentences. `known` is the counterexample, which every rule must fit.
pub(crate) fn find(known: &Observation, fresh: &[Observation]) -> Option<String> {
    let failing: Vec<_> = [known].into_iter().chain(fresh.iter().filter(|it| it.has_failed())).collect();
    let sentences = [when(known, fresh), outputs::how(&failing).filter(|_| failing.len() > FEWEST_FAILURES)];
    Some(sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")).filter(|rule| !rule.is_empty())
}

fn when(known: &Observation, fresh: &[Observation]) -> Option<String> {
    let (failing, passing): (Vec<_>, Vec<_>) = fresh.iter().partition(|it| it.has_failed());
    if passing.is_empty() {
        return (failing.len() >= 5 * FEWEST_FAILURES)
            .then(|| tr("It fails on every input that was tried.").to_owned());
    }
    // Both halves get their share of the failures, however few those are.
    let half = |runs: &[&'_ Observation], start| (start..runs.len()).step_by(2).collect::<Vec<_>>();
    let learnt_from: Vec<_> = [known].into_iter().chain(half(&failing, 1).into_iter().map(|it| failing[it])).collect();
    let checked_on: Vec<_> = half(&failing, 0).into_iter().map(|it| failing[it]).collect();
    let candidates = conditions::candidates(&learnt_from, fresh);
    let share = |condition: &Condition, runs: &[&Observation]| {
        runs.iter().filter(|it| condition.holds(it)).count() as f64 / runs.len().max(1) as f64
    };

    let mut needed: Vec<_> = candidates.iter().filter(|it| share(it, &learnt_from) == 1.0).cloned().collect();
    needed.sort_by_cached_key(|it| (share(it, &passing) * 1000.0) as u32);
    needed.truncate(MOST_JOINED);
    let joined =
        needed.iter().enumerate().flat_map(|(place, one)| needed[place + 1..].iter().map(|other| one.and(other)));
    let mut rules: Vec<_> = joined.chain(needed.iter().cloned()).map(|it| (share(&it, &passing), it)).collect();
    // Each part must pay for itself by ruling out more of the passing inputs.
    let cost = |(share, condition): &(f64, Condition)| (share + 0.002) * condition.weight;
    rules.sort_by(|one, other| cost(one).total_cmp(&cost(other)));
    let usual = failing.len() as f64 / fresh.len() as f64;
    for (passing_share, condition) in rules.iter().filter(|(share, _)| *share <= MOST_PASSING).take(5) {
        let by_chance = (usual + (1.0 - usual) * passing_share).powi(checked_on.len() as i32);
        let is_exact = *passing_share == 0.0;
        if share(condition, &checked_on) == 1.0
            && (by_chance < CHANCE || (is_exact && checked_on.len() >= FEWEST_FAILURES))
        {
            let condition = &condition.text;
            return Some(if is_exact {
                tr!("It fails exactly when {condition}.")
            } else {
                tr!("It fails only when {condition}.")
            });
        }
    }

    // It is chosen from many, so it must be far less likely to hold by chance.
    let is_enough = |it: &&Condition| {
        let count = failing.iter().filter(|run| it.holds(run)).count();
        it.holds(known) && share(it, &passing) == 0.0 && usual.powi(count as i32) < CHANCE / candidates.len() as f64
    };
    let widest =
        candidates.iter().filter(is_enough).max_by_key(|it| (share(it, &failing) * 1000.0 / it.weight) as u32)?;
    Some(tr!("It fails whenever {condition}.", condition = widest.text))
}
