//! How the default output validator of ICPC packages compares tokens, under the flags that a package gives it.

use stress_locale::tr;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct DefaultValidator {
    case_sensitive: bool,
    pub(crate) space_change_sensitive: bool,
    absolute: Option<f64>,
    relative: Option<f64>,
}

impl DefaultValidator {
    pub(crate) fn with_flags(flags: &[String]) -> Result<Self, String> {
        let (mut validator, mut flags) = (Self::default(), flags.iter());
        while let Some(flag) = flags.next() {
            let mut tolerance = || {
                let value = flags.next().and_then(|value| number(value.as_bytes())).filter(|value| *value >= 0.0);
                value.map(Some).ok_or(tr!("`{flag}` must be followed by a number, such as 1e-6"))
            };
            match flag.as_str() {
                "case_sensitive" => validator.case_sensitive = true,
                "space_change_sensitive" => validator.space_change_sensitive = true,
                "float_absolute_tolerance" => validator.absolute = tolerance()?,
                "float_relative_tolerance" => validator.relative = tolerance()?,
                "float_tolerance" => [validator.absolute, validator.relative] = [tolerance()?; 2],
                _ => return Err(tr!("the default output validator has no flag `{flag}`")),
            }
        }
        Ok(validator)
    }

    /// As cargo-compete compares reals.
    pub(crate) fn with_tolerances(absolute: Option<f64>, relative: Option<f64>) -> Self {
        Self { case_sensitive: true, space_change_sensitive: false, absolute, relative }
    }

    /// One that accepts whatever either accepts.
    pub(crate) fn or(self, other: Self) -> Self {
        let wider = |one: Option<f64>, other: Option<f64>| one.into_iter().chain(other).reduce(f64::max);
        Self {
            case_sensitive: self.case_sensitive && other.case_sensitive,
            space_change_sensitive: self.space_change_sensitive && other.space_change_sensitive,
            absolute: wider(self.absolute, other.absolute),
            relative: wider(self.relative, other.relative),
        }
    }

    pub(super) fn same_token(self, expected: &[u8], actual: &[u8]) -> bool {
        match self.absolute.or(self.relative).and_then(|_| number(expected)) {
            Some(wanted) => number(actual).map(|given| (wanted - given).abs()).is_some_and(|error| {
                self.absolute.is_some_and(|most| error <= most)
                    || self.relative.is_some_and(|most| error <= most * wanted.abs())
            }),
            None if self.case_sensitive => expected == actual,
            None => expected.eq_ignore_ascii_case(actual),
        }
    }
}

fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|value: &f64| value.is_finite())
}

#[cfg(test)]
mod tests;
