//! The one minimizer. Inputs have one total order, and only a strictly smaller, valid input that fails
//! with the same verdict is accepted. Passes propose candidates; the earliest success wins.

mod built_in;
mod custom;
mod draws;
mod text;

use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

pub(crate) use built_in::built_in;
pub(crate) use custom::custom;
use stress_runner::{Cancel, Pace};

use crate::judge::{Finding, Judge};
use crate::problem::Domain;
use crate::session::lock;
use crate::solver::Solver;
use crate::source::{Source, fingerprint};
use crate::{Method, Session, Shrink, Verdict};

pub(crate) struct Minimizer<'a, D: Domain> {
    session: &'a Session,
    judge: &'a Judge<D>,
    subject: &'a Solver<D>,
    source: &'a Source<D>,
    pub(crate) best: Finding<D>,
    /// Earlier bests that ran out of hurried time, no two of much the same length.
    pub(crate) trail: Vec<Finding<D>>,
    /// What is left of the budget at `started`.
    budget: Duration,
    started: Instant,
    judged: HashSet<u64>,
    tried_methods: Vec<Method>,
    shrink: Shrink,
}

impl<'a, D: Domain> Minimizer<'a, D> {
    pub(crate) fn new(
        session: &'a Session,
        judge: &'a Judge<D>,
        subject: &'a Solver<D>,
        source: &'a Source<D>,
        best: Finding<D>,
        budget: Duration,
    ) -> Self {
        let (trail, judged, tried_methods, shrink) = Default::default();
        Self {
            session,
            judge,
            subject,
            source,
            best,
            trail,
            budget,
            started: Instant::now(),
            judged,
            tried_methods,
            shrink,
        }
    }

    /// Goes back to `original`, because what followed from it did not fail under the full limits.
    pub(crate) fn restart(&mut self, original: Finding<D>) {
        self.best = original;
        self.judged.clear();
    }

    pub(crate) fn is_out_of_time(&self) -> bool {
        self.session.is_interrupted() || self.started.elapsed() >= self.budget
    }

    pub(crate) fn summary(&self) -> Shrink {
        let methods = if self.shrink.methods.is_empty() { &self.tried_methods } else { &self.shrink.methods };
        Shrink { finished: !self.is_out_of_time(), methods: methods.clone(), ..self.shrink.clone() }
    }

    /// Does something, such as compiling, that the budget is not for.
    fn off_the_clock<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.budget = self.budget.saturating_add(started.elapsed());
        result
    }

    /// Accepts the earliest candidate that improves on the best. `realize` turns a candidate into an
    /// input and whatever else its pass wants back.
    fn attempt<Candidate, Extra: Send>(
        &mut self,
        method: Method,
        candidates: impl Iterator<Item = Candidate> + Send,
        realize: impl Fn(Candidate, Cancel) -> Option<(D::Input, Extra)> + Sync,
    ) -> Option<(usize, Extra)> {
        note(&mut self.tried_methods, method);
        let judged = Mutex::new(Vec::new());
        let won = self.session.earliest(candidates, &|| self.is_out_of_time(), |position, candidate, cancel| {
            let (input, extra) = realize(candidate, cancel).filter(|(input, _)| *input < self.best.input)?;
            let print = fingerprint(&input);
            if self.judged.contains(&print) {
                return None;
            }
            lock(&judged).push((position, print));
            Some((self.failing(input, cancel)?, extra))
        });

        // What came after the winner is forgotten, so that the count of workers leaves no trace.
        let last = won.as_ref().map_or(usize::MAX, |(position, _)| *position);
        for &(_, print) in lock(&judged).iter().filter(|(position, _)| *position <= last) {
            self.shrink.runs += u64::from(self.judged.insert(print));
        }
        let (position, (finding, extra)) = won?;
        self.best = finding;
        self.extend_trail();
        note(&mut self.shrink.methods, method);
        Some((position, extra))
    }

    fn extend_trail(&mut self) {
        let length = |found: &Finding<D>| D::text(&found.input).len();
        if self.best.failure.verdict == Verdict::TimeLimit {
            let own = length(&self.best);
            if self.trail.iter().all(|earlier| length(earlier).abs_diff(own) > own / 10) {
                self.trail.push(self.best.clone());
            }
        }
    }

    /// A candidate on which a helper fails is only discarded.
    fn failing(&self, input: D::Input, cancel: Cancel) -> Option<Finding<D>> {
        if self.judge.objection(&input, Pace::Hurried, cancel).ok()?.is_some() {
            return None;
        }
        let failure = self.judge.test(self.subject, &input, Pace::Hurried, cancel).ok()??;
        let is_same = failure.verdict == self.best.failure.verdict;
        (is_same && self.judge.vouch_for(&input, failure.expected.as_deref(), cancel).is_ok())
            .then_some(Finding { input, failure })
    }

    /// Takes a pass from end to end, and tells whether it helped. After a success, `resume` is given the
    /// same place in the new best's candidates: the earlier ones have just failed, and mostly would again.
    fn sweep(&mut self, mut resume: impl FnMut(&mut Self, usize) -> Option<usize>) -> bool {
        let (mut place, mut has_helped) = (0, false);
        while let Some(position) = resume(self, place) {
            place += position;
            has_helped = true;
        }
        has_helped
    }
}

fn note(methods: &mut Vec<Method>, method: Method) {
    if !methods.contains(&method) {
        methods.push(method);
    }
}

/// `most`, half of it, and so on down to 1: the sizes of a cut, boldest first.
fn halvings(most: u64) -> impl Iterator<Item = u64> + Clone {
    std::iter::successors(Some(most), |size| Some(size / 2)).take_while(|&size| size > 0)
}

/// Values below `value`, boldest first: the smallest few, then ever smaller steps down.
fn lower_than(value: u64) -> impl Iterator<Item = u64> + Clone {
    const SMALLEST_FEW: u64 = 4;
    let doublings = (2..u64::BITS).map(|power| 1 << power).step_by(2).take_while(move |&small| small < value / 2);
    let steps = halvings(value / 2).map(move |step| value - step).filter(|&lower| lower >= SMALLEST_FEW);
    (0..value.min(SMALLEST_FEW)).chain(doublings).chain(steps)
}
