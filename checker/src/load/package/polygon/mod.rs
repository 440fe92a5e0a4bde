//! A package from polygon.codeforces.com, described by its `problem.xml`.

mod descriptor;

use std::fs;
use std::path::Path;

use descriptor::{Asset, Descriptor, PolygonTest, Testset};
use stress_locale::tr;
use stress_runner::{Limit, Limits, Purpose, Recipe};

use super::files::{fault_in, path_inside, read_settings, time_limit};
use super::programs::{PackageProgram, Programs};
use super::{Conventions, Package};
use crate::load::expectation::{Expected, Verdicts};
use crate::load::fixed::FixedCase;
use crate::{Error, Origin, Setup, Warning};

const DESCRIPTOR: &str = "problem.xml";
/// The commands of the first few generated tests are also run with new seeds.
const MOST_GENERATORS: usize = 5;
/// In bytes. A command that made a larger test is too slow for that.
const LARGEST_GENERATED: u64 = 16 << 10;

struct PolygonFolder<'a> {
    path: &'a Path,
    descriptor: Descriptor,
    programs: Programs<'a>,
}

pub(super) fn load(path: &Path, setup: &Setup) -> Result<Option<Package>, Error> {
    let file = path.join(DESCRIPTOR);
    if !file.is_file() {
        return Ok(None);
    }
    let descriptor = quick_xml::de::from_str(&read_settings(&file)?).map_err(|cause| fault_in(&file, cause))?;
    PolygonFolder { path, descriptor, programs: Programs::new(setup, vec![path.join("files")])? }.package().map(Some)
}

impl PolygonFolder<'_> {
    fn package(&self) -> Result<Package, Error> {
        let Descriptor { judging, files, assets } = &self.descriptor;
        if judging.run_count.is_some_and(|runs| runs > 1) {
            return Err(self.fault(tr("multi-pass problems (run-count) are not supported")));
        }
        let mut resources = files.resources.items.iter();
        if let Some(grader) = resources.find(|file| file.assets.items.iter().any(|asset| asset.name == "solution")) {
            return Err(self.fault(tr!("graders ({}) are not supported", grader.path)));
        }
        let testset = judging.testsets.iter().find(|testset| testset.name == "tests");
        let testset = testset.ok_or_else(|| self.fault(tr("it has no testset called `tests`")))?;
        let time = time_limit(f64::from(testset.time_limit) / 1000.0).map_err(|cause| self.fault(cause))?;
        let needed = |role, asset: &Option<Asset>, purpose| {
            asset.as_ref().map(|it| self.program(it, purpose)?.needed_as(role)).transpose()
        };
        let mut package = Package {
            limits: Limits { time: Limit::Exact(time), memory: Limit::Exact(testset.memory_limit.get()) },
            checker: needed("checker", &assets.checker, Purpose::Checker)?,
            interactor: needed("interactor", &assets.interactor, Purpose::Interactor)?,
            conventions: Conventions::of_a_judge(),
            ..Package::default()
        };
        if testset.tests.items.iter().any(|test| test.points.is_some()) {
            package.warnings.push(Warning::Unscored);
        }
        self.add_tests(&mut package, testset)?;
        // A validator is told each test's group, and may hold a group to tighter bounds.
        let validators = assets.validators.items.iter().map(|asset| self.program(asset, Purpose::Solver));
        let groups = testset.tests.items.iter().map(|test| test.group.as_deref());
        package.set_validators(&validators.collect::<Result<Vec<_>, _>>()?, groups, |group, _| {
            let group = group.iter().flat_map(|&group| ["--group", group]);
            ["--testset", "tests"].into_iter().chain(group).map(str::to_owned).collect()
        });

        let mut solutions: Vec<_> = assets.solutions.items.iter().collect();
        solutions.sort_by_key(|solution| solution.tag != "main");
        for solution in solutions {
            let program = self.program(solution, Purpose::Solver)?;
            match expected_of(&solution.tag) {
                Some(expected) => package.add_submission(program, expected),
                None => package.skip_in_check(&program.path, &tr!("it is tagged `{}`", solution.tag)),
            }
        }
        Ok(package)
    }

    /// A standard package leaves out the generated tests, and a full one has them.
    fn add_tests(&self, package: &mut Package, testset: &Testset) -> Result<(), Error> {
        for (number, test) in (1..).zip(&testset.tests.items) {
            let file = |pattern: &str| {
                numbered(pattern, number).and_then(|name| path_inside(self.path, &name)).map_err(|it| self.fault(it))
            };
            let input = file(&testset.input_path_pattern)?;
            let answer = testset.answer_path_pattern.as_deref().map(file).transpose()?.filter(|file| file.is_file());
            let stored = fs::metadata(&input).ok();
            if stored.is_some() || test.command.is_none() {
                let origin = if test.is_sample { Origin::Sample } else { Origin::Fixed };
                package.fixed.push(FixedCase::with_answer(origin, input, answer));
            } else {
                match self.generator(test, Purpose::SingleInput)? {
                    Ok(printer) => package.fixed.push(FixedCase::printed_by(printer, answer)),
                    Err(cause) => package.skip(&input, &cause),
                }
            }

            // testlib seeds itself from all the arguments, so one more at the end gives a new test of the same kind.
            let is_small = stored.is_none_or(|file| file.len() <= LARGEST_GENERATED);
            if let Ok(generator) = self.generator(test, Purpose::Generator)?
                && is_small
                && package.generators.len() < MOST_GENERATORS
            {
                package.generators.push(generator);
            }
        }
        Ok(())
    }

    fn generator(&self, test: &PolygonTest, purpose: Purpose) -> Result<Result<Recipe, String>, Error> {
        let mut words = test.command.iter().flat_map(|command| command.split_whitespace());
        let name = words.next().unwrap_or_default();
        let is_named = |asset: &&Asset| Path::new(&asset.source.path).file_stem().is_some_and(|stem| stem == name);
        let Some(asset) = self.descriptor.files.executables.items.iter().find(is_named) else {
            return Ok(Err(tr!("its generator `{name}` is not in the package")));
        };
        if test.from_file.is_some() {
            return Ok(Err(tr!("its generator `{name}` writes several files. A full package has this test")));
        }
        Ok(self.program(asset, purpose)?.with_arguments(words).recipe)
    }

    fn program(&self, asset: &Asset, purpose: Purpose) -> Result<PackageProgram, Error> {
        let path = path_inside(self.path, &asset.source.path).map_err(|cause| self.fault(cause))?;
        let language = match asset.source.compiler.as_str() {
            "python.2" | "python.pypy2" => Some("python2"),
            compiler => compiler.starts_with("cpp.").then_some("cpp"),
        };
        Ok(self.programs.at(path, purpose, language))
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Error {
        fault_in(&self.path.join(DESCRIPTOR), cause)
    }
}

fn expected_of(tag: &str) -> Option<Expected> {
    Some(match tag {
        "main" | "accepted" => Expected::only(Verdicts::ACCEPTED),
        "time-limit-exceeded-or-accepted" => Expected::only(Verdicts::ACCEPTED | Verdicts::SLOW),
        "wrong-answer" | "presentation-error" => Expected::sometimes(Verdicts::WRONG),
        "time-limit-exceeded" => Expected::sometimes(Verdicts::SLOW),
        "memory-limit-exceeded" => Expected::sometimes(Verdicts::CRASH),
        "time-limit-exceeded-or-memory-limit-exceeded" => Expected::sometimes(Verdicts::SLOW | Verdicts::CRASH),
        "rejected" => Expected::sometimes(Verdicts::REJECTED),
        _ => return None,
    })
}

/// Fills in a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> Result<String, String> {
    let filled = pattern.trim().split_once('%').and_then(|(before, rest)| {
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { usize::from(width.parse::<u8>().ok()?) };
        Some(format!("{before}{number:0width$}{after}"))
    });
    filled.ok_or(tr!("`{pattern}` is not a pattern such as tests/%02d"))
}
