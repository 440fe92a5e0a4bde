//! Runs the program with its arithmetic and its memory checked, on the failing input and on inputs that pass.

use std::cell::OnceCell;

use stress_locale::tr;
use stress_runner::probe::{Poison, Probe};
use stress_runner::{Ending, Program};

use super::complaint::{Complaint, Effect};
use super::investigation::{Investigation, Retry, RetryOutcome};
use crate::{Cause, CauseKind, Verdict};

pub(super) struct Checked {
    pub(super) retry: Retry,
    /// Those made on the failing input.
    pub(super) complaints: Vec<Complaint>,
    program: Program,
    controls: OnceCell<Vec<Control>>,
}

/// A checked run on an input that the plain program passes.
pub(super) struct Control {
    pub(super) bytes: usize,
    complaints: Vec<Complaint>,
    /// If not, it might have gone on to make any complaint.
    is_whole: bool,
}

impl Control {
    pub(super) fn has(&self, complaint: &Complaint) -> bool {
        self.complaints.iter().any(|own| own.is_like(complaint))
    }

    pub(super) fn is_free_of(&self, complaint: &Complaint) -> bool {
        self.is_whole && !self.has(complaint)
    }
}

/// `None` for a language that has no checks.
pub(super) fn run(investigation: &Investigation) -> Option<Checked> {
    let program = investigation.build(Probe::Checks(Poison::default()))?;
    let retry = investigation.retry(&program, investigation.patience())?;
    let complaints = Complaint::all_in(&retry.stderr, &investigation.listing);
    Some(Checked { retry, complaints, program, controls: OnceCell::new() })
}

impl Checked {
    pub(super) fn controls(&self, investigation: &Investigation) -> &[Control] {
        let control = |case| {
            let run = investigation.run(&self.program, case, investigation.patience())?;
            let complaints = Complaint::all_in(&run.stderr, &investigation.listing);
            Some(Control { bytes: case.text().len(), complaints, is_whole: run.ending == Ending::Exited(0) })
        };
        self.controls.get_or_init(|| investigation.passes().iter().filter_map(control).collect())
    }

    /// Whether no passing input draws this complaint.
    pub(super) fn is_new(&self, complaint: &Complaint, investigation: &Investigation) -> bool {
        !self.controls(investigation).iter().any(|control| control.has(complaint))
    }

    /// The first fault that only the failing input shows, and the one that a crash comes from. Overflow in
    /// arithmetic and of the stack have experiments of their own.
    pub(super) fn faults(&self, investigation: &Investigation) -> Vec<Cause> {
        let has_crashed = investigation.failure.verdict == Verdict::RuntimeError;
        let is_a_fault = |complaint: &&Complaint| match (complaint.kind, complaint.effect) {
            (CauseKind::RecursionDepth, _) | (CauseKind::Overflow, Effect::Quiet) => false,
            (_, Effect::Crash) => has_crashed,
            (_, Effect::Quiet) => true,
        };
        let mut causes: Vec<Cause> = Vec::new();
        for complaint in self.complaints.iter().filter(is_a_fault) {
            let is_a_sequel = causes.iter().any(|first| {
                complaint.effect == Effect::Quiet || first.line == Some(complaint.line) || first.kind == complaint.kind
            });
            if !is_a_sequel && let Some(grounds) = self.grounds(complaint, investigation) {
                let cause = Cause::new(complaint.kind, Some(complaint.line), complaint.sentence.clone() + &grounds);
                causes.push(Cause { callers: complaint.calls[1..].to_vec(), ..cause });
                if complaint.effect == Effect::Crash {
                    break;
                }
            }
        }
        causes
    }

    /// What ties a complaint to the failure, as a sentence to add. It is `None` if nothing does.
    fn grounds(&self, complaint: &Complaint, investigation: &Investigation) -> Option<String> {
        if complaint.effect == Effect::Crash {
            return Some(String::new());
        }
        let clean = self.controls(investigation).iter().filter(|control| control.is_free_of(complaint)).count();
        if self.is_new(complaint, investigation) && clean > 0 {
            return Some(not_on_passes(clean));
        }
        // A stray access may be harmless on some inputs by luck. It is still to blame if the program passes once
        // the checks have moved its arrays apart, or if nothing else accounts for a crash.
        let is_mended = self.retry.outcome == RetryOutcome::Passes && investigation.is_steady();
        let failure = investigation.failure;
        let is_bare_signal = matches!(failure.detail.as_deref(), Some("SIGSEGV" | "SIGABRT" | "SIGILL" | "SIGBUS"));
        let is_alone =
            self.complaints.iter().all(|other| other.line == complaint.line || other.kind == CauseKind::Overflow);
        let is_to_blame = if self.is_new(complaint, investigation) {
            is_mended || failure.verdict == Verdict::RuntimeError
        } else {
            clean > 0 && is_alone && (is_mended || is_bare_signal)
        };
        is_to_blame.then(String::new)
    }
}

pub(super) fn not_on_passes(count: usize) -> String {
    match count {
        1 => tr(" That does not happen on an input that it passes.").to_owned(),
        _ => tr!(" That happens on none of {count} inputs that it passes."),
    }
}
