//! The commands that a failure report suggests, made from the options as they were typed.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};
use stress_checker::{Counterexample, Origin};

use crate::arguments::CommandLine;
use crate::escape;

/// These change how a command runs or prints, and not what it finds.
const INCIDENTAL: [&str; 3] = ["json", "jobs", "watch"];

pub(crate) struct NextCommands {
    /// Finds the same counterexample, if a command can.
    pub(crate) reproduce: Option<String>,
    /// Checks a corrected program on the saved cases.
    pub(crate) replay: Option<String>,
    /// Looks for an edit that mends the program.
    pub(crate) why: Option<String>,
}

impl NextCommands {
    pub(crate) fn new(typed: &ArgMatches, seed: u64, found: &Counterexample) -> Self {
        let is_typed = |id| !typed_as(typed, id).is_empty();
        let reproduce = match (found.source, found.case) {
            (Origin::Given, _) => typed.get_raw("input").into_iter().flatten().find(|file| *file != "-").map(|file| {
                let end_of_options = if file.as_encoded_bytes().starts_with(b"-") { "-- " } else { "" };
                let seed = if is_typed("generator") || is_typed("spec") || is_typed("seed") {
                    format!(" --seed {seed}")
                } else {
                    String::new()
                };
                format!(
                    "stress shrink{}{seed} {end_of_options}{}",
                    options(typed, "shrink", &["seed"]),
                    escape::word(file)
                )
            }),
            (_, Some(_)) if found.steered => None,
            (_, Some(case)) => {
                // Another run may not get as far in the same time.
                let iters = (is_typed("duration") && !is_typed("iters")).then(|| format!(" --iters {}", case + 1));
                let options = options(typed, "run", &["seed", "duration", "generated_only"]);
                Some(format!("stress{options}{} --seed {seed} --generated-only", iters.unwrap_or_default()))
            }
            (_, None) => Some(format!("stress{} --seed {seed}", options(typed, "run", &["seed"]))),
        };
        let replay = found.saved.as_ref().filter(|_| is_typed("solution"));
        let replay = replay.map(|_| format!("stress replay{}", options(typed, "replay", &[])));
        Self { reproduce, replay, why: why(typed, seed, found) }
    }
}

/// `why` starts from the saved input if there is one, and otherwise searches again.
fn why(typed: &ArgMatches, seed: u64, found: &Counterexample) -> Option<String> {
    let is_why_itself = typed.try_contains_id("budget").unwrap_or_default();
    if is_why_itself || !found.can_be_explained {
        return None;
    }
    let given = || typed.try_get_raw("input").ok()??.find(|file| *file != "-");
    let options = options(typed, "why", &["seed", "input", "watch"]);
    Some(match found.saved.as_deref().map(Path::as_os_str).or_else(given) {
        Some(file) => format!("stress why{options} --input={}", escape::word(file)),
        None if found.source == Origin::Given => format!("stress why{options} -"),
        None => format!("stress why{options} --seed {seed}"),
    })
}

/// The ids under which an option was typed: that of the short form's file, and its own.
fn typed_as(typed: &ArgMatches, id: &str) -> Vec<String> {
    let is_typed = |id: &String| {
        typed.try_contains_id(id).unwrap_or_default() && typed.value_source(id) == Some(ValueSource::CommandLine)
    };
    [format!("{id}_file"), id.to_owned()].into_iter().filter(is_typed).collect()
}

/// The typed options that `command` takes, each after a space.
fn options(typed: &ArgMatches, command: &str, left_out: &[&str]) -> String {
    let definition = CommandLine::command();
    let mut words: Vec<OsString> = Vec::new();
    for option in definition.find_subcommand(command).into_iter().flat_map(clap::Command::get_arguments) {
        let id = option.get_id().as_str();
        let is_wanted = !INCIDENTAL.contains(&id) && !left_out.contains(&id);
        let Some(long) = option.get_long().filter(|_| is_wanted) else { continue };
        let flag = OsString::from(format!("--{long}"));
        for value in typed_as(typed, id).iter().filter_map(|id| typed.get_raw(id)).flatten() {
            if !option.get_action().takes_values() {
                words.push(flag.clone());
            } else if value.as_encoded_bytes().starts_with(b"-") {
                words.push([&flag, value].join(OsStr::new("=")));
            } else {
                words.extend([flag.clone(), value.to_owned()]);
            }
        }
    }
    words.iter().flat_map(|word| [" ".to_owned(), escape::word(word)]).collect()
}
