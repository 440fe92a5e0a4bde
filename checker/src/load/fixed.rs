//! The cases that are tried before any is generated: samples, a package's own tests, and saved counterexamples.

use std::fs;
use std::path::{Path, PathBuf};

use stress_generator::json::{Value, parse_arguments, print_arguments};
use stress_locale::tr;
use stress_runner::{Cancel, Recipe, Request, RunMode, decode_text};

use crate::corpus::{CorpusEntry, SavedRecord};
use crate::input::Case;
use crate::input::files::{RawInput, answer_file, as_plain_text, read_answer, read_file};
use crate::judge::Answer;
use crate::load::samples::{Example, Sample, SampleFile, ToolSettings, ToolTest};
use crate::program::helper::output_of;
use crate::session::Session;
use crate::validate::Validator;
use crate::{Error, Origin};

/// In bytes. Nothing is guessed from a larger sample.
const LARGEST_EXAMPLE: u64 = 16 << 10;

#[derive(Clone)]
pub(crate) struct FixedCase {
    pub(crate) origin: Origin,
    /// Whether it goes before the others, whatever its size.
    pub(crate) is_urgent: bool,
    input: FixedInput,
    answer: Option<PathBuf>,
}

#[derive(Clone)]
enum FixedInput {
    Text(String),
    File(PathBuf),
    Saved(PathBuf),
    /// One of the examples in this file.
    Example(PathBuf, Example),
    Tool(PathBuf, ToolTest),
    /// What this program prints.
    Printed(Recipe),
}

/// A fixed case that has been read, and found valid.
pub(crate) struct Loaded {
    pub(crate) case: Case,
    pub(crate) answer: Option<StoredAnswer>,
    /// What `stress` noted when it saved the case.
    pub(crate) record: Option<SavedRecord>,
}

#[derive(Clone)]
pub(crate) struct StoredAnswer {
    pub(crate) file: PathBuf,
    pub(crate) answer: Answer,
}

impl FixedCase {
    fn new(origin: Origin, input: FixedInput, answer: Option<PathBuf>) -> Self {
        Self { origin, is_urgent: false, input, answer }
    }

    pub(crate) fn text(origin: Origin, text: &str) -> Self {
        Self::new(origin, FixedInput::Text(text.to_owned()), None)
    }

    /// An input file, with the answer beside it if there is one.
    pub(crate) fn file(origin: Origin, path: PathBuf) -> Self {
        Self::new(origin, FixedInput::File(path.clone()), answer_file(&path))
    }

    pub(crate) fn with_answer(origin: Origin, path: PathBuf, answer: Option<PathBuf>) -> Self {
        Self { answer, ..Self::file(origin, path) }
    }

    pub(crate) fn given(sample: Sample) -> Self {
        let (input, answer) = match sample {
            Sample::File(SampleFile { input, answer }) => (FixedInput::File(input), answer),
            Sample::Example(file, example) => (FixedInput::Example(file.clone(), example), Some(file)),
            Sample::Tool(file, test) => (FixedInput::Tool(file.clone(), test.clone()), test.answer.and(Some(file))),
        };
        Self::new(Origin::Sample, input, answer)
    }

    pub(crate) fn saved(path: PathBuf) -> Self {
        Self::new(Origin::Saved, FixedInput::Saved(path.clone()), answer_file(&path))
    }

    pub(crate) fn printed_by(program: Recipe, answer: Option<PathBuf>) -> Self {
        Self::new(Origin::Fixed, FixedInput::Printed(program), answer)
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.input {
            FixedInput::Text(_) => None,
            FixedInput::File(path) | FixedInput::Saved(path) => Some(path),
            FixedInput::Example(path, _) | FixedInput::Tool(path, _) => Some(path),
            FixedInput::Printed(program) => Some(&program.path),
        }
    }

    pub(crate) fn printer_mut(&mut self) -> Option<&mut Recipe> {
        if let FixedInput::Printed(program) = &mut self.input { Some(program) } else { None }
    }

    pub(crate) fn has_an_answer(&self) -> bool {
        self.answer.is_some() && !matches!(&self.input, FixedInput::Example(_, Example { answer: None, .. }))
    }

    /// How the tool that keeps it would judge it.
    pub(crate) fn tool_settings(&self) -> Option<&ToolSettings> {
        if let FixedInput::Tool(_, test) = &self.input { Some(&test.settings) } else { None }
    }

    /// The text of a sample that a person wrote or copied.
    pub(crate) fn sample_text(&self, most: u64) -> Result<Option<Vec<u8>>, Error> {
        Ok(match &self.input {
            FixedInput::File(path) => Some(as_plain_text(&read_file(path, most)?)),
            FixedInput::Tool(_, test) => Some(as_plain_text(test.input.as_bytes())),
            _ => None,
        })
    }

    /// The statement's example of a function that it comes from, if any.
    pub(crate) fn example(&self) -> Option<&Example> {
        if let FixedInput::Example(_, example) = &self.input { Some(example) } else { None }
    }

    /// Its input, if that is at hand and no larger than `most`.
    pub(crate) fn input_text(&self, most: u64) -> Option<Vec<u8>> {
        match &self.input {
            FixedInput::Example(_, example) => Some(print_arguments(&example.arguments).into_bytes()),
            _ => self.sample_text(most).ok()?,
        }
    }

    /// A function's arguments, if it holds those.
    pub(crate) fn arguments(&self) -> Option<Vec<Value>> {
        match &self.input {
            FixedInput::Example(_, example) => Some(example.arguments.clone()),
            _ => parse_arguments(&decode_text(&self.sample_text(LARGEST_EXAMPLE).ok()??)).ok(),
        }
    }

    pub(crate) fn name(&self) -> String {
        let prefix = match self.input {
            FixedInput::Printed(_) => tr("the output of "),
            FixedInput::Example(..) => tr("an example in "),
            FixedInput::Tool(..) => tr("a test in "),
            _ => "",
        };
        let arguments = if let FixedInput::Printed(program) = &self.input { &program.arguments[..] } else { &[] };
        let name = self.path().map_or(tr("a sample").to_owned(), |path| format!("{prefix}{}", path.display()));
        [&[name], arguments].concat().join(" ")
    }

    /// Its size. An input is printed by a program when it is too large to store.
    pub(crate) fn bytes(&self) -> u64 {
        match &self.input {
            FixedInput::Text(text) => text.len() as u64,
            FixedInput::File(path) | FixedInput::Saved(path) => fs::metadata(path).map_or(0, |file| file.len()),
            FixedInput::Example(_, example) => print_arguments(&example.arguments).len() as u64,
            FixedInput::Tool(_, test) => test.input.len() as u64,
            FixedInput::Printed(_) => u64::MAX,
        }
    }

    pub(crate) fn load(&self, session: &Session, validator: &Validator, cancel: Cancel) -> Result<Loaded, Error> {
        let largest = validator.format.largest_input;
        let answer = || self.answer.as_deref().map(read_answer).transpose();
        let CorpusEntry { input, answer, record } = match &self.input {
            FixedInput::Text(text) => {
                CorpusEntry { input: RawInput::Exact(text.as_bytes().to_vec()), answer: None, record: None }
            }
            FixedInput::File(path) => {
                CorpusEntry { input: RawInput::read(path, largest)?, answer: answer()?, record: None }
            }
            FixedInput::Saved(path) => CorpusEntry::read(path, largest)
                .map_err(|cause| Error::InvalidInput { name: tr("the saved case").to_owned(), cause })?,
            FixedInput::Example(_, Example { arguments, answer, .. }) => {
                let answer = answer.as_ref().map(|answer| format!("{answer}\n").into_bytes());
                CorpusEntry { input: RawInput::Exact(print_arguments(arguments).into_bytes()), answer, record: None }
            }
            FixedInput::Tool(_, ToolTest { input, answer, .. }) => {
                let answer = answer.as_ref().map(|answer| as_plain_text(answer.as_bytes()));
                CorpusEntry { input: RawInput::Handwritten(input.clone().into_bytes()), answer, record: None }
            }
            FixedInput::Printed(recipe) => {
                let program = session.build_one(recipe, cancel)?;
                let printed = output_of("generator", &program, &program.run(&Request::new(RunMode::Cold), cancel)?)?;
                // Its judge tidies what it prints, as if a person had typed it.
                CorpusEntry { input: RawInput::Handwritten(printed), answer: answer()?, record: None }
            }
        };
        let name = if self.origin == Origin::Saved { "it".to_owned() } else { self.name() };
        let answer = self.answer.clone().zip(answer).map(|(file, answer)| StoredAnswer { file, answer: answer.into() });
        Ok(Loaded { case: validator.admit(&name, &input, cancel)?, answer, record })
    }
}
