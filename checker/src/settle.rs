//! Settling a failure: nobody is blamed on a warm run's word, and nobody seen to fail is let off.

use std::time::{Duration, Instant};

use stress_runner::{Cancel, Pace, Program};

use crate::judge::{Expected, Failure, Judge};
use crate::problem::Domain;
use crate::solver::Solver;
use crate::{Error, Session, Verdict, Warning};

const RETRIES: usize = 8;
const RETRY_TIME: Duration = Duration::from_secs(2);

impl<D: Domain> Judge<D> {
    /// Repeats a failure that was seen under the full limits, in a new process. `None` clears the subject.
    pub(crate) fn settle(
        &self,
        session: &Session,
        subject: &Solver<D>,
        input: &D::Input,
        seen: Failure,
        cancel: Cancel,
    ) -> Result<Option<Failure>, Error> {
        let expected = match &seen.expected {
            Some(stored) if self.reference.is_none() => Expected::Text(stored.clone()),
            _ => self.expect(input, Pace::Cold, cancel)?,
        };
        let reference = self.reference.as_ref().and_then(Solver::program);
        let reference_has_changed = expected.text().as_deref() != seen.expected.as_deref();
        if let Some(reference) = reference.filter(|_| reference_has_changed && self.checker.is_none()) {
            self.distrust(reference, input, expected.text().as_deref(), cancel)?;
        }
        self.vouch_for(input, expected.text().as_deref(), cancel)?;

        let test = |pace| self.test_against(&expected, subject, input, pace, cancel);
        let started = Instant::now();
        let cold = test(Pace::Cold)?;
        let Some(program) = subject.program() else { return Ok(cold) };
        if let Some(cold) = cold {
            let differs = |other: &Failure| (other.verdict, &other.actual) != (cold.verdict, &cold.actual);
            // What a run has printed by the time that it is stopped is a matter of luck.
            let ends_by_itself = matches!(cold.verdict, Verdict::WrongAnswer | Verdict::RuntimeError);
            if ends_by_itself
                && differs(&seen)
                && (!seen.was_warm || test(Pace::Cold)?.is_none_or(|again| differs(&again)))
            {
                program.report_varying();
            }
            return Ok(Some(cold));
        }
        if reference_has_changed && self.checker.is_none() {
            return Ok(None);
        }
        if seen.verdict == Verdict::TimeLimit && started.elapsed() > program.time_limit() / 4 {
            session.warn(Warning::NearTimeLimit { path: program.path().to_owned() });
            return Ok(None);
        }

        let mut retries = (0..RETRIES).take_while(|_| started.elapsed() < RETRY_TIME);
        let again = retries.find_map(|_| test(Pace::Cold).transpose()).transpose()?;
        let blames_the_host =
            || Ok::<_, Error>(!program.is_warm() || program.shares_a_process() || test(Pace::Usual)?.is_some());
        if again.is_none() && seen.was_warm && blames_the_host()? {
            program.go_cold();
            return Ok(None);
        }
        program.report_varying();
        Ok(Some(again.unwrap_or(seen)))
    }

    /// Deals with a reference that has given two answers: either its warm runs are at fault, or it is.
    fn distrust(
        &self,
        reference: &Program,
        input: &D::Input,
        cold: Option<&[u8]>,
        cancel: Cancel,
    ) -> Result<(), Error> {
        let repeats = |pace| Ok::<_, Error>(self.expect(input, pace, cancel)?.text().as_deref() == cold);
        let mut is_steady_cold = reference.is_warm() && !repeats(Pace::Usual)?;
        for _ in 0..RETRIES {
            is_steady_cold = is_steady_cold && repeats(Pace::Cold)?;
        }
        if !is_steady_cold {
            let path = reference.path().display();
            return Err(Error::Helper(format!("the reference {path} gives different answers to the same input")));
        }
        reference.go_cold();
        Ok(())
    }
}
