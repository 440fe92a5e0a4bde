//! Asks the other references before anyone is blamed on the word of the first.

use stress_locale::tr;
use stress_runner::{Cancel, Ending, Program, RunMode};

use super::Oracle;
use super::witnesses::Witness;
use crate::input::Case;
use crate::program::helper::{HelperCall, feeding_within, output_of};
use crate::session::Session;
use crate::{Doubt, Error, Verdict, Warning};

/// What hangs on the references' answer to one input.
#[derive(Clone, Copy)]
pub(crate) struct Stakes {
    /// How the solution has failed.
    pub(crate) verdict: Verdict,
    /// Whether a reference in the minority loses a vote. On an illegal input, right ones may differ.
    pub(crate) counts_votes: bool,
}

enum Vote {
    Agrees,
    Prints(Vec<u8>),
    Fails(String),
    /// It needs more time than the problem gives.
    Abstains,
}

impl Oracle {
    /// The first objection of another reference to the `answer`.
    pub(super) fn objection(
        &self,
        session: &Session,
        case: &Case,
        answer: &[u8],
        stakes: Stakes,
        cancel: Cancel,
    ) -> Result<Option<Doubt>, Error> {
        let Some((first, others)) = self.witnesses.references.split_first() else { return Ok(None) };
        let (mut agreeing, mut objecting, mut doubt) = (vec![first], Vec::new(), None);
        for other in others.iter().filter(|other| !other.is_dropped()) {
            let built = other.plain.get(cancel, || session.build_if_possible(&other.recipe, cancel))?;
            let Some(program) = built else { continue };
            let (objection, output) = match self.vote(other, program, case, answer, cancel)? {
                Vote::Agrees => {
                    agreeing.push(other);
                    continue;
                }
                Vote::Abstains => {
                    let is_too_slow_too = stakes.verdict == Verdict::TimeLimit && self.has_accepted_references();
                    doubt = doubt.or(is_too_slow_too.then(|| Doubt::OtherTooSlow(other.name.clone())));
                    continue;
                }
                _ if *other.fails_a_sample.get(cancel, || self.fails_a_sample(other, program, cancel))? => {
                    other.drop_now();
                    continue;
                }
                Vote::Prints(output) => (Doubt::Disagreement(first.name.clone(), other.name.clone()), Some(output)),
                Vote::Fails(detail) => (Doubt::OtherFails { name: other.name.clone(), detail }, None),
            };
            if !stakes.counts_votes {
                return Ok(doubt.or(Some(objection)));
            }
            doubt.get_or_insert(objection);
            objecting.push((other, output));
        }

        if stakes.counts_votes {
            let outputs: Vec<_> = objecting.iter().filter_map(|(_, output)| output.as_deref()).collect();
            let backers = |one: &&[u8]| outputs.iter().filter(|other| self.comparison.accepts(one, other)).count();
            let losers = match outputs.iter().map(backers).max() {
                Some(most) if most > agreeing.len() => agreeing,
                _ if agreeing.len() > objecting.len() => objecting.iter().map(|(other, _)| *other).collect(),
                _ => Vec::new(),
            };
            for dropped in losers.into_iter().filter(|loser| loser.lose_a_vote()) {
                let cause = tr("the other references keep outvoting it").to_owned();
                session.warn(Warning::DroppedReference { name: dropped.name.clone(), cause });
            }
        }
        Ok(doubt)
    }

    fn has_accepted_references(&self) -> bool {
        self.reference.as_ref().is_some_and(|reference| reference.is_accepted)
    }

    fn vote(
        &self,
        other: &Witness,
        program: &Program,
        case: &Case,
        answer: &[u8],
        cancel: Cancel,
    ) -> Result<Vote, Error> {
        let text = case.text();
        let call = HelperCall::new(program, feeding_within(other.time_limit, &text, RunMode::Normal), cancel);
        let run = other.crashes.believed_run(call)?;
        Ok(match output_of("reference", program, &run) {
            Err(_) if matches!(run.ending, Ending::TimeLimit(_)) => Vote::Abstains,
            Err(_) => Vote::Fails(run.detail()),
            Ok(output) if self.rejection(case, Some(answer), &output, RunMode::Normal, cancel)?.is_none() => {
                Vote::Agrees
            }
            Ok(output) => Vote::Prints(output),
        })
    }

    fn fails_a_sample(&self, other: &Witness, program: &Program, cancel: Cancel) -> Result<bool, Error> {
        let Some(reference) = &self.reference else { return Ok(false) };
        for sample in self.witnesses.samples() {
            let Ok(answer) = reference.answer_if_able(&sample, RunMode::Normal, cancel)? else { continue };
            match self.vote(other, program, &sample, &answer, cancel)? {
                Vote::Fails(_) => return Ok(true),
                Vote::Prints(_) if !self.has_several_answers => return Ok(true),
                _ => {}
            }
        }
        Ok(false)
    }
}
