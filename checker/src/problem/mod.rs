//! The two kinds of problem, built in and the user's own, behind one trait.

mod built_in;
mod custom;
mod files;
mod folder;

use std::borrow::Cow;
use std::fmt::Display;
use std::fs::File;
use std::hash::Hash;
use std::io::{self, Read};
use std::path::Path;

pub(crate) use built_in::BuiltIn;
pub(crate) use custom::{Custom, Text};
pub(crate) use files::{Files, FixedCase, FixedInput};

use crate::judge::Finding;
use crate::minimize::Minimizer;
use crate::solver::{BuiltInSolver, Solver};
use crate::source::Generated;
use crate::{Diagnosis, Error, ProblemListing, Sampling, Session};

/// Makes the case with an index, and names its shape.
pub(crate) type Cases<I> = Box<dyn Fn(u64) -> (I, &'static str) + Sync>;

/// What the engine needs to know about a kind of problem.
pub(crate) trait Domain: Sized + 'static {
    /// Its order is the minimizer's.
    type Input: Clone + Ord + Hash + Send + Sync;
    type Answer: Copy + Eq + Display + Send + Sync;

    /// `None` for a problem of the user's own.
    const NAME: Option<&'static str>;
    const SAMPLES: &'static [&'static str];
    /// In bytes.
    const LARGEST_INPUT: u64;

    fn listing() -> Option<ProblemListing>;

    /// Reads an input and checks whatever rules are built in.
    fn parse(bytes: &[u8]) -> Result<Self::Input, String>;

    /// The input as a judge would supply it.
    fn text(input: &Self::Input) -> Cow<'_, [u8]>;

    fn solver(name: &str) -> Result<BuiltInSolver<Self>, Error>;

    fn cases(sampling: &Sampling) -> Result<Option<Cases<Self::Input>>, Error>;

    /// Runs this kind's passes until none helps. `seed` made the input, if the user's generator did.
    fn minimize(minimizer: &mut Minimizer<Self>, seed: Option<Generated>);

    fn diagnose(session: &Session, subject: &Solver<Self>, findings: [&Finding<Self>; 2]) -> Vec<Diagnosis>;

    fn explain(input: &Self::Input, mistake: Option<&str>) -> Option<String>;
}

/// Reads at most `most` bytes, so that an endless source is refused at once.
pub(crate) fn read_capped(source: impl Read, most: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if source.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        return Err(io::Error::other(format!("it is larger than {} MB, the most that stress takes here", most >> 20)));
    }
    Ok(bytes)
}

pub(crate) fn read_file(path: &Path, most: u64) -> Result<Vec<u8>, Error> {
    File::open(path).and_then(|file| read_capped(file, most)).map_err(Error::read(path))
}

/// A stored answer, as a program would have printed it.
pub(crate) fn read_answer(path: &Path) -> Result<Vec<u8>, Error> {
    Ok(custom::with_unix_lines(&read_file(path, stress_runner::OUTPUT_CAP)?))
}

/// The forms of a person's file to offer to a validator, from the least changed.
pub(crate) fn tidied(bytes: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    [custom::with_final_newline, custom::without_stray_spaces, custom::with_single_spaces]
        .into_iter()
        .map(|tidy| tidy(bytes))
}
