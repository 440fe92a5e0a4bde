//! The things that a rule can say of an input or of its answer.

use std::collections::{BTreeSet, HashSet};
use std::hash::Hash;
use std::rc::Rc;

use stress_locale::tr;

use super::Observation;
use super::fields::Field;

const MOST_FIELDS: usize = 8;
const LONGEST_ANSWER: usize = 20;

#[derive(Clone)]
pub(super) struct Condition {
    /// It completes "It fails when …".
    pub(super) text: String,
    /// From 1 for the plainest up.
    pub(super) weight: f64,
    test: Rc<Test>,
}

type Test = dyn Fn(&Observation) -> Option<bool>;
type WordTest = dyn Fn(&[u8]) -> bool;

impl Condition {
    fn new(text: String, weight: f64, test: impl Fn(&Observation) -> Option<bool> + 'static) -> Self {
        Self { text, weight, test: Rc::new(test) }
    }

    fn of_field(name: &str, text: String, weight: f64, test: impl Fn(&Field) -> bool + 'static) -> Self {
        let name = name.to_owned();
        Self::new(text, weight, move |run| run.fields.get(&name).map(&test))
    }

    pub(super) fn holds(&self, run: &Observation) -> bool {
        (self.test)(run) == Some(true)
    }

    pub(super) fn and(&self, other: &Self) -> Self {
        let (text, both) =
            (tr!("{one} and {other}", one = self.text, other = other.text), [self.clone(), other.clone()]);
        Self::new(text, 3.0 * self.weight * other.weight, move |run| Some(both.iter().all(|it| it.holds(run))))
    }
}

/// The constants come from the `failing` runs, of which the first is the smallest.
pub(super) fn candidates(failing: &[&Observation], all: &[Observation]) -> Vec<Condition> {
    let fields = &failing[0].fields.0[..failing[0].fields.0.len().min(MOST_FIELDS)];
    let is_single =
        |name: &str| all.iter().filter_map(|run| run.fields.get(name)).all(|it| it.numbers.len() + it.words.len() <= 1);
    let mut conditions = of_the_answer(&failing[0].expected);
    for (place, field) in fields.iter().enumerate() {
        let seen = || failing.iter().filter_map(|run| run.fields.get(&field.name));
        conditions.extend(match (field.words.is_empty(), is_single(&field.name)) {
            (true, true) => of_a_number(&field.name, &seen().flat_map(|it| it.numbers.iter().copied()).collect()),
            (true, false) => {
                of_a_list(field, seen().filter_map(|it| it.numbers.iter().copied().max()).min().unwrap_or(0))
            }
            (false, is_single) => {
                of_words(field, is_single, &seen().flat_map(|it| it.words.iter().map(Vec::len).max()).collect())
            }
        });
        for other in fields[place + 1..].iter().filter(|it| !it.numbers.is_empty() && !field.numbers.is_empty()) {
            conditions.extend(of_two(&field.name, &other.name, is_single(&field.name) && is_single(&other.name)));
        }
    }
    conditions
}

fn of_the_answer(answer: &str) -> Vec<Condition> {
    let number = |run: &Observation| run.expected.parse::<i128>().ok();
    let mut conditions = vec![
        Condition::new(tr("the answer is negative").to_owned(), 1.6, move |run| Some(number(run)? < 0)),
        Condition::new(tr("the answer does not fit in 32 bits").to_owned(), 1.2, move |run| {
            Some(i32::try_from(number(run)?).is_err())
        }),
    ];
    if answer.len() <= LONGEST_ANSWER && !answer.contains('\n') && !answer.is_empty() {
        for is_equal in [true, false] {
            let text = if is_equal { tr!("the answer is {answer}") } else { tr!("the answer is not {answer}") };
            let answer = answer.to_owned();
            conditions.push(Condition::new(text, 1.5, move |run| Some((run.expected == answer) == is_equal)));
        }
    }
    conditions
}

/// A bound that a little more luck would have lowered is rounded down, so that it holds on fresh inputs.
fn round_down(bound: i128) -> i128 {
    if bound > 12 { 10_i128.pow(bound.ilog10()) } else { bound }
}

fn of_a_number(name: &str, seen: &BTreeSet<i128>) -> Vec<Condition> {
    let Some((&least, &most)) = seen.first().zip(seen.last()) else { return Vec::new() };
    let of = |text, weight, test: Box<dyn Fn(i128) -> bool>| {
        Condition::of_field(name, text, weight, move |field| field.numbers.first().is_some_and(|it| test(*it)))
    };
    let lowest = round_down(least);
    let mut conditions = vec![
        of(format!("{name} = {least}"), 1.0, Box::new(move |it| it == least)),
        of(format!("{name} ≤ {most}"), if most.abs() <= 12 { 1.3 } else { 4.0 }, Box::new(move |it| it <= most)),
        of(format!("{name} ≥ {lowest}"), 1.3, Box::new(move |it| it >= lowest)),
        of(tr!("{name} is negative"), 1.1, Box::new(|it| it < 0)),
        of(tr!("{name} is even"), 1.1, Box::new(|it| it % 2 == 0)),
        of(tr!("{name} is odd"), 1.1, Box::new(|it| it % 2 != 0)),
        of(tr!("{name} is a square"), 1.6, Box::new(|it| it >= 0 && it.isqrt().pow(2) == it)),
        of(tr!("{name} is a power of two"), 1.6, Box::new(|it| it > 0 && it.count_ones() == 1)),
    ];
    let divisor = (3..=100).rev().find(|divisor| seen.iter().all(|it| it % divisor == 0)).filter(|_| seen.len() > 1);
    conditions
        .extend(divisor.map(|it| of(tr!("{name} is a multiple of {it}"), 1.3, Box::new(move |value| value % it == 0))));
    conditions
}

fn of_two(one: &str, other: &str, are_single: bool) -> Vec<Condition> {
    type Comparison = (&'static str, fn(i128, i128) -> bool);
    let comparisons: [Comparison; 5] =
        [("=", |a, b| a == b), ("<", |a, b| a < b), (">", |a, b| a > b), ("≤", |a, b| a <= b), ("≥", |a, b| a >= b)];
    let of = |text: String, weight, test: fn(i128, i128) -> bool| {
        let (one, other) = (one.to_owned(), other.to_owned());
        Condition::new(text, weight, move |run| {
            let (one, other) = (&run.fields.get(&one)?.numbers, &run.fields.get(&other)?.numbers);
            // A single number is compared with each item of a list.
            let mut pairs = one.iter().cycle().zip(other.iter().cycle()).take(one.len().max(other.len()));
            Some((one.len() == other.len() || one.len() == 1 || other.len() == 1) && pairs.any(|(a, b)| test(*a, *b)))
        })
    };
    let mut conditions = Vec::new();
    for (sign, test) in comparisons {
        let comparison = format!("{one} {sign} {other}");
        conditions.push(if are_single {
            of(comparison, 1.2, test)
        } else {
            of(tr!("{comparison} somewhere"), 1.8, test)
        });
    }
    if are_single {
        conditions.push(of(tr!("{one} is a multiple of {other}"), 1.4, |a, b| b != 0 && a % b == 0));
        conditions.push(of(tr!("{one} is a multiple of {other}", one = other, other = one), 1.4, |a, b| {
            a != 0 && b % a == 0
        }));
    }
    conditions
}

fn has_a_repeat<T: Hash + Eq>(items: &[T]) -> bool {
    items.iter().collect::<HashSet<_>>().len() < items.len()
}

fn of_a_list(field: &Field, greatest: i128) -> Vec<Condition> {
    let (name, large) = (&field.name, round_down(greatest));
    type Property = (String, f64, fn(&[i128]) -> bool);
    let properties: [Property; 15] = [
        (tr!("two values of {name} are equal"), 1.1, has_a_repeat),
        (tr!("all values of {name} are equal"), 1.1, |it| it.windows(2).all(|two| two[0] == two[1])),
        (tr!("all values of {name} differ"), 1.4, |it| !has_a_repeat(it)),
        (tr!("two neighbours in {name} are equal"), 1.4, |it| it.windows(2).any(|two| two[0] == two[1])),
        (tr!("{name} holds a negative value"), 1.1, |it| it.iter().any(|it| *it < 0)),
        (tr!("all values of {name} are negative"), 1.1, |it| it.iter().all(|it| *it < 0)),
        (tr!("no value of {name} is positive"), 1.3, |it| it.iter().all(|it| *it <= 0)),
        (tr!("{name} is in rising order"), 1.4, |it| it.is_sorted()),
        (tr!("{name} is in falling order"), 1.4, |it| it.iter().rev().is_sorted()),
        (tr!("{name} is not in rising order"), 1.3, |it| !it.is_sorted()),
        (tr!("the greatest value of {name} comes first"), 1.5, |it| it.first() == it.iter().max()),
        (tr!("the greatest value of {name} comes last"), 1.5, |it| it.last() == it.iter().max()),
        (tr!("the least value of {name} comes first"), 1.5, |it| it.first() == it.iter().min()),
        (tr!("the least value of {name} comes last"), 1.5, |it| it.last() == it.iter().min()),
        (tr!("the sum of {name} does not fit in 32 bits"), 1.3, |it| {
            i32::try_from(it.iter().fold(0_i128, |sum, it| sum.saturating_add(*it))).is_err()
        }),
    ];
    let of = |(text, weight, test): Property| Condition::of_field(name, text, weight, move |it| test(&it.numbers));
    let mut conditions: Vec<_> = properties.into_iter().map(of).collect();
    for value in field.numbers.iter().copied().collect::<BTreeSet<_>>().into_iter().take(6) {
        conditions
            .push(Condition::of_field(name, tr!("{name} holds {value}"), 1.3, move |it| it.numbers.contains(&value)));
    }
    let text = tr!("{name} holds a value of {large} or more");
    conditions.push(Condition::of_field(name, text, 1.6, move |it| it.numbers.iter().any(|it| *it >= large)));
    conditions
}

fn of_words(field: &Field, is_single: bool, lengths: &BTreeSet<usize>) -> Vec<Condition> {
    let (name, longest) = (&field.name, lengths.last().copied().unwrap_or(0));
    let shortest = round_down(lengths.first().copied().unwrap_or(0) as i128) as usize;
    let of = |text, weight, test: Box<WordTest>| {
        Condition::of_field(name, text, weight, move |field| field.words.iter().any(|word| test(word)))
    };
    let mut conditions = Vec::new();
    for byte in
        field.words.concat().into_iter().filter(u8::is_ascii_graphic).collect::<BTreeSet<_>>().into_iter().take(8)
    {
        let value = format!("'{}'", char::from(byte));
        conditions.push(of(tr!("{name} holds {value}"), 1.3, Box::new(move |it| it.contains(&byte))));
        if is_single {
            conditions.push(of(tr!("{name} starts with {value}"), 1.4, Box::new(move |it| it.first() == Some(&byte))));
            conditions.push(of(tr!("{name} ends with {value}"), 1.4, Box::new(move |it| it.last() == Some(&byte))));
        }
    }
    if !is_single {
        let text = tr!("two values of {name} are equal");
        conditions.push(Condition::of_field(name, text, 1.1, |it| has_a_repeat(&it.words)));
        return conditions;
    }
    conditions.extend([
        of(format!("len({name}) = {longest}"), 1.0, Box::new(move |it| it.len() == longest)),
        of(
            format!("len({name}) ≤ {longest}"),
            if longest <= 6 { 1.3 } else { 4.0 },
            Box::new(move |it| it.len() <= longest),
        ),
        of(format!("len({name}) ≥ {shortest}"), 1.3, Box::new(move |it| it.len() >= shortest)),
        of(tr!("{name} is even", name = format!("len({name})")), 1.2, Box::new(|it| it.len() % 2 == 0)),
        of(tr!("{name} is odd", name = format!("len({name})")), 1.2, Box::new(|it| it.len() % 2 == 1)),
        of(tr!("{name} repeats a character"), 1.2, Box::new(has_a_repeat)),
        of(tr!("{name} is one character over and over"), 1.2, Box::new(|it| it.windows(2).all(|two| two[0] == two[1]))),
        of(tr!("{name} is a palindrome"), 1.4, Box::new(|it| it.iter().eq(it.iter().rev()))),
    ]);
    conditions
}
