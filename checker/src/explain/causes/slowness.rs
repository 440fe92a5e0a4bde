//! A program that breaks a limit: how its time grows or that it never ends, and the lines where the time goes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use stress_generator::text::Document;
use stress_locale::tr;
use stress_runner::Ending;
use stress_runner::probe::{Probe, SAMPLE_HEADING, SourceListing};
use stress_runner::trust::FinishedRun;

use super::growth::{MEASURABLE, Timing, Trend};
use super::investigation::Investigation;
use super::ladder::{Ladder, ladders};
use crate::input::Case;
use crate::{Cause, CauseKind, Growth, Verdict};

/// How long a run is sampled. The first half may only be reading, and is left out.
const SAMPLING: Duration = Duration::from_secs(2);
const SAMPLING_IF_SMALL: Duration = Duration::from_millis(500);
/// A JVM needs this long to start, and a sanitizer to read the line tables.
const SAMPLER_START: Duration = Duration::from_millis(700);
const FEWEST_SAMPLES: usize = 4;
const MOST_HOT_LINES: usize = 3;
const LEAST_PERCENT: usize = 15;
/// In seconds. The climb ends at a rung that takes this long, if the trend is clear.
const SLOW_RUNG: f64 = 0.2;
/// At this one it ends in any case.
const SLOWEST_RUNG: f64 = 0.8;
const MOST_REPEATS: usize = 3;
/// Up to this size the ladder has a rung for every size, since the time may be exponential.
const DENSE_LADDER: u64 = 100;
/// A program is not said to be endless before it has run this long.
const LEAST_HANG: Duration = Duration::from_secs(1);

pub(super) fn causes(investigation: &Investigation) -> Vec<Cause> {
    let is_too_slow = investigation.failure.verdict == Verdict::TimeLimit;
    if !is_too_slow && !investigation.is_input_small() {
        return Vec::new();
    }
    let stacks = sample(investigation).unwrap_or_default();
    let hot_lines = hot_lines(&stacks, &investigation.listing);
    let summary = is_too_slow.then(|| summarize(investigation, &stacks)).flatten();
    let line = hot_lines.first().and_then(|hottest| hottest.line);
    summary.map(|cause| Cause { line, ..cause }).into_iter().chain(hot_lines).collect()
}

fn summarize(investigation: &Investigation, stacks: &[Vec<u32>]) -> Option<Cause> {
    let text = investigation.case.text();
    let (document, time_limit) = (Document::new(&text), investigation.program.time_limit());
    let mut slowest = 0.0_f64;
    for ladder in ladders(investigation, &document) {
        let timings = climb(investigation, &ladder);
        slowest = timings.iter().fold(slowest, |slowest, &(_, seconds)| slowest.max(seconds));
        let trend = Trend::of(&spaced(&timings));
        if let Some(growth) = trend.and_then(|it| it.describe(&ladder.measure, ladder.top, time_limit.as_secs_f64())) {
            let (measure, time_limit) = (ladder.measure.clone(), time_limit.as_secs_f64());
            let measured = Growth { measure, timings, failing_size: ladder.top, time_limit };
            return Some(Cause { growth: Some(measured), ..Cause::new(CauseKind::Growth, None, growth) });
        }
    }

    let is_quick = |case: &Case| seconds_on(investigation, case, SLOW_RUNG).is_some();
    let hang = time_limit.max(LEAST_HANG);
    let hangs = || {
        let patient =
            investigation.build(Probe::DeepStack).and_then(|it| investigation.run(&it, investigation.case, hang));
        patient.is_some_and(|run| matches!(run.ending, Ending::TimeLimit(_)))
    };
    // A search by recursion can take for ever on a small input, and still be finite.
    let recurses = stacks.iter().any(|calls| calls.iter().collect::<BTreeSet<_>>().len() < calls.len());
    let is_endless = investigation.is_input_small()
        && !recurses
        && !(stacks.is_empty() && investigation.passes().is_empty())
        && slowest < SLOW_RUNG / 5.0
        && investigation.passes().iter().all(is_quick)
        && (hang == time_limit || hangs())
        && !investigation.was_cut_short();
    let others = if investigation.passes().is_empty() { "" } else { tr(", and it ends at once on others") };
    let message = tr!("It seems never to end: it is still running after {hang:?} on this small input{others}.");
    is_endless.then(|| Cause::new(CauseKind::EndlessLoop, None, message))
}

/// The times on a ladder's valid rungs from the lowest up, less the time that the program needs to start.
fn climb(investigation: &Investigation, ladder: &Ladder) -> Vec<Timing> {
    let sizes: Vec<_> = match ladder.top {
        top @ ..=DENSE_LADDER => (1..top).collect(),
        top => (1..=top.ilog2()).rev().map(|halvings| top >> halvings).filter(|&size| size >= 8).collect(),
    };
    let (mut timings, mut latest) = (Vec::new(), 0.0);
    for size in sizes {
        let Some(case) = (ladder.rung)(size).filter(|case| investigation.is_valid(case)) else { continue };
        let Some(seconds) = settled_seconds_on(investigation, &case, 1.0 + 8.0 * latest) else { break };
        timings.push((size, seconds));
        let net = beyond_start_up(&timings);
        latest = net.last().map_or(0.0, |&(_, seconds)| seconds);
        let is_clear = Trend::of(&spaced(&net)).is_some_and(|trend| trend.is_clear());
        if latest >= if is_clear { SLOW_RUNG } else { SLOWEST_RUNG } {
            break;
        }
    }
    beyond_start_up(&timings)
}

/// The quickest run stands for the start. Any before it were slow for another reason, such as a cold cache.
fn beyond_start_up(timings: &[Timing]) -> Vec<Timing> {
    let quickest = (0..timings.len()).min_by(|&one, &other| timings[one].1.total_cmp(&timings[other].1)).unwrap_or(0);
    timings[quickest..].iter().map(|&(size, seconds)| (size, seconds - timings[quickest].1)).collect()
}

/// The last timing, and before it those that differ from the next by enough to show a trend.
fn spaced(timings: &[Timing]) -> Vec<Timing> {
    let mut spaced: Vec<Timing> = Vec::new();
    for &(size, seconds) in timings.iter().rev().take_while(|&&(_, seconds)| seconds >= MEASURABLE) {
        if spaced.first().is_none_or(|&(next_size, next)| seconds * 2.5 <= next || size * 3 <= next_size * 2) {
            spaced.insert(0, (size, seconds));
        }
    }
    spaced
}

/// A busy machine slows a run down, and a JVM gets faster as it compiles. So a run is repeated while that helps.
fn settled_seconds_on(investigation: &Investigation, case: &Case, limit: f64) -> Option<f64> {
    let mut best = seconds_on(investigation, case, limit)?;
    for _ in 0..if (MEASURABLE..SLOWEST_RUNG).contains(&best) { MOST_REPEATS } else { 0 } {
        let before = best;
        best = best.min(seconds_on(investigation, case, limit)?);
        if best > before * 0.8 {
            break;
        }
    }
    Some(best)
}

/// The subject's CPU time, if it ends well within the limit.
fn seconds_on(investigation: &Investigation, case: &Case, limit: f64) -> Option<f64> {
    let run = investigation.run(investigation.program, case, Duration::from_secs_f64(limit))?;
    run.succeeded().then(|| run.cost().time.as_secs_f64())
}

/// The user's own lines in each sample of the stack, the innermost first.
fn sample(investigation: &Investigation) -> Option<Vec<Vec<u32>>> {
    let duration = if investigation.is_input_small() { SAMPLING_IF_SMALL } else { SAMPLING };
    let duration = if investigation.listing.is_python() { duration } else { duration + SAMPLER_START };
    let run = investigation.run(&investigation.build(Probe::Sampler)?, investigation.case, duration)?;
    let stacks = run.stderr.split(SAMPLE_HEADING).skip(1);
    let stacks = stacks.map(|stack| investigation.listing.lines_named_in(stack).collect::<Vec<_>>());
    let mut stacks: Vec<_> = stacks.filter(|calls| !calls.is_empty()).collect();
    // Only the end of standard error is kept. If that has cut the samples short, they are all late ones.
    let is_whole = run.stderr.starts_with(SAMPLE_HEADING);
    Some(stacks.split_off(if is_whole { stacks.len() / 2 } else { 0 }))
}

fn hot_lines(stacks: &[Vec<u32>], listing: &SourceListing) -> Vec<Cause> {
    // The time at a function's closing brace is the cost of calling it.
    let has_code = |line: &&u32| listing.line(**line).is_some_and(|text| text.contains(char::is_alphanumeric));
    let busy_line = |calls: &[u32]| *calls.iter().find(has_code).unwrap_or(&calls[0]);
    let mut counts = BTreeMap::new();
    stacks.iter().for_each(|calls| *counts.entry(busy_line(calls)).or_insert(0) += 1);
    let mut shares: Vec<_> = counts.into_iter().map(|(line, count)| (line, 100 * count / stacks.len())).collect();
    shares.sort_by_key(|&(_, percent)| Reverse(percent));
    shares.retain(|&(_, percent)| percent >= LEAST_PERCENT && stacks.len() >= FEWEST_SAMPLES);
    let cause = |(line, percent): (u32, usize)| {
        let share = if percent >= 95 { tr("Nearly all").to_owned() } else { tr!("About {}%", (percent + 5) / 10 * 10) };
        Cause::new(CauseKind::HotLine, Some(line), tr!("{share} of the time sampled is spent on this line."))
    };
    shares.into_iter().take(MOST_HOT_LINES).map(cause).collect()
}
