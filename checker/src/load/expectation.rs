//! What a package says of its own submissions and validators, which its check against itself puts to the test.

use std::fmt;
use std::ops::BitOr;
use std::path::PathBuf;

use stress_locale::tr;
use stress_runner::Recipe;

use crate::{Verdict, Warning};

#[derive(Clone, Default)]
pub(crate) struct Expectations {
    /// The submissions that are not references.
    pub(crate) submissions: Vec<Submission>,
    /// Validators that hold only some of the rules, because the others cannot be run. They can fault a stored
    /// test, but cannot vouch for a new input.
    pub(crate) partial_validators: Vec<Vec<Recipe>>,
    pub(crate) invalid_inputs: Vec<PathBuf>,
    pub(crate) outputs: Vec<JudgedOutput>,
    /// What the check has to leave out.
    pub(crate) skipped: Vec<Warning>,
}

/// The file `NAME.out`, beside its `NAME.in` and `NAME.ans`.
#[derive(Clone)]
pub(crate) struct JudgedOutput {
    pub(crate) file: PathBuf,
    pub(crate) is_right: bool,
}

#[derive(Clone)]
pub(crate) struct Submission {
    pub(crate) recipe: Recipe,
    pub(crate) expected: Expected,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Expected {
    /// Every test gives one of these.
    pub(crate) permitted: Verdicts,
    /// For each of these sets, some test gives one of its verdicts.
    pub(crate) required: Vec<Verdicts>,
}

impl Expected {
    pub(crate) fn only(permitted: Verdicts) -> Self {
        Self { permitted, required: Vec::new() }
    }

    pub(crate) fn sometimes(required: Verdicts) -> Self {
        Self { permitted: Verdicts::ANY, required: vec![required] }
    }

    /// It passes the tests on which it does not fail in this way.
    pub(crate) fn fails_only_by(verdicts: Verdicts) -> Self {
        Self { permitted: Verdicts::ACCEPTED | verdicts, required: vec![verdicts] }
    }
}

/// A set of the four verdicts that packages speak of.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(try_from = "Vec<String>")]
pub(crate) struct Verdicts(u8);

impl Verdicts {
    pub(crate) const ACCEPTED: Self = Self(1);
    pub(crate) const WRONG: Self = Self(2);
    pub(crate) const SLOW: Self = Self(4);
    pub(crate) const CRASH: Self = Self(8);
    pub(crate) const REJECTED: Self = Self(2 | 4 | 8);
    pub(crate) const ANY: Self = Self(1 | 2 | 4 | 8);

    /// What a judge may call a run that ended so.
    pub(crate) fn of(verdict: Option<Verdict>) -> Self {
        match verdict {
            None => Self::ACCEPTED,
            Some(Verdict::WrongAnswer) => Self::WRONG,
            Some(Verdict::TimeLimit) => Self::SLOW,
            Some(Verdict::RuntimeError | Verdict::MemoryLimit) => Self::CRASH,
            // Judges differ on what to call endless output.
            Some(Verdict::OutputLimit) => Self::REJECTED,
        }
    }

    /// By its abbreviation in a package's settings.
    pub(crate) fn named(name: &str) -> Result<Self, String> {
        match name {
            "AC" => Ok(Self::ACCEPTED),
            "WA" => Ok(Self::WRONG),
            "TLE" => Ok(Self::SLOW),
            "RE" | "RTE" => Ok(Self::CRASH),
            _ => Err(tr!("`{name}` is no verdict; the verdicts are AC, WA, TLE and RTE")),
        }
    }

    pub(crate) fn shared_with(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl TryFrom<Vec<String>> for Verdicts {
    type Error = String;

    fn try_from(names: Vec<String>) -> Result<Self, String> {
        names.iter().try_fold(Self::default(), |all, name| Ok(all | Self::named(name)?))
    }
}

impl BitOr for Verdicts {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// As the end of "it is meant to …".
impl fmt::Display for Verdicts {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::REJECTED {
            return formatter.write_str(tr("be rejected"));
        }
        let phrases = [
            (Self::ACCEPTED, "pass"),
            (Self::WRONG, tr("give a wrong answer")),
            (Self::SLOW, tr("break the time limit")),
            (Self::CRASH, "crash"),
        ];
        let own: Vec<_> = phrases.into_iter().filter(|(verdict, _)| self.meets(*verdict)).map(|(_, it)| it).collect();
        formatter.write_str(&own.join(" or "))
    }
}
