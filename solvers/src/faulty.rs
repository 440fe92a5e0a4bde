//! Builds a problem's faulty programs: each form of each known bug, and each pair of them.

use crate::problem::{Bug, Divergence, Faulty, Form, Problem};

/// A form of a known bug, and the switches that make the problem's usual program have it.
pub(crate) struct Fault<Switch> {
    pub(crate) form: Form,
    pub(crate) switches: Vec<Switch>,
}

impl<Switch> Fault<Switch> {
    /// Each bug just as it is listed. `switches` are in the same order.
    pub(crate) fn listed<P: Problem>(bugs: &[Bug<P>], switches: impl IntoIterator<Item = Switch>) -> Vec<Self> {
        let fault = |(bug, switch): (&Bug<P>, _)| Self {
            form: Form { name: bug.name, mistake: bug.mistake.to_owned(), rule: bug.rule },
            switches: vec![switch],
        };
        bugs.iter().zip(switches).map(fault).collect()
    }
}

/// A problem's usual program, with switches for its mistakes.
pub(crate) struct Usual<P: Problem, Switch> {
    pub(crate) solve: fn(&P::Input, &[Switch]) -> Option<P::Answer>,
    pub(crate) divergence: fn(&P::Input, &[Switch]) -> Option<Divergence>,
    /// Whether the two decide the same thing, so that no program has both.
    pub(crate) exclude: fn(Switch, Switch) -> bool,
}

impl<P: Problem, Switch: Copy + Send + Sync + 'static> Usual<P, Switch> {
    /// Those with one fault come first, in the order given.
    pub(crate) fn with_one_or_two(&self, faults: &[Fault<Switch>]) -> Vec<Faulty<P>> {
        let can_combine = |&[one, other]: &[usize; 2]| {
            let (one, other) = (&faults[one].switches, &faults[other].switches);
            one.iter().all(|&one| other.iter().all(|&other| !(self.exclude)(one, other) && !(self.exclude)(other, one)))
        };
        let pairs = (0..faults.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
        let choices = (0..faults.len()).map(|alone| vec![alone]).chain(pairs.filter(can_combine).map(Vec::from));
        choices.map(|parts| self.with(faults, parts)).collect()
    }

    fn with(&self, faults: &[Fault<Switch>], parts: Vec<usize>) -> Faulty<P> {
        let switches: Vec<_> = parts.iter().flat_map(|&part| faults[part].switches.clone()).collect();
        let (solve, divergence, same_switches) = (self.solve, self.divergence, switches.clone());
        Faulty {
            bugs: parts.iter().map(|&part| faults[part].form.clone()).collect(),
            parts,
            solve: Box::new(move |input| solve(input, &switches)),
            divergence: Box::new(move |input| divergence(input, &same_switches)),
        }
    }
}
