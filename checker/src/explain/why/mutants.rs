//! Builds a program so that edits can be tried on it, and runs it on one test at a time.

use std::sync::Arc;
use std::time::Duration;

use stress_runner::trial::{EditedSource, Trial};
use stress_runner::trust::FinishedRun;
use stress_runner::{Cancel, Program, RunMode};
use stress_syntax::Language;
use stress_syntax::edits::{Edit, EditableSource};

use super::compile_errors;
use super::repair::Repair;
use super::suite::SuiteCase;
use crate::program::helper::feeding_within;
use crate::program::solver::Reply;
use crate::{Error, Verdict};

/// The runner kills a trial that has not stopped itself this long after its limit.
const GRACE: Duration = Duration::from_secs(1);
/// Each build sheds the edits that the compiler names. A group that still fails after this many is given up.
const MOST_BUILDS: usize = 8;

/// How a compiled program is built for trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct BuildOptions {
    /// With probes and switches. Without, each edit needs a build of its own.
    pub(super) is_switched: bool,
    pub(super) is_unoptimized: bool,
}

/// A program with one edit on, or none.
#[derive(Clone)]
pub(super) struct Mutant {
    program: Arc<Program>,
    switch: usize,
}

/// How a run failed.
pub(super) struct Wrong {
    pub(super) verdict: Verdict,
    pub(super) actual: Arc<[u8]>,
}

/// What one run came to.
pub(super) struct Attempt {
    pub(super) failure: Option<Wrong>,
    pub(super) ran_out_of_time: bool,
    pub(super) time: Duration,
    pub(super) lines: Vec<usize>,
}

pub(super) struct MutantBuilder<'a> {
    repair: &'a Repair<'a>,
    source: &'a EditableSource,
    pub(super) options: BuildOptions,
    pub(super) unedited: Mutant,
}

impl<'a> MutantBuilder<'a> {
    /// `None` if it does not compile with these options.
    pub(super) fn new(
        repair: &'a Repair<'a>,
        source: &'a EditableSource,
        options: BuildOptions,
    ) -> Result<Option<Self>, Error> {
        let is_rewritten = options.is_switched && source.language() != Language::Python;
        let text = if is_rewritten { source.switched(&[]).text } else { source.text().to_owned() };
        let program = repair.build(draft(text, options))?.ok();
        Ok(program.map(|program| Self {
            repair,
            source,
            options,
            unedited: Mutant { program: program.into(), switch: 0 },
        }))
    }

    pub(super) fn needs_own_build(&self, edit: &Edit) -> bool {
        self.source.language() != Language::Python && !(self.options.is_switched && self.source.can_switch(edit))
    }

    /// For each edit, the variant that has it, or `None` if it does not compile. They share a build if they can.
    pub(super) fn variants(&self, edits: &[&Edit]) -> Result<Vec<Option<Mutant>>, Error> {
        match edits {
            _ if self.source.language() == Language::Python => Ok(vec![Some(self.unedited.clone()); edits.len()]),
            [edit] if self.needs_own_build(edit) => {
                let program = self.repair.build(draft(edit.apply(self.source.text()), self.options))?.ok();
                Ok(vec![program.map(|program| Mutant { program: program.into(), switch: 0 })])
            }
            _ => self.switched_variants(edits),
        }
    }

    fn switched_variants(&self, edits: &[&Edit]) -> Result<Vec<Option<Mutant>>, Error> {
        let mut variants = vec![None; edits.len()];
        let mut all: Vec<_> = (0..edits.len()).collect();
        all.sort_by_key(|&index| edits[index].position());
        let mut groups = vec![(all, MOST_BUILDS)];
        while let Some((mut group, builds_left)) = groups.pop() {
            if group.is_empty() || builds_left == 0 {
                continue;
            }
            let members: Vec<_> = group.iter().map(|&index| edits[index]).collect();
            let switched = self.source.switched(&members);
            match self.repair.build(draft(switched.text.clone(), self.options))? {
                Ok(program) => {
                    let program = Arc::new(program);
                    for (place, &index) in group.iter().enumerate() {
                        variants[index] = Some(Mutant { program: Arc::clone(&program), switch: place + 1 });
                    }
                }
                Err(said) => {
                    let broken = compile_errors::blamed(&said, &switched, &members, self.source.text());
                    tracing::debug!(edits = group.len(), broken = broken.len(), said, "some edits do not compile");
                    // An edit can cause an error on another line. Halving the group corners it.
                    if broken.is_empty() && group.len() > 1 {
                        groups.push((group.split_off(group.len() / 2), builds_left - 1));
                    } else if broken.is_empty() {
                        continue;
                    }
                    let rest = group.into_iter().enumerate().filter(|(place, _)| !broken.contains(place));
                    groups.push((rest.map(|(_, index)| index).collect(), builds_left - 1));
                }
            }
        }
        Ok(variants)
    }

    /// The text that a trial of this edit is to run, in a language that needs no build.
    pub(super) fn script(&self, edit: &Edit) -> Option<String> {
        (self.source.language() == Language::Python).then(|| edit.apply(self.source.text()))
    }

    /// Runs a variant and judges it. `trial` need not say which edit is on.
    pub(super) fn attempt(
        &self,
        variant: &Mutant,
        trial: Trial,
        test: &SuiteCase,
        cancel: Cancel,
    ) -> Result<Attempt, Error> {
        let input = test.case.text();
        let mut request = feeding_within(2 * trial.time + GRACE, &input, RunMode::Quick);
        request.trial = Some(Trial { edit: variant.switch, ..trial });
        let mut run = variant.program.run(&request, cancel)?;
        let (ran_out_of_time, time, lines) =
            (run.ran_out_of_time(), run.cost().time, std::mem::take(&mut run.notes.lines));
        let (oracle, reply) = (&self.repair.problem.oracle, Reply::Run(run.into()));
        let failure = match oracle.failure(&reply, &test.case, test.answer.as_ref(), RunMode::Normal, cancel) {
            // An edited program prints stranger things than a checker's author foresaw.
            Err(Error::Helper(_)) => Some(Wrong { verdict: Verdict::WrongAnswer, actual: Arc::default() }),
            failure => failure?.map(|failure| Wrong { verdict: failure.verdict, actual: failure.actual }),
        };
        Ok(Attempt { failure, ran_out_of_time, time, lines })
    }
}

impl Mutant {
    /// The same build with its edit off. `None` if that build holds nothing but the edit.
    pub(super) fn switched_off(&self) -> Option<Self> {
        (self.switch > 0).then(|| Self { program: Arc::clone(&self.program), switch: 0 })
    }
}

fn draft(text: String, options: BuildOptions) -> EditedSource {
    EditedSource { text, takes_trials: true, is_unoptimized: options.is_unoptimized, standard: None }
}
