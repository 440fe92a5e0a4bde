//! What all of a program's wrong outputs have in common.

use stress_locale::tr;

use super::{Observation, RunResult};

const LONGEST_SHOWN: usize = 20;

pub(super) fn how<'a>(failing: &[&'a Observation]) -> Option<String> {
    let printed = |run: &&'a Observation| match &run.result {
        RunResult::Printed(actual) => Some((run.expected.as_str(), actual.as_str())),
        _ => None,
    };
    let pairs: Vec<_> = failing.iter().map(printed).collect::<Option<_>>()?;
    let always = |test: &dyn Fn(&str, &str) -> bool| pairs.iter().all(|(expected, actual)| test(expected, actual));
    let (expected, actual) = *pairs.first()?;
    let bare = |text: &str| text.chars().filter(|it| it.is_alphanumeric() || *it == '-').collect::<String>();
    let sorted = |text: &'_ str| {
        let mut words: Vec<_> =
            text.split(|it: char| it.is_whitespace() || "[],".contains(it)).map(str::to_owned).collect();
        words.sort();
        words
    };
    let sentence = if always(&|_, actual| actual.is_empty()) {
        tr("When it fails, it prints nothing.")
    } else if always(&|expected, actual| expected.eq_ignore_ascii_case(actual)) {
        tr("When it fails, only the case of its letters is wrong.")
    } else if always(&|expected, actual| bare(expected) == bare(actual)) {
        tr("When it fails, only its spaces and punctuation are wrong.")
    } else if always(&|expected, actual| sorted(expected) == sorted(actual)) {
        tr("When it fails, it prints the right values in another order.")
    } else if always(&|expected, actual| {
        actual.lines().count() > expected.lines().count() && expected.lines().all(|it| actual.contains(it))
    }) {
        tr("When it fails, it prints more lines than the answer has.")
    } else if always(&|_, other| other == actual)
        && !always(&|other, _| other == expected)
        && actual.len() <= LONGEST_SHOWN
        && !actual.contains('\n')
    {
        return Some(tr!("When it fails, it always prints {actual}."));
    } else {
        return of_numbers(&pairs);
    };
    Some(sentence.to_owned())
}

fn of_numbers(pairs: &[(&str, &str)]) -> Option<String> {
    let numbers = |(expected, actual): &(&str, &str)| expected.parse::<i64>().ok().zip(actual.parse::<i64>().ok());
    let pairs: Vec<_> = pairs.iter().map(numbers).collect::<Option<_>>()?;
    let errors: Vec<_> = pairs.iter().map(|&(expected, actual)| i128::from(actual) - i128::from(expected)).collect();
    let (error, is_steady) = (errors[0].abs(), errors.iter().all(|it| *it == errors[0]));
    // A few errors can lean one way by chance.
    let leans = |sign| errors.len() >= 10 && errors.iter().all(|it| it.signum() == sign);
    Some(match errors[0] {
        ..0 if is_steady => tr!("When it fails, its answer is always {error} too small."),
        _ if is_steady => tr!("When it fails, its answer is always {error} too large."),
        _ if pairs.iter().all(|&(expected, actual)| expected.checked_neg() == Some(actual)) => {
            tr("When it fails, its answer has the wrong sign.").to_owned()
        }
        _ if leans(-1) => tr("When it fails, its answer is always too small.").to_owned(),
        _ if leans(1) => tr("When it fails, its answer is always too large.").to_owned(),
        _ => return None,
    })
}
