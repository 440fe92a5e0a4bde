//! Which edits are worth trying, and in what order.

use stress_syntax::Language;
use stress_syntax::edits::{Edit, Remedy};

use super::baseline::Baseline;
use super::mutants::MutantBuilder;
use crate::{CauseKind, Counterexample, Verdict};

/// A product of two numbers with fewer digits than this fits in an `int`.
const DIGITS_OF_A_LARGE_NUMBER: usize = 5;
/// The edits that share a build. A Java method may hold only 64 KB of code. C++ takes seconds for a thousand edits,
/// and the mend is mostly among the first few hundred.
const BATCH: usize = 1200;
const JAVA_BATCH: usize = 600;
const CPP_BATCH: usize = 350;
/// An edit that needs its own build costs as much as hundreds of others, so few are tried. Those that a cause calls
/// for come first.
const FIRST_OWN_BUILDS: usize = 6;
const MOST_OWN_BUILDS: usize = 16;
const LEAST_PROMISE_FOR_OWN_BUILD: f64 = 0.05;
const OWN_BUILD_SHARE: f64 = 0.05;

pub(super) struct Ranked {
    pub(super) edit: Edit,
    promise: f64,
    /// Whether it is a remedy for just the trouble that a cause or the verdict names.
    is_called_for: bool,
}

/// The most promising first. `implicated` says how far the causes point at a line, from 0 to 1.
pub(super) fn ranked(
    edits: Vec<Edit>,
    baseline: &Baseline,
    found: &Counterexample,
    implicated: impl Fn(usize) -> f64,
) -> Vec<Ranked> {
    let has_cause = |kind| found.causes.iter().any(|cause| cause.kind == kind);
    let texts = [found.input.as_str(), &found.actual, found.expected.as_deref().unwrap_or_default()];
    let mut numbers = texts.iter().flat_map(|text| text.split(|it: char| !it.is_ascii_digit()));
    let has_large_numbers = numbers.any(|number| number.len() >= DIGITS_OF_A_LARGE_NUMBER);

    let given = texts[0].split_whitespace().chain(texts[2].split_whitespace());
    let needs_64_bits = given.filter_map(|word| word.parse::<i64>().ok()).any(|number| i32::try_from(number).is_err());

    let rank = |edit: Edit| {
        let (is_called_for, fit) = match edit.remedy {
            Remedy::General | Remedy::SpecialCase => (false, 1.0),
            Remedy::WiderType => {
                (needs_64_bits || has_cause(CauseKind::Overflow), if has_large_numbers { 0.5 } else { 0.02 })
            }
            Remedy::LargerArray => {
                (has_cause(CauseKind::OutOfRange), if found.verdict == Verdict::WrongAnswer { 0.1 } else { 1.0 })
            }
            Remedy::Speed => (found.verdict == Verdict::TimeLimit, 0.0),
        };
        // A line that nearly every run reaches has a suspicion of about 0.7, so a power is needed to tell lines apart.
        let suspicion = baseline.suspicion(edit.line).max(0.5).powi(4) * (1.0 + 3.0 * implicated(edit.line));
        let promise = edit.likelihood * suspicion * if is_called_for { 4.0 } else { fit };
        (promise > 0.0 && (edit.acts_elsewhere || baseline.may_reach(edit.line))).then_some(Ranked {
            edit,
            promise,
            is_called_for,
        })
    };
    let mut ranked: Vec<_> = edits.into_iter().filter_map(rank).collect();
    ranked.sort_by(|one, other| other.promise.total_cmp(&one.promise));
    ranked
}

/// The first `count` that share a build, with those that a cause calls for and those that drop a test on their lines.
pub(super) fn likeliest(mut ranked: Vec<Ranked>, count: usize, builder: &MutantBuilder) -> Vec<Ranked> {
    let (mut shared, mut alone) = (0..count, 0..FIRST_OWN_BUILDS);
    let mut likeliest: Vec<_> = ranked
        .extract_if(.., |it| match builder.needs_own_build(&it.edit) {
            true => it.is_called_for && alone.next().is_some(),
            false => it.edit.remedy != Remedy::SpecialCase && shared.next().is_some(),
        })
        .collect();
    likeliest.extend(
        ranked.into_iter().filter(|it| it.edit.drops_a_test && !builder.needs_own_build(&it.edit)).take(count / 5),
    );
    likeliest
}

/// The edits of each build, in the order in which they are tried.
pub(super) fn batches(ranked: Vec<Ranked>, builder: &MutantBuilder, language: Language) -> Vec<Vec<Edit>> {
    let (mut alone, shared): (Vec<_>, Vec<_>) = ranked.into_iter().partition(|it| builder.needs_own_build(&it.edit));
    alone.sort_by_key(|it| !it.is_called_for);
    alone.retain(|it| it.promise >= LEAST_PROMISE_FOR_OWN_BUILD);
    alone.truncate(if shared.is_empty() { usize::MAX } else { MOST_OWN_BUILDS });
    let batch = |ranked: &[Ranked]| {
        (
            ranked[0].is_called_for,
            ranked.len() == 1,
            ranked[0].promise,
            ranked.iter().map(|it| it.edit.clone()).collect(),
        )
    };
    let shared = shared.chunks(match language {
        Language::Java => JAVA_BATCH,
        Language::Cpp => CPP_BATCH,
        _ => BATCH,
    });
    let mut batches: Vec<(_, _, _, Vec<_>)> = alone.chunks(1).chain(shared).map(batch).collect();
    let worth = |(is_called_for, is_alone, promise, _): &(bool, bool, f64, _)| match (is_alone, is_called_for) {
        (true, true) => f64::MAX,
        (true, false) => promise * OWN_BUILD_SHARE,
        (false, _) => *promise,
    };
    batches.sort_by(|one, other| worth(other).total_cmp(&worth(one)));
    batches.into_iter().map(|(.., edits)| edits).collect()
}
