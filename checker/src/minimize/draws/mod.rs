//! Shrinking by replay: record the generator's random draws, edit the record, and run the generator on
//! it. Whatever comes out is an input that the generator could have printed.

mod edits;
mod recorder;

use edits::{Count, Edit};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use recorder::{Recorder, Tape};

use super::Minimizer;
use super::custom::FIRST_SPARE_CASE;
use crate::Method;
use crate::problem::Custom;
use crate::source::Generated;

const AFRESH: usize = 500;
/// A tape that stays this long may come from a generator of fixed size. The finer passes would spend the
/// whole budget on it, where edits to the text can cut.
const LEFT_TO_TEXT: usize = 2_000;
/// Runs in which a generator that ignores its seed may make a smaller failure, this time on record.
const RERECORDINGS: u64 = 2_000;

/// Tells whether the generator's draws could be replayed at all.
pub(super) fn minimize(minimizer: &mut Minimizer<Custom>, origin: Generated) -> bool {
    let Some(generators) = minimizer.source.generators().filter(|_| !minimizer.is_out_of_time()) else { return false };
    let session = minimizer.session;
    let built =
        minimizer.off_the_clock(|| Recorder::build(session, &generators.recipes[origin.generator], origin.seed));
    let Some(recorder) = built else { return false };
    let Some(mut tape) = recorder.record(origin.seed, &|| minimizer.is_out_of_time()) else { return false };
    if tape.text != minimizer.best.input {
        let seeds = (0..RERECORDINGS).map(|index| generators.turn(FIRST_SPARE_CASE + index).seed);
        let again =
            minimizer.attempt(Method::Seeds, seeds, |seed, cancel| recorder.record(seed, cancel).map(Tape::split));
        let Some((_, recorded)) = again else { return false };
        tape = recorded;
    }

    let mut replay = Replay { recorder, tape };
    let mut random = ChaCha8Rng::seed_from_u64(0);
    while !minimizer.is_out_of_time() {
        let stop = || minimizer.is_out_of_time();
        replay.tape = replay.recorder.reduce_raw_draws(session, replay.tape, &stop);
        let counts = replay.recorder.counts(session, &replay.tape, &stop);
        if replay.sweep(minimizer, |tape| Box::new(edits::lower_counts(tape, &counts))) {
            continue;
        }
        if minimizer.judge.validator.is_some() && replay.tape.draws.len() > LEFT_TO_TEXT {
            break;
        }
        // Values are lowered only once nothing can be cut, since most of them will not survive.
        let has_helped = replay.sweep(minimizer, |tape| Box::new(edits::delete_items(tape, &counts)))
            || replay.sweep(minimizer, |tape| Box::new(edits::delete_spans(tape, &counts)))
            || replay.lower_values(minimizer)
            || replay.afresh(minimizer, &counts, &mut random);
        if !has_helped {
            break;
        }
    }
    true
}

type Edits<'a> = Box<dyn Iterator<Item = Edit> + Send + 'a>;

struct Replay {
    recorder: Recorder,
    /// The draws behind the minimizer's best input.
    tape: Tape,
}

impl Replay {
    fn attempt(
        &mut self,
        minimizer: &mut Minimizer<Custom>,
        edits: impl Iterator<Item = Edit> + Send,
    ) -> Option<usize> {
        let replay = |edit: Edit, cancel: stress_runner::Cancel| {
            self.recorder.replay(&self.tape, &edit, cancel).map(Tape::split)
        };
        let (position, tape) = minimizer.attempt(Method::Draws, edits, replay)?;
        self.tape = tape;
        Some(position)
    }

    fn sweep<'a>(&mut self, minimizer: &mut Minimizer<Custom>, pass: impl Fn(Tape) -> Edits<'a>) -> bool {
        minimizer.sweep(|minimizer, place| self.attempt(minimizer, pass(self.tape.clone()).skip(place)))
    }

    fn lower_values(&mut self, minimizer: &mut Minimizer<Custom>) -> bool {
        let zeros = self.recorder.zeros(minimizer.session, &self.tape, &|| minimizer.is_out_of_time());
        let in_bulk = self.sweep(minimizer, |tape| Box::new(edits::flatten(tape, &zeros)));
        let together = self.sweep(minimizer, |tape| Box::new(edits::lower_together(tape, &zeros)));
        self.sweep(minimizer, |tape| Box::new(edits::lower_each(tape, &zeros))) || in_bulk || together
    }

    fn afresh(&mut self, minimizer: &mut Minimizer<Custom>, counts: &[Count], random: &mut ChaCha8Rng) -> bool {
        // Each round has its own stream, since workers read ahead in it by varying amounts.
        let (tape, mut stream) = (self.tape.clone(), ChaCha8Rng::from_rng(random));
        self.attempt(minimizer, (0..AFRESH).map(|_| edits::afresh(&tape, counts, &mut stream))).is_some()
    }
}
