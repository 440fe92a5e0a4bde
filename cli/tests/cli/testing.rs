//! `test`, `solve` with no problem, and the short forms that lead to them.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, needs};

/// Doubles a number, but is wrong on 3, crashes on 4 and hangs on 5.
const SOLUTION: &str = r#"#include <stdio.h>
int main(void) {
    int n;
    if (scanf("%d", &n) != 1 || n == 4) return 7;
    while (n == 5) {}
    printf("%d\n", n == 3 ? 9 : 2 * n);
}"#;

fn with_files(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, content) in [("sol.c", SOLUTION)].iter().chain(files) {
        sandbox.write(name, content);
    }
    sandbox
}

/// One field of each case that a command ran.
fn column(sandbox: &Sandbox, arguments: &str, status: i32, field: &str) -> Value {
    let report = sandbox.run(&format!("{arguments} --json")).exits(status).json();
    report["cases"].as_array().unwrap().iter().map(|case| case[field].clone()).collect()
}

#[test]
fn each_layout_is_found_beside_the_solution_or_at_its_path() {
    needs!("gcc");
    let layouts = [
        ("test/sample-1.in", "test/sample-1.out", "test"),
        ("1.in", "1.ans", "1.in"),
        ("input1.txt", "output1.txt", "."),
        ("in1", "ans1", "in1 ans1"),
        ("input/1.txt", "output/1.txt", "input output"),
        ("tests/input/a.txt", "tests/output/a.txt", "tests/input/a.txt"),
    ];
    for (input, answer, paths) in layouts {
        let sandbox = with_files(&[(input, "\u{FEFF}3\r\n"), (answer, "6\r\n")]);
        for command in ["test sol.c".to_owned(), format!("test sol.c {paths}")] {
            let report = sandbox.run(&format!("{command} --json")).exits(1).json();
            let [case] = &report["cases"].as_array().unwrap()[..] else { panic!("{command}: {report}") };
            assert_eq!([&case["verdict"], &case["expected"], &case["actual"]], ["wrong-answer", "6\n", "9\n"]);
            assert!(case["file"].as_str().unwrap().ends_with(input), "{case}");
        }
    }
}

#[test]
fn every_case_gets_a_line_and_each_failure_its_details() {
    needs!("gcc");
    let inputs = [("1.in", "1"), ("2.in", "3"), ("3.in", "4"), ("4.in", "5"), ("10.in", "21")];
    let sandbox = with_files(&[&inputs[..], &[("1.out", "2"), ("2.out", "6"), ("3.out", "8")]].concat());
    let text = sandbox.run("test sol.c --time-limit 100ms").exits(1).stdout;
    let line = regex_lite::Regex::new(r"(?m)^([a-z ]+?) +\d+ ms +[\d.]+ MB  (.*)$").unwrap();
    let lines: Vec<_> = line.captures_iter(&text).map(|line| format!("{} {}", &line[2], &line[1])).collect();
    assert_eq!(lines, ["1.in passed", "2.in wrong answer", "3.in runtime error", "4.in time limit", "10.in no answer"]);
    assert_has(&text, &["- 6\n+ 9\n", "The answer is from 2.out.", "No answer: 10.in\n\nIt printed:\n42\n"]);
    assert!(text.ends_with("Ran 5 cases: 3 failed, 1 passed, 1 had no answer to compare with.\n"), "{text}");

    let cases = sandbox.passes("test sol.c 1.in 10.in")["cases"].take();
    assert_eq!([&cases[0]["judged"], &cases[1]["judged"]], [true, false]);
    assert!(cases[0]["verdict"].is_null() && cases[0]["actual"] == "2\n" && cases[1]["expected"].is_null());
    assert!(cases[0]["memory"].as_u64().unwrap() > 100_000 && cases[0]["seconds"].is_number());
}

#[test]
fn cph_gives_its_tests_and_limits_to_their_own_solution() {
    needs!("gcc");
    let tests = json!([{"input": "1\r\n", "output": "2"}, {"input": "5", "output": ""}, {"input": "", "output": ""}]);
    let own = json!({ "timeLimit": 50, "memoryLimit": 64, "tests": tests }).to_string();
    let sandbox = with_files(&[(".cph/.sol.c_0a1b.prob", &own), (".cph/.sol.cpp_2c3d.prob", "{")]);
    let cases = sandbox.run("test sol.c --json").exits(1).json()["cases"].take();
    assert_eq!([&cases[0]["name"], &cases[1]["name"], &cases[1]["verdict"]], ["cph #1", "cph #2", "time-limit"]);
    assert!(cases[0]["judged"] == true && cases[1]["expected"].is_null() && cases[2].is_null());
    assert_has(&cases[1]["detail"], &["50"]);
    sandbox.refuses("test sol.c .cph/.sol.cpp_2c3d.prob", &["cannot read cph's tests", "line 1"]);
}

#[test]
fn a_compiled_program_is_not_taken_for_an_answer() {
    needs!("gcc");
    let sandbox = with_files(&[("a.in", "1"), ("a.out", "\x7fELF\x02")]);
    assert_eq!(column(&sandbox, "test sol.c", 2, "expected"), json!([null]));
}

#[test]
fn a_function_is_run_on_the_table_beside_it() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("sol.py", "def solution(nums, k):\n    return sorted(nums)[:k]\n");
    sandbox.write("README.md", "| nums | k | result |\n|--|--|--|\n| [3, 1] | 1 | [1] |\n| [3, 1] | 2 | [3, 1] |\n");
    let text = sandbox.run("test sol.py").exits(1).stdout;
    assert_has(&text, &["Wrong answer: README.md #2", "nums = [3, 1]\nk = 2\n", "1 failed, 1 passed"]);
    assert_eq!(column(&sandbox, "test sol.py README.md --unordered", 0, "actual"), json!(["[1]\n", "[1, 3]\n"]));
}

#[test]
fn options_and_a_problems_own_parts_decide_the_verdict() {
    needs!("gcc", "python3");
    let sandbox = with_files(&[("1.in", "1"), ("1.out", "2.0001"), ("p/sample_1.in", "2"), ("p/sample_1.out", "4")]);
    sandbox.write("p/testcase_1.txt", "3").write("p/correct.py", "print(2 * int(input()))");
    assert_has(&sandbox.run("test sol.c").exits(1).stderr, &["--tolerance"]);
    sandbox.passes("test sol.c --tolerance 1e-3");
    sandbox.write("check.py", "import sys\nprint('odd one out')\nsys.exit(open(sys.argv[2]).read().strip() == '2')");
    assert_eq!(column(&sandbox, "test sol.c --checker check.py", 1, "detail"), json!(["odd one out"]));

    let cases = sandbox.run("test sol.c -p ./p --json").exits(1).json()["cases"].take();
    assert_eq!(
        [&cases[0]["name"], &cases[1]["expected"], &cases[1]["answer_from"]],
        ["sample_1.in", "6\n", "./p/correct.py"]
    );
    assert_eq!(column(&sandbox, "test -p hide-and-seek --solver fast", 0, "actual")[0], "4\n2\n");
}

#[test]
fn each_natural_command_works_or_names_the_one_that_does() {
    needs!("gcc");
    let sandbox = with_files(&[("tests/1.in", "1"), ("tests/1.out", "2"), ("mine.txt", "1"), ("right.ans", "2")]);
    sandbox.write("brute.c", SOLUTION.replace("n == 3 ? 9 : ", "")).write("alone/a.c", SOLUTION);
    let working = [
        "sol.c",
        "sol.c tests",
        "sol.c tests/1.in tests/1.out",
        "test sol.c --samples tests",
        "test tests sol.c",
        "test -s sol.c tests/1.out tests/1.in",
        "test sol.c mine.txt right.ans --language c99",
    ];
    for command in working {
        assert_eq!(column(&sandbox, command, 0, "expected"), json!(["2"]), "{command}");
    }
    assert_eq!(sandbox.run("solve sol.c mine.txt").exits(0).stdout, "2\n");
    assert_eq!(sandbox.feed("solve sol.c", "8").exits(0).stdout, "16\n");
    assert_has(&sandbox.feed("solve -s sol.c", "4").exits(1).stderr, &["runtime error"]);
    let search = sandbox.passes("sol.c brute.c -n 0");
    assert!(search["fixed_cases"] == 1 && search["rests_on"]["guess"].is_string(), "{search}");

    let refused = [
        ("test", "stress test sol.py"),
        ("alone/a.c", "found no samples for alone/a.c"),
        ("run sol.c", "stress test"),
        ("sol.c test", "the command comes first"),
        ("sol.c 1753", "-p 1753"),
        ("sol.c tests -n 5", "--samples tests"),
        ("test sol.c brute.c", "stress SOLUTION brute.c"),
        ("test sol.c right.ans", "give its input"),
        ("test sol.c mine.txt absent.out", "cannot read absent.out"),
        ("test absent.c", "cannot read absent.c"),
        ("solve mine.txt", "stress solve sol.py 1.in"),
    ];
    refused.into_iter().for_each(|(command, advice)| sandbox.refuses(command, &[advice]));
}

#[test]
fn a_package_in_a_library_judges_its_own_tests_in_its_own_way() {
    needs!("gcc");
    let tests = [("data/sample/1", "1", "2.001"), ("data/secret/1", "3", "6")];
    let sandbox = with_files(&[("contest/double/problem.yaml", "validator_flags: float_tolerance 0.01")]);
    for (name, input, answer) in tests {
        sandbox.write(&format!("contest/double/{name}.in"), input).write(&format!("contest/double/{name}.ans"), answer);
    }
    sandbox.passes("library add contest --allow-unconfined");
    assert_eq!(column(&sandbox, "test sol.c -p double", 1, "verdict"), json!([null, "wrong-answer"]));

    // With no accepted submission there is no answer to a new input, and the output validator needs one.
    sandbox.write("contest/double/problem.yaml", "validation: custom").write("mine.in", "7");
    sandbox.write("contest/double/output_validators/never.c", "int main(void) { return 43; }");
    assert_eq!(column(&sandbox, "test sol.c mine.in -p double", 2, "judged"), json!([false]));
}
