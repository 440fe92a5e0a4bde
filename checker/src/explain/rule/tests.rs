use super::{Fields, Observation, RunResult, find};
use crate::input::fingerprint;

/// The rule for a program that should print the sum of `a`, and is off by `error(k, a)`.
fn rule(error: impl Fn(u64, &[u64]) -> i64) -> Option<String> {
    let run = |number: u64| {
        let random = |part: u64, most: u64| 1 + fingerprint(&(number, part)) % most;
        let (k, a) = (random(0, 9), (0..random(1, 5)).map(|it| random(it + 2, 20)).collect::<Vec<_>>());
        let (sum, error) = (a.iter().sum::<u64>() as i64, error(k, &a));
        Observation {
            fields: Fields::of_arguments(&["k", "a"].map(str::to_owned), &format!("{k}\n{a:?}\n")),
            expected: sum.to_string(),
            result: if error == 0 { RunResult::Passed } else { RunResult::Printed((sum + error).to_string()) },
        }
    };
    find(&(1000..).map(run).find(Observation::has_failed).unwrap(), &(0..600).map(run).collect::<Vec<_>>())
}

#[test]
fn a_rule_names_the_inputs_that_fail_and_how() {
    assert_eq!(
        rule(|k, _| -i64::from(k == 1)).unwrap(),
        "It fails exactly when k = 1. When it fails, its answer is always 1 too small."
    );
    let has_a_repeat = |a: &[u64]| (1..a.len()).any(|it| a[..it].contains(&a[it]));
    let repeats = rule(|_, a| if has_a_repeat(a) { a[0] as i64 } else { 0 }).unwrap();
    assert_eq!(
        repeats,
        "It fails exactly when two values of a are equal. When it fails, its answer is always too large."
    );
    let both = rule(|k, a| i64::from(k % 2 == 0 && a.len() == 2)).unwrap();
    assert!(both.starts_with("It fails exactly when len(a) = 2 and k is even."), "{both}");
}

#[test]
fn failures_at_random_get_no_rule() {
    for salt in 0..20 {
        let error = |k, a: &[u64]| match fingerprint(&(salt, k, a)) % 16 {
            0 => a[0] as i64,
            1 => -3,
            _ => 0,
        };
        assert_eq!(rule(error), None, "{salt}");
    }
}

/// What is said of twelve failures whose answers and outputs are these, in turns.
fn of_outputs(pairs: &[(&str, &str)]) -> Option<String> {
    let run = |(expected, actual): &(&str, &str)| Observation {
        fields: Fields::default(),
        expected: (*expected).to_owned(),
        result: RunResult::Printed((*actual).to_owned()),
    };
    find(&run(&pairs[0]), &pairs.iter().cycle().take(12).map(run).collect::<Vec<_>>())
}

#[test]
fn errors_that_all_go_one_way_are_named() {
    for (pairs, rule) in [
        ([("Yes", "No"); 2], "it always prints No in place of Yes"),
        ([("1 5", "1 4"), ("3\n3", "2\n3")], "each wrong number is too small"),
        ([("1 5", "2 6"), ("3 3", "3 9")], "each wrong number is too large"),
        ([("1 5", "7"), ("3 3 3", "3 9")], "it prints too few numbers"),
        ([("1 5", "7 7 7"), ("3", "4 9")], "it prints too many numbers"),
    ] {
        assert_eq!(of_outputs(&pairs), Some(format!("When it fails, {rule}.")));
    }
    assert_eq!(of_outputs(&[("Yes", "No"), ("No", "Yes")]), None);
    assert_eq!(of_outputs(&[("1 5", "1 4"), ("3 3", "3 9")]), None);
}
