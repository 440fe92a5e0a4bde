//! Two usual programs, each with one known mistake at a time.

use super::input::LAST;
use super::reference::{self, Move, Step};
use super::{HideAndSeek, Pair, Routes};
use crate::problem::{Bug, Divergence};

const RANGE_RULE: &str = "A route may use every position from 0 to 100000.";

pub(super) const BUGS: &[Bug<HideAndSeek>] = &[
    Bug {
        name: "start-equals-destination",
        mistake: "prints time 1 when N = K",
        rule: "When N = K the time is 0, by one route with no moves.",
        solve: |&pair| {
            if pair.start() == pair.target() {
                return Some(Routes { seconds: 1, ways: 1 });
            }
            queue_every_path(pair, Revisits::Expanded)
        },
        divergence: |pair| {
            let instead = "returns early with time 1".to_owned();
            (pair.start() == pair.target()).then_some(Divergence { step: 0, instead })
        },
    },
    Bug {
        name: "duplicate-level-node",
        mistake: "skips a visited position, and so loses a second path to it on the same level",
        rule: "Routes that meet at the same position in the same second all count.",
        solve: |&pair| queue_every_path(pair, Revisits::Skipped),
        divergence: |&pair| first_merged_route(pair),
    },
    Bug {
        name: "one-to-two-counted-once",
        mistake: "treats +1 and *2 from 1 as one way",
        rule: "From 1, +1 and *2 are two different ways to reach 2.",
        solve: |&pair| count_ways(pair, doubles_one),
        divergence: |&pair| first_forbidden_route(pair, doubles_one),
    },
    Bug {
        name: "never-overshoots",
        mistake: "never goes past the larger of N and K",
        rule: "A quickest route may go past K and step back.",
        solve: |&pair| count_ways(pair, overshoots),
        divergence: |&pair| first_forbidden_route(pair, overshoots),
    },
    Bug {
        name: "upper-border-excluded",
        mistake: "cannot step onto 100000",
        rule: RANGE_RULE,
        solve: |&pair| count_ways(pair, lands_on::<LAST>),
        divergence: |&pair| first_forbidden_route(pair, lands_on::<LAST>),
    },
    Bug {
        name: "zero-excluded",
        mistake: "cannot step onto 0",
        rule: RANGE_RULE,
        solve: |&pair| count_ways(pair, lands_on::<0>),
        divergence: |&pair| first_forbidden_route(pair, lands_on::<0>),
    },
];

fn doubles_one(_: Pair, step: Step) -> bool {
    step.from == 1 && step.by == Move::Double
}

fn overshoots(pair: Pair, step: Step) -> bool {
    step.to > pair.start().max(pair.target())
}

fn lands_on<const POSITION: u32>(_: Pair, step: Step) -> bool {
    step.to == POSITION
}

fn steps_from(from: u32) -> impl Iterator<Item = Step> {
    let step = move |by: Move| Some(Step { from, by, to: by.apply(from)? });
    Move::ALL.into_iter().filter_map(step)
}

/// What a program does on popping a position that it has popped before.
#[derive(PartialEq)]
enum Revisits {
    Expanded,
    Skipped,
}

/// A search by levels that queues one entry for each path, and marks a position when it pops it.
fn queue_every_path(pair: Pair, revisits: Revisits) -> Option<Routes> {
    let mut visited = vec![false; LAST as usize + 1];
    let (mut level, mut next_level) = (vec![pair.start()], Vec::new());
    let (mut seconds, mut ways) = (0, 0);
    while !level.is_empty() {
        for position in level.drain(..) {
            if position == pair.target() {
                ways += 1;
                continue;
            }
            if revisits == Revisits::Skipped && visited[position as usize] {
                continue;
            }
            visited[position as usize] = true;
            let neighbours = steps_from(position).map(|step| step.to);
            next_level.extend(neighbours.filter(|&next| !visited[next as usize]));
        }
        if ways > 0 {
            return Some(Routes { seconds, ways });
        }
        std::mem::swap(&mut level, &mut next_level);
        seconds += 1;
    }
    None
}

/// A search by levels with a count for each position, which never takes a forbidden step.
fn count_ways(pair: Pair, is_forbidden: impl Fn(Pair, Step) -> bool) -> Option<Routes> {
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
            let is_useful = |&step: &Step| !settled[step.to as usize] && !is_forbidden(pair, step);
            for Step { to, .. } in steps_from(position).filter(is_useful) {
                if ways[to as usize] == 0 {
                    next_level.push(to);
                }
                ways[to as usize] += ways[position as usize];
            }
        }
        std::mem::swap(&mut level, &mut next_level);
        seconds += 1;
    }
    None
}

fn first_forbidden_route(pair: Pair, is_forbidden: fn(Pair, Step) -> bool) -> Option<Divergence> {
    let routes = reference::routes(pair);
    routes.iter().enumerate().find_map(|(index, route)| {
        let Step { from, by, to } = *route.iter().find(|&&step| is_forbidden(pair, step))?;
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
