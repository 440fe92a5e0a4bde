//! An ICPC package's `problem.yaml`, in the legacy format or that of 2025-09.

use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::path::Path;
use std::time::Duration;

use regex_lite::{Captures, Regex};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_norway::Value;
use stress_locale::tr;

use crate::Error;
use crate::load::package::files::{fault_in, read_settings, time_limit};

const LEGACY_VERSIONS: [&str; 2] = ["legacy", "legacy-icpc"];
/// The earlier names are those of 2025-09's drafts.
const VERSIONS: [&str; 4] = ["2025-09", "2025-09-draft", "2023-07", "2023-07-draft"];
/// The keys of either version that have no bearing on a verdict here.
const OTHER_KEYS: &str = "name uuid version author credits source source_url license rights_owner embargo_until \
    keywords languages grading allow_file_writing";
const USUAL_MEMORY_MB: u32 = 2048;
const USUAL_OUTPUT_MB: u32 = 8;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct IcpcSettings {
    problem_format_version: Option<String>,
    #[serde(rename = "type")]
    kinds: WordList,
    validation: WordList,
    pub(super) validator_flags: WordList,
    limits: Option<StatedLimits>,
    constants: Option<BTreeMap<String, Value>>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct StatedLimits {
    time_limit: Option<f64>,
    time_multiplier: Option<f64>,
    time_multipliers: Option<Multipliers>,
    time_resolution: Option<f64>,
    memory: Option<NonZeroU32>,
    output: Option<NonZeroU32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Multipliers {
    ac_to_time_limit: Option<f64>,
}

/// How a time limit follows from the slowest run of an accepted submission.
#[derive(Clone, Copy)]
pub(crate) struct TimeRule {
    multiplier: f64,
    /// The limit is a multiple of this.
    resolution: Duration,
}

impl TimeRule {
    pub(crate) fn limit(self, slowest: Duration) -> Duration {
        let steps = (slowest.div_duration_f64(self.resolution) * self.multiplier).ceil();
        self.resolution.saturating_mul((steps as u32).max(1))
    }
}

impl IcpcSettings {
    pub(super) fn is_legacy(&self) -> bool {
        self.problem_format_version.as_deref().is_none_or(|version| LEGACY_VERSIONS.contains(&version))
    }

    /// Whether the type of the problem, or the legacy kind of validation, has this word.
    pub(super) fn is(&self, kind: &str) -> bool {
        self.kinds.0.iter().chain(&self.validation.0).any(|word| word == kind)
    }

    /// Fails if it asks for something that is unknown or not supported.
    pub(super) fn check(&self) -> Result<(), String> {
        let version = self.problem_format_version.as_deref().unwrap_or_default();
        if !self.is_legacy() && !VERSIONS.contains(&version) {
            return Err(tr!("version `{version}` of the format is not supported; legacy and 2025-09 are"));
        }
        let supported = ["pass-fail", "scoring", "interactive", "default", "custom", "score"];
        match self.kinds.0.iter().chain(&self.validation.0).find(|word| !supported.contains(&word.as_str())) {
            Some(kind) => Err(tr!("`{kind}` problems are not supported")),
            None => Ok(()),
        }
    }

    /// A misspelt key would otherwise change the verdicts unnoticed.
    pub(super) fn unknown_keys(&self) -> impl Iterator<Item = &String> {
        self.others.keys().filter(|key| !OTHER_KEYS.split(' ').any(|known| known == *key))
    }

    pub(super) fn memory_limit(&self) -> u64 {
        u64::from(self.limits.and_then(|limits| limits.memory).map_or(USUAL_MEMORY_MB, NonZeroU32::get)) << 20
    }

    pub(super) fn output_limit(&self) -> u64 {
        u64::from(self.limits.and_then(|limits| limits.output).map_or(USUAL_OUTPUT_MB, NonZeroU32::get)) << 20
    }

    pub(super) fn time_limit(&self) -> Result<Option<Duration>, String> {
        self.limits.and_then(|limits| limits.time_limit).map(time_limit).transpose()
    }

    pub(super) fn time_rule(&self) -> Result<TimeRule, String> {
        let limits = self.limits.unwrap_or_default();
        let stated = limits.time_multipliers.and_then(|it| it.ac_to_time_limit).or(limits.time_multiplier);
        let multiplier = stated.unwrap_or(if self.is_legacy() { 5.0 } else { 2.0 });
        if !(1.0..=1000.0).contains(&multiplier) {
            return Err(tr!("{multiplier} cannot be a time multiplier"));
        }
        Ok(TimeRule { multiplier, resolution: time_limit(limits.time_resolution.unwrap_or(1.0))? })
    }

    /// `text` with a value for each `{{name}}` and `{{name.variant}}`, if it names any constant.
    pub(super) fn with_constants(&self, text: &str) -> Option<String> {
        let constants = self.constants.as_ref()?;
        let sequence = Regex::new(r"\{\{(\w+)(?:\.(\w+))?\}\}").expect("the pattern is valid");
        let filled = sequence.replace_all(text, |found: &Captures| {
            let variant = found.get(2).map_or("value", |variant| variant.as_str());
            let constant = constants.get(&found[1]);
            let value = constant.and_then(|it| it.get(variant).or((variant == "value").then_some(it)));
            value.and_then(scalar).unwrap_or_else(|| found[0].to_owned())
        });
        (filled != text).then(|| filled.into_owned())
    }

    /// One of the package's YAML files. One that is missing or empty sets nothing.
    pub(super) fn read_yaml<T: DeserializeOwned + Default>(&self, file: &Path) -> Result<T, Error> {
        if !file.is_file() {
            return Ok(T::default());
        }
        let text = read_settings(file)?;
        let parsed = serde_norway::from_str::<Option<T>>(self.with_constants(&text).as_ref().unwrap_or(&text));
        parsed.map(Option::unwrap_or_default).map_err(|cause| fault_in(file, cause))
    }
}

/// A list, or one string of words.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct WordList(pub(super) Vec<String>);

impl TryFrom<Value> for WordList {
    type Error = &'static str;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        let words = match &value {
            Value::Null => Some(Vec::new()),
            Value::Sequence(items) => items.iter().map(scalar).collect(),
            _ => scalar(&value).map(|text| text.split_whitespace().map(str::to_owned).collect()),
        };
        words.map(Self).ok_or(tr("expected a string, or a list of strings"))
    }
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        Value::Bool(truth) => Some(truth.to_string()),
        _ => None,
    }
}

/// The time limit that DOMjudge and problemtools keep beside `problem.yaml`.
pub(super) fn time_limit_beside(folder: &Path) -> Result<Option<Duration>, Error> {
    for (name, key) in [(".timelimit", None), ("domjudge-problem.ini", Some("timelimit"))] {
        let file = folder.join(name);
        let text = if file.is_file() { read_settings(&file)?.to_lowercase() } else { continue };
        let value = match key {
            Some(key) => text.lines().find_map(|line| line.trim().strip_prefix(key)?.trim().strip_prefix('=')),
            None => Some(text.as_str()),
        };
        let Some(value) = value.map(|value| value.trim().trim_matches(['"', '\''])) else { continue };
        let seconds = value.parse().map_err(|_| tr!("`{value}` is not a number of seconds"));
        return seconds.and_then(time_limit).map(Some).map_err(|cause| fault_in(&file, cause));
    }
    Ok(None)
}

#[cfg(test)]
mod tests;
