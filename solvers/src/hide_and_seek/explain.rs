//! Draws the quickest routes.

use std::collections::HashMap;

use stress_locale::{counted, tr};

use super::reference::{self, Hop};
use super::{HideAndSeek, Pair, Routes};
use crate::Bug;
use crate::picture::{Explanation, Picture};

/// The most routes listed, apart from a marked one.
const ROUTES_LISTED: usize = 8;
/// The shortest run of equal unit moves that is folded into one.
const SHORTEST_FOLDED: usize = 3;

pub(super) fn explain(pair: Pair, bugs: &[&Bug<HideAndSeek>]) -> Explanation {
    let routes = reference::routes(pair);
    let mut picture = Picture::new(&pair, bugs, super::bugs::divergence);
    let (start, target) = (pair.start(), pair.target());
    picture.row("", &tr!("The quickest routes from {start} to {target}."));
    picture.row("", tr("Moves are in brackets; [-1x5] is five moves of -1."));
    picture.blank_line();
    let route: Vec<_> = legs(routes.first().map_or(&[], Vec::as_slice), continues_walk).collect();
    let stops: Vec<_> = [start].into_iter().chain(route.iter().map(|leg| leg.to)).map(|it| it.to_string()).collect();
    for (place, Leg { from, moves, to }) in route.iter().enumerate() {
        picture.frame_of(vec![stops.clone()], &[crate::grid::Cell::new(0, place + 1)], format!("{from} {moves} {to}"));
    }
    let mut omitted = 0_u32;
    for (index, route) in routes.iter().enumerate() {
        if index < ROUTES_LISTED || picture.is_marked(index) {
            picture.step(index, &format!("{:>3}. ", index + 1), &describe(start, route));
        } else {
            omitted += 1;
        }
    }
    if omitted > 0 {
        picture.row("        ", &tr!("and {}", counted(omitted, "{} more route")));
    }
    let best = reference::search(pair);
    if start != target {
        count_by_second(&mut picture, &routes, &best);
    }
    let Routes { seconds, ways } = best[target as usize];
    picture.finish(&format!("{}, {}", counted(seconds, "{} second"), counted(ways, "{} way")))
}

/// One move, or a run of equal ones.
struct Leg {
    from: u32,
    /// As in `[*2]` and `[-1x5]`.
    moves: String,
    to: u32,
}

fn legs(route: &[Hop], is_one_leg: impl Fn(&Hop, &Hop) -> bool) -> impl Iterator<Item = Leg> {
    let runs = route.chunk_by(move |step, next| is_one_leg(step, next));
    runs.flat_map(|run| run.chunks(if run.len() >= SHORTEST_FOLDED { run.len() } else { 1 })).map(|run| {
        let times = if run.len() > 1 { format!("x{}", run.len()) } else { String::new() };
        Leg { from: run[0].from, moves: format!("[{}{times}]", run[0].by.name()), to: run[run.len() - 1].to }
    })
}

fn describe(start: u32, route: &[Hop]) -> String {
    let moves: String = legs(route, continues_walk).map(|leg| format!(" {} {}", leg.moves, leg.to)).collect();
    format!("{start}{moves}")
}

fn continues_walk(step: &Hop, next: &Hop) -> bool {
    step.by == next.by && step.by != reference::Move::Double
}

/// A table of the positions on the routes, which shows where ways that tie add up.
fn count_by_second(picture: &mut Picture, routes: &[Vec<Hop>], best: &[Routes]) {
    let mut steps = routes.concat();
    steps.sort_unstable();
    steps.dedup();
    // A long walk is one leg, up to wherever a route joins or leaves it.
    let mut steps_at: HashMap<u32, usize> = HashMap::new();
    for position in steps.iter().flat_map(|step| [step.from, step.to]) {
        *steps_at.entry(position).or_default() += 1;
    }
    let is_one_leg = |step: &Hop, next: &Hop| continues_walk(step, next) && steps_at[&step.to] == 2;
    let mut arrivals: Vec<(u32, u32, String)> = routes
        .iter()
        .flat_map(|route| legs(route, is_one_leg))
        .map(|leg| (best[leg.to as usize].seconds, leg.to, format!("{} {}", leg.from, leg.moves)))
        .collect();
    arrivals.sort_unstable();
    arrivals.dedup();

    picture.blank_line();
    picture.row(tr("   second  position  ways  "), tr("reached by"));
    for same_position in arrivals.chunk_by(|a, b| a.1 == b.1) {
        let position = same_position[0].1;
        let Routes { seconds, ways } = best[position as usize];
        let sources: Vec<&str> = same_position.iter().map(|(.., source)| source.as_str()).collect();
        let tie = if sources.len() > 1 { tr(": a tie, so the ways add up") } else { "" };
        picture.row(&format!("   {seconds:>6}  {position:>8}  {ways:>4}  "), &(sources.join(", ") + tie));
    }
}
