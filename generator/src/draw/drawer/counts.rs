//! Chooses the sizes of an input: its counts, the lengths of its words, and the rounds of its open loops.

use rand::RngExt;

use super::Drawer;
use crate::draw::Counts;
use crate::draw::word_form::UNBOUNDED;

/// The sizes that statements usually give, for a length or a loop whose grammar states none.
const USUAL_BOUND: i64 = 1_000_000;
const USUAL_ROUNDS: i64 = 100_000;
/// An input has no more tests than this if each is of full size.
const FULL_TESTS: i64 = 10;
/// Moving characters is so quick that a text of middle size shows no cost, so one is stretched to this length.
const LEAST_COSTLY_TEXT: u64 = 120_000;
const MOST_STRETCH: u64 = 10;
/// A measurement holds each size this far above its lower bound.
pub(super) const MEASURED_ABOVE: i64 = 3;

impl Drawer<'_> {
    /// A value for a site that decides how many items others draw.
    pub(super) fn choose_count(&mut self, place: usize, (low, high): (i64, i64)) -> i64 {
        let id = self.sites[place].id;
        let (mut most, mut most_full, mut share, mut is_shared) = (i64::MAX, FULL_TESTS, i64::MAX, false);
        for (counted, own) in self.knowledge.counted_by(id) {
            let (mut taken, mut to_come) = (counted.factor.max(1) as f64, 1.0);
            for other in counted.counts.iter().filter(|other| other.site != id) {
                let encloses = self.sites[place].known.counts.iter().any(|count| count.site == other.site);
                let high = self.knowledge.sites.get(&other.site).map_or(1, |known| known.high);
                // A count of the same test that is drawn later still holds its value from the test before.
                let is_stale = |state: &&super::SiteState| !encloses && state.drawn_at < self.sites[place].drawn_at;
                match self.state(other.site).filter(|state| state.counted_at > 0 && !is_stale(state)) {
                    Some(state) => taken *= (state.count.max(1) as f64).powi(other.degree as i32),
                    None => to_come *= (high.max(1) as f64).powi(other.degree as i32),
                }
            }
            let room = (self.plan.items as f64 / taken).max(1.0);
            most = most.min((room.powf(1.0 / f64::from(own.degree)) + 1e-6) as i64);
            // Counts share the room evenly, but one with a low bound leaves the rest of its share to the other.
            share = share.min((room.sqrt().max(room / to_come).powf(1.0 / f64::from(own.degree)) + 1e-6) as i64);
            most_full = most_full.min((room / to_come) as i64);
            is_shared |= to_come > 1.0 && to_come * (high as f64).powi(own.degree as i32) > room;
        }
        let counts_tests = self.knowledge.counted_by(id).any(|(_, count)| !count.is_direct);
        let (counts, size_roll) = (self.plan.theme_at(id).0, self.sites[place].size_roll);
        let most = match counts {
            Counts::Inner if counts_tests => 1,
            Counts::Mixed if counts_tests && (size_roll * 100.0).fract() < 0.5 => 1,
            Counts::FullTests if counts_tests => most_full.max(1),
            Counts::Mixed if counts_tests && !self.plan.is_small && (size_roll * 100.0).fract() < 0.65 => {
                most_full.max(1)
            }
            Counts::Inner | Counts::FullTests if is_shared => share,
            Counts::Mixed if is_shared && (size_roll * 1000.0).fract() < 0.6 => share,
            _ => most,
        };
        self.choose_size(place, (low, high), most)
    }

    /// The length of a word, of which the site draws `words` in all.
    pub(super) fn choose_length(&mut self, place: usize, (low, high): (i64, i64), words: u64) -> i64 {
        let high = if high >= UNBOUNDED { USUAL_BOUND.max(low) } else { high };
        match &self.plan.pinned {
            Some(_) => (low + MEASURED_ABOVE).min(high),
            None => {
                self.choose_size(place, (low, high), (self.plan.items / words.max(1)).try_into().unwrap_or(i64::MAX))
            }
        }
    }

    /// The same for a word that repeats one command.
    pub(super) fn choose_motif_length(&mut self, place: usize, (low, high): (i64, i64), words: u64) -> i64 {
        let length = self.choose_length(place, (low, high), words);
        let is_free = !self.plan.is_small && self.plan.limits.is_empty();
        let longest = (LEAST_COSTLY_TEXT / words.max(1)).min(length.unsigned_abs() * MOST_STRETCH) as i64;
        if is_free { longest.min(high).max(length) } else { length }
    }

    /// For a loop that has no count. Its number of rounds is chosen in the first.
    pub(super) fn is_last_round(&mut self, place: usize) -> bool {
        if self.sites[place].rounds.is_none() {
            let state = &self.sites[place];
            let scripted = state
                .script
                .map(|script| if state.terminator().is_some() { script.draws as i64 - 1 } else { script.greatest });
            let limit = self.plan.limits.get(&state.id).copied().unwrap_or(i64::MAX);
            let pinned = self.plan.pinned.as_ref().map(|pinned| pinned.get(&state.id).copied());
            let rounds = match (pinned, scripted) {
                (Some(pinned), _) => pinned.filter(|_| state.terminator().is_none()).unwrap_or(1 + MEASURED_ABOVE),
                (None, Some(scripted)) => scripted.min(limit),
                (None, None) if state.terminator().is_none() => self.choose_count(place, (1, USUAL_ROUNDS)),
                // Nothing measures how large such a round is, so a large input has one round or many small ones.
                (None, None) if state.is_a_size && (state.size_roll * 100.0).fract() < 0.7 => 1,
                (None, None) => self.choose_size(place, (1, USUAL_ROUNDS), if state.is_a_size { 10 } else { i64::MAX }),
            };
            self.clock += 1;
            let state = &mut self.sites[place];
            (state.count, state.counted_at) = (rounds.unsigned_abs(), self.clock);
            (state.rounds, state.at.length) = (Some(state.count), state.count);
        }
        let rounds = &mut self.sites[place].rounds;
        let is_last = *rounds == Some(0);
        *rounds = rounds.map(|left| left.saturating_sub(1));
        is_last
    }

    fn choose_size(&mut self, place: usize, (low, high): (i64, i64), most: i64) -> i64 {
        let is_first = self.sites[..place].iter().all(|earlier| !earlier.is_a_size);
        let state = &mut self.sites[place];
        // A small input whose sizes cannot be small still has a few to choose from.
        let cap = self.plan.cap.max(low.saturating_add(self.plan.cap.min(8) - 1));
        let top = high.min(most).min(cap).max(low);
        let (random, size_roll) = (&mut state.random, state.size_roll);
        let size = match (self.plan.theme_at(state.id).0, self.plan.is_small) {
            (Counts::Least, _) => low,
            (Counts::First, _) if !is_first => low,
            (Counts::First | Counts::Most | Counts::Inner | Counts::FullTests, _) => top,
            (Counts::Mixed, true) if size_roll < 0.25 => top,
            (Counts::Mixed, true) => random.random_range(low..=top),
            (Counts::Mixed, false) => match size_roll {
                ..0.66 => top,
                ..0.72 => top.saturating_sub(random.random_range(0..=2)),
                ..0.8 => random.random_range(low..=top),
                ..0.92 => (top as f64).powf(random.random()) as i64,
                _ => low.saturating_add(random.random_range(0..=2)),
            },
        };
        size.min(self.plan.limits.get(&state.id).copied().unwrap_or(top)).clamp(low, top)
    }
}
