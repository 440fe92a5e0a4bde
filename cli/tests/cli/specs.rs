//! Specs, given or guessed, in place of a generator.

use crate::sandbox::{Sandbox, assert_has, needs};

const SPEC: &str = "n: 1..300\na[n]: -9..9\n";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const SEARCH: &str = "own/a.py sum.py --seed 1 --no-save";

/// The solution is wrong once there are more than this many numbers.
fn summing(most: usize) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("sum.py", SUM).write("tests/1.in", "3\n4 1 4\n").write("tests/1.out", "9\n");
    sandbox.write("own/a.py", format!("n = int(input())\nprint(sum(map(int, input().split())) + (n > {most}))\n"));
    sandbox
}

#[test]
fn a_spec_beside_the_solution_generates_shrinks_and_validates() {
    needs!("python3");
    let sandbox = summing(299);
    sandbox.write("own/input.spec", format!("\u{FEFF}{}", SPEC.replace('\n', "\r\n")));
    let found = sandbox.run(&format!("{SEARCH} --json")).exits(1).json()["counterexample"].take();
    assert_eq!(found["input"], format!("300\n{}\n", ["0"; 300].join(" ")));
    assert!(found["made_by"] == "spec" && found["validated"] == true && found["rests_on_guess"] == false);
    let refused = sandbox.feed("solve -r sum.py --spec own/input.spec", "1\n10\n").exits(2);
    assert_has(&refused.stderr, &["`a` is 10, and must be from -9 to 9", "on line 2 of the spec"]);
}

#[test]
fn a_folders_spec_and_validator_both_check_every_input() {
    needs!("python3");
    let sandbox = summing(300);
    sandbox.write("sums/correct.py", SUM).write("sums/input.spec", SPEC);
    sandbox.write("sums/validator.py", "assert int(input()) != 2\n");
    let made = sandbox.run("gen -p ./sums --seed 1 --count 20 --json").exits(0).stdout;
    assert!(made.contains(r#""input":"3\n"#) && !made.contains(r#""input":"2\n"#), "{made}");
    assert_has(&sandbox.feed("solve -p ./sums", "1\n10\n").exits(2).stderr, &["input.spec"]);
}

#[test]
fn a_counterexample_from_a_guess_says_so() {
    needs!("python3");
    let (sandbox, search) = (summing(3), format!("{SEARCH} --samples tests"));
    assert_has(&sandbox.run(&search).exits(1).stdout, &["This input rests on a guess", "a[n]: 1..4"]);
    let report = sandbox.run(&format!("{search} --json")).exits(1).json();
    assert_eq!(report["rests_on"]["guess"], "n: 2..6\na[n]: 1..4\n");
    assert!(report["counterexample"]["rests_on_guess"] == true && report["counterexample"]["validated"] == false);
    // The guess has no say on an input that the user gives.
    assert_eq!(sandbox.feed("solve -r sum.py --samples tests", "1\n99\n").exits(0).stdout, "99\n");
}

#[test]
fn init_writes_a_spec_that_works_and_never_replaces_one() {
    for (sample, words) in [("3\n4 1 4\n", "guessed from 1 sample"), ("\n", "No layout fits")] {
        let sandbox = Sandbox::new();
        sandbox.write("1.in", sample);
        assert_has(&sandbox.run("init").exits(0).stdout, &[words]);
        sandbox.run("gen --spec input.spec").exits(0);
        sandbox.write("input.spec", SPEC).refuses("init", &["already there"]);
        assert_eq!(sandbox.read("input.spec"), SPEC);
    }
}
