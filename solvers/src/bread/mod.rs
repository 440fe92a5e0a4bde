//! People walk from base camps to their stores while cells close round them.

mod bit_board;
mod bugs;
mod explain;
mod fast;
mod input;
mod layout;
mod reference;
pub mod simulation;

pub use layout::Layout;

use crate::{Bug, BuiltInProblem, InputError, ProblemInfo, Time};

/// Codetree, "Codetree bread".
pub struct Bread;

const NOBODY_IS_CUT_OFF: &str = "a layout is checked when it is made";

impl BuiltInProblem for Bread {
    type Input = Layout;
    type Answer = Time;
    type Switch = simulation::Variant;

    const INFO: ProblemInfo = ProblemInfo {
        name: "bread",
        aliases: &["codetree-mon-bread"],
        title: "Codetree, 코드트리 빵",
        sizes: layout::MIN_SIDE as u32..=layout::MAX_SIDE as u32,
        samples: &["5 3\n0 0 0 0 0\n1 0 0 0 1\n0 0 0 0 0\n0 1 0 0 0\n0 0 0 0 1\n2 3\n4 4\n5 1\n"],
    };
    const BUGS: &'static [Bug<Self>] = bugs::BUGS;

    fn parse(text: &str) -> Result<Layout, InputError> {
        input::parse(text)
    }

    fn size(layout: &Layout) -> u32 {
        layout.side() as u32
    }

    fn reference(layout: &Layout) -> Time {
        Time(reference::run(layout, drop).expect(NOBODY_IS_CUT_OFF))
    }

    fn fast(layout: &Layout) -> Time {
        Time(fast::solve(layout).expect(NOBODY_IS_CUT_OFF))
    }

    fn solve_with(layout: &Layout, switches: &[Self::Switch]) -> Option<Time> {
        bugs::solve(layout, switches)
    }

    fn explain(layout: &Layout, bugs: &[&Bug<Self>]) -> crate::Explanation {
        explain::explain(layout, bugs)
    }

    fn bug_forms() -> &'static [Bug<Self>] {
        &bugs::FORMS
    }

    fn near_misses() -> &'static [Self::Switch] {
        bugs::NEAR_MISSES
    }

    fn exclude(one: Self::Switch, other: Self::Switch) -> bool {
        bugs::exclude(one, other)
    }
}
