//! One run of a program: what it is given, and what comes back.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::api::limits::MB;
use crate::api::trial::Trial;
use crate::{Draw, DrawScript};

/// The most that any program may print, in bytes.
pub const OUTPUT_CAP: u64 = 80 * MB;

/// The names of [`Request::files`], which are a checker's arguments.
pub(crate) const CHECKER_FILES: [&str; 3] = ["input", "output", "answer"];

/// Asked every few milliseconds whether to drop the work in flight.
pub type Cancel<'a> = &'a (dyn Fn() -> bool + Sync);

/// Whether a run may be warm, and which time limit it gets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RunMode {
    /// Warm where possible, under the full limits.
    #[default]
    Normal,
    /// Warm where possible, under a short time limit derived from the program's finished runs.
    Quick,
    /// A new process under the full limits: the run that settles a verdict.
    Cold,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Request<'a> {
    pub stdin: &'a [u8],
    /// A generator's argument.
    pub seed: Option<u32>,
    /// A checker's input, output and answer.
    pub files: Option<[&'a [u8]; 3]>,
    /// A recorder's instructions.
    pub script: Option<&'a DrawScript>,
    pub mode: RunMode,
    /// A shorter time limit than the program's own. It takes the place of a quick run's.
    pub time_limit: Option<Duration>,
    /// The edit to try, for a program that takes trials.
    pub trial: Option<Trial<'a>>,
}

impl Request<'_> {
    pub fn new(mode: RunMode) -> Self {
        Self { mode, ..Self::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    /// The signal with this name killed it.
    Signalled(String),
    /// It used more than this time.
    TimeLimit(Duration),
    /// It used more than this many bytes.
    MemoryLimit(u64),
    /// It printed more than [`OUTPUT_CAP`].
    OutputLimit,
}

#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    pub stdout: Output,
    /// The tail of its standard error.
    pub stderr: String,
    /// A recorder's draws.
    pub draws: Vec<Draw>,
    /// A second run of the same request, when one was made and showed that the program varies.
    pub differing_run: Option<Box<Run>>,
    /// Empty unless its trial asked for them.
    pub notes: crate::trial::Notes,
    /// Whether it read from the standard input that it was started with.
    pub(crate) read_stdin: bool,
    pub(crate) cost: Cost,
}

/// What a run used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    /// CPU time.
    pub time: Duration,
    /// That time, as a share of the full limit.
    pub time_share: f64,
    /// Its peak memory, in bytes.
    pub memory: u64,
    /// That memory, as a share of the limit.
    pub memory_share: f64,
    /// Whether a warm host ran it, or it was kept from an earlier search.
    pub was_warm: bool,
    /// Whether it ran in a process that makes other runs too.
    pub shared_process: bool,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        self.ending == Ending::Exited(0)
    }

    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        self.ending == other.ending && self.stdout.digest().ok() == other.stdout.digest().ok()
    }
}

/// What a program printed. A large output stays in its file until it is asked for.
#[derive(Debug)]
pub struct Output(Storage);

#[derive(Debug)]
enum Storage {
    Memory(Vec<u8>),
    File(File),
}

impl Output {
    /// Takes the content of the file that a program wrote to. A large one takes the file itself.
    pub(crate) fn capture(mut file: &File, length: u64) -> io::Result<Self> {
        if length > MB {
            return file.try_clone().map(|file| Self(Storage::File(file)));
        }
        let mut bytes = vec![0; length as usize];
        file.rewind()?;
        file.read_exact(&mut bytes)?;
        Ok(Self::from(bytes))
    }

    /// Whether reading all of it takes more than a megabyte.
    pub fn is_large(&self) -> bool {
        matches!(self.0, Storage::File(_))
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(&self.0, Storage::Memory(bytes) if bytes.is_empty())
    }

    /// Its first `most` bytes.
    pub fn read(&self, most: u64) -> io::Result<Cow<'_, [u8]>> {
        match &self.0 {
            Storage::Memory(bytes) => Ok(Cow::Borrowed(&bytes[..bytes.len().min(most as usize)])),
            Storage::File(file) => {
                let mut file = file;
                let mut bytes = Vec::with_capacity(file.metadata()?.len().min(most) as usize);
                file.rewind()?;
                file.take(most).read_to_end(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }

    fn digest(&self) -> io::Result<Vec<u8>> {
        let mut file = match &self.0 {
            Storage::Memory(bytes) => return Ok(Sha256::digest(bytes).to_vec()),
            Storage::File(file) => file,
        };
        let (mut hasher, mut chunk) = (Sha256::new(), vec![0; 1 << 16]);
        file.rewind()?;
        loop {
            match file.read(&mut chunk)? {
                0 => return Ok(hasher.finalize().to_vec()),
                count => hasher.update(&chunk[..count]),
            }
        }
    }
}

impl From<Vec<u8>> for Output {
    fn from(bytes: Vec<u8>) -> Self {
        Self(Storage::Memory(bytes))
    }
}
