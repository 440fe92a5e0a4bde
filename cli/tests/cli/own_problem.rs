//! A problem made of loose files.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, needs};

const SEARCH: &str = "--solution a.py --reference brute.py --generator gen.py --seed 1 --iters 40";
const HALF: &str = "print(int(input()) / 2)\n";

fn halves() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .write("gen.py", "import random\nprint(random.randint(1, 1000))\n")
        .write("brute.py", HALF)
        .write("a.py", HALF);
    sandbox
}

#[test]
fn a_generator_gets_a_seed_and_is_reproducible_without_using_it() {
    needs!("python3");
    let sandbox = halves();
    let cases = |options: &str| sandbox.run(&format!("gen --generator gen.py --count 6 {options}")).exits(0).stdout;
    assert_eq!(cases("--seed 1"), cases("--seed 1 --cold"));
    assert_ne!(cases("--seed 1"), cases("--seed 2"));
    sandbox.write("gen.py", "import sys\nprint(sys.argv[1])\n");
    assert!(cases("--seed 9007199254740992").lines().all(|seed| seed.parse::<u32>().unwrap() < 1_000_000_000));
}

#[test]
fn a_generator_that_ignores_its_seed_is_warned_of_warm_or_cold() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("gen.py", "import os\nprint(os.urandom(9).hex())").write("a.py", "");
    for pace in ["", "--cold"] {
        let report = sandbox.passes(&format!("--solution a.py --generator gen.py --iters 2 {pace}"));
        assert_has(&report["warnings"], &["different inputs for the same seed"]);
    }
}

#[test]
fn a_generator_that_repeats_itself_gives_no_pass() {
    needs!("python3");
    let sandbox = halves();
    assert_eq!(sandbox.passes(SEARCH)["warnings"], json!([]));
    sandbox.write("gen.py", "import random\nrandom.seed(42)\nprint(random.randint(1, 1000))\n");
    sandbox.refuses(SEARCH, &["the same inputs kept coming", "seed"]);
}

#[test]
fn a_failing_helper_is_trouble_that_names_it_the_seed_and_the_input() {
    needs!("python3");
    let failures: [(&str, &str, &[&str]); 5] = [
        ("gen.py", "1 / 0", &["generator gen.py", "ZeroDivisionError", "with seed"]),
        ("brute.py", "1 / 0", &["reference brute.py", "with seed", "777"]),
        ("brute.py", "while True: pass", &["reference brute.py", "--helper-time-limit", "777"]),
        ("validator.py", "exit('too large')", &["validator.py", "too large", "with seed", "777"]),
        ("checker.py", "exit(3)", &["checker checker.py", "with seed", "777"]),
    ];
    for (name, source, words) in failures {
        let sandbox = halves();
        sandbox.write("gen.py", "print(777)").write("validator.py", "").write("checker.py", "").write(name, source);
        sandbox.refuses(
            &format!(
                "{SEARCH} --validator validator.py --checker checker.py --helper-time-limit 0.4s --from generator"
            ),
            words,
        );
    }
    halves().write("gen.py", "pass").refuses(SEARCH, &["printed nothing", "with seed"]);
}

#[test]
fn a_checker_decides_by_its_exit_status() {
    needs!("python3");
    let sandbox = halves();
    sandbox.write("a.py", "print(-int(input()) / 2)\n");
    let read = "import sys\nn, output, answer = (float(open(name).read()) for name in sys.argv[1:])";
    let search = format!("{SEARCH} --checker checker.py");
    sandbox.write("checker.py", format!("{read}\nassert abs(output) == answer == n / 2\n")).passes(&search);
    for status in [1, 8] {
        sandbox.write(
            "checker.py",
            format!("{read}\nif output < -3:\n    print('negative', file=sys.stderr)\n    exit({status})\n"),
        );
        let found = sandbox.finds(&search);
        assert_eq!(
            json!([found["verdict"], found["input"], found["detail"]]),
            json!(["wrong-answer", "7\n", "negative"])
        );
    }
}

#[test]
fn a_tolerance_forgives_small_errors_alone() {
    needs!("python3");
    let sandbox = halves();
    sandbox.write("a.py", "print(int(input()) / 2 + 1e-7)\n").passes(&format!("{SEARCH} --tolerance 1e-6"));
    assert_eq!(sandbox.finds(&format!("{SEARCH} --tolerance 1e-9"))["input"], "1\n");
}

#[test]
fn without_a_reference_only_crashes_are_looked_for() {
    needs!("python3");
    let (sandbox, search) = (halves(), "--solution a.py --generator gen.py --seed 1 --iters 40");
    assert_has(&sandbox.passes(search)["warnings"], &["only crashes and limits"]);
    let found = sandbox.write("a.py", "assert int(input()) < 300").finds(search);
    assert_eq!(json!([found["verdict"], found["input"], found["expected"]]), json!(["runtime-error", "300\n", null]));
}

#[test]
fn a_file_replaces_one_part_of_a_built_in_problem() {
    needs!("python3");
    let sandbox = Sandbox::new();
    let search = "--problem hide-and-seek --solver zero-excluded --generator gen.py --generated-only --seed 1";
    let found = sandbox.write("gen.py", "print(500, 0)").finds(search);
    assert_eq!(json!([found["original_input"], found["input"]]), json!(["500 0\n", "1 0\n"]));
    assert_has(&found["saved"], &["corpus/custom/"]);
    sandbox.write("gen.py", "print(-1, 0)").refuses(search, &["invalid input", "line 1"]);
    sandbox.write("zero.py", "print(0, 1)");
    assert_eq!(sandbox.finds("--problem hide-and-seek --reference zero.py --seed 1")["input"], "0 1\n");
}

#[test]
fn a_saved_case_is_tried_only_on_its_own_problem() {
    needs!("python3");
    let sandbox = halves();
    sandbox.write("a.py", "print(0.0)");
    assert_eq!(
        [(); 2].map(|()| sandbox.finds(&format!("{SEARCH} --no-shrink"))["source"].take()),
        ["generated", "saved"]
    );
    sandbox.run("replay --solution a.py --reference brute.py").exits(1);

    let words = "print(input().split()[1])\n";
    sandbox
        .write("gen.py", "import random\nprint('a', random.random())\n")
        .write("brute.py", words)
        .write("a.py", words);
    assert_eq!(sandbox.passes(SEARCH)["fixed_cases"], 0);
    sandbox.refuses("replay --solution a.py --reference brute.py", &["nothing to replay", "--name chooses among a-"]);
}
