//! Saving and replaying counterexamples.

use serde_json::json;

use crate::sandbox::{Sandbox, TINY, assert_has, edited, needs, next_step};

const ENTRY: &str = "corpus/hide-and-seek/duplicate-level-node-350195e7";

fn with_the_projects_corpus() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.copy("corpus", "corpus");
    sandbox
}

#[test]
fn the_committed_corpus_passes_and_has_a_case_for_every_known_bug() {
    let sandbox = with_the_projects_corpus();
    assert_eq!(sandbox.passes("replay")["failures"], json!([]));
    for problem in sandbox.passes("list")["problems"].as_array().unwrap() {
        let files = sandbox.list(&format!("corpus/{}", problem["name"].as_str().unwrap()));
        for bug in problem["solvers"].as_array().unwrap().iter().skip(2).map(|solver| solver["name"].as_str().unwrap())
        {
            assert!(files.iter().any(|file| file.starts_with(bug)), "{bug} has no case");
            sandbox.run(&format!("replay --solver {bug}")).exits(1);
        }
    }
}

#[test]
fn an_edited_answer_fails() {
    let sandbox = with_the_projects_corpus();
    sandbox.write(&format!("{ENTRY}.out"), "3\n1\n");
    let failures = sandbox.run("replay --json").exits(1).json()["failures"].take();
    assert_eq!((failures.as_array().unwrap().len(), &failures[0]["file"]), (1, &json!(format!("{ENTRY}.in"))));
    assert_has(&sandbox.run("replay").exits(1).stdout, &[ENTRY, "- 1\n+ 2\n", "1 fails"]);
}

#[test]
fn a_damaged_or_newer_entry_is_named_and_the_others_still_run() {
    let whole = with_the_projects_corpus();
    let (cases, record) = (whole.passes("replay")["cases"].as_u64().unwrap(), whole.read(&format!("{ENTRY}.toml")));
    let harms = [
        ("toml", "format = ".to_owned(), "damaged"),
        ("toml", edited(&record, "format = 1", "format = 2"), "newer"),
        ("toml", edited(&record, "duplicate-level-node", "zero-excluded"), "no longer fails"),
        ("in", "0 -3\n".to_owned(), "line 1"),
    ];
    for (extension, content, cause) in harms {
        let sandbox = with_the_projects_corpus();
        let replay = sandbox.write(&format!("{ENTRY}.{extension}"), content).run("replay --json").exits(2).json();
        assert_has(&replay["damaged"], &[ENTRY, cause]);
        assert_eq!(replay["cases"], cases - 1);
    }
}

#[test]
fn a_case_that_is_dropped_in_is_replayed_and_tried_first() {
    let sandbox = Sandbox::new();
    sandbox.refuses("replay", &["nothing to replay"]);
    sandbox.write("corpus/hide-and-seek/mine.in", "1 0\r\n");
    assert_eq!(sandbox.passes("replay")["cases"], 1);
    assert_eq!(sandbox.finds("--problem hide-and-seek --solver zero-excluded --no-save")["source"], "saved");
    assert_eq!(sandbox.list("corpus/hide-and-seek"), ["mine.in"]);
}

#[test]
fn a_counterexample_that_cannot_be_saved_is_still_printed() {
    let sandbox = Sandbox::new();
    let search = "--problem shark --solver start-cell-not-cleared --generated-only --seed 1 --no-shrink";
    let input = sandbox.finds(&format!("{search} --no-save"))["input"].take();
    let ran = sandbox.write("corpus", "a file in the way").run(search).exits(1);
    assert_has(&ran.stdout, &[input.as_str().unwrap()]);
    assert_has(&ran.stderr, &["not saved", "corpus"]);
}

#[test]
fn a_case_is_replayed_as_it_was_judged() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("one line.py", "n, k = map(int, input().split())\nprint(abs(n - k), 1)\n");
    let report = sandbox.run(&format!("{TINY} --solution 'one line.py' --compare lines")).exits(1).stdout;
    sandbox.run(&format!("{} --budget 1s", next_step(&report))).exits(1);
    sandbox.run("replay --problem hide-and-seek --solution 'one line.py'").exits(1);
    sandbox.passes("replay --problem hide-and-seek --solution 'one line.py' --compare tokens");
}

/// The fixture is what the first release wrote. It is never regenerated.
#[test]
fn a_format_1_corpus_opens_whole() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.copy("cli/tests/format-1", ".");
    assert_eq!(sandbox.passes("replay")["cases"], 3);

    let replay = "replay --name halves --solution halves.py --json";
    let stored = sandbox.write("halves.py", "print(int(input()) // 2)\n").run(replay).exits(1).json();
    assert_eq!(stored["failures"][0]["expected"], "0.5\n");
    sandbox.write("halves.py", "print(int(input()) / 2 + 1e-4)\n").run(replay).exits(0);

    let checked = sandbox.run("replay --name checked --solution halves.py --json").exits(2).json();
    assert_has(&checked["damaged"], &["--checker"]);
    sandbox.write("checker.py", "import sys\nexit(len(open(sys.argv[2]).read().split()) != 1)");
    sandbox.run("replay --name checked --solution halves.py --checker checker.py").exits(0);
}
