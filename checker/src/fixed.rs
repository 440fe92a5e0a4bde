//! The cases that are tried before any is generated: samples, a package's own tests, and saved counterexamples.

use std::fs;
use std::path::{Path, PathBuf};

use stress_generator::function::{Value, parse_arguments, print_arguments};
use stress_runner::{Cancel, Pace, Recipe, Request, decode_text};

use crate::case::Case;
use crate::corpus::{Entry, Stored};
use crate::files::{RawInput, answer_file, read_answer, read_file};
use crate::helper::output_of;
use crate::oracle::Answer;
use crate::samples::{Example, Sample, SampleFile};
use crate::session::Session;
use crate::validator::Validator;
use crate::{Error, Origin};

/// In bytes. Nothing is guessed from a larger sample.
const LARGEST_EXAMPLE: u64 = 16 << 10;

#[derive(Clone)]
pub(crate) struct FixedCase {
    pub(crate) origin: Origin,
    input: FixedInput,
    answer: Option<PathBuf>,
}

#[derive(Clone)]
enum FixedInput {
    Text(&'static str),
    File(PathBuf),
    Saved(PathBuf),
    /// One of the examples in this file.
    Example(PathBuf, Example),
    /// What this program prints.
    Printed(Recipe),
}

/// A fixed case that has been read, and found valid.
pub(crate) struct Loaded {
    pub(crate) case: Case,
    pub(crate) answer: Option<StoredAnswer>,
    /// What `stress` noted when it saved the case.
    pub(crate) record: Option<Stored>,
}

pub(crate) struct StoredAnswer {
    pub(crate) file: PathBuf,
    pub(crate) answer: Answer,
}

impl FixedCase {
    pub(crate) fn sample(text: &'static str) -> Self {
        Self { origin: Origin::Sample, input: FixedInput::Text(text), answer: None }
    }

    /// An input file, with the answer beside it if there is one.
    pub(crate) fn file(origin: Origin, path: PathBuf) -> Self {
        Self { origin, answer: answer_file(&path), input: FixedInput::File(path) }
    }

    pub(crate) fn given(sample: Sample) -> Self {
        let (input, answer) = match sample {
            Sample::File(SampleFile { input, answer }) => (FixedInput::File(input), answer),
            Sample::Example(file, example) => (FixedInput::Example(file.clone(), example), Some(file)),
        };
        Self { origin: Origin::Sample, input, answer }
    }

    pub(crate) fn saved(path: PathBuf) -> Self {
        Self { origin: Origin::Saved, answer: answer_file(&path), input: FixedInput::Saved(path) }
    }

    pub(crate) fn printed_by(program: Recipe, answer: Option<PathBuf>) -> Self {
        Self { origin: Origin::Fixed, input: FixedInput::Printed(program), answer }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.input {
            FixedInput::Text(_) => None,
            FixedInput::File(path) | FixedInput::Saved(path) | FixedInput::Example(path, _) => Some(path),
            FixedInput::Printed(program) => Some(&program.path),
        }
    }

    /// A function's arguments, if it holds those.
    pub(crate) fn arguments(&self) -> Option<Vec<Value>> {
        match &self.input {
            FixedInput::Example(_, example) => Some(example.arguments.clone()),
            FixedInput::File(path) => parse_arguments(&decode_text(&read_file(path, LARGEST_EXAMPLE).ok()?)).ok(),
            _ => None,
        }
    }

    pub(crate) fn name(&self) -> String {
        let prefix = match self.input {
            FixedInput::Printed(_) => "the output of ",
            FixedInput::Example(..) => "an example in ",
            _ => "",
        };
        self.path().map_or("a sample".to_owned(), |path| format!("{prefix}{}", path.display()))
    }

    /// Its size. An input is printed by a program when it is too large to store.
    pub(crate) fn bytes(&self) -> u64 {
        match &self.input {
            FixedInput::Text(text) => text.len() as u64,
            FixedInput::File(path) | FixedInput::Saved(path) => fs::metadata(path).map_or(0, |file| file.len()),
            FixedInput::Example(_, example) => print_arguments(&example.arguments).len() as u64,
            FixedInput::Printed(_) => u64::MAX,
        }
    }

    pub(crate) fn load(&self, session: &Session, validator: &Validator, cancel: Cancel) -> Result<Loaded, Error> {
        let largest = validator.format.largest_input;
        let answer = || self.answer.as_deref().map(read_answer).transpose();
        let Entry { input, answer, record } = match &self.input {
            FixedInput::Text(text) => {
                Entry { input: RawInput::Exact(text.as_bytes().to_vec()), answer: None, record: None }
            }
            FixedInput::File(path) => Entry { input: RawInput::read(path, largest)?, answer: answer()?, record: None },
            FixedInput::Saved(path) => Entry::read(path, largest)
                .map_err(|cause| Error::InvalidInput { name: "the saved case".to_owned(), cause })?,
            FixedInput::Example(_, Example { arguments, answer }) => {
                let answer = answer.as_ref().map(|answer| format!("{answer}\n").into_bytes());
                Entry { input: RawInput::Exact(print_arguments(arguments).into_bytes()), answer, record: None }
            }
            FixedInput::Printed(recipe) => {
                let program = session.build_one(recipe, cancel)?;
                let printed = output_of("generator", &program, &program.run(&Request::new(Pace::Cold), cancel)?)?;
                // Its judge tidies what it prints, as if a person had typed it.
                Entry { input: RawInput::Handwritten(printed), answer: answer()?, record: None }
            }
        };
        let name = if self.origin == Origin::Saved { "it".to_owned() } else { self.name() };
        let answer = self.answer.clone().zip(answer).map(|(file, answer)| StoredAnswer { file, answer: answer.into() });
        Ok(Loaded { case: validator.admit(&name, &input, cancel)?, answer, record })
    }
}
