//! A conversation between two programs. Every byte passes through `stress`, which so knows what was said, and
//! decides when each party sees its input end.
//!
//! That makes "who failed first" a matter of cause and not of timing. A party that fails is never the reason that
//! the other one does, since the other is not told: it is stopped once it has dealt with all that it was sent.

mod activity;
mod side;

use std::io;
use std::time::{Duration, Instant};

pub(super) use activity::Activity;
use side::Side;

use super::Process;
use super::current::{Feed, Link, await_news};
use crate::api::conversation::{Party, Termination, Turn};
use crate::platform::{IS_LINUX, InteractiveExit, RelayOptions, cancelled, may_accept};
use crate::{Cancel, Ending};

const FIRST_TICK: Duration = Duration::from_millis(4);
const LONGEST_TICK: Duration = Duration::from_millis(32);
/// A party that is this many bytes ahead has to wait, as it would for a full pipe, as long as its listener is at work.
const LONGEST_BACKLOG: usize = 1 << 20;
/// Where a pause looks like reading, an interactor has this long to object to a solution that has failed.
const LAST_WORD: Duration = Duration::from_millis(250);
const PARTIES: [Party; 2] = [Party::Solution, Party::Interactor];

/// Runs the solution and the interactor once. After an error both processes are of no more use.
pub(crate) fn talk(
    [solution, interactor]: [&mut Process; 2],
    options: RelayOptions,
    cancel: Cancel,
) -> io::Result<InteractiveExit> {
    let sides = [Side::start(solution, options.quotas[0])?, Side::start(interactor, options.quotas[1])?];
    let (turns, noted, traffic, silence, may_run_ahead) = Default::default();
    let mut relay = Relay { sides, turns, noted, traffic, silence, may_run_ahead, options };
    let mut termination = relay.run(cancel)?;

    let Relay { mut sides, mut turns, .. } = relay;
    let mut unflushed = [Vec::new(), Vec::new()];
    for party in (0..2).filter(|&party| termination == Termination::Deadlock && options.flushes[party]) {
        unflushed[party] = sides[party].flush()?;
    }
    // Elsewhere, an interactor that sleeps looks like one that reads, and the solution must not be blamed for it.
    let is_in_doubt = !IS_LINUX && termination == Termination::Deadlock && sides[1].is_running();
    if is_in_doubt && sides[1].sleeps_through_the_end_of_input()? {
        sides[1].kill(Ending::TimeLimit(options.quotas[1].time))?;
        termination = Termination::InteractorQuit;
    }
    let [solution, interactor] = sides;
    let ((solution, _), (interactor, read)) = (solution.finish()?, interactor.finish()?);
    if termination == Termination::InteractorQuit {
        // How much more the solution got to print is a matter of luck.
        turns.iter_mut().filter(|turn| turn.party == Party::Solution).for_each(|turn| turn.end = turn.end.min(read));
    }
    Ok(InteractiveExit { exits: [solution, interactor], turns, termination, unflushed })
}

/// What to wait for from a party that still runs, besides its reply and its standard error.
#[cfg_attr(windows, allow(dead_code, reason = "room in the input wakes the relay anyway"))]
pub(super) struct Interest<'a> {
    pub(super) link: &'a Link,
    /// Its output.
    pub(super) listens: bool,
    /// Room in its input.
    pub(super) feed: Option<&'a Feed>,
}

/// What may be waiting to be taken from a party.
pub(super) struct News {
    pub(super) reply: bool,
    pub(super) stderr: bool,
    pub(super) output: bool,
}

struct Relay<'a> {
    /// The solution, then the interactor.
    sides: [Side<'a>; 2],
    turns: Vec<Turn>,
    /// How much of each party's output the turns cover.
    noted: [usize; 2],
    /// The bytes that had been read and sent at the last sample.
    traffic: usize,
    /// For how long the parties that still run have been seen to wait for input, with nothing sent.
    silence: Option<Duration>,
    /// Whether its listener has stopped reading, perhaps because both are writing.
    may_run_ahead: [bool; 2],
    options: RelayOptions,
}

impl Relay<'_> {
    fn run(&mut self, cancel: Cancel) -> io::Result<Termination> {
        let (started, mut tick) = (Instant::now(), FIRST_TICK);
        let mut next_sample = started + tick;
        loop {
            self.relay(next_sample)?;
            if let Some(termination) = self.termination() {
                return Ok(termination);
            }
            if Instant::now() < next_sample {
                continue;
            } else if cancel() {
                return Err(cancelled());
            } else if let Some(termination) = self.sample(tick)?.or_else(|| self.termination()) {
                return Ok(termination);
            }
            tick = (started.elapsed() / 8).clamp(FIRST_TICK, LONGEST_TICK);
            next_sample = Instant::now() + tick;
        }
    }

    /// Waits until something happens or the deadline passes, and passes on what was said.
    fn relay(&mut self, deadline: Instant) -> io::Result<()> {
        let [solution, interactor] = &mut self.sides;
        let backlogs = [backlog(solution, interactor), backlog(interactor, solution)];
        let listens = |party: usize| backlogs[party] <= LONGEST_BACKLOG || self.may_run_ahead[party];
        let interests =
            [solution.interest(listens(0), backlogs[1] > 0), interactor.interest(listens(1), backlogs[0] > 0)];
        let [of_solution, of_interactor] = await_news(interests, deadline)?;
        solution.listen(of_solution)?;
        interactor.listen(of_interactor)?;
        self.note_turns();
        self.pass_on()
    }

    fn note_turns(&mut self) {
        for ((party, side), noted) in PARTIES.into_iter().zip(&mut self.sides).zip(&mut self.noted) {
            if *noted < side.said.len() {
                *noted = side.said.len();
                if self.turns.pop_if(|last| last.party == party).is_none() {
                    side.count_a_turn();
                }
                self.turns.push(Turn { party, end: *noted });
            }
        }
    }

    /// Sends each party the other's output, and ends its input once the other has finished well.
    fn pass_on(&mut self) -> io::Result<()> {
        let [solution, interactor] = &mut self.sides;
        interactor.tell(&solution.said)?;
        solution.tell(&interactor.said)?;
        let solution_is_done = solution.has_closed_its_output || solution.ending == Some(Ending::Exited(0));
        if solution_is_done && backlog(solution, interactor) == 0 && interactor.end_input() {
            self.silence = None;
        }
        let interactor_is_done = interactor.has_closed_its_output || interactor.ending.as_ref().is_some_and(may_accept);
        if interactor_is_done && backlog(interactor, solution) == 0 && solution.end_input() {
            self.silence = None;
        }
        Ok(())
    }

    /// Whether the runs that have ended settle it.
    fn termination(&mut self) -> Option<Termination> {
        self.note_turns();
        match self.sides.each_ref().map(|side| side.ending.as_ref()) {
            [Some(Ending::Exited(0)), Some(_)] => Some(Termination::BothEnded),
            [_, Some(interactor)] if !may_accept(interactor) => Some(Termination::InteractorQuit),
            [Some(_), Some(_)] => Some(Termination::BothEnded),
            // The interactor could take a long time to read that much.
            [Some(Ending::OutputLimit), None] => Some(Termination::SolutionFailed),
            _ => None,
        }
    }

    /// Applies the limits, and tells whether the conversation has come to a standstill.
    fn sample(&mut self, tick: Duration) -> io::Result<Option<Termination>> {
        let traffic = self.sides.iter().map(|side| side.said.len() + side.heard).sum();
        let is_quiet = std::mem::replace(&mut self.traffic, traffic) == traffic;
        let observed = [self.sides[0].observe()?, self.sides[1].observe()?];
        let activities = observed.each_ref().map(|(_, activity)| *activity);
        let solution_had_failed = self.sides[0].ending.as_ref().is_some_and(|ending| *ending != Ending::Exited(0));
        let is_ahead = [(0, 1), (1, 0)].map(|(own, other)| backlog(&self.sides[own], &self.sides[other]) > 0);
        for (own, other) in [(0, 1), (1, 0)] {
            let is_held_back = backlog(&self.sides[own], &self.sides[other]) > LONGEST_BACKLOG;
            self.may_run_ahead[own] |= is_held_back && is_quiet && activities[other] != Activity::Busy;
            let other = self.sides[other].is_running().then_some(activities[other]);
            self.sides[own].enforce_limits(&observed[own].0, is_kept_waiting(activities[own], other, is_quiet))?;
        }

        // A solution that asks without listening can use up the interactor's time. On a judge, two full pipes
        // would have blocked it until its own time was up.
        let is_flooded = is_ahead[0] && (is_ahead[1] || solution_had_failed);
        if is_flooded && matches!(self.sides[1].ending, Some(Ending::TimeLimit(_))) {
            if self.sides[0].is_running() {
                self.sides[0].kill(Ending::TimeLimit(self.options.quotas[0].time))?;
            }
            return Ok(Some(Termination::SolutionFailed));
        }

        let [solution, interactor] = activities;
        let is_standstill = match solution_had_failed {
            true => interactor.is_reading() || interactor == Activity::Unknown,
            false => solution.is_reading() && interactor.is_reading() && self.sides.iter().all(Side::is_running),
        };
        // A runtime's own threads wake now and then, so only traffic ends a silence.
        self.silence.take_if(|_| !is_quiet);
        if !is_standstill {
            return Ok(None);
        }
        // A party may have printed something just before it was first seen to wait.
        let Some(silence) = &mut self.silence else {
            self.silence = Some(Duration::ZERO);
            return Ok(None);
        };
        *silence += tick;
        if solution_had_failed {
            let has_had_its_say = IS_LINUX || *silence >= self.options.patience.min(LAST_WORD);
            return Ok(has_had_its_say.then_some(Termination::SolutionFailed));
        }
        let is_certain = activities == [Activity::Reading; 2] || *silence >= self.options.patience;

        // The host holds a program's output open, so this is the only way to learn that the program has closed it.
        self.sides.iter_mut().try_for_each(Side::check_its_output)?;
        self.pass_on()?;
        Ok((is_certain && self.silence.is_some()).then_some(Termination::Deadlock))
    }
}

/// How much `speaker` has said that a running `listener` has not been sent.
fn backlog(speaker: &Side, listener: &Side) -> usize {
    if listener.is_running() { speaker.said.len() - listener.heard } else { 0 }
}

/// Whether the time since the last sample is the other party's, and so does not count as sleep. `other` is `None`
/// once that party has ended.
fn is_kept_waiting(own: Activity, other: Option<Activity>, is_quiet: bool) -> bool {
    match own {
        Activity::Busy | Activity::Sleeping => false,
        _ if !is_quiet => true,
        Activity::Reading | Activity::MayBeReading => other.is_some(),
        Activity::Idle | Activity::Unknown => matches!(other, Some(Activity::Busy | Activity::Sleeping)),
    }
}
