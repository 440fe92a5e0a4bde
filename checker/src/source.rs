//! Where generated cases come from: a built-in generator, or the user's.

use std::borrow::Cow;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::Mutex;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use stress_runner::{Cancel, Pace, Program, Recipe, Request, Run};

use crate::judge::Judge;
use crate::problem::{Cases, Domain};
use crate::session::lock;
use crate::solver::{helper_output, run_helper};
use crate::{Error, Warning};

const SEEDS: u64 = 1_000_000_000;
/// It shares no factor with [`SEEDS`], so no seed comes twice.
const SEED_STRIDE: u64 = 387_420_489;
/// So many first cases are watched for repeats.
const WATCHED: usize = 200;
const FEWEST_TO_JUDGE_REPEATS: usize = 8;

pub(crate) enum Source<D: Domain> {
    BuiltIn(Cases<D::Input>),
    Programs(Generators),
    Nothing,
}

/// The user's generators, which take turns.
pub(crate) struct Generators {
    pub(crate) programs: Vec<Program>,
    pub(crate) recipes: Vec<Recipe>,
    first_seed: u64,
    fingerprints: Mutex<Vec<u64>>,
}

/// One run of one of the user's generators.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Generated {
    pub(crate) generator: usize,
    pub(crate) seed: u32,
}

impl Generators {
    pub(crate) fn new(programs: Vec<Program>, recipes: Vec<Recipe>, seed: u64) -> Self {
        let first_seed = ChaCha8Rng::seed_from_u64(seed).next_u64() % SEEDS;
        Self { programs, recipes, first_seed, fingerprints: Mutex::default() }
    }

    pub(crate) fn turn(&self, index: u64) -> Generated {
        let seed = (self.first_seed + index % SEEDS * SEED_STRIDE) % SEEDS;
        Generated { generator: (index % self.programs.len() as u64) as usize, seed: seed as u32 }
    }

    pub(crate) fn print(&self, turn: Generated, pace: Pace, cancel: Cancel) -> Result<Vec<u8>, Error> {
        let program = &self.programs[turn.generator];
        let mut request = Request::new(pace);
        request.seed = Some(turn.seed);
        let run = run_helper(program, &request, cancel, Run::succeeded)?;
        helper_output("generator", program, &run)
    }

    /// The warning that is due if the first cases were mostly the same.
    pub(crate) fn repeats(&self) -> Option<Warning> {
        let fingerprints = lock(&self.fingerprints);
        let (cases, distinct) = (fingerprints.len(), fingerprints.iter().collect::<HashSet<_>>().len());
        (cases >= FEWEST_TO_JUDGE_REPEATS && distinct <= cases / 4).then_some(Warning::Repeats { distinct, cases })
    }
}

impl<D: Domain> Source<D> {
    pub(crate) fn generators(&self) -> Option<&Generators> {
        if let Self::Programs(generators) = self { Some(generators) } else { None }
    }

    /// The valid case with this index, and the name of its shape or generator.
    pub(crate) fn case(&self, index: u64, judge: &Judge<D>, cancel: Cancel) -> Result<(D::Input, Cow<'_, str>), Error> {
        let (input, shape) = match self {
            Self::Nothing => return Err(Error::Usage("there is no generator; give one with --generator".to_owned())),
            Self::BuiltIn(cases) => {
                let (input, shape) = cases(index);
                (input, shape.into())
            }
            Self::Programs(generators) => {
                let turn = generators.turn(index);
                let bytes = generators.print(turn, Pace::Usual, cancel).map_err(|error| match error {
                    Error::Helper(message) => {
                        Error::Helper(format!("{message}\nIt was making {}.", self.name_of(index)))
                    }
                    error => error,
                })?;
                let mut fingerprints = lock(&generators.fingerprints);
                if fingerprints.len() < WATCHED {
                    fingerprints.push(fingerprint(&bytes));
                }
                drop(fingerprints);
                let input = read_generated(&bytes, judge).map_err(|cause| {
                    let message = format!("the generator made an invalid input: {cause}");
                    Error::Helper(message).on_case(&self.name_of(index), &bytes)
                })?;
                let name = generators.programs[turn.generator].path().file_name().unwrap_or_default();
                (input, name.to_string_lossy())
            }
        };
        let error = match judge.objection(&input, Pace::Usual, cancel) {
            Ok(None) => return Ok((input, shape)),
            Ok(Some(cause)) => {
                Error::Helper(format!("the generator made an invalid input, or the validator is wrong: {cause}"))
            }
            Err(error) => error,
        };
        Err(error.on_case(&self.name_of(index), &D::text(&input)))
    }

    /// The case, for a message.
    pub(crate) fn name_of(&self, index: u64) -> String {
        let Some(generators) = self.generators() else { return format!("case {index}") };
        let Generated { generator, seed } = generators.turn(index);
        format!("case {index}, from {} with seed {seed}", generators.programs[generator].path().display())
    }
}

/// What a generator printed, as an input. Silence is a fault, unless a validator can say otherwise.
pub(crate) fn read_generated<D: Domain>(bytes: &[u8], judge: &Judge<D>) -> Result<D::Input, String> {
    if bytes.is_empty() && judge.validator.is_none() {
        return Err("it printed nothing".to_owned());
    }
    D::parse(bytes)
}

/// The same in every run, so that nothing that depends on it varies.
pub(crate) fn fingerprint(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
