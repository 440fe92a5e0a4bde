//! Reads a problem as a search would, and tells what came of it. No solution is run.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use stress_generator::Size;
use stress_generator::draw::{Plan, WalkJob};
use stress_generator::spec::{Spec, SpecError};
use stress_runner::decode_text;

use crate::api::excerpt::excerpt;
use crate::input::files::read_file;
use crate::load::package::Package;
use crate::load::page::StatementPage;
use crate::problem::inputs::spec_to_draw;
use crate::validate::Validator;
use crate::validate::spec::{LARGEST_FILE, NamedSpec, SpecOrigin};
use crate::{Error, Example, ReadRule, Reading, Session, Setup, SpecMistake};

const MOST_EXAMPLES: usize = 8;
const SAMPLES: usize = 3;
/// In bytes.
const LONGEST_SHOWN: usize = 600;
const LONGEST_SAMPLE: usize = 160;

impl Session {
    /// The setup's spec must be a file. A mistake in it is part of the reading, and no error.
    pub fn read(&self, setup: &Setup) -> Result<Reading, Error> {
        let scratch = tempfile::tempdir().map_err(Error::write(&std::env::temp_dir()))?;
        let solution = stand_in(setup, scratch.path())?;
        let package = Package::load_for_search(&Setup { solution, spec: None, required: Vec::new(), ..setup.clone() })?;
        let (read, parameters) = (spec_to_draw(self, &package, None)?, package.parameters());
        let validator = Validator { format: package.format, signature: package.signature.clone(), checks: Vec::new() };
        let loaded =
            package.fixed.iter().take(MOST_EXAMPLES).filter_map(|it| it.load(self, &validator, &|| false).ok());
        let shown = |bytes: &[u8]| excerpt(bytes, LONGEST_SHOWN).into_owned();
        let mut reading = Reading {
            examples: loaded
                .map(|it| Example { input: shown(&it.case.text()), answer: it.answer.map(|it| shown(&it.answer)) })
                .collect(),
            spec: read.as_ref().map(|it| it.spec.source().to_owned()),
            is_guessed: read.as_ref().is_some_and(|it| it.origin == SpecOrigin::Guess),
            rules: read.iter().flat_map(|it| it.spec.source().lines()).filter_map(rule).collect(),
            unread: read.as_ref().map(|it| it.unread()).unwrap_or_default(),
            has_a_reference: !package.references.is_empty(),
            parameters,
            ..Reading::default()
        };

        let mut in_use = read;
        if let Some(file) = &setup.spec {
            let text = decode_text(&read_file(file, LARGEST_FILE)?).replace("\r\n", "\n");
            let parsed = NamedSpec::of_text("", &text, package.signature.as_deref());
            reading.mistake = parsed.as_ref().err().map(|error| mistake(error, &text));
            in_use = parsed.ok().map(Arc::new);
        }
        for rule in &setup.required {
            // The search says what is wrong with a rule.
            in_use = in_use.and_then(|spec| spec.requiring(rule).ok()).map(Arc::new);
        }
        reading.samples = in_use.map(|it| samples(&it.spec)).unwrap_or_default();
        Ok(reading)
    }
}

/// A copy of the solution with no spec beside it. Before there is a solution, a function's page names its parameters.
fn stand_in(setup: &Setup, scratch: &Path) -> Result<Option<PathBuf>, Error> {
    let (name, code) = match (&setup.solution, &setup.statement) {
        (Some(solution), _) => {
            (solution.file_name().unwrap_or_default(), fs::read(solution).map_err(Error::read(solution))?)
        }
        (None, Some(page)) if setup.reference.is_none() => {
            let page = StatementPage::read(page, true)?.statement;
            let Some(names) = Some(page.parameters()).filter(|it| page.is_for_a_function && !it.is_empty()) else {
                return Ok(None);
            };
            ("solution.py".as_ref(), format!("def solution({}): pass\n", names.join(", ")).into_bytes())
        }
        (None, _) => return Ok(None),
    };
    let file = scratch.join(name);
    fs::write(&file, code).map_err(Error::write(&file)).map(|()| Some(file))
}

/// A spec that was read quotes the statement in the comment on each line.
fn rule(line: &str) -> Option<ReadRule> {
    let (rule, quotes) = line.split_once("  # ").unwrap_or((line, ""));
    let sources = quotes.split(" | ").filter(|it| !it.is_empty()).map(str::to_owned).collect();
    (!rule.trim().is_empty() && !rule.starts_with('#')).then(|| ReadRule { rule: rule.trim_end().to_owned(), sources })
}

fn mistake(SpecError { span, message, help, .. }: &SpecError, text: &str) -> SpecMistake {
    let [start, end] = [span.start, span.end].map(|at| text.get(..at).unwrap_or(text).encode_utf16().count());
    SpecMistake { start, end, message: message.clone(), help: help.clone() }
}

/// The first plans are at the borders, and later ones show more of what is usual.
fn samples(spec: &Spec) -> Vec<String> {
    let (knowledge, mut samples) = (Arc::new(spec.knowledge().clone()), Vec::new());
    let draw = |number| {
        spec.walk(&WalkJob::Draw {
            plan: Plan::new(1, Size::Small, number),
            knowledge: knowledge.clone(),
            keeps_draws: false,
        })
    };
    for walk in (8..40).map(draw).filter(|walk| walk.is_valid && walk.text.len() <= LONGEST_SAMPLE) {
        let text = String::from_utf8_lossy(&walk.text).into_owned();
        if samples.len() < SAMPLES && !samples.contains(&text) {
            samples.push(text);
        }
    }
    samples
}
