//! The commands that take or make inputs one at a time: `shrink`, `solve`, `explain` and `gen`.

use std::borrow::Cow;
use std::io;
use std::ops::Range;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use stress_runner::{OUTPUT_CAP, Pace};

use super::Receiver;
use super::conclude::{Suspect, Trial};
use crate::judge::Finding;
use crate::parties::{Needs, Parties};
use crate::problem::{Domain, Files, read_capped, read_file};
use crate::solver::REFERENCE;
use crate::{
    Error, GeneratedCase, Input, Origin, Report, Sampling, Session, Setup, Shrinking, Solved, Status, Stopped, Warning,
};

/// The name and the content of a given input.
fn read<D: Domain>(session: &Session, input: &Input) -> Result<(String, Vec<u8>), Error> {
    // On a thread of its own, since Ctrl-C does not end a read from a terminal or a pipe.
    let (sender, receiver) = mpsc::channel();
    let input = input.clone();
    thread::spawn(move || {
        sender.send(match input {
            Input::File(path) => read_file(&path, D::LARGEST_INPUT).map(|bytes| (path.display().to_string(), bytes)),
            Input::Stdin => {
                let name = "standard input";
                read_capped(io::stdin(), D::LARGEST_INPUT)
                    .map(|bytes| (name.to_owned(), bytes))
                    .map_err(Error::read(name.as_ref()))
            }
        })
    });
    loop {
        match receiver.recv_timeout(Duration::from_millis(20)) {
            Ok(read) => return read,
            Err(RecvTimeoutError::Timeout) if !session.is_interrupted() => {}
            Err(_) => return Err(Error::Cancelled),
        }
    }
}

/// Reads a given input and gathers the parties. A built-in rule that it breaks is reported before any build.
fn prepare<D: Domain>(
    session: &Session,
    files: &Files,
    input: &Input,
    needs: Needs,
) -> Result<(Parties<D>, D::Input), Error> {
    let (name, bytes) = read::<D>(session, input)?;
    D::parse(&bytes).map_err(|cause| Error::InvalidInput { name: name.clone(), cause })?;
    let parties = Parties::gather(session, files, &files.setup.judging, needs)?;
    let input = parties.judge.admit(&name, &bytes, &|| session.is_interrupted())?;
    Ok((parties, input))
}

pub(super) fn shrink<D: Domain>(
    session: &Session,
    setup: &Setup,
    input: &Input,
    seed: u64,
    shrinking: &Shrinking,
) -> Result<Report, Error> {
    let files = Files::find::<D>(setup)?;
    let shelf = files.shelf::<D>()?;
    let sampling = Sampling { seed, ..Sampling::default() };
    let needs = Needs { generator: D::NAME.is_none().then_some(&sampling), ..Needs::judging() };
    let (parties, input) = prepare::<D>(session, &files, input, needs)?;
    let (judge, subject) = (&parties.judge, &parties.subjects[0]);
    if judge.reference.is_none() && judge.checker.is_none() {
        session.warn(Warning::CrashesOnly);
    }

    let trial = Trial { session, setup, parties: &parties, shelf: &shelf, seed, shrinking };
    let cancel = || session.is_interrupted();
    let started = Instant::now();
    let failure = match judge.test(subject, &input, Pace::Usual, &cancel)? {
        Some(seen) => trial.screen(subject, &input, seen, &cancel)?,
        None => None,
    };
    let seconds = started.elapsed().as_secs_f64();
    let suspect = failure.map(|failure| Suspect {
        subject,
        finding: Finding { input, failure },
        origin: Origin::Given,
        case: None,
    });
    let counterexample = suspect.map(|suspect| trial.conclude(&suspect)).transpose()?.flatten();
    let (status, stopped) = match counterexample {
        None => (Status::Passed, Stopped::Iters),
        Some(_) if session.is_interrupted() => (Status::Interrupted, Stopped::Counterexample),
        Some(_) => (Status::Failed, Stopped::Counterexample),
    };
    let subject = subject.name().into_owned();
    Ok(Report {
        status,
        stopped,
        problem: shelf.name.clone(),
        subject,
        seed,
        cases: 0,
        fixed_cases: 1,
        seconds,
        counterexample,
    })
}

pub(super) fn solve<D: Domain>(session: &Session, setup: &Setup, input: &Input) -> Result<Solved, Error> {
    let files = Files::find::<D>(setup)?;
    let asks_reference = setup.solution.is_none()
        && files.reference.is_some()
        && setup.solver.as_deref().is_none_or(|name| name == REFERENCE);
    let needs = Needs { subject: !asks_reference, reference: asks_reference, ..Needs::default() };
    let (parties, input) = prepare::<D>(session, &files, input, needs)?;
    let cancel = || session.is_interrupted();
    let text = |bytes: Cow<[u8]>| String::from_utf8_lossy(&bytes).into_owned();
    let Some(subject) = parties.subjects.first() else {
        let output = text(parties.judge.expect(&input, Pace::Cold, &cancel)?.text().unwrap_or_default());
        return Ok(Solved { output, verdict: None, detail: None, stderr: String::new() });
    };
    let reply = subject.solve(&input, Pace::Cold, &cancel)?;
    let (verdict, detail) = reply.breakdown().unzip();
    let most = if verdict.is_some() { crate::report::OUTPUT_SHOWN as u64 } else { OUTPUT_CAP };
    Ok(Solved { output: text(reply.output(most)?), verdict, detail, stderr: reply.stderr() })
}

pub(super) fn explain<D: Domain>(session: &Session, setup: &Setup, input: &Input) -> Result<String, Error> {
    let not_built_in = || Error::Usage("only a built-in problem can be explained".to_owned());
    D::NAME.ok_or_else(not_built_in)?;
    let mistake = setup.solver.as_deref().map(D::solver).transpose()?;
    let (name, bytes) = read::<D>(session, input)?;
    let input = D::parse(&bytes).map_err(|cause| Error::InvalidInput { name, cause })?;
    D::explain(&input, mistake.map(|solver| solver.name)).ok_or_else(not_built_in)
}

pub(super) struct Batch<'a> {
    pub(super) sampling: &'a Sampling,
    pub(super) indices: Range<u64>,
    pub(super) with_answers: bool,
}

pub(super) fn generate<D: Domain>(
    session: &Session,
    setup: &Setup,
    batch: Batch,
    receive: Receiver,
) -> Result<(), Error> {
    let needs = Needs { generator: Some(batch.sampling), reference: batch.with_answers, ..Needs::default() };
    let Parties { judge, source, .. } =
        Parties::<D>::gather(session, &Files::find::<D>(setup)?, &setup.judging, needs)?;
    let cancel = || session.is_interrupted();
    for case in batch.indices {
        if cancel() {
            return Err(Error::Cancelled);
        }
        let (input, shape) = source.case(case, &judge, &cancel)?;
        let text = D::text(&input).into_owned();
        let expected =
            judge.expect(&input, Pace::Usual, &cancel).map_err(|error| error.on_case(&source.name_of(case), &text))?;
        let expected = expected.text().map(Cow::into_owned);
        if receive(GeneratedCase { case, shape: shape.into_owned(), input: text, expected }).is_break() {
            break;
        }
    }
    Ok(())
}
