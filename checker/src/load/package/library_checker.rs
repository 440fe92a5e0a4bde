//! A problem of github.com/yosupo06/library-checker-problems, read as that repository's `generate.py` reads it.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use stress_locale::tr;
use stress_runner::{Limit, Limits, Purpose, cached_folder};
use toml::Value;

use super::files::{fault_in, path_inside, read_settings, time_limit};
use super::programs::Programs;
use super::{Conventions, Package};
use crate::load::expectation::{Expected, Verdicts};
use crate::load::fixed::FixedCase;
use crate::{Error, Origin, Setup};

const INFO: &str = "info.toml";
const PARAMS: &str = "params.h";
/// The repository states no memory limit.
const MEMORY: u64 = 1 << 30;
const MOST_TESTS: u64 = 10_000;

#[derive(Deserialize)]
struct InfoFile {
    timelimit: f64,
    checker: Option<String>,
    verifier: Option<String>,
    tests: Vec<TestSeries>,
    #[serde(default)]
    solutions: Vec<ListedSolution>,
    #[serde(default)]
    params: toml::Table,
}

#[derive(Deserialize)]
struct TestSeries {
    name: String,
    number: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ListedSolution {
    name: String,
    expect: Option<String>,
    allow_wa: bool,
    allow_re: bool,
    allow_tle: bool,
    /// It is only a function, which `grader/grader.cpp` calls.
    function: bool,
}

pub(super) fn load(folder: &Path, setup: &Setup) -> Result<Option<Package>, Error> {
    let file = folder.join(INFO);
    if !file.is_file() {
        return Ok(None);
    }
    let fault = |cause: String| fault_in(&file, cause);
    let info: InfoFile = toml::from_str(&read_settings(&file)?).map_err(|cause| fault(cause.to_string()))?;
    if info.tests.iter().map(|tests| u64::from(tests.number)).sum::<u64>() > MOST_TESTS {
        return Err(fault(tr!("it has more than {MOST_TESTS} tests")));
    }
    let includes = header_folders(folder, &params_header(&info.params).map_err(fault)?, setup)?;
    let programs = Programs::new(setup, includes.clone())?;
    let program = |name: &str, purpose| {
        let language = name.ends_with(".cpp").then_some("cpp17");
        path_inside(folder, name).map_err(fault).map(|path| programs.at(path, purpose, language))
    };
    let verifier = program(info.verifier.as_deref().unwrap_or("verifier.cpp"), Purpose::Solver)?;
    let checker = program(info.checker.as_deref().unwrap_or("checker.cpp"), Purpose::Checker)?;
    let time = time_limit(info.timelimit).map_err(fault)?;
    let mut package = Package {
        limits: Limits { time: Limit::Exact(time), memory: Limit::Exact(MEMORY) },
        validators: vec![vec![verifier.needed_as(tr("verifier"))?]],
        checker: Some(checker.needed_as(tr("checker"))?),
        includes,
        conventions: Conventions::of_a_judge(),
        ..Package::default()
    };

    package.add_submission(program("sol/correct.cpp", Purpose::Solver)?, Expected::only(Verdicts::ACCEPTED));
    for solution in info.solutions.iter().filter(|solution| solution.name != "correct.cpp") {
        let mut submission = program(&format!("sol/{}", solution.name), Purpose::Solver)?;
        if let (true, Ok(recipe)) = (solution.function, &mut submission.recipe) {
            recipe.includes.push(folder.join("grader"));
            recipe.linked.push(folder.join("grader/grader.cpp"));
        }
        package.add_submission(submission, solution.expected().map_err(fault)?);
    }

    // Only its name tells how much a generator prints. Most print megabytes, and so give only their own tests.
    let is_small = |tests: &&TestSeries| ["small", "tiny"].iter().any(|word| tests.name.contains(word));
    for tests in info.tests.iter().filter(is_small).chain(info.tests.iter().filter(|tests| !is_small(tests))) {
        if let Some(stem) = tests.name.strip_suffix(".in") {
            let origin = if stem == "example" { Origin::Sample } else { Origin::Fixed };
            for number in 0..tests.number {
                let input = path_inside(folder, &format!("gen/{stem}_{number:02}.in")).map_err(fault)?;
                package.fixed.push(FixedCase::file(origin, input));
            }
            continue;
        }
        let generator = |purpose| program(&format!("gen/{}", tests.name), purpose);
        for number in 0..tests.number {
            let printer = generator(Purpose::SingleInput)?.with_arguments([number]).needed_as(tr("generator"))?;
            package.fixed.push(FixedCase::printed_by(printer, None));
        }
        if is_small(&tests) {
            package.generators.push(generator(Purpose::Generator)?.needed_as(tr("generator"))?);
        }
    }
    Ok(Some(package))
}

impl ListedSolution {
    fn expected(&self) -> Result<Expected, String> {
        let required = self.expect.as_deref().map(Verdicts::named).transpose()?;
        let allowed =
            [(self.allow_wa, Verdicts::WRONG), (self.allow_re, Verdicts::CRASH), (self.allow_tle, Verdicts::SLOW)];
        let allowed = allowed.into_iter().filter_map(|(is_allowed, verdict)| is_allowed.then_some(verdict));
        let permitted = allowed.chain(required).fold(Verdicts::ACCEPTED, |all, one| all | one);
        Ok(Expected { permitted, required: required.into_iter().collect() })
    }
}

fn params_header(params: &toml::Table) -> Result<String, String> {
    let define = |(name, value): (&String, &Value)| match value {
        Value::Integer(value) => Ok(format!("#define {name} (long long){value}\n")),
        Value::Float(value) => Ok(format!("#define {name} {value:?}\n")),
        Value::String(value) => Ok(format!("#define {name} \"{value}\"\n")),
        _ => Err(tr!("the parameter {name} must be a number or a string")),
    };
    params.iter().map(define).collect()
}

/// The folders in which the programs find `params.h` and the repository's own headers.
fn header_folders(folder: &Path, params: &str, setup: &Setup) -> Result<Vec<PathBuf>, Error> {
    // `generate.py` leaves a params.h behind, and the compiler finds that before ours.
    let left_behind = folder.join(PARAMS);
    if left_behind.is_file() && macros(&read_settings(&left_behind)?) != macros(params) {
        return Err(fault_in(&left_behind, tr!("it does not agree with {INFO}. Delete it, as stress needs none")));
    }
    // Nothing is written in the user's folder. From the cache's `gen`, "../params.h" is found as well.
    let generated = cached_folder(params.as_bytes(), &|| false, |entry| {
        let written = fs::write(entry.join(PARAMS), params).and_then(|()| fs::create_dir(entry.join("gen")));
        written.map_err(Error::write(entry))
    })?;
    let absolute = folder.canonicalize().map_err(Error::read(folder))?;
    let common = absolute.ancestors().map(|above| above.join("common")).find(|it| it.join("testlib.h").is_file());
    if common.is_none() && setup.includes.is_empty() {
        let cause = tr("its repository's common/ folder is not above it. Name that folder with --include").to_owned();
        return Err(Error::Folder { path: folder.to_owned(), cause });
    }
    Ok(common.into_iter().chain([generated.join("gen"), generated]).collect())
}

/// A header's definitions, sorted. Python spells a real number in its own way, so those are compared by value.
fn macros(header: &str) -> Vec<String> {
    let respelt = |word: &str| word.parse::<f64>().map_or_else(|_| word.to_owned(), |value| value.to_string());
    let mut lines: Vec<_> =
        header.lines().map(|line| line.split(' ').map(respelt).collect::<Vec<_>>().join(" ")).collect();
    lines.sort();
    lines
}
