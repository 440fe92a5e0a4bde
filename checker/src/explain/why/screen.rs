//! Runs one edit on the suite, and stops as soon as the rest could teach nothing.

use std::sync::Mutex;
use std::time::Duration;

use stress_runner::Cancel;
use stress_runner::trial::Trial;
use stress_syntax::edits::Edit;

use super::baseline::{Baseline, Measured};
use super::mutants::{Attempt, Mutant, MutantBuilder};
use crate::session::lock;
use crate::{Error, Verdict};

/// A target that may take this long comes after a few passing tests, which turn most edits away for less.
const COSTLY: Duration = Duration::from_millis(400);
const FEW: usize = 8;

/// How far an edit got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Screened {
    /// It crashes, or fails just as the program did.
    Useless,
    /// It was stopped on the target. With more time it might pass.
    Slow,
    /// It gives the target another wrong answer.
    Differs,
    /// It passes the target, and this many passing tests before one that it breaks.
    Breaks {
        after: usize,
    },
    /// It passes the target and breaks nothing, but still fails this share of the failing tests.
    Partial {
        unmended: f64,
    },
    Passes,
}

pub(super) struct Screen<'a> {
    pub(super) builder: &'a MutantBuilder<'a>,
    pub(super) baseline: &'a Baseline,
    /// The passing tests, with those that have lately turned an edit away at the front.
    order: Mutex<Vec<usize>>,
}

/// An edit that is ready to run.
pub(super) struct ReadyMutant<'a> {
    screen: &'a Screen<'a>,
    variant: &'a Mutant,
    script: Option<String>,
    cancel: Cancel<'a>,
}

impl<'a> Screen<'a> {
    pub(super) fn new(builder: &'a MutantBuilder<'a>, baseline: &'a Baseline) -> Self {
        Self { builder, baseline, order: Mutex::new((0..baseline.passing.len()).collect()) }
    }

    pub(super) fn ready(&'a self, edit: &Edit, variant: &'a Mutant, cancel: Cancel<'a>) -> ReadyMutant<'a> {
        ReadyMutant { screen: self, variant, script: self.builder.script(edit), cancel }
    }
}

impl ReadyMutant<'_> {
    pub(super) fn screen(&self, limit: Duration) -> Result<Screened, Error> {
        let baseline = self.screen.baseline;
        if limit >= COSTLY && !self.is_harmless()? {
            return Ok(Screened::Useless);
        }
        let attempt = self.attempt(&baseline.target, limit)?;
        if let Some(failure) = attempt.failure {
            let is_another = baseline.target.failure.as_ref().is_some_and(|own| own.actual != failure.actual);
            return Ok(match failure.verdict {
                _ if attempt.ran_out_of_time => Screened::Slow,
                Verdict::WrongAnswer if is_another => Screened::Differs,
                _ => Screened::Useless,
            });
        }
        if let Some(after) = self.first_broken(usize::MAX)? {
            return Ok(Screened::Breaks { after });
        }
        Ok(match self.unmended()?.len() {
            0 => Screened::Passes,
            unmended => Screened::Partial { unmended: unmended as f64 / (baseline.failing.len() + 1) as f64 },
        })
    }

    /// Whether a few of the passing tests still pass.
    pub(super) fn is_harmless(&self) -> Result<bool, Error> {
        Ok(self.first_broken(FEW)?.is_none())
    }

    pub(super) fn holds_outside_the_guess(&self) -> Result<bool, Error> {
        let mut outside = self.screen.baseline.failing_outside.iter();
        outside.try_fold(true, |holds, measured| Ok(holds && self.passes(measured)?))
    }

    /// The indices of the failing tests that still fail.
    pub(super) fn unmended(&self) -> Result<Vec<usize>, Error> {
        let (baseline, mut unmended) = (self.screen.baseline, Vec::new());
        for (index, measured) in baseline.failing.iter().enumerate() {
            let attempt = self.attempt(measured, baseline.patient_limit(measured))?;
            // An edit that hangs on one would probably cost as much on each of the rest.
            if attempt.ran_out_of_time {
                unmended.extend(index..baseline.failing.len());
                break;
            }
            unmended.extend(attempt.failure.map(|_| index));
        }
        Ok(unmended)
    }

    fn first_broken(&self, most: usize) -> Result<Option<usize>, Error> {
        let order = lock(&self.screen.order).clone();
        for (place, index) in order.into_iter().take(most).enumerate() {
            if !self.passes(&self.screen.baseline.passing[index])? {
                let mut order = lock(&self.screen.order);
                order.retain(|other| *other != index);
                order.insert(0, index);
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    fn passes(&self, measured: &Measured) -> Result<bool, Error> {
        Ok(self.attempt(measured, self.screen.baseline.patient_limit(measured))?.failure.is_none())
    }

    fn attempt(&self, measured: &Measured, time: Duration) -> Result<Attempt, Error> {
        let trial = Trial { script: self.script.as_deref(), time, ..Trial::default() };
        self.screen.builder.attempt(self.variant, trial, &measured.test, self.cancel)
    }
}
