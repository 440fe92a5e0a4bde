//! Chooses the ways to shrink an input, by what the problem's parts allow, and runs them until none helps.

use std::time::{Duration, Instant};

use stress_locale::tr;
use stress_runner::RunMode;

use super::invariants::Invariants;
use super::{Minimizer, arguments, draws, plans, seeds, text, typed};
use crate::cases::Provenance;
use crate::input::Case;

/// More seeds to try when they are all that there is, and when a better method has been used.
const SEEDS_ALONE: u64 = 1_000;
const SEEDS_AS_A_CHECK: u64 = 100;
/// A generator's rules are learnt from this many of its inputs, or as many as these bounds allow.
const EXAMPLES: u64 = 64;
const EXAMPLE_BYTES: usize = 4 << 20;
const EXAMPLE_TIME: Duration = Duration::from_secs(3);

pub(super) fn minimize(minimizer: &mut Minimizer, provenance: &Provenance) {
    if matches!(minimizer.best.case, Case::Typed(_)) {
        return typed::minimize(minimizer);
    }
    let has_validator = minimizer.problem.validator.knows_the_rules();
    let mut generator_run = if let Provenance::Generator(run) = provenance { Some(run.clone()) } else { None };
    // A generator of large inputs is slow, and seldom makes a small one.
    let seeds_as_a_check = if minimizer.is_large() { SEEDS_AS_A_CHECK / 10 } else { SEEDS_AS_A_CHECK };
    let (mut has_replayed, mut next_seed) = (false, 0);
    plans::minimize(minimizer, provenance);
    loop {
        if let Some(run) = generator_run.take() {
            if !has_validator && !has_replayed {
                minimizer.invariants = minimizer.off_the_clock(generator_rules);
            }
            has_replayed |= draws::minimize(minimizer, &run);
        }
        if has_validator && minimizer.problem.validator.signature.is_some() {
            arguments::minimize(minimizer);
        } else if has_validator {
            text::minimize(minimizer);
        }
        let end = if has_replayed || has_validator { seeds_as_a_check } else { SEEDS_ALONE };
        while let Some(found) = seeds::smaller_failure(minimizer, &mut next_seed, end) {
            generator_run = Some(found);
        }
        next_seed = end;
        if generator_run.is_none() {
            break;
        }
    }

    minimizer.summary.advice = match (has_validator, has_replayed, minimizer.problem.generators.is_some()) {
        (true, ..) => None,
        (false, false, true) if minimizer.is_out_of_time() => None,
        (false, true, _) => {
            Some(tr("A --spec or a --validator would check the result, and allow edits to the text itself."))
        }
        (false, false, true) => Some(tr(
            "To go further, give a --spec or a --validator, or let the failing case come from a generator whose draws can be \
             replayed: Python's random, testlib's rnd, std::mt19937 or rand().",
        )),
        (false, false, false) => Some(tr("A --spec, a --validator or a --generator would supply smaller inputs.")),
    };
}

fn generator_rules(minimizer: &Minimizer) -> Invariants {
    let Some(generators) = &minimizer.problem.generators else { return Invariants::default() };
    let (started, mut bytes) = (Instant::now(), 0);
    let stop = || minimizer.is_out_of_time() || started.elapsed() > EXAMPLE_TIME;
    let print =
        |number| generators.print(&generators.spare_run(number), &minimizer.problem.validator, RunMode::Normal, &stop);
    let examples =
        (0..EXAMPLES).take_while(|_| !stop()).filter_map(|number| Some(print(number).ok()?.text().into_owned()));
    let examples: Vec<_> = examples
        .take_while(|example| {
            bytes += example.len();
            bytes <= EXAMPLE_BYTES
        })
        .collect();
    Invariants::of(&minimizer.best.case.text(), &examples)
}
