//! Uses the four libraries as a program written against the first release does. It has its own `main`,
//! since such a program must call `supervise_if_asked` before anything else.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use stress_checker::{
    Compare, Event, Input, Origin, Sampling, Search, Session, Setup, Shrinking, Status, Verdict, Warning,
};
use stress_generator::{Cases, Generate};
use stress_runner::{Ending, Limit, Limits, Pace, Purpose, Recipe, Request, Toolbox, decode_text};
use stress_solvers::{Bread, HideAndSeek, Problem};

fn main() {
    stress_checker::supervise_if_asked();
    solvers_and_generator();
    checker();
    #[cfg(unix)]
    runner();
}

fn solvers_and_generator() {
    let pair = HideAndSeek::parse("5 17").unwrap();
    assert_eq!(HideAndSeek::fast(&pair).to_string(), "4\n2\n");
    assert!(HideAndSeek::afresh(&pair).take(9).all(|smaller| smaller < pair));
    let (layout, _shape) = Cases::<Bread>::new(7, Some(5), Some("uniform")).unwrap().case(0);
    assert_eq!(Bread::fast(&layout), Bread::reference(&layout));
    assert!(Bread::BUGS.iter().any(|bug| bug.name == "step-order" && (bug.solve)(&layout).is_some()));
}

fn checker() {
    let folder = tempfile::tempdir().unwrap();
    let listen = |event: Event| assert!(!matches!(event, Event::Warning(Warning::DroppedSlowRun { seconds: _ })));
    let session = Session::new(None, Arc::default(), listen).unwrap();
    let mut setup = Setup::default();
    (setup.problem, setup.solver) = (Some("12851".into()), Some("zero-excluded".to_owned()));
    (setup.corpus, setup.judging.compare) = (Some(folder.path().to_owned()), Some(Compare::Lines));

    let report = session.run(&setup, &Search::default(), &Shrinking::default()).unwrap();
    let found = report.counterexample.unwrap();
    assert_eq!((report.status, found.verdict, found.source), (Status::Failed, Verdict::WrongAnswer, Origin::Generated));
    assert_eq!((&*found.input, found.diagnosis[0].name), ("1 0\n", "zero-excluded"));
    assert_eq!(session.replay(&setup).unwrap().failures.len(), 1);

    let saved = Input::File(found.saved.unwrap());
    assert_eq!(session.solve(&setup, &saved).unwrap().output, found.actual);
    assert_eq!(Some(session.explain(&setup, &saved).unwrap()), found.picture);
    assert_eq!(session.shrink(&setup, &saved, 0, &Shrinking::default()).unwrap().status, Status::Failed);
    let mut indices = Vec::new();
    let receive = |case: stress_checker::GeneratedCase| {
        indices.extend(case.expected.map(|_| case.case));
        ControlFlow::Continue(())
    };
    session.generate(&setup, &Sampling::default(), 3..5, true, receive).unwrap();
    assert_eq!(indices, [3, 4]);
    assert_eq!(session.list(None).unwrap().problems.len(), 3);
}

#[cfg(unix)]
fn runner() {
    let limits = Limits { time: Limit::Exact(Duration::from_secs(30)), memory: Limit::Problem(256 << 20) };
    let recipe = Recipe::new("/bin/cat".into(), Purpose::Solver, limits);
    let program = Toolbox::new(|_, notice| panic!("{notice}")).unwrap().build(&recipe, &|| false).unwrap();
    let mut request = Request::new(Pace::Usual);
    request.stdin = "빵".as_bytes();
    let run = program.run(&request, &|| false).unwrap();
    assert_eq!((&run.ending, run.rival.is_none()), (&Ending::Exited(0), true));
    assert_eq!(decode_text(&run.stdout.read(9).unwrap()), "빵");
}
