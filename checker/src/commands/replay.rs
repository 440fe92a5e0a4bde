//! `replay`: the saved cases as regression tests.

use std::fs;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use stress_runner::Pace;

use crate::corpus::{self, Entry, Kind};
use crate::judge::{Expected, Failure};
use crate::parties::{Needs, Parties};
use crate::problem::{Domain, Files};
use crate::report::{OUTPUT_SHOWN, excerpt};
use crate::solver::{FAST, REFERENCE, Solver};
use crate::{Damaged, Error, Judging, Replay, ReplayFailure, Session, Setup, Status, Warning};

pub(super) fn replay<D: Domain>(session: &Session, setup: &Setup, replay: &mut Replay) -> Result<(), Error> {
    let files = Files::find::<D>(setup)?;
    let has_subject = setup.solution.is_some() || setup.solver.is_some();
    if !has_subject && D::NAME.is_none() {
        return Err(Error::Usage("name the program to replay these cases on with --solution".to_owned()));
    }
    setup.solver.as_deref().map(D::solver).transpose()?;

    // Entries that were judged alike share one build. They are read again when their turn comes, so that
    // they are never all in memory.
    let mut groups: Vec<(Judging, Vec<PathBuf>)> = Vec::new();
    for file in files.shelf::<D>()?.inputs()? {
        match Entry::read(&file, D::LARGEST_INPUT).and_then(|entry| judging_of(entry, &files)) {
            Err(message) => replay.damaged.push(Damaged { file, message }),
            Ok(judging) => match groups.iter_mut().find(|(known, _)| *known == judging) {
                Some((_, members)) => members.push(file),
                None => groups.push((judging, vec![file])),
            },
        }
    }

    for (judging, members) in groups {
        let parties =
            Parties::<D>::gather(session, &files, &judging, Needs { subject: has_subject, ..Needs::judging() })?;
        let results: Vec<_> = session
            .pool
            .install(|| members.par_iter().with_max_len(1).map(|file| check(session, &parties, file)).collect());
        for (file, result) in members.into_iter().zip(results) {
            match result {
                Ok(failure) => {
                    replay.cases += 1;
                    replay.failures.extend(failure);
                }
                Err(Error::Cancelled) => {}
                Err(error @ Error::Program(_)) => return Err(error),
                Err(error) => replay.damaged.push(Damaged { file, message: error.to_string() }),
            }
        }
    }
    Ok(())
}

/// How an entry is judged: as it was when found, unless the options say otherwise.
fn judging_of(entry: Entry, files: &Files) -> Result<Judging, String> {
    let setup = files.setup;
    if let (Some(checker), None, None) = (&entry.judged.checker, &files.checker, setup.judging.compare) {
        return Err(format!("it was judged by the checker {checker}; name that with --checker"));
    }
    let mut stored = entry.judged.judging;
    let solution = setup.solution.as_deref().and_then(Path::file_name);
    // The language belongs to the program that failed, and not to the case.
    stored.language.take_if(|_| entry.subject.is_none_or(|subject| solution != Some(subject.name.as_ref())));
    stored.compare.get_or_insert_default();
    Ok(setup.judging.or(stored))
}

fn check<D: Domain>(session: &Session, parties: &Parties<D>, file: &Path) -> Result<Option<ReplayFailure>, Error> {
    let cancel = || session.is_interrupted();
    if cancel() {
        return Err(Error::Cancelled);
    }
    let judge = &parties.judge;
    let entry = Entry::read(file, D::LARGEST_INPUT).map_err(Error::Helper)?;
    let input = judge.admit("it", &entry.input, &cancel)?;
    let computed = judge.expect(&input, Pace::Usual, &cancel)?;
    let listed = |subject: &Solver<D>, failure: Failure| ReplayFailure {
        file: file.to_owned(),
        subject: subject.name().into_owned(),
        verdict: failure.verdict,
        input: String::from_utf8_lossy(&D::text(&input)).into_owned(),
        expected: failure.expected.map(|answer| excerpt(&answer, OUTPUT_SHOWN).into_owned()),
        actual: failure.actual,
        detail: failure.detail,
    };

    if let Some(subject) = parties.subjects.first() {
        // A stored answer that the reference disowns must not be held against the subject.
        let expected = match entry.answer {
            Some(stored) if judge.reference.is_none() => Expected::Text(stored),
            Some(stored) => judge.verify(&input, &computed, &stored, &cancel).map(|()| computed)?,
            None => computed,
        };
        let failure = judge.test_against(&expected, subject, &input, Pace::Cold, &cancel)?;
        if failure.is_some() {
            judge.vouch_for(&input, expected.text().as_deref(), &cancel)?;
        }
        return Ok(failure.map(|failure| listed(subject, failure)));
    }

    let expected = entry.answer.map_or(computed, Expected::Text);
    let failure_of = |name: &str| {
        let solver = Solver::BuiltIn(D::solver(name)?);
        let failure = judge.test_against(&expected, &solver, &input, Pace::Cold, &cancel)?;
        Ok::<_, Error>(failure.map(|failure| listed(&solver, failure)))
    };
    if let Some(failure) = [FAST, REFERENCE].into_iter().find_map(|name| failure_of(name).transpose()) {
        return failure.map(Some);
    }
    let is_known_bug =
        |subject: &corpus::Subject| subject.kind == Kind::BuiltIn && ![FAST, REFERENCE].contains(&&*subject.name);
    match entry.subject.filter(is_known_bug) {
        Some(bug) if failure_of(&bug.name)?.is_none() => {
            Err(Error::Helper(format!("the known bug {} no longer fails on it", bug.name)))
        }
        _ => Ok(None),
    }
}

/// Sets the status, once every problem has had its turn.
pub(super) fn finish(
    session: &Session,
    setup: &Setup,
    mut replay: Replay,
    ended: Result<(), Error>,
) -> Result<Replay, Error> {
    let custom = corpus::custom_folder(corpus::root(setup));
    if !super::names_a_problem(setup) && custom.is_dir() {
        let cause =
            "cases of your own problems need their --problem, --reference or --name, and a --solution".to_owned();
        session.warn(Warning::Skipped { path: custom, cause });
    }
    replay.failures.sort_by(|left, right| left.file.cmp(&right.file));
    replay.status = match ended {
        _ if session.is_interrupted() => Status::Interrupted,
        Err(error) => return Err(error),
        Ok(()) if !replay.damaged.is_empty() => Status::Error,
        Ok(()) if replay.cases == 0 => return Err(nothing_to_replay(setup)),
        Ok(()) if replay.failures.is_empty() => Status::Passed,
        Ok(()) => Status::Failed,
    };
    Ok(replay)
}

fn nothing_to_replay(setup: &Setup) -> Error {
    const MOST_NAMES: usize = 10;
    let root = corpus::root(setup);
    let mut message =
        format!("there is nothing to replay: the folder {} holds no case of this problem", root.display());
    let shelves = fs::read_dir(corpus::custom_folder(root)).into_iter().flatten().flatten().take(MOST_NAMES);
    let names: Vec<_> = shelves.map(|shelf| shelf.file_name().to_string_lossy().into_owned()).collect();
    if !names.is_empty() {
        message += ". An edited reference or a renamed solution counts as another problem; --name chooses among ";
        message += &names.join(", ");
    }
    Error::Usage(message)
}
