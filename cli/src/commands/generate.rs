//! `gen`: cases to standard output, or to pairs of files.

use std::borrow::Cow;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::Serialize;
use stress_checker::{GeneratedCase, Maker, Session, Setup};
use stress_locale::tr;

use crate::arguments::GenOptions;
use crate::console::{self, BOLD};
use crate::progress::ProgressLine;
use crate::render::counted;
use crate::{escape, interrupt, json};

#[derive(Serialize)]
struct CaseLine<'a> {
    case: u64,
    shape: &'a str,
    made_by: Maker,
    input: Cow<'a, str>,
    expected: Option<Cow<'a, str>>,
    seed: u64,
}

pub(crate) fn generate(
    session: &Session,
    progress: &ProgressLine,
    setup: &Setup,
    options: &GenOptions,
    as_json: bool,
) -> anyhow::Result<()> {
    let seed = options.seed.get();
    let (mut delivered, mut count) = (Ok(true), 0);
    let mut deliver = |case: &GeneratedCase| {
        progress.clear();
        count += 1u64;
        if count == 1 && options.seed.is_random() {
            console::tell(BOLD, tr("seed"), &seed.to_string());
        }
        if let Some(folder) = &options.out {
            write_pair(folder, seed, case)?;
        }
        if options.out.is_some() && !as_json {
            Ok(true)
        } else {
            console::delivered(interrupt::while_writing(|| print(case, seed, as_json)))
        }
    };
    let (sampling, indices) = (options.narrowing.sampling(seed), options.case..options.case + options.count);
    session.generate(setup, &sampling, indices, as_json || options.out.is_some(), |case| {
        delivered = deliver(&case);
        if matches!(delivered, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    delivered?;
    match &options.out {
        Some(folder) if !as_json => {
            console::print(&tr!("Wrote {} to {}.\n", counted(count, "{} case"), escape::name(folder)))
        }
        _ => Ok(()),
    }
}

fn print(case: &GeneratedCase, seed: u64, as_json: bool) -> io::Result<()> {
    let (mut stdout, input) = (io::stdout().lock(), String::from_utf8_lossy(&case.input));
    if as_json {
        let expected = case.expected.as_deref().map(String::from_utf8_lossy);
        json::write_line(
            &mut stdout,
            &CaseLine { case: case.case, shape: &case.shape, made_by: case.made_by, input, expected, seed },
        )?;
    } else if stdout.is_terminal() {
        stdout.write_all(escape::text(&input).as_bytes())?;
    } else {
        stdout.write_all(&case.input)?;
    }
    stdout.flush()
}

fn write_pair(folder: &Path, seed: u64, case: &GeneratedCase) -> anyhow::Result<()> {
    fs::create_dir_all(folder).with_context(|| tr!("cannot make the folder {}", folder.display()))?;
    let parts = [("in", Some(&case.input)), ("out", case.expected.as_ref())];
    let files =
        parts.map(|(extension, content)| Some((folder.join(format!("{seed}-{}.{extension}", case.case)), content?)));
    for (file, content) in files.iter().flatten() {
        let is_free = !file.exists() || fs::read(file).is_ok_and(|saved| saved == **content);
        ensure!(is_free, tr!("{} already holds something else; choose another folder with --out", file.display()));
    }
    for (file, content) in files.iter().flatten() {
        fs::write(file, content).with_context(|| tr!("cannot write {}", file.display()))?;
    }
    Ok(())
}
