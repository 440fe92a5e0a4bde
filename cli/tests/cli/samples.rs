//! `--samples`, and the short form of the command line.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, needs, next_step};

fn doubling() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(2 * int(input()))").write("wrong.py", "print(int(input()) ** 2)");
    sandbox.write("gen.py", "import random\nprint(random.randint(0, 9))");
    sandbox
}

#[test]
fn samples_are_judged_by_their_answers_and_keep_a_reference_honest() {
    needs!("python3");
    let sandbox = doubling();
    sandbox.write("tests/input1.txt", "2\r\n").write("tests/output1.txt", "4");
    sandbox.write("tests/input2.txt", "\u{FEFF}3").write("tests/output2.txt", "6");
    assert_eq!(sandbox.passes("right.py --samples tests -n 0")["fixed_cases"], 2);
    assert_eq!(sandbox.passes("wrong.py --samples tests/input1.txt -n 0")["fixed_cases"], 1);
    let found = sandbox.finds("wrong.py --samples tests --no-save --no-shrink");
    assert_eq!([&found["source"], &found["input"], &found["expected"]], ["sample", "3\n", "6"]);
    sandbox.refuses("right.py wrong.py --samples tests", &["the stored answer is \"6\""]);
    sandbox.refuses("right.py --samples absent", &["cannot read absent"]);
}

#[test]
fn the_command_that_the_short_form_suggests_works() {
    needs!("python3");
    let sandbox = doubling();
    let report = sandbox.run("-n 50 wrong.py right.py gen.py --language python").exits(1).stdout;
    assert_has(&sandbox.run(next_step(&report)).exits(1).stdout, &["wrong.py", "- 2\n+ 1"]);
    sandbox.passes("-s right.py -r right.py -g gen.py -n 5");
    sandbox.refuses("wrong.py -s right.py", &["cannot be used with"]);
    sandbox.refuses("shrnk", &["unrecognized subcommand", "shrink"]);
}

#[test]
fn cphs_own_checker_judges_its_tests() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write(
        "even.py",
        "import sys\n_, given, printed = sys.argv\nsys.exit(3 * (open(printed).read().strip() not in ('2', '4')))",
    );
    let tests = json!({"tests": [{"input": "2", "output": "stale"}], "customCheckerPath": sandbox.path("even.py")});
    sandbox.write(".cph/.a.sh_0f.prob", tests.to_string());
    assert_eq!(sandbox.write("a.sh", "echo 4").passes("test a.sh --language bash")["cases"][0]["judged"], true);
    assert_has(&sandbox.write("a.sh", "echo 5").run("test a.sh --language bash").exits(1).stdout, &["Wrong answer"]);
}

#[test]
fn a_checker_that_gives_points_accepts_as_many_as_the_answer_gets() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write(
        "score.py",
        "import sys\nprint('points', open(sys.argv[2]).read().count('@'), file=sys.stderr)\nsys.exit(7)",
    );
    sandbox.write("1.in", "1").write("1.out", "@@b");
    for (printed, status) in [("@b@", 0), ("@bb", 1)] {
        sandbox
            .write("a.sh", format!("echo {printed}"))
            .run("test a.sh --language bash --checker score.py")
            .exits(status);
    }
}
