//! Draws the quickest routes.

use super::reference::{self, Step};
use super::{HideAndSeek, Pair, Routes};
use crate::Bug;
use crate::page::{Page, count};

/// The most routes listed, apart from a marked one.
const ROUTES_LISTED: usize = 8;
/// The shortest run of equal unit moves that is folded into one.
const SHORTEST_FOLDED: usize = 3;

pub(super) fn explain(pair: Pair, mistake: Option<&Bug<HideAndSeek>>) -> String {
    let routes = reference::routes(pair);
    let mut page = Page::new(&pair, mistake);
    let (start, target) = (pair.start(), pair.target());
    page.paragraph(&format!(
        "The quickest routes from {start} to {target}. Moves are in brackets; [-1x5] is five moves of -1."
    ));
    page.blank_line();
    let mut omitted = 0;
    for (index, route) in routes.iter().enumerate() {
        if index < ROUTES_LISTED || page.is_marked(index) {
            page.step(index, &format!("{:>3}. ", index + 1), &describe(start, route));
        } else {
            omitted += 1;
        }
    }
    if omitted > 0 {
        page.row("        ", &format!("and {}", count(omitted, "more route")));
    }
    let best = reference::search(pair);
    if start != target {
        count_by_second(&mut page, &routes, &best);
    }
    let Routes { seconds, ways } = best[target as usize];
    page.finish(&format!("{}, {}", count(seconds, "second"), count(ways, "way")))
}

fn describe(start: u32, route: &[Step]) -> String {
    let mut text = start.to_string();
    for run in route.chunk_by(continues_walk) {
        match run {
            [.., last] if run.len() >= SHORTEST_FOLDED => {
                text += &format!(" [{}x{}] {}", last.by.name(), run.len(), last.to);
            }
            _ => text.extend(run.iter().map(|step| format!(" [{}] {}", step.by.name(), step.to))),
        }
    }
    text
}

fn continues_walk(step: &Step, next: &Step) -> bool {
    step.by == next.by && step.by != reference::Move::Double
}

/// A table of the positions on the routes, which shows where ways that tie add up.
fn count_by_second(page: &mut Page, routes: &[Vec<Step>], best: &[Routes]) {
    let mut steps = routes.concat();
    steps.sort_by_key(|&step| (best[step.to as usize].seconds, step.to, step));
    steps.dedup();
    let arrivals: Vec<&[Step]> = steps.chunk_by(|a, b| a.to == b.to).collect();
    let is_one_walk = |a: &&[Step], b: &&[Step]| matches!((a, b), ([a], [b]) if a.to == b.from && continues_walk(a, b));
    page.blank_line();
    page.row("   second  position  ways  ", "reached by");
    for run in arrivals.chunk_by(is_one_walk) {
        if let [[first], .., [last]] = run
            && run.len() >= SHORTEST_FOLDED
        {
            let source = format!("{} [{}x{}]", first.from, first.by.name(), run.len());
            arrival_row(page, last.to, best, &source);
            continue;
        }
        for arrival in run {
            let source = |step: &Step| format!("{} [{}]", step.from, step.by.name());
            let sources: Vec<String> = arrival.iter().map(source).collect();
            let tie = if sources.len() > 1 { ": a tie, so the ways add up" } else { "" };
            arrival_row(page, arrival[0].to, best, &(sources.join(", ") + tie));
        }
    }
}

fn arrival_row(page: &mut Page, position: u32, best: &[Routes], sources: &str) {
    let Routes { seconds, ways } = best[position as usize];
    page.row(&format!("   {seconds:>6}  {position:>8}  {ways:>4}  "), sources);
}
