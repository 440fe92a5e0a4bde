//! What a command line means when it is not quite as the manual has it. Each form works, or names the one that does.

use std::ffi::OsString;
use std::path::Path;

use clap::Subcommand;
use clap::error::ErrorKind;
use stress_checker::{Setup, may_hold_samples};
use stress_locale::tr;

use super::{Command, Invocation};
use crate::escape;

/// `stress sol.py 1.in` means `stress test`, and so does `stress sol.py` when there is nothing to search with.
pub(super) fn as_test(words: &[OsString]) -> Option<Invocation> {
    let (program, rest) = words.split_first()?;
    if rest.first()?.to_str().is_some_and(|word| word == "help" || Command::has_subcommand(word)) {
        return None;
    }
    let invocation = Invocation::of([&[program.clone(), "test".into()], rest].concat()).ok()?;
    let Command::Test(test) = &invocation.command else { return None };
    let (setup, paths) = (invocation.command.setup(), test.paths());
    let is_meant = match &paths[..] {
        _ if setup.solution.is_none() || test.files.is_empty() => false,
        [] => !setup.describes_a_problem(),
        // Where `--solution` is typed, a bare file could be meant as anything.
        paths => paths.len() < test.files.len() && paths.iter().all(|path| may_hold_samples(path)),
    };
    is_meant.then_some(invocation)
}

pub(super) fn refuse_misplaced_words(command: &Command) -> Result<(), clap::Error> {
    let setup = command.setup();
    let advice = match command {
        Command::Run(run) => run.files.typed().find_map(|word| misplaced(word).or_else(|| not_a_program(word, &setup))),
        Command::Test(_) if setup.solution.is_none() && setup.solver.is_none() => {
            Some(tr("name the solution to run, as in `stress test sol.py`").to_owned())
        }
        Command::Test(test) => test.files.iter().find_map(|word| misplaced(word)),
        Command::Solve(solve) if solve.solution_and_inputs().1.len() > 1 => {
            Some(tr("solve takes one input; `stress test` runs several").to_owned())
        }
        Command::Solve(_) if setup.solution.is_none() && !setup.describes_a_problem() => {
            Some(tr("name a solution, as in `stress solve sol.py 1.in`, or name a problem with --problem").to_owned())
        }
        _ => None,
    };
    let lone_language = setup.judging.language.is_some() && setup.solution.is_none();
    let advice = advice.or(lone_language.then(|| tr("--language needs a --solution").to_owned()));
    advice.map_or(Ok(()), |advice| Err(clap::Error::raw(ErrorKind::ValueValidation, advice)))
}

/// Advice on a word that stands where a file should, and is a problem's number or a command.
fn misplaced(word: &Path) -> Option<String> {
    let text = word.to_str().filter(|_| !word.exists())?;
    if Command::has_subcommand(text) {
        return Some(tr!("the command comes first, as in `stress {text} sol.py`"));
    }
    let is_a_number = word.file_name()?.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    is_a_number.then(|| tr!("there is no file {text}. If that is a problem, write `-p {text}`"))
}

fn not_a_program(word: &Path, setup: &Setup) -> Option<String> {
    // With a --language, a solution may have any name.
    let is_a_solution = setup.judging.language.is_some() && setup.solution.as_deref() == Some(word);
    let shown = escape::word(word.as_os_str());
    let or_problem = if word.is_dir() { tr!(", or `-p {shown}` if it is a problem") } else { String::new() };
    (may_hold_samples(word) && !is_a_solution)
        .then(|| tr!("{shown} is not a program. Write `--samples {shown}` if it holds samples, `--statement {shown}` if it is the problem's page{or_problem}"))
}
