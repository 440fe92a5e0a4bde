//! Minimizing an input of a built-in problem.

use stress_generator::Generate;

use super::Minimizer;
use crate::Method;
use crate::problem::BuiltIn;

/// How far the search among smaller inputs goes when a run costs microseconds, and when it costs hundreds.
const AFRESH_FOR_SOLVERS: usize = 10_000;
const AFRESH_FOR_PROGRAMS: usize = 1_500;

pub(crate) fn built_in<P: Generate>(minimizer: &mut Minimizer<BuiltIn<P>>) {
    let reference = minimizer.judge.reference.iter();
    let runs_programs = reference.chain([minimizer.subject]).any(|solver| solver.program().is_some());
    let reach = if runs_programs { AFRESH_FOR_PROGRAMS } else { AFRESH_FOR_SOLVERS };
    let descend = |minimizer: &mut Minimizer<BuiltIn<P>>, place| {
        let best = minimizer.best.input.clone();
        let won = minimizer.attempt(Method::BuiltIn, P::simplify(&best).skip(place), |input, _| Some((input, ())));
        won.map(|(position, ())| position)
    };
    loop {
        while minimizer.sweep(descend) {}
        // A tie-break bug traps the descent: every neighbour loses the tie, though smaller ties exist.
        let best = minimizer.best.input.clone();
        if minimizer.attempt(Method::BuiltIn, P::afresh(&best).take(reach), |input, _| Some((input, ()))).is_none() {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use stress_runner::Pace;
    use stress_solvers::HideAndSeek;

    use super::*;
    use crate::judge::{Finding, Judge};
    use crate::problem::Domain;
    use crate::solver::{BuiltInSolver, FAST, Solver};
    use crate::source::Source;
    use crate::{Session, Verdict};

    type Line = BuiltIn<HideAndSeek>;

    fn minimized(solver: BuiltInSolver<Line>, start: &str, jobs: usize) -> Option<(String, Verdict, u64)> {
        let reference = Some(Solver::BuiltIn(Line::solver(FAST).unwrap()));
        let judge = Judge { reference, ..Judge::default() };
        let (subject, input) = (Solver::BuiltIn(solver), Line::parse(start.as_bytes()).unwrap());
        let failure = judge.test(&subject, &input, Pace::Usual, &|| false).unwrap()?;
        let session = Session::quiet(jobs);
        let mut minimizer =
            Minimizer::new(&session, &judge, &subject, &Source::Nothing, Finding { input, failure }, Duration::MAX);
        built_in(&mut minimizer);
        Some((minimizer.best.input.to_string(), minimizer.best.failure.verdict, minimizer.summary().runs))
    }

    #[test]
    fn a_panic_is_a_runtime_error_and_is_not_traded_for_a_wrong_answer() {
        let solve = |input: &_| {
            assert!(<HideAndSeek as stress_solvers::Problem>::size(input) < 13, "out of range");
            None
        };
        let (input, verdict, _) = minimized(BuiltInSolver { name: "panics", solve }, "500 70000", 2).unwrap();
        assert_eq!((input.as_str(), verdict), ("0 13\n", Verdict::RuntimeError));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn every_failing_start_ends_at_the_smallest_pair(near in 0..2u32, far in 0..=20_000u32) {
            let starts = [("start-equals-destination", format!("{far} {far}"), "0 0\n"), ("duplicate-level-node", format!("{near} {far}"), "0 3\n")];
            for (bug, start, smallest) in starts {
                let [alone, in_parallel] = [1, 3].map(|jobs| minimized(Line::solver(bug).unwrap(), &start, jobs));
                prop_assert_eq!(&alone, &in_parallel);
                if let Some((input, ..)) = alone {
                    prop_assert_eq!(input, smallest);
                }
            }
        }
    }
}
