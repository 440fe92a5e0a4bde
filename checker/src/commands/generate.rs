//! `gen`: the generated cases, one by one.

use std::ops::{ControlFlow, Range};

use stress_locale::tr;
use stress_runner::RunMode;

use crate::load::package::Package;
use crate::problem::{Needs, Problem};
use crate::validate::Standing;
use crate::{Error, GeneratedCase, Maker, Reason, Sampling, Session, Setup, Warning};

impl Session {
    /// Hands over the cases with these indices, in order, until `receive` has had enough.
    pub fn generate(
        &self,
        setup: &Setup,
        sampling: &Sampling,
        indices: Range<u64>,
        with_answers: bool,
        mut receive: impl FnMut(GeneratedCase) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let needs =
            Needs { sources: Some(sampling), reference: with_answers || setup.reference.is_some(), ..Needs::default() };
        let (problem, _) = Problem::assemble(self, &Package::load_for_search(setup)?, &setup.judging, needs)?;
        if problem.sources.is_empty() {
            return Err(Error::Usage(
                tr("there is no generator; give one with --generator, or give a --statement or a --spec").to_owned(),
            ));
        }
        if problem.validator.standing() == Standing::Guessed {
            self.warn(Warning::GuessedInputs);
        }
        if let unread @ [_, ..] = &problem.unread()[..] {
            self.warn(Warning::UnreadLines(unread.join(" / ")));
        }
        let cancel = || self.is_interrupted();
        let mut has_made_none = !indices.is_empty();
        for index in indices {
            if cancel() {
                return Err(Error::Cancelled);
            }
            let Some(made) = problem.sources.case(index, problem.context(self), &cancel)? else { continue };
            let input = made.case.text().into_owned();
            let answer = match &problem.oracle.reference {
                Some(reference) if made.maker != Maker::Generator => {
                    reference.answer_if_able(&made.case, RunMode::Normal, &cancel)?
                }
                Some(reference) => {
                    let answer = reference.answer_if_legal(&made.case, &cancel);
                    answer.map_err(|error| error.on_case(&made.provenance.name_case(index), &input))?
                }
                None => Err(Reason::NoReference),
            };
            if let Err(Reason::Illegal(_)) = answer {
                continue;
            }
            has_made_none = false;
            let (shape, expected) = (made.shape.into_owned(), answer.ok().map(|answer| answer.to_vec()));
            if receive(GeneratedCase { case: index, shape, made_by: made.maker, input, expected }).is_break() {
                break;
            }
        }
        if has_made_none { Err(Error::Helper(tr("no source could make a valid case").to_owned())) } else { Ok(()) }
    }
}
