//! Cases from the guess that the examples give, for a statement that was only partly read. The examples often show a
//! rule that the unread lines state, such as that a list is a permutation.

use std::sync::Arc;

use stress_generator::draw::{Knowledge, Plan, WalkJob};
use stress_runner::Cancel;

use super::{Admission, CaseContext, CaseSource, CaseTurn, Generated};
use crate::validate::spec::NamedSpec;
use crate::{Error, Maker};

pub(crate) struct LikeExamples {
    guess: Arc<NamedSpec>,
    knowledge: Arc<Knowledge>,
    admission: Arc<Admission>,
    seed: u64,
}

impl LikeExamples {
    pub(crate) fn new(guess: Arc<NamedSpec>, admission: Arc<Admission>, seed: u64) -> Self {
        Self { knowledge: Arc::new(guess.spec.knowledge().clone()), guess, admission, seed }
    }
}

impl CaseSource for LikeExamples {
    fn maker(&self) -> Maker {
        Maker::Spec
    }

    /// What was read of the statement still holds for each of them.
    fn make(&self, turn: CaseTurn, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error> {
        let (plan, knowledge) = (Plan::new(self.seed, turn.size, turn.number), self.knowledge.clone());
        let walk = self.guess.spec.walk(&WalkJob::Draw { plan, knowledge, keeps_draws: false });
        let case = if walk.is_valid { self.admission.admit(&walk.text, turn.size, context, cancel)? } else { None };
        Ok(case.map(|case| Generated::new(case, Maker::Spec, Maker::Spec.to_string())))
    }
}
