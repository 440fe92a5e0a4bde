//! Cases made by growing and changing valid inputs. The validator only has to say yes or no, so it may be
//! in any language, and its rules may be too tight to meet by chance.

use std::sync::{Arc, Mutex};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use stress_generator::text::is_space;
use stress_generator::text::mutate;
use stress_generator::{Size, json};
use stress_locale::tr;
use stress_runner::Cancel;

use super::admission::Admission;
use super::climb::HillClimb;
use super::examples::Examples;
use super::{CaseContext, CaseSource, CaseTurn, Feedback, Generated};
use crate::input::Case;
use crate::session::{Lazy, lock};
use crate::{Error, Maker, Warning};

/// Changes to try before a turn is given up.
const ATTEMPTS: usize = 8;
const MOST_SURVIVORS: usize = 200;
const NONSENSE: &[u8] = b"\x01 -987654321987 ?!\n";

pub(crate) struct Mutation {
    examples: Arc<Examples>,
    admission: Arc<Admission>,
    seed: u64,
    climb: Mutex<HillClimb<Case>>,
    strictness: Lazy<Strictness>,
    /// Small inputs that were found legal, if those are its starting points too.
    survivors: Option<Mutex<Vec<Case>>>,
}

/// How much of an input the validator looks at.
#[derive(Clone, Copy, PartialEq)]
enum Strictness {
    Whole,
    /// It does not check that the input ends after its last value.
    IgnoresTheRest,
    AcceptsAnything,
}

impl Mutation {
    pub(crate) fn new(examples: Arc<Examples>, admission: Arc<Admission>, seed: u64) -> Self {
        Self { examples, admission, seed, climb: Mutex::default(), strictness: Lazy::default(), survivors: None }
    }

    /// For rules that only the reference knows. A small change to a legal input often leaves it legal.
    pub(crate) fn of_survivors(self) -> Self {
        Self { survivors: Some(Mutex::default()), ..self }
    }

    /// Finds out by experiment. A lax validator would let through inputs that no judge has.
    fn strictness(&self, example: &Case, context: CaseContext, cancel: Cancel) -> Result<Strictness, Error> {
        let accepts = |text: &[u8]| Ok::<_, Error>(self.admission.admit(text, Size::Small, context, cancel)?.is_some());
        let probe = || {
            if accepts(NONSENSE)? && accepts(b"")? {
                let cause = tr("the validator accepts nonsense. To refuse an input it must exit with 1").to_owned();
                context.session.warn(Warning::SourceGaveUp { cause });
                return Ok(Strictness::AcceptsAnything);
            }
            let is_lax = accepts(&[&example.text(), NONSENSE].concat())?;
            Ok(if is_lax { Strictness::IgnoresTheRest } else { Strictness::Whole })
        };
        self.strictness.get(cancel, probe).copied()
    }

    /// An earlier case to start from, on the turns that are kept for those.
    fn steered_start(&self, CaseTurn { size, number, .. }: CaseTurn) -> Option<Case> {
        if let Some(survivors) = self.survivors.as_ref().map(lock).filter(|_| number % 4 > 0) {
            return survivors.get((number / 4) as usize % survivors.len().max(1)).cloned();
        }
        let climb = lock(&self.climb);
        let costly = |size| climb.costly(size, number / 4);
        match (size, number % 4) {
            (Size::Small, 1) => climb.novel(number / 4),
            (Size::Small, 3) => costly(Size::Small),
            (Size::Medium | Size::Large, 1) => costly(Size::Large).or(costly(Size::Medium)),
            _ => None,
        }
        .cloned()
    }
}

impl CaseSource for Mutation {
    fn maker(&self) -> Maker {
        Maker::Mutation
    }

    fn weight(&self, _: Size) -> usize {
        1
    }

    fn make(&self, turn: CaseTurn, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error> {
        let examples = self.examples.get(context, cancel)?;
        let steered = self.steered_start(turn);
        let examples = if examples.is_empty() { steered.as_slice() } else { examples };
        if examples.is_empty() || self.admission.has_given_up(turn.size) {
            return Ok(None);
        }
        let strictness = self.strictness(&examples[0], context, cancel)?;
        if strictness == Strictness::AcceptsAnything {
            return Ok(None);
        }
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        random.set_stream(turn.number.wrapping_mul(3) + turn.size as u64);
        let start = steered.as_ref().unwrap_or(&examples[random.random_range(0..examples.len())]).text();

        // Each change is made to the last valid text, so the last case that is admitted is the result.
        let mut latest = None;
        let mut is_valid = |text: &[u8]| {
            let admit = |text| self.admission.admit(text, turn.size, context, cancel);
            let admitted = admit(text)?;
            // If the validator does not miss the last token, that lies past the end of the real input.
            let may_run_over = admitted.is_some() && strictness == Strictness::IgnoresTheRest;
            if may_run_over && admit(without_last_token(text))?.is_some() {
                return Ok(false);
            }
            Ok::<_, Error>(admitted.map(|case| latest = Some(case)).is_some())
        };
        let is_a_call = context.validator.signature.is_some();
        let grow = if is_a_call { json::grow } else { mutate::grow };
        let mutate = if is_a_call { json::mutate } else { mutate::mutate };
        let mut text = start.to_vec();
        if turn.size != Size::Small {
            text = grow(text, turn.size, &mut random, &mut is_valid)?;
        }
        let wanted = if turn.size == Size::Small { random.random_range(1..=3) } else { random.random_range(0..=2) };
        let mut made = 0;
        for _ in 0..if turn.size == Size::Large { wanted } else { ATTEMPTS } {
            if made == wanted {
                break;
            }
            if let Some(changed) = mutate(&text, &mut random, &mut is_valid)? {
                (text, made) = (changed, made + 1);
            }
        }
        let case = latest.filter(|case| *case.text() != *start);
        Ok(case.map(|case| Generated {
            is_steered: steered.is_some(),
            ..Generated::new(case, Maker::Mutation, "mutation")
        }))
    }

    fn learn(&self, round: &[Feedback]) {
        lock(&self.climb).learn(round, |feedback| feedback.case.clone());
        if let Some(mut survivors) = self.survivors.as_ref().map(lock) {
            survivors.extend(round.iter().filter(|it| it.size == Size::Small).filter_map(|it| it.case.clone()));
            // The largest are the rarest, and the most worth varying.
            survivors.sort_by(|left, right| right.cmp(left));
            survivors.dedup();
            survivors.truncate(MOST_SURVIVORS);
        }
    }
}

fn without_last_token(text: &[u8]) -> &[u8] {
    let text = text.trim_ascii_end();
    &text[..text.iter().rposition(is_space).map_or(0, |space| space + 1)]
}
