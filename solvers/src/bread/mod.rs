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

use crate::{Bug, Faulty, Info, InputError, Problem, Time};

/// Codetree, "Codetree bread".
#[derive(Clone, Copy, Debug)]
pub struct Bread;

const NOBODY_IS_CUT_OFF: &str = "a layout is checked when it is made";

impl Problem for Bread {
    type Input = Layout;
    type Answer = Time;

    const INFO: Info = Info {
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

    fn faulty() -> &'static [Faulty<Self>] {
        &bugs::FAULTY
    }

    fn draw(layout: &Layout, mistake: Option<&Faulty<Self>>) -> String {
        explain::explain(layout, mistake)
    }
}
