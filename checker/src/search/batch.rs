//! Tries a few cases in a row on one worker. Programs that can, make all their runs on them at once.

use std::borrow::Cow;
use std::sync::Arc;

use stress_generator::Size;
use stress_runner::{Cancel, Program};

use super::lineup::Cleared;
use super::tally::TriedCase;
use super::{Finding, Lineup, Queued, Suspect};
use crate::cases::Provenance;
use crate::verdict::{Candidate, Examiner};
use crate::{Error, Event, Reason};

/// More would leave one worker idle for longer at the end of a round.
const MOST_CASES: usize = 42;
/// In bytes. A larger input takes longer to answer than to ask about.
const LARGEST_AHEAD: usize = 1024;

/// A suspect or trouble, either of which stops the search, with its place among the cases.
type Hit = (usize, Result<Suspect, Error>);

impl Lineup<'_> {
    /// How many of the `waiting` cases the next worker is to take.
    pub(super) fn batch_length(&self, waiting: &[Queued]) -> usize {
        let is_cheap = |item: &&Queued| matches!(item, Queued::Generated(_)) && self.size_of(**item) != Size::Large;
        let most = if self.programs().any(Program::runs_ahead) { MOST_CASES } else { 1 };
        waiting.iter().take(most).take_while(is_cheap).count().max(1).min(waiting.len())
    }

    /// What becomes of each case before the first hit goes to `keep`, with its place.
    pub(super) fn try_batch(
        &self,
        items: &[Queued],
        measures: bool,
        give_up: Cancel,
        cancel: Cancel,
        keep: &mut dyn FnMut(usize, TriedCase),
    ) -> Option<Hit> {
        let candidates: Vec<_> = items.iter().map(|item| self.candidate(*item, give_up, cancel)).collect();
        let cases = candidates.iter().flatten().flatten().filter(|_| items.len() > 1);
        let texts = cases.map(|it| it.case.text()).filter(|text| text.len() <= LARGEST_AHEAD);
        let texts: Vec<_> = texts.map(Cow::into_owned).collect();
        let inputs: Vec<_> = texts.iter().map(Vec::as_slice).collect();
        let programs = self.programs().filter(|_| !inputs.is_empty());
        let _ahead: Vec<_> = programs.map(|program| program.run_ahead(&inputs, cancel)).collect();

        items.iter().zip(candidates).enumerate().find_map(|(place, (item, candidate))| {
            let tried = match candidate {
                Ok(None) | Err(Error::Cancelled) => Ok(None),
                Ok(Some(it)) => self.try_item(*item, it, measures, give_up, cancel, &mut |entry| keep(place, entry)),
                Err(error) => Err(error),
            };
            Some((place, tried.transpose()?))
        })
    }

    pub(super) fn programs(&self) -> impl Iterator<Item = &Program> {
        self.examiner.problem.programs_with(self.subjects)
    }

    fn size_of(&self, item: Queued) -> Size {
        if let Queued::Generated(index) = item { self.examiner.problem.sources.size_of(index) } else { Size::Small }
    }

    fn candidate(&self, item: Queued, give_up: Cancel, cancel: Cancel) -> Result<Option<Candidate>, Error> {
        match item {
            Queued::Fixed(case) => self.examiner.load(case, cancel),
            Queued::Generated(index) => self.examiner.generate(index, give_up),
        }
    }

    fn try_item(
        &self,
        item: Queued,
        candidate: Candidate,
        measures: bool,
        give_up: Cancel,
        cancel: Cancel,
        keep: &mut dyn FnMut(TriedCase),
    ) -> Result<Option<Suspect>, Error> {
        let (Examiner { session, problem }, size) = (self.examiner, self.size_of(item));
        match self.try_case(&candidate, give_up, cancel) {
            Ok(Finding::Suspect(subject, examined)) => return Ok(Some(Suspect { subject, candidate, examined })),
            Ok(Finding::Clear(cleared)) => {
                if candidate.index.is_some() {
                    session.emit(Event::Passed);
                }
                let tape = match &candidate.provenance {
                    Provenance::Drawn(_, tape) => Some(Arc::clone(tape)),
                    _ if measures => problem.measure(&candidate.case, session, give_up).map(Arc::new),
                    _ => None,
                };
                keep(TriedCase::of(candidate, size, tape, cleared));
            }
            Err(Error::Cancelled) if cancel() => {}
            Err(Error::Cancelled) => keep(TriedCase::of(candidate, size, None, Cleared::unrun(Reason::TimeWasUp))),
            Err(error) => {
                let name = match item {
                    Queued::Fixed(case) => case.name(),
                    Queued::Generated(index) => candidate.provenance.name_case(index),
                };
                return Err(error.on_case(&name, &candidate.case.text()));
            }
        }
        Ok(None)
    }
}
