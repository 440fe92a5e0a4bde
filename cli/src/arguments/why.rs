//! `why`, which takes all that `run` does, with a problem before the programs and an input after them.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, CommandFactory, ValueHint};
use stress_checker::{Input, is_source};

use super::{CommandLine, RunOptions, values};

const USAGE: &str = "stress why [OPTIONS] [PROBLEM] SOLUTION [REFERENCE [GENERATOR]] [INPUT]";

#[derive(Args)]
#[command(override_usage = USAGE, mut_arg("watch", |watch| watch.hide(true)))]
pub(crate) struct WhyOptions {
    /// A failing input to start from, in place of a search; a last word such as 1.in or - is short for it
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    input: Option<PathBuf>,
    /// How long to look for an edit, once there is a failure
    #[arg(long, value_name = "TIME", value_parser = values::duration, default_value = "60s")]
    pub(crate) budget: Duration,
    #[command(flatten)]
    pub(crate) run: RunOptions,
}

impl WhyOptions {
    pub(crate) fn is_asked_to_watch(&self) -> bool {
        self.run.watch
    }

    pub(crate) fn input(&self) -> Option<Input> {
        self.input.clone().map(Input::from)
    }
}

/// A `why` command line with its PROBLEM and INPUT spelled as options, so that clap sees only `run`'s short form.
pub(super) fn spelled_out(mut words: Vec<OsString>) -> Vec<OsString> {
    if words.get(1).is_none_or(|command| command != "why") {
        return words;
    }
    let (mut places, mut options) = (positional_places(&words), Vec::new());
    let is_typed = |flags: [&str; 2]| words.iter().any(|word| flags.iter().any(|flag| starts_with(word, flag)));
    let (has_problem, has_solution) = (is_typed(["-p", "--problem"]), is_typed(["-s", "--solution"]));
    // One word alone is the solution, whatever it looks like.
    let spare = |places: &[usize]| places.len() > usize::from(!has_solution);
    if !has_problem && spare(&places) && is_problem(words[places[0]].as_ref()) {
        options.push(("--problem=", places.remove(0)));
    }
    if spare(&places) {
        options.extend(places.pop_if(|last| is_input(words[*last].as_ref())).map(|place| ("--input=", place)));
    }
    let options: Vec<_> = options.into_iter().rev().map(|(flag, place)| [flag.into(), words.remove(place)]).collect();
    words.splice(2..2, options.iter().map(|option: &[OsString; 2]| option.join(OsStr::new(""))));
    words
}

fn starts_with(word: &OsStr, start: &str) -> bool {
    word.as_encoded_bytes().starts_with(start.as_bytes())
}

/// The places of the words that are neither an option nor an option's value.
fn positional_places(words: &[OsString]) -> Vec<usize> {
    let definition = CommandLine::command();
    let options = definition.find_subcommand("why").into_iter().flat_map(clap::Command::get_arguments);
    let flags = options.filter(|option| option.get_action().takes_values()).flat_map(|option| {
        [option.get_long().map(|long| format!("--{long}")), option.get_short().map(|short| format!("-{short}"))]
    });
    let flags: Vec<_> = flags.flatten().map(OsString::from).collect();

    let (mut places, mut rest) = (Vec::new(), 2..words.len());
    while let Some(place) = rest.next() {
        match &words[place] {
            word if word == "--" => places.extend(rest.by_ref()),
            word if flags.contains(word) => drop(rest.next()),
            word if word == "-" || !starts_with(word, "-") => places.push(place),
            _ => {}
        }
    }
    places
}

/// A folder, or a name such as `shark` or `1753` that is no file.
fn is_problem(word: &Path) -> bool {
    word.is_dir() || (word.extension().is_none() && !word.exists() && word != "-")
}

fn is_input(word: &Path) -> bool {
    // Files from a Windows drive all look executable, so that counts only where no extension says otherwise.
    !is_source(word) && (word.extension().is_some_and(|it| it != "out" && it != "exe") || !is_executable(word))
}

#[cfg(unix)]
fn is_executable(file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    file.metadata().is_ok_and(|file| file.permissions().mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(file: &Path) -> bool {
    file.extension().is_some_and(|it| it == "exe")
}

#[cfg(test)]
mod tests {
    use super::spelled_out;

    #[test]
    fn the_problem_and_the_input_are_told_from_the_programs() {
        for (typed, meant) in [
            ("shark a.py", "--problem=shark a.py"),
            ("--seed 1 1753 a.py 2.in", "--input=2.in --problem=1753 --seed 1 a.py"),
            ("a.py b.py --spec n.txt -", "--input=- a.py b.py --spec n.txt"),
            ("-s a.py -p shark board", "--input=board -s a.py -p shark"),
            ("a.py b.py g.py --json", "a.py b.py g.py --json"),
            ("a.txt -p shark --language python", "a.txt -p shark --language python"),
        ] {
            let words = |line: &str| format!("stress why {line}").split(' ').map(Into::into).collect::<Vec<_>>();
            assert_eq!(spelled_out(words(typed)), words(meant));
        }
    }
}
