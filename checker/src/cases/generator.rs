//! Cases from generator programs, which take turns and each get a seed.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use stress_locale::tr;
use stress_runner::{Cancel, Program, Recipe, Request, RunMode};

use super::{CaseContext, CaseSource, CaseTurn, Generated, Provenance};
use crate::input::Case;
use crate::program::helper::{HelperCall, output_of};
use crate::validate::Validator;
use crate::{Error, Maker, Warning};

const SEEDS: u64 = 1_000_000_000;
/// It shares no factor with [`SEEDS`], so no seed comes twice.
const SEED_STRIDE: u64 = 387_420_489;
/// Runs from this one on are kept for learning and shrinking. No search gets as far.
const FIRST_SPARE_RUN: u64 = 500_000_000;
/// A generator that fails this many times and never succeeds is broken, and not just unlucky.
const MOST_SLIPS: usize = 20;

pub(crate) struct Generators {
    programs: Vec<(Arc<Recipe>, Program)>,
    first_seed: u64,
    /// A package's generator may now and then print an invalid input, which the user cannot mend.
    pub(crate) may_slip: bool,
    slips: AtomicUsize,
    has_succeeded: AtomicBool,
}

/// One run of one generator.
#[derive(Clone, Debug)]
pub(crate) struct GeneratorRun {
    generator: usize,
    pub(crate) recipe: Arc<Recipe>,
    pub(crate) seed: u32,
}

impl fmt::Display for GeneratorRun {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("{} with seed {}", self.recipe.path.display(), self.seed))
    }
}

impl Generators {
    pub(crate) fn new(programs: Vec<(Arc<Recipe>, Program)>, seed: u64, may_slip: bool) -> Self {
        let first_seed = ChaCha8Rng::seed_from_u64(seed).next_u64() % SEEDS;
        let (slips, has_succeeded) = Default::default();
        Self { programs, first_seed, may_slip, slips, has_succeeded }
    }

    fn run(&self, number: u64) -> GeneratorRun {
        let seed = (self.first_seed + number % SEEDS * SEED_STRIDE) % SEEDS;
        let generator = (number % self.programs.len() as u64) as usize;
        GeneratorRun { generator, recipe: Arc::clone(&self.programs[generator].0), seed: seed as u32 }
    }

    /// A run whose case the search does not try.
    pub(crate) fn spare_run(&self, number: u64) -> GeneratorRun {
        self.run(FIRST_SPARE_RUN + number)
    }

    /// What a run prints, if that is in the problem's format. No validator has seen it yet.
    pub(crate) fn print(
        &self,
        run: &GeneratorRun,
        validator: &Validator,
        mode: RunMode,
        cancel: Cancel,
    ) -> Result<Case, Error> {
        let program = &self.programs[run.generator].1;
        let mut request = Request::new(mode);
        request.seed = Some(run.seed);
        let printed = HelperCall::new(program, request, cancel).believed_run()?;
        let bytes = output_of("generator", program, &printed)
            .map_err(|error| error.with_line(&tr!("It was run with seed {}.", run.seed)))?;
        // Silence is a fault, unless a validator can say otherwise.
        let is_silent = bytes.is_empty() && validator.checks.is_empty();
        let parsed =
            if is_silent { Err(tr("it printed nothing").to_owned()) } else { (validator.format.parse)(&bytes) };
        parsed.map_err(|cause| {
            Error::Helper(tr!("the generator made an invalid input: {cause}")).on_case(&tr!("from {run}"), &bytes)
        })
    }

    fn valid_case(&self, run: &GeneratorRun, validator: &Validator, cancel: Cancel) -> Result<Case, Error> {
        let case = self.print(run, validator, RunMode::Normal, cancel)?;
        let error = match validator.without_guesses().objection(&case, RunMode::Normal, cancel) {
            Ok(None) => return Ok(case),
            Ok(Some(cause)) => {
                Error::Helper(tr!("the generator made an invalid input, or the validator is wrong: {cause}"))
            }
            Err(error) => error,
        };
        Err(error.on_case(&tr!("from {run}"), &case.text()))
    }
}

impl CaseSource for Generators {
    fn maker(&self) -> Maker {
        Maker::Generator
    }

    fn make(&self, turn: CaseTurn, context: CaseContext, cancel: Cancel) -> Result<Option<Generated>, Error> {
        let run = self.run(turn.number);
        let case = match self.valid_case(&run, context.validator, cancel) {
            Err(Error::Helper(message)) if self.may_slip => {
                let earlier_slips = self.slips.fetch_add(1, Relaxed);
                if earlier_slips >= MOST_SLIPS && !self.has_succeeded.load(Relaxed) {
                    return Err(Error::Helper(message));
                } else if earlier_slips == 0 {
                    let cause = message.lines().next().unwrap_or_default().to_owned();
                    context.session.warn(Warning::GeneratorSlips { path: run.recipe.path.clone(), cause });
                }
                return Ok(None);
            }
            case => case?,
        };
        self.has_succeeded.store(true, Relaxed);
        let name = run.recipe.path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Some(Generated { provenance: Provenance::Generator(run), ..Generated::new(case, Maker::Generator, name) }))
    }
}
