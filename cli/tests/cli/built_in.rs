//! The search on the built-in problems, its report, and the commands around it.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, assert_has, next_step};

const PUBLISHED: [(&str, &str, &str); 2] =
    [("start-equals-destination", "77777 77777", "0 0\n"), ("duplicate-level-node", "0 100000", "0 3\n")];

#[test]
fn the_fast_solvers_pass_and_no_proof_is_claimed() {
    for problem in ["16236", "hide-and-seek-2", "codetree-mon-bread"] {
        let ran = Sandbox::new().run(&format!("--problem {problem} --iters 1000 --seed 7")).exits(0);
        assert_has(&ran.stdout, &["1,000 generated cases", "seed 7", "no proof"]);
        assert_eq!(ran.stderr, "");
    }
}

#[test]
fn the_published_bugs_end_at_their_smallest_pairs() {
    let sandbox = Sandbox::new();
    for (bug, large, smallest) in PUBLISHED {
        let subject = format!("--problem hide-and-seek --solver {bug}");
        assert_eq!(sandbox.finds(&format!("{subject} --generated-only --seed 1"))["input"], smallest);
        let shrunk = sandbox.feed(&format!("shrink {subject} --json"), large).exits(1).json();
        assert_eq!(
            (&shrunk["counterexample"]["input"], &shrunk["counterexample"]["source"]),
            (&json!(smallest), &json!("given"))
        );
        assert_has(&sandbox.feed(&format!("shrink {subject} -"), "9 3").exits(0).stdout, &["Nothing to shrink"]);
    }
    assert_eq!(sandbox.list("corpus/hide-and-seek").len(), 6, "one entry of three files for each bug");
}

#[test]
fn the_json_keeps_the_fields_of_the_first_release() {
    let ran = Sandbox::new().feed("shrink --problem 12851 --solver duplicate-level-node --seed 7 --json", "1 4");
    let mut report = ran.exits(1).json();
    assert!(report["seconds"].take().is_f64() && report["counterexample"]["shrink"]["runs"].take().is_u64());
    let added = ["made_by", "steered", "file", "generator_changed", "intermittent", "difference", "resemblance"];
    let added = [&added[..], &["description", "size_rests_on_validator", "parameters", "rests_on_guess"]].concat();
    let added = [&added[..], &["causes", "conversation", "differs_because", "earlier_calls"]].concat();
    added.iter().for_each(|field| drop(report["counterexample"].as_object_mut().unwrap().remove(*field).unwrap()));
    ["tried", "rests_on", "unread"]
        .iter()
        .for_each(|field| drop(report.as_object_mut().unwrap().remove(*field).unwrap()));
    let counterexample = json!({
        "verdict": "wrong-answer", "input": "0 3\n", "expected": "3\n2\n", "actual": "3\n1\n", "detail": null,
        "stderr": "", "source": "given", "case": null, "original_input": "1 4\n", "validated": true,
        "shrink": {"runs": null, "finished": true, "methods": ["built-in"], "advice": null},
        "diagnosis": ["duplicate-level-node"], "extra_output": false,
        "saved": "corpus/hide-and-seek/duplicate-level-node-350195e7.in",
    });
    let expected = json!({
        "format": 1, "status": "failed", "stopped": "counterexample", "problem": "hide-and-seek",
        "subject": "duplicate-level-node", "seed": 7, "cases": 0, "fixed_cases": 1, "seconds": null, "warnings": [],
        "counterexample": counterexample,
    });
    assert_eq!(report, expected);
}

#[test]
fn the_workers_leave_no_trace_in_the_result() {
    let sandbox = Sandbox::new();
    for subject in ["shark --solver first-fish-found", "bread --solver store-closes-mid-move"] {
        let [alone, together] =
            [1, 5].map(|jobs| sandbox.finds(&format!("--problem {subject} --generated-only --seed 3 --jobs {jobs}")));
        assert_eq!(alone, together);
    }
}

#[test]
fn a_bare_file_is_told_what_else_is_needed() {
    Sandbox::new().write("a.py", "").refuses("a.py", &["--problem", "--reference"]);
}

#[test]
fn the_shards_share_out_the_cases() {
    let sandbox = Sandbox::new();
    let passed =
        |part| sandbox.passes(&format!("--problem shark --iters 10 --seed 1 --shard {part}/3"))["cases"].take();
    assert_eq!([1, 2, 3].map(passed), [4, 3, 3]);

    let search = "--problem bread --solver stuck-on-closed-cell --generated-only --seed 5 --no-shrink";
    let case = |options: &str| sandbox.finds(&format!("{search} {options}"))["case"].as_u64().unwrap();
    let cases = [1, 2, 3].map(|part| case(&format!("--shard {part}/3")));
    assert_eq!((cases.map(|case| case % 3), cases.into_iter().min()), ([0, 1, 2], Some(case(""))));
}

#[test]
fn the_printed_seed_and_gen_both_give_the_case_again() {
    let sandbox = Sandbox::new();
    let search = "--problem shark --solver equal-size-blocks --max-size 9 --duration 1h --generated-only";
    let report = sandbox.run(search).exits(1).stdout;
    let command = next_step(&report);
    sandbox.run(command).exits(1);
    let seed = report.lines().next().unwrap().trim_end_matches('.').rsplit(' ').next().unwrap();
    let again = sandbox.run(&format!("{search} --seed {seed} --json")).exits(1).json();
    let found = &again["counterexample"];
    assert_has(&report, &[found["input"].as_str().unwrap(), found["saved"].as_str().unwrap(), "- expected, + actual"]);

    let case =
        sandbox.run(&format!("gen --problem shark --max-size 9 --seed {} --case {}", again["seed"], found["case"]));
    assert_eq!(found["original_input"], case.exits(0).stdout);
}

#[test]
fn the_report_says_when_time_ran_out() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.passes("--problem shark --duration 300ms")["stopped"], "duration");
    let search = "--problem shark --solver meals-not-reset --generated-only --seed 1 --shrink-time 0s";
    assert_eq!(sandbox.finds(search)["shrink"]["finished"], false);
    assert_has(&sandbox.run(search).exits(1).stdout.replace('\n', " "), &["time ran out"]);
}

#[test]
fn gen_writes_pairs_and_overwrites_nothing() {
    let sandbox = Sandbox::new();
    let line: Value = sandbox.passes("gen --problem bread --seed 4 --case 8");
    sandbox.run("gen --problem bread --seed 4 --case 7 --count 2 --out cases").exits(0);
    assert_eq!(sandbox.list("cases"), ["4-7.in", "4-7.out", "4-8.in", "4-8.out"]);
    assert_eq!(
        json!([sandbox.read("cases/4-8.in"), sandbox.read("cases/4-8.out")]),
        json!([line["input"], line["expected"]])
    );
    assert_eq!(line["expected"], sandbox.run("solve --problem bread cases/4-8.in").exits(0).stdout);
    sandbox.refuses("gen --problem shark --seed 4 --case 8 --out cases", &["4-8.in", "something else"]);
    assert_eq!(line["input"], sandbox.read("cases/4-8.in"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.start("gen --problem shark --seed 1 --count 1000000000");
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert_eq!(Ran::of(child).exits(0).stderr, "");
}

#[test]
fn senseless_options_are_refused_with_the_right_ones() {
    let refusals: [(&str, &[&str]); 12] = [
        ("--problem whale", &["whale", "shark, hide-and-seek, bread"]),
        ("--problem shark --solver quick", &["quick", "fast, reference, first-fish-found"]),
        ("--problem shark --shape round", &["round", "uniform"]),
        ("--problem shark --max-size 1", &["2 to 20"]),
        ("--problem shark --shard 1/2", &["--seed"]),
        ("--problem shark --seed 1 --shard 3/2", &["I from 1 to N"]),
        ("--problem shark --seed 9007199254740993", &["--seed"]),
        ("--problem shark --jobs 0", &["--jobs"]),
        ("--problem shark --iters 0 --generated-only", &["--iters is 0"]),
        ("--problem shark --solution absent.py", &["absent.py", "No such file"]),
        ("--problem shark --solution a.py --solver fast", &["--solver"]),
        ("--iters 5", &["--problem"]),
    ];
    for (arguments, words) in refusals {
        Sandbox::new().refuses(arguments, words);
    }
}

#[test]
fn list_and_completions_name_what_the_options_take() {
    let sandbox = Sandbox::new();
    assert_has(&sandbox.run("list").exits(0).stdout, &["baby-shark", "zero-excluded", "uniform", ".kt"]);
    for arguments in ["list bread", "list --problem bread"] {
        assert_eq!(sandbox.passes(arguments)["problems"][0]["name"], "bread");
    }
    for shell in ["bash", "zsh", "fish"] {
        assert_has(&sandbox.run(&format!("completions {shell}")).exits(0).stdout, &["generated-only", "replay"]);
    }
}
