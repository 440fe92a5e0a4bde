//! Reads the values of options, and refuses those that make no sense.

use std::num::NonZeroUsize;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use stress_checker::{Compare, Maker};
use stress_locale::tr;

const LONGEST_LIMIT: Duration = Duration::from_secs(24 * 60 * 60);
const MB: u64 = 1 << 20;
const MOST_JOBS: usize = 1024;

/// An integer that JSON and TOML keep exactly.
pub(super) fn exact_integer() -> RangedU64ValueParser {
    clap::value_parser!(u64).range(..=1 << 53)
}

/// A bare number is in seconds.
pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let parsed = match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
        Err(_) => humantime::parse_duration(text).ok(),
    };
    parsed.ok_or_else(|| tr("a time is a number and a unit, such as 500ms, 2s or 5m").to_owned())
}

pub(super) fn time_limit(text: &str) -> Result<Duration, String> {
    if text.parse().is_ok_and(|seconds: u32| seconds >= 100) {
        return Err(tr!("write {text}ms or {text}s"));
    }
    let limit = Some(duration(text)?).filter(|limit| (Duration::from_millis(1)..=LONGEST_LIMIT).contains(limit));
    limit.ok_or_else(|| tr("a time limit is from 1ms to 24h").to_owned())
}

/// As on judges, a megabyte is 2²⁰ bytes. A bare number is in those.
pub(super) fn memory_limit(text: &str) -> Result<u64, String> {
    let bytes = parse_size::Config::new().with_binary().with_default_factor(MB).parse_size(text).ok();
    let bytes = bytes.filter(|bytes| (MB..=MB * MB).contains(bytes));
    bytes.ok_or_else(|| tr("a memory limit is from 1MB to 1TB, such as 512MB").to_owned())
}

pub(super) fn tolerance(text: &str) -> Result<f64, String> {
    let error = text.parse().ok().filter(|error: &f64| (0.0..1.0).contains(error));
    error.ok_or_else(|| tr("a tolerance is an error below 1, not a count of digits, such as 1e-6").to_owned())
}

pub(super) fn jobs(text: &str) -> Result<NonZeroUsize, String> {
    let jobs = text.parse().ok().filter(|jobs: &NonZeroUsize| jobs.get() <= MOST_JOBS);
    jobs.ok_or_else(|| tr!("the workers are from 1 to {MOST_JOBS}"))
}

pub(super) fn comparison() -> impl TypedValueParser<Value = Compare> {
    PossibleValuesParser::new(["tokens", "lines", "exact"].map(PossibleValue::new)).map(|name| match &*name {
        "lines" => Compare::Lines,
        "exact" => Compare::Exact,
        _ => Compare::Tokens,
    })
}

pub(super) fn maker() -> impl TypedValueParser<Value = Maker> {
    PossibleValuesParser::new(["generator", "spec", "validator", "mutation"]).map(|name| match &*name {
        "spec" => Maker::Spec,
        "validator" => Maker::Validator,
        "mutation" => Maker::Mutation,
        _ => Maker::Generator,
    })
}

/// Under a name of its own, so that clap takes it for one value and not for a repeated option.
pub(super) type ArgumentWords = Vec<String>;

/// Splits at spaces, and honours quotes. No shell is run.
pub(super) fn words(text: &str) -> Result<ArgumentWords, String> {
    shlex::split(text).ok_or_else(|| tr("a quote is not closed").to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_with_or_without_a_unit() {
        for text in ["1.5", "1.5s", "1500ms", "1s 500ms"] {
            assert_eq!(time_limit(text), Ok(Duration::from_millis(1500)), "{text}");
        }
        for text in ["", "2000", "0s", "-1", "nan", "inf", "1e99", "2 parsecs", "9999999999999y"] {
            assert!(time_limit(text).is_err(), "{text}");
        }
    }

    #[test]
    fn sizes_are_binary_and_in_megabytes_by_default() {
        for text in ["512", "512MB", "512 mb", "512M", "512MiB", "0.5GB"] {
            assert_eq!(memory_limit(text), Ok(512 * MB), "{text}");
        }
        for text in ["", "0", "-1", "512B", "9PB", "lots"] {
            assert!(memory_limit(text).is_err(), "{text}");
        }
    }
}
