//! `init`: guess a spec from samples, and write it for the user to finish.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use stress_generator::json::Value;
use stress_locale::{tr, untranslated};

use crate::load::fixed::FixedCase;
use crate::load::package::Package;
use crate::problem::inputs::spec_to_draw;
use crate::validate::spec::{SPEC_FILE, SpecOrigin};
use crate::{Error, Initialized, Session, Setup};

const ABOVE_A_GUESS: &str = untranslated(
    "\
# Guessed from the samples. Replace each marked bound with the statement's,
# and remove any rule that the statement does not give.
",
);
const TO_START_FROM: &str = untranslated(
    "\
# No layout fits the samples, so this is only an example. Edit it to match the
# statement: one line here is one line of the input.
n: 1..100, m: 1..100
a[n]: -1e9..1e9
repeat m { u: 1..n, v: 1..n }
# Some other forms:
#   s[1..100]: \"a-z\"
#   g[n][m]: \".#\"
#   either { 1, i: 1..n } or { 2, l: 1..n, r: l..n }
#   require sum(a) <= 1e9
",
);

const ABOVE_ARGUMENTS: &str = untranslated(
    "\
# No spec fits the examples, so these lines only have the arguments' shapes.
# Edit them to match the statement.
",
);

impl Session {
    /// Writes `input.spec` in the current folder, from the samples in these files or folders. With none named,
    /// they are looked for in the current folder. An existing spec is never replaced.
    /// The setup's solution names a function's parameters, and its reference chooses among layouts.
    pub fn init(&self, setup: &Setup, paths: &[PathBuf]) -> Result<Initialized, Error> {
        let here = [PathBuf::from(".")];
        let package = Package::for_init(setup, if paths.is_empty() { &here } else { paths })?;
        let guess = spec_to_draw(self, &package, None)?;
        let spec = match (&guess, &package.signature) {
            (Some(read), _) if read.origin != SpecOrigin::Guess => read.spec.source().to_owned(),
            (Some(guess), _) => marked(guess.spec.source()),
            (None, Some(signature)) => {
                arguments_to_start_from(&signature.names(), package.fixed.iter().find_map(FixedCase::arguments))
            }
            (None, None) => tr(TO_START_FROM).to_owned(),
        };
        File::create_new(SPEC_FILE).and_then(|mut file| file.write_all(spec.as_bytes())).map_err(|cause| {
            Error::Usage(match cause.kind() {
                ErrorKind::AlreadyExists => {
                    tr!("{SPEC_FILE} is already there. Edit it, or remove it to guess again")
                }
                _ => tr!("cannot write {SPEC_FILE}: {cause}"),
            })
        })?;
        let read = guess.as_ref().filter(|spec| spec.origin != SpecOrigin::Guess);
        let (statement, unread) =
            (read.map(|spec| spec.name.clone()), read.map(|spec| spec.unread()).unwrap_or_default());
        Ok(Initialized {
            file: SPEC_FILE.into(),
            spec,
            samples: package.fixed.len(),
            fits: guess.is_some(),
            statement,
            unread,
        })
    }
}

/// A field for each parameter, in the shape that it has in one example.
fn arguments_to_start_from(names: &[String], example: Option<Vec<Value>>) -> String {
    let field = |(place, name): (usize, &String)| {
        let argument = example.as_ref().and_then(|example| example.get(place));
        let nested: Vec<_> = std::iter::successors(argument, |outer| outer.items().first()).take(3).collect();
        let lengths = nested.iter().take(2).filter(|value| matches!(value, Value::List(_))).count();
        let values = if nested.last().is_some_and(|item| item.text().is_some()) { "/[a-z]{1,8}/" } else { "1..100" };
        format!("{name}{}: {values}\n", ["[1..8]", "[2]"][..lengths].concat())
    };
    [tr(ABOVE_ARGUMENTS).to_owned()].into_iter().chain(names.iter().enumerate().map(field)).collect()
}

/// Marks the lines that give values, in one column.
fn marked(guess: &str) -> String {
    const WIDEST: usize = 60;
    let has_values = |line: &&str| line.contains(':') || line.contains("..");
    let width = guess.lines().filter(has_values).map(str::len).filter(|&width| width <= WIDEST).max().unwrap_or(0);
    let mark = |line| if has_values(&line) { format!("{line:width$}  # guessed\n") } else { format!("{line}\n") };
    [tr(ABOVE_A_GUESS).to_owned()].into_iter().chain(guess.lines().map(mark)).collect()
}
