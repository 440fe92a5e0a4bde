//! The usual program, with a switch for each known mistake.

use std::sync::LazyLock;

use super::input::LAST;
use super::reference::{self, Move, Step};
use super::{HideAndSeek, Pair, Routes};
use crate::faulty::{Fault, Usual};
use crate::problem::{Bug, Divergence, Faulty};

const RANGE_RULE: &str = "A route may use every position from 0 to 100000.";

pub(super) static BUGS: &[Bug<HideAndSeek>] = &[
    Bug {
        name: "start-equals-destination",
        mistake: "prints time 1 when N = K",
        rule: "When N = K the time is 0, by one route with no moves.",
        solve: |pair| solve(pair, &[Mistake::EarlyReturn]),
    },
    Bug {
        name: "duplicate-level-node",
        mistake: "skips a visited position, and so loses a second path to it on the same level",
        rule: "Routes that meet at the same position in the same second all count.",
        solve: |pair| solve(pair, &[Mistake::SkipsRevisits]),
    },
    Bug {
        name: "one-to-two-counted-once",
        mistake: "treats +1 and *2 from 1 as one way",
        rule: "From 1, +1 and *2 are two different ways to reach 2.",
        solve: |pair| solve(pair, &[Mistake::NeverDoublesOne]),
    },
    Bug {
        name: "never-overshoots",
        mistake: "never goes past the larger of N and K",
        rule: "A quickest route may go past K and step back.",
        solve: |pair| solve(pair, &[Mistake::NeverOvershoots]),
    },
    Bug {
        name: "upper-border-excluded",
        mistake: "cannot step onto 100000",
        rule: RANGE_RULE,
        solve: |pair| solve(pair, &[Mistake::NeverLandsOn(LAST)]),
    },
    Bug {
        name: "zero-excluded",
        mistake: "cannot step onto 0",
        rule: RANGE_RULE,
        solve: |pair| solve(pair, &[Mistake::NeverLandsOn(0)]),
    },
];

pub(super) static FAULTY: LazyLock<Vec<Faulty<HideAndSeek>>> = LazyLock::new(|| {
    use Mistake::*;
    let listed = [EarlyReturn, SkipsRevisits, NeverDoublesOne, NeverOvershoots, NeverLandsOn(LAST), NeverLandsOn(0)];
    Usual { solve, divergence, exclude: |_, _| false }.with_one_or_two(&Fault::listed(BUGS, listed))
});

#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    EarlyReturn,
    /// The program queues one entry for each route, and expands only the first at each position.
    SkipsRevisits,
    NeverDoublesOne,
    NeverOvershoots,
    NeverLandsOn(u32),
}

fn is_forbidden(pair: Pair, step: Step, mistakes: &[Mistake]) -> bool {
    mistakes.iter().any(|&mistake| match mistake {
        Mistake::NeverDoublesOne => step.from == 1 && step.by == Move::Double,
        Mistake::NeverOvershoots => step.to > pair.start().max(pair.target()),
        Mistake::NeverLandsOn(position) => step.to == position,
        Mistake::EarlyReturn | Mistake::SkipsRevisits => false,
    })
}

fn returns_early(pair: Pair, mistakes: &[Mistake]) -> bool {
    mistakes.contains(&Mistake::EarlyReturn) && pair.start() == pair.target()
}

fn steps_from(from: u32) -> impl Iterator<Item = Step> {
    let step = move |by: Move| Some(Step { from, by, to: by.apply(from)? });
    Move::ALL.into_iter().filter_map(step)
}

/// A search by levels with a count for each position, which never takes a forbidden step.
fn solve(&pair: &Pair, mistakes: &[Mistake]) -> Option<Routes> {
    if returns_early(pair, mistakes) {
        return Some(Routes { seconds: 1, ways: 1 });
    }
    let skips_revisits = mistakes.contains(&Mistake::SkipsRevisits);
    let mut ways = vec![0; LAST as usize + 1];
    let mut settled = vec![false; LAST as usize + 1];
    let (mut level, mut next_level) = (vec![pair.start()], Vec::new());
    let mut seconds = 0;
    ways[pair.start() as usize] = 1;
    while !level.is_empty() {
        if let ways @ 1.. = ways[pair.target() as usize] {
            return Some(Routes { seconds, ways });
        }
        for &position in &level {
            settled[position as usize] = true;
        }
        for position in level.drain(..) {
            let is_useful = |&step: &Step| !settled[step.to as usize] && !is_forbidden(pair, step, mistakes);
            for Step { to, .. } in steps_from(position).filter(is_useful) {
                if ways[to as usize] == 0 {
                    next_level.push(to);
                }
                ways[to as usize] += if skips_revisits { 1 } else { ways[position as usize] };
            }
        }
        std::mem::swap(&mut level, &mut next_level);
        seconds += 1;
    }
    None
}

fn divergence(&pair: &Pair, mistakes: &[Mistake]) -> Option<Divergence> {
    if returns_early(pair, mistakes) {
        return Some(Divergence { step: 0, instead: "returns early with time 1".to_owned() });
    }
    let merged = mistakes.contains(&Mistake::SkipsRevisits).then(|| first_merged_route(pair)).flatten();
    first_forbidden_route(pair, mistakes).into_iter().chain(merged).min_by_key(|divergence| divergence.step)
}

fn first_forbidden_route(pair: Pair, mistakes: &[Mistake]) -> Option<Divergence> {
    let routes = reference::routes(pair);
    routes.iter().enumerate().find_map(|(index, route)| {
        let Step { from, by, to } = *route.iter().find(|&&step| is_forbidden(pair, step, mistakes))?;
        let instead = format!("loses this route, as it never moves {} from {from} to {to}", by.name());
        Some(Divergence { step: index, instead })
    })
}

/// The first route that joins an earlier one before the target.
fn first_merged_route(pair: Pair) -> Option<Divergence> {
    let routes = reference::routes(pair);
    routes.iter().enumerate().find_map(|(index, route)| {
        let joins_earlier = |&(second, step): &(usize, &Step)| {
            let mut earlier = routes[..index].iter().map(|other| other[second]);
            step.to != pair.target() && earlier.any(|other| other.to == step.to && other != *step)
        };
        let (_, Step { to, .. }) = route.iter().enumerate().find(joins_earlier)?;
        let instead = format!("loses this route at {to}, which an earlier route has just visited");
        Some(Divergence { step: index, instead })
    })
}
