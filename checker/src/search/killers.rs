//! Tries the inputs that are made against a library which the solution uses.

use stress_generator::draw::{Killer, Partition};
use stress_syntax::KillerTargets;

use super::{Finding, Searcher, Suspect};
use crate::Error;
use crate::verdict::{Candidate, Examiner};

pub(crate) fn killers_for(targets: KillerTargets) -> Vec<Killer> {
    let quicksorts = [Partition::Hoare, Partition::Lomuto, Partition::Sedgewick, Partition::Copying];
    let killers = [
        (Killer::UnorderedMap, targets.unordered_map),
        (Killer::PythonDict, targets.python_dict),
        (Killer::PythonSet, targets.python_set),
        (Killer::SpfaChain, true),
        (Killer::SpfaGrid, true),
        (Killer::ThueMorseText, targets.wrapping_hash),
        (Killer::ThueMorseWords, targets.wrapping_hash),
        (Killer::Quicksort(Partition::DualPivot), targets.arrays_sort || targets.own_quicksort),
    ];
    let killers = quicksorts.map(|it| (Killer::Quicksort(it), targets.own_quicksort)).into_iter().chain(killers);
    killers.filter_map(|(killer, is_wanted)| is_wanted.then_some(killer)).collect()
}

impl Searcher<'_> {
    /// The first killer that the solution fails. None is started once the search's time is up.
    pub(super) fn try_killers(&mut self) -> Result<Option<Suspect>, Error> {
        let (lineup, Examiner { session, problem }) = (self.lineup, self.lineup.examiner);
        let Some(drawn) = &problem.drawn else { return Ok(None) };
        let (started, left) = (std::time::Instant::now(), self.duration.map(|all| all.saturating_sub(self.searched)));
        let is_time_up = || left.is_some_and(|left| started.elapsed() >= left);
        let in_time = self.killers.iter().take_while(|_| !is_time_up());
        let hit = session.earliest(in_time, &|| session.is_interrupted(), |_, &killer, cancel| {
            let made = drawn.killing(killer, problem.context(session), cancel).transpose()?;
            let tried = made.and_then(|made| {
                let candidate = Candidate { index: None, ..Candidate::generated(made, 0) };
                Ok((lineup.try_case(&candidate, &|| cancel() || is_time_up(), cancel)?, candidate))
            });
            match tried {
                Ok((Finding::Suspect(subject, examined), candidate)) => {
                    Some(Ok(Suspect { subject, candidate, examined }))
                }
                // The reference may use the same library.
                Ok(_) | Err(Error::Cancelled | Error::Helper(_)) => None,
                Err(error) => Some(Err(error)),
            }
        });
        self.searched += started.elapsed();
        hit.map(|(_, suspect)| suspect).transpose()
    }
}
