//! The usual program, with a switch for each known mistake.

use self::RouteMistake::*;
use stress_locale::{tr, untranslated};

use super::input::LAST;
use super::reference::{self, Hop, Move};
use super::{HideAndSeek, Pair, Routes};
use crate::problem::{Bug, Divergence};

const RANGE_RULE: &str = untranslated("A route may use every position from 0 to 100000.");

pub(super) const BUGS: &[Bug<HideAndSeek>] = &[
    Bug {
        name: "start-equals-destination",
        mistake: untranslated("prints time 1 when N = K"),
        rule: untranslated("When N = K the time is 0, by one route with no moves."),
        switches: &[EarlyReturn],
    },
    Bug {
        name: "duplicate-level-node",
        mistake: untranslated("skips a visited position, and so loses a second path to it on the same level"),
        rule: untranslated("Routes that meet at the same position in the same second all count."),
        switches: &[SkipsRevisits],
    },
    Bug {
        name: "one-to-two-counted-once",
        mistake: untranslated("treats +1 and *2 from 1 as one way"),
        rule: untranslated("From 1, +1 and *2 are two different ways to reach 2."),
        switches: &[NeverDoublesOne],
    },
    Bug {
        name: "never-overshoots",
        mistake: untranslated("never goes past the larger of N and K"),
        rule: untranslated("A quickest route may go past K and step back."),
        switches: &[NeverOvershoots],
    },
    Bug {
        name: "upper-border-excluded",
        mistake: untranslated("cannot step onto 100000"),
        rule: RANGE_RULE,
        switches: &[NeverLandsOn(LAST)],
    },
    Bug {
        name: "zero-excluded",
        mistake: untranslated("cannot step onto 0"),
        rule: RANGE_RULE,
        switches: &[NeverLandsOn(0)],
    },
];

#[derive(Clone, Copy, PartialEq)]
pub enum RouteMistake {
    EarlyReturn,
    /// The program queues one entry for each route, and expands only the first at each position.
    SkipsRevisits,
    NeverDoublesOne,
    NeverOvershoots,
    NeverLandsOn(u32),
}

fn is_forbidden(pair: Pair, step: Hop, mistakes: &[RouteMistake]) -> bool {
    mistakes.iter().any(|&mistake| match mistake {
        NeverDoublesOne => step.from == 1 && step.by == Move::Double,
        NeverOvershoots => step.to > pair.start().max(pair.target()),
        NeverLandsOn(position) => step.to == position,
        EarlyReturn | SkipsRevisits => false,
    })
}

fn returns_early(pair: Pair, mistakes: &[RouteMistake]) -> bool {
    mistakes.contains(&EarlyReturn) && pair.start() == pair.target()
}

fn steps_from(from: u32) -> impl Iterator<Item = Hop> {
    let step = move |by: Move| Some(Hop { from, by, to: by.apply(from)? });
    Move::ALL.into_iter().filter_map(step)
}

/// A search by levels with a count for each position, which never takes a forbidden step.
pub(super) fn solve(&pair: &Pair, mistakes: &[RouteMistake]) -> Option<Routes> {
    if returns_early(pair, mistakes) {
        return Some(Routes { seconds: 1, ways: 1 });
    }
    let skips_revisits = mistakes.contains(&SkipsRevisits);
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
            let is_useful = |&step: &Hop| !settled[step.to as usize] && !is_forbidden(pair, step, mistakes);
            for Hop { to, .. } in steps_from(position).filter(is_useful) {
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

pub(super) fn divergence(&pair: &Pair, mistakes: &[RouteMistake]) -> Option<Divergence> {
    if returns_early(pair, mistakes) {
        return Some(Divergence { step: 0, instead: tr("returns early with time 1").to_owned() });
    }
    let merged = mistakes.contains(&SkipsRevisits).then(|| first_merged_route(pair)).flatten();
    first_forbidden_route(pair, mistakes).into_iter().chain(merged).min_by_key(|divergence| divergence.step)
}

fn first_forbidden_route(pair: Pair, mistakes: &[RouteMistake]) -> Option<Divergence> {
    let routes = reference::routes(pair);
    routes.iter().enumerate().find_map(|(index, route)| {
        let Hop { from, by, to } = *route.iter().find(|&&step| is_forbidden(pair, step, mistakes))?;
        let instead = tr!("loses this route, as it never moves {} from {from} to {to}", by.name());
        Some(Divergence { step: index, instead })
    })
}

/// The first route that joins an earlier one before the target.
fn first_merged_route(pair: Pair) -> Option<Divergence> {
    let routes = reference::routes(pair);
    routes.iter().enumerate().find_map(|(index, route)| {
        let joins_earlier = |&(second, step): &(usize, &Hop)| {
            let mut earlier = routes[..index].iter().map(|other| other[second]);
            step.to != pair.target() && earlier.any(|other| other.to == step.to && other != *step)
        };
        let (_, Hop { to, .. }) = route.iter().enumerate().find(joins_earlier)?;
        let instead = tr!("loses this route at {to}, which an earlier route has just visited");
        Some(Divergence { step: index, instead })
    })
}
