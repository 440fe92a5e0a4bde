//! `init`: guess a spec from samples, and write it for the user to finish.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;

use crate::fixed::FixedCase;
use crate::samples::samples_at;
use crate::spec::{SPEC_FILE, guess_from};
use crate::{Error, Initialized, Session};

const ABOVE_A_GUESS: &str = "\
# Guessed from the samples. Replace each marked bound with the statement's,
# and remove any rule that the statement does not give.
";
const TO_START_FROM: &str = "\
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
";

impl Session {
    /// Writes `input.spec` in the current folder, from the samples in these files or folders. With none named,
    /// they are looked for in the current folder. An existing spec is never replaced.
    pub fn init(&self, paths: &[PathBuf]) -> Result<Initialized, Error> {
        let samples = if paths.is_empty() { samples_at(&[".".into()], None) } else { samples_at(paths, None) };
        let samples: Vec<_> = samples?.into_iter().map(FixedCase::given).collect();
        let guess = guess_from(&samples)?;
        let spec = guess.as_deref().map_or(TO_START_FROM.to_owned(), marked);
        File::create_new(SPEC_FILE).and_then(|mut file| file.write_all(spec.as_bytes())).map_err(|cause| {
            Error::Usage(match cause.kind() {
                ErrorKind::AlreadyExists => {
                    format!("{SPEC_FILE} is already there. Edit it, or remove it to guess again")
                }
                _ => format!("cannot write {SPEC_FILE}: {cause}"),
            })
        })?;
        Ok(Initialized { file: SPEC_FILE.into(), spec, samples: samples.len(), fits: guess.is_some() })
    }
}

/// Marks the lines that give values, in one column.
fn marked(guess: &str) -> String {
    const WIDEST: usize = 60;
    let has_values = |line: &&str| line.contains(':') || line.contains("..");
    let width = guess.lines().filter(has_values).map(str::len).filter(|&width| width <= WIDEST).max().unwrap_or(0);
    let mark = |line| if has_values(&line) { format!("{line:width$}  # guessed\n") } else { format!("{line}\n") };
    [ABOVE_A_GUESS.to_owned()].into_iter().chain(guess.lines().map(mark)).collect()
}
