//! What all of a program's wrong outputs have in common.

use stress_locale::tr;

use super::{Observation, RunResult};

const LONGEST_SHOWN: usize = 20;
/// Fewer errors than this can lean one way by chance.
const FEWEST_LEANING: usize = 10;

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
    } else if always(&|_, other| other == actual) && !always(&|other, _| other == expected) && is_short(actual) {
        return Some(tr!("When it fails, it always prints {actual}."));
    } else if always(&|other, given| (other, given) == (expected, actual))
        && pairs.len() >= FEWEST_LEANING
        && [expected, actual].iter().all(|it| is_short(it) && it.contains(char::is_alphabetic))
    {
        return Some(tr!("When it fails, it always prints {actual} in place of {expected}."));
    } else {
        return of_numbers(&pairs).or_else(|| of_lists(&pairs));
    };
    Some(sentence.to_owned())
}

fn is_short(output: &str) -> bool {
    output.len() <= LONGEST_SHOWN && !output.contains('\n')
}

/// For outputs of several numbers.
fn of_lists(pairs: &[(&str, &str)]) -> Option<String> {
    let numbers = |text: &str| text.split_whitespace().map(|it| it.parse::<i64>().ok()).collect::<Option<Vec<_>>>();
    let pairs = pairs.iter().map(|(expected, actual)| numbers(expected).zip(numbers(actual)));
    let pairs = pairs.collect::<Option<Vec<_>>>().filter(|all| all.len() >= FEWEST_LEANING)?;
    let always = |test: fn(&[i64], &[i64]) -> bool| pairs.iter().all(|(expected, actual)| test(expected, actual));
    let sentence = if always(|expected, actual| actual.len() < expected.len()) {
        tr("When it fails, it prints too few numbers.")
    } else if always(|expected, actual| actual.len() > expected.len()) {
        tr("When it fails, it prints too many numbers.")
    } else if !always(|expected, actual| actual.len() == expected.len() && actual != expected) {
        return None;
    } else if always(|expected, actual| actual.iter().zip(expected).all(|(own, right)| own <= right)) {
        tr("When it fails, each wrong number is too small.")
    } else if always(|expected, actual| actual.iter().zip(expected).all(|(own, right)| own >= right)) {
        tr("When it fails, each wrong number is too large.")
    } else {
        return None;
    };
    Some(sentence.to_owned())
}

fn of_numbers(pairs: &[(&str, &str)]) -> Option<String> {
    let numbers = |(expected, actual): &(&str, &str)| expected.parse::<i64>().ok().zip(actual.parse::<i64>().ok());
    let pairs: Vec<_> = pairs.iter().map(numbers).collect::<Option<_>>()?;
    let errors: Vec<_> = pairs.iter().map(|&(expected, actual)| i128::from(actual) - i128::from(expected)).collect();
    let (error, is_steady) = (errors[0].abs(), errors.iter().all(|it| *it == errors[0]));
    let leans = |sign| errors.len() >= FEWEST_LEANING && errors.iter().all(|it| it.signum() == sign);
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
