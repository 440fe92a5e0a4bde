//! A problem's page: where it is, and what the statement on it gives.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use stress_generator::json::Value;
use stress_locale::tr;
use stress_runner::decode_text;
use stress_statement::{Argument, InputLayout, LARGEST_PAGE, Nodes, Site, Statement, StatementSample, is_statement};
use stress_syntax::outline::ValueType;

use super::fixed::FixedCase;
use super::samples::{Sample, ToolTest, examples_of};
use crate::Error;
use crate::input::files::{read_capped, read_file};
use crate::validate::signature::Signature;
use crate::validate::spec::{NamedSpec, SpecOrigin};

/// In bytes, before decoding. UTF-16 doubles a page, and the reader has a better message for one that is only too long.
const LARGEST_FILE: u64 = 4 * LARGEST_PAGE as u64;
/// A layout is not held to a larger sample.
const LARGEST_SAMPLE: u64 = 64 << 10;
const NAMES_BESIDE: [&str; 3] = ["problem.md", "problem.html", "problem.txt"];

pub(crate) struct StatementPage {
    pub(crate) path: PathBuf,
    pub(crate) statement: Statement,
    /// The user called it a statement, and so wants to know if it gives no spec.
    pub(crate) was_named: bool,
}

impl StatementPage {
    pub(crate) fn read(path: &Path, was_named: bool) -> Result<Self, Error> {
        let refusal = |cause| Error::Usage(tr!("cannot use {} as a statement: {cause}", path.display()));
        let statement = Statement::read(&text_of(path)?).map_err(refusal)?;
        Ok(Self { path: path.to_owned(), statement, was_named })
    }

    /// Whether a file holds a statement, and not only samples or notes.
    pub(crate) fn is_in(path: &Path) -> bool {
        let is_an_input = path.extension().is_some_and(|extension| extension == "in");
        path.is_file() && !is_an_input && text_of(path).is_ok_and(|text| is_statement(&text))
    }

    /// The statement in a solution's folder, under one of the names that tools save it by.
    pub(crate) fn beside(solution: &Path) -> Option<Self> {
        let folder = solution.parent().filter(|folder| *folder != Path::new("")).unwrap_or(".".as_ref());
        let is_usual = |name: &String| {
            let name = name.to_lowercase();
            name == "readme.md" || name.starts_with("statement.") || NAMES_BESIDE.contains(&&*name)
        };
        let names = folder.read_dir().ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut files: Vec<_> = names.filter(is_usual).map(|name| solution.with_file_name(name)).collect();
        files.sort();
        Self::read(files.iter().rfind(|file| Self::is_in(file))?, false).ok()
    }

    pub(crate) fn name(&self) -> String {
        self.path.display().to_string()
    }

    pub(crate) fn samples(&self, signature: Option<&Signature>) -> Result<Vec<Sample>, Error> {
        if let Some(signature) = signature {
            return examples_of(self.statement.text(), &self.path, signature);
        }
        let test =
            |StatementSample { input, output }| ToolTest { input, answer: Some(output), settings: Arc::default() };
        Ok(self.statement.samples.iter().cloned().map(|sample| Sample::Tool(self.path.clone(), test(sample))).collect())
    }

    /// Whether it prints the input's format, so that no reference has to choose among layouts.
    pub(crate) fn shows_the_layout(&self) -> bool {
        self.statement.site == Some(Site::AtCoder)
    }

    /// The spec of its constraints, or why there is none. `guess` stands in for a format that cannot be read.
    pub(crate) fn spec(
        &self,
        signature: Option<&Signature>,
        samples: &[FixedCase],
        guess: Option<&NamedSpec>,
    ) -> Result<NamedSpec, String> {
        let read = match signature {
            Some(signature) => {
                let parameters: Vec<_> =
                    signature.names().into_iter().enumerate().map(|it| argument(signature, it)).collect();
                let fits =
                    |example: &Vec<Value>| example.len() == parameters.len() && signature.misfit(example).is_none();
                let examples: Vec<_> = samples.iter().filter_map(FixedCase::arguments).filter(fits).collect();
                self.statement.spec(InputLayout::Function { parameters: &parameters, examples: &examples })
            }
            None => {
                let texts =
                    samples.iter().filter_map(|sample| String::from_utf8(sample.input_text(LARGEST_SAMPLE)?).ok());
                let texts: Vec<_> = texts.collect();
                let samples: Vec<_> = texts.iter().map(String::as_str).collect();
                self.statement
                    .spec(InputLayout::StandardInput { samples: &samples, guess: guess.map(|it| it.spec.source()) })
            }
        };
        let read = read.map_err(|cause| cause.to_string())?;
        let spec = NamedSpec::parse(&self.name(), &read.text, signature).map_err(|cause| cause.to_string())?;
        Ok(NamedSpec { origin: SpecOrigin::Statement { unread: read.unread, notes: read.notes }, ..spec })
    }
}

fn argument(signature: &Signature, (place, name): (usize, String)) -> Argument {
    let nodes = match signature.argument(place) {
        ValueType::ListNode => Some(Nodes::List),
        ValueType::TreeNode | ValueType::NextNode => Some(Nodes::Tree),
        _ => None,
    };
    Argument { name, nodes }
}

fn text_of(path: &Path) -> Result<String, Error> {
    // One command may load its problem several times.
    static PASTED: OnceLock<Vec<u8>> = OnceLock::new();
    if path != Path::new("-") {
        return Ok(decode_text(&read_file(path, LARGEST_FILE)?).into_owned());
    } else if PASTED.get().is_none() {
        let pasted = read_capped(io::stdin(), LARGEST_FILE).map_err(Error::read(tr("standard input").as_ref()))?;
        PASTED.get_or_init(|| pasted);
    }
    Ok(decode_text(PASTED.wait()).into_owned())
}
