//! A problem folder, laid out as in github.com/testcase-ac/testcase-ac.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Deserialize;
use stress_locale::tr;
use stress_runner::{Limit, Limits, Purpose, Recipe, decode_text};

use super::programs::Programs;
use super::{Conventions, Package, SolverRecipe, helper};
use crate::input::files::read_file;
use crate::load::expectation::{Expectations, Expected, Submission, Verdicts};
use crate::load::fixed::FixedCase;
use crate::{Error, Origin, Setup};

const METADATA: &str = "metadata.yaml";
const LARGEST_METADATA: u64 = 1 << 20;
/// A file with one of these is never a program, whatever its name starts with.
const NOT_SOURCES: [&str; 12] = ["", "in", "out", "ans", "txt", "md", "yaml", "h", "hpp", "o", "class", "exe"];

pub(super) fn load(path: &Path, setup: &Setup) -> Result<Package, Error> {
    let folder = TestcaseAcFolder::open(path)?;
    let programs = |role, purpose| folder.programs(setup, role, purpose);
    let (installed, mut references) =
        (Programs::new(setup, Vec::new())?, programs("correct", Purpose::Solver).collect::<Vec<_>>());
    // The first one answers every input, so it must be in a language that is there.
    references.sort_by_cached_key(|recipe| !installed.can_run(recipe));
    let references: Vec<_> = references.into_iter().map(SolverRecipe::from).collect();
    let checker = programs("checker.", Purpose::Checker).next();
    let printed = programs("singlegen", Purpose::SingleInput).map(|program| {
        let name = program.path.file_name().unwrap_or_default().display().to_string();
        FixedCase::printed_by(program, ["out", "ans"].iter().find_map(|end| folder.file(&format!("{name}.{end}"))))
    });
    let rejected = programs("rejected", Purpose::Solver)
        .map(|recipe| Submission { recipe, expected: Expected::sometimes(Verdicts::REJECTED) });
    Ok(Package {
        limits: folder.limits(),
        fixed: folder.inputs().chain(printed).collect(),
        generators: programs("generator", Purpose::Generator).collect(),
        validators: programs("validator.", Purpose::Solver).take(1).map(|only| vec![only]).collect(),
        expectations: Expectations { submissions: rejected.collect(), ..Expectations::default() },
        lacks_reference: references
            .is_empty()
            .then_some(tr("it has no reference (a file named correct*). Any accepted solution can be the --reference")),
        lacks_checker: (folder.metadata.is_special_judge && checker.is_none())
            .then_some(tr("it is a special judge with no checker.cpp. Give a checker with --checker")),
        references,
        checker,
        conventions: Conventions {
            trims_for_checker: true,
            compares_drawings: true,
            ignores_layout: false,
            skips_invalid_generated: true,
            references_keep_limits: true,
            has_official_tests: false,
            unstated_test_bound: Some(100_000),
        },
        ..Package::default()
    })
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    time_limit_ms: Option<i64>,
    memory_limit_mb: Option<i64>,
    is_special_judge: bool,
    output_only: bool,
    external_link: Option<String>,
    /// The language of each file whose extension does not settle it.
    codes: Option<BTreeMap<String, String>>,
}

impl Metadata {
    fn parse(bytes: &[u8]) -> Result<Self, serde_norway::Error> {
        serde_norway::from_str::<Option<Self>>(&decode_text(bytes)).map(Option::unwrap_or_default)
    }
}

struct TestcaseAcFolder {
    path: PathBuf,
    metadata: Metadata,
    /// Sorted.
    names: Vec<String>,
}

impl TestcaseAcFolder {
    fn open(path: &Path) -> Result<Self, Error> {
        let files = fs::read_dir(path).map_err(Error::read(path))?.flatten().filter(|entry| entry.path().is_file());
        let mut names: Vec<_> = files.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.retain(|name| !name.starts_with('.') && !name.ends_with('~'));
        names.sort();

        let refusal = |cause: String| Error::Folder { path: path.to_owned(), cause };
        let mut folder = Self { path: path.to_owned(), metadata: Metadata::default(), names };
        if let Some(file) = folder.file(METADATA) {
            let parsed = Metadata::parse(&read_file(&file, LARGEST_METADATA)?);
            folder.metadata = parsed.map_err(|cause| refusal(format!("{METADATA}: {cause}")))?;
        }
        if folder.metadata.output_only {
            return Err(refusal(tr("it is an output-only problem, so there is no input to search for").to_owned()));
        }
        let mut overridden = folder.metadata.codes.iter().flatten();
        if let Some((name, _)) = overridden.find(|(name, _)| folder.file(name).is_none()) {
            return Err(refusal(tr!("{METADATA} gives the language of {name}, which is not there")));
        }
        Ok(folder)
    }

    fn limits(&self) -> Limits {
        let stated = |value: Option<i64>| value.filter(|&value| value > 0).map(i64::cast_unsigned);
        let time = Duration::from_millis(stated(self.metadata.time_limit_ms).unwrap_or(2000));
        let memory = stated(self.metadata.memory_limit_mb).unwrap_or(256).saturating_mul(1 << 20);
        if self.has_language_allowances() {
            Limits { time: Limit::Problem(time), memory: Limit::Problem(memory) }
        } else {
            Limits { time: Limit::Exact(time), memory: Limit::Exact(memory) }
        }
    }

    /// Only BOJ gives slower languages more time and memory. A problem lies in `testcase/JUDGE/…`.
    fn has_language_allowances(&self) -> bool {
        let path = self.path.canonicalize().unwrap_or_else(|_| self.path.clone());
        let is_named = |folder: &Path, name: &str| folder.file_name() == Some(OsStr::new(name));
        let is_a_judge = |folder: &&Path| {
            ["boj", "koi"].iter().any(|name| is_named(folder, name))
                || folder.parent().is_some_and(|parent| is_named(parent, "testcase"))
        };
        match (path.ancestors().skip(1).find(is_a_judge), &self.metadata.external_link) {
            (Some(judge), _) => is_named(judge, "boj"),
            // A folder that was copied out still links to its judge.
            (None, Some(link)) => link.contains("acmicpc.net"),
            // Limits that nobody stated are the same guess as for loose files.
            (None, None) => self.metadata.time_limit_ms.is_none(),
        }
    }

    /// The programs whose names start with `role`, each in the language that the metadata gives it.
    fn programs<'a>(&'a self, setup: &'a Setup, role: &'a str, purpose: Purpose) -> impl Iterator<Item = Recipe> + 'a {
        self.names.iter().filter(move |name| name.starts_with(role) && is_source(name)).map(move |name| {
            let mut recipe = helper(setup, &self.path.join(name), purpose);
            recipe.language = self.metadata.codes.as_ref().and_then(|codes| codes.get(name).cloned());
            recipe
        })
    }

    /// The fixed inputs, samples first.
    fn inputs(&self) -> impl Iterator<Item = FixedCase> {
        let has_part = |name: &str, parts: &[&str]| name.split('.').skip(1).any(|part| parts.contains(&part));
        let is_input = |name: &&String| {
            let may_be = has_part(name, &["in"]) || name.starts_with("testcase");
            name.ends_with(".in") || (may_be && !has_part(name, &["out", "ans"]))
        };
        let mut names: Vec<_> = self.names.iter().filter(is_input).collect();
        names.sort_by_key(|name| !name.starts_with("sample"));
        let origin = |name: &str| if name.starts_with("sample") { Origin::Sample } else { Origin::Fixed };
        names.into_iter().map(move |name| FixedCase::file(origin(name), self.path.join(name)))
    }

    fn file(&self, name: &str) -> Option<PathBuf> {
        self.names.iter().any(|known| known == name).then(|| self.path.join(name))
    }
}

fn is_source(name: &str) -> bool {
    !NOT_SOURCES.contains(&name.rsplit_once('.').map_or("", |(_, extension)| extension))
}

#[cfg(test)]
mod tests;
