//! An input as a row of bounded draws.
//!
//! A *grammar*, such as a validator or a spec, asks at named *sites* for values between two bounds. A
//! [`Walker`] answers it either from a text, which validates, or from a [`Plan`], which generates. Both leave
//! a [`Tape`], from which [`Knowledge`] is learnt of what each site needs.

mod drawer;
mod graph;
mod infer;
mod killers;
mod knowledge;
mod learn;
mod pattern;
mod plan;
mod scanner;
mod sequence;
mod tape;
mod word_form;

use std::hash::{DefaultHasher, Hasher};

pub(crate) use drawer::Drawer;
pub use killers::{Killer, Partition};
pub use knowledge::{Counter, Knowledge, SiteKnowledge, SiteRule};
pub use learn::learn;
pub use plan::{Counts, Plan, Theme};
use scanner::Scanner;
use serde::{Deserialize, Serialize};
pub use tape::{DrawKind, SiteRecord, Tape};
pub use word_form::{Piece, UNBOUNDED, WordForm};

/// The largest input that is drawn, in bytes.
pub const LARGEST_INPUT: usize = 60 << 20;

pub type SiteId = u64;
/// Both ends are included.
pub(crate) type MinMax = (i64, i64);

/// A place in a grammar that asks for values.
#[derive(Clone, Copy, Debug)]
pub struct Site<'a> {
    pub id: SiteId,
    pub name: &'a str,
}

impl<'a> Site<'a> {
    /// Digits in a name are ignored, since validators number their items: `a_1`, `a_2` and so on.
    pub fn new(place: u32, name: &'a str) -> Self {
        let mut hasher = DefaultHasher::new();
        hasher.write_u32(place);
        name.as_bytes().split(u8::is_ascii_digit).filter(|part| !part.is_empty()).for_each(|part| hasher.write(part));
        Self { id: hasher.finish(), name }
    }
}

/// Where a word ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Token,
    /// It takes the rest of the line, and the line break.
    Line,
    Character,
}

/// The walk cannot go on: the text does not fit the grammar, or the plan leads nowhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stop;

/// What to do with a grammar.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum WalkJob {
    Draw {
        plan: Plan,
        knowledge: std::sync::Arc<Knowledge>,
        keeps_draws: bool,
    },
    Scan {
        #[serde(with = "serde_bytes")]
        text: Vec<u8>,
        keeps_draws: bool,
    },
}

/// What came of a job.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Walk {
    /// Whether the grammar got to its end with every rule kept.
    pub is_valid: bool,
    /// The input that was drawn.
    #[serde(with = "serde_bytes")]
    pub text: Vec<u8>,
    pub tape: Tape,
}

/// Answers a grammar's questions.
pub trait Walker {
    fn integer(&mut self, site: Site, low: i64, high: i64) -> Result<i64, Stop>;

    /// A real number, which is drawn with this many decimals.
    fn real(&mut self, site: Site, low: f64, high: f64, decimals: u32) -> Result<f64, Stop>;

    fn word(&mut self, site: Site, form: &WordForm, extent: Extent) -> Result<&[u8], Stop>;

    /// A byte that must come next, such as a space.
    fn literal(&mut self, byte: u8) -> Result<(), Stop>;

    /// Whether a loop that runs to the end of the input has another round.
    fn has_more(&mut self, site: Site) -> Result<bool, Stop>;

    /// A rule of the grammar's own has been broken. Only a walk that measures the grammar goes on.
    fn broken_rule(&mut self) -> Result<(), Stop>;

    fn finish(&mut self, is_valid: bool) -> Walk;
}

impl WalkJob {
    pub fn walker(&self) -> Box<dyn Walker + '_> {
        match self {
            Self::Draw { plan, knowledge, keeps_draws } => Box::new(Drawer::new(plan, knowledge, *keeps_draws)),
            Self::Scan { text, keeps_draws } => Box::new(Scanner::new(text, *keeps_draws)),
        }
    }
}
