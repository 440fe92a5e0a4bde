//! Interactive problems: the verdicts, and who is blamed. `conversations.rs` has what the pipes must survive.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, assert_has, edited, needs};

/// Sends the hidden number, and wants its double. Each test puts its own lines in place of the marks.
const INTERACTOR: &str = "\
import os, sys, time
n = int(open(sys.argv[1]).read())
#START
print(n, flush=True)
reply = sys.stdin.readline().strip()
#JUDGE
sys.exit(0 if reply == str(2 * n) else f'{reply!r} is not the double of {n}')
";
pub(crate) const RIGHT: &str = "print(2 * int(input()), flush=True)\n";
const PROBLEM: &str = "--interactor judge.py --spec 'n: 1..60' --solution sol.py --jobs 1";

pub(crate) fn doubling(start: &str, judge: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("judge.py", edited(&edited(INTERACTOR, "#START", start), "#JUDGE", judge)).write("sol.py", RIGHT);
    sandbox
}

/// One conversation on the hidden input 7. `solution` may have options after it.
pub(crate) fn solve(sandbox: &Sandbox, solution: &str) -> Ran {
    sandbox.feed(&format!("solve --interactor judge.py --solution {solution}"), "7\n")
}

pub(crate) fn outcome(sandbox: &Sandbox, solution: &str) -> Value {
    let ran = solve(sandbox, &format!("{solution} --json"));
    assert_ne!(ran.status, Some(2), "{}", ran.stderr);
    ran.json()
}

#[test]
fn a_wrong_answer_is_shrunk_saved_and_replayed() {
    needs!("python3");
    let sandbox = doubling("", "");
    sandbox.write("sol.py", "n = int(input())\nprint(2 * n if n < 40 else '\\x1b[2J')\n");
    let found = sandbox.finds(&format!("{PROBLEM} --seed 1 --name double"));
    assert_eq!((&found["verdict"], &found["input"]), (&json!("wrong-answer"), &json!("40\n")));
    let lines = json!([
        {"line": 1, "from": "interactor", "text": "40\n", "cut": false},
        {"line": 2, "from": "solution", "text": "\x1b[2J\n", "cut": false},
    ]);
    assert_eq!(found["conversation"], json!({"lines": lines, "total_lines": 2, "deadlock": false, "unflushed": null}));

    let replayed = sandbox.run(&format!("replay {PROBLEM} --name double")).exits(1).stdout;
    assert_has(&replayed, &["The interactor says: ", "not the double of 40", "interactor  40\nsolution    \\x1b[2J\n"]);
    let shrunk = sandbox.feed(&format!("shrink {PROBLEM} --no-save"), "57\n").exits(1).stdout;
    assert_has(&shrunk, &["Minimized hidden input:\n40\n", "Conversation:", "The interactor is judge.py"]);
    assert_has(&sandbox.run("replay --name double --solution sol.py").exits(2).stdout, &["--interactor"]);

    sandbox.write("sol.py", RIGHT);
    let report = sandbox.passes(&format!("{PROBLEM} --name double --iters 6"));
    assert_eq!([&report["cases"], &report["fixed_cases"], &report["tried"]["unjudged"]], [6, 1, 0]);
    assert_eq!(report["warnings"], json!([]));
    assert_eq!(solve(&sandbox, "sol.py").exits(0).stdout, "interactor  7\nsolution    14\n");
    assert_eq!(outcome(sandbox.write("sol.py", ""), "sol.py")["verdict"], "wrong-answer");
}

#[test]
fn the_first_to_fail_is_blamed() {
    needs!("python3");
    // Like many, it crashes if the solution's output ends early, and says -1 before it rejects.
    let sandbox = doubling("", "if int(reply) != 2 * n: print(-1, flush=True); time.sleep(0.05)");
    let solutions = [
        ("input()\nraise KeyError(3)", "runtime-error", "KeyError: 3"),
        ("input()\nprint(0, flush=True)\nassert input() != '-1'", "wrong-answer", "'0' is not the double"),
        ("input()\nprint(0, flush=True)\nwhile True: pass", "wrong-answer", "'0' is not the double"),
        ("input()\nprint(0)\nexit(3)", "wrong-answer", "'0' is not the double"),
        ("input()\nwhile True: print(0)", "wrong-answer", "'0' is not the double"),
        ("print(2 * int(input()), flush=True)\nexit(3)", "runtime-error", "exit status 3"),
        ("import threading\nthreading.Thread(target=lambda: 1 / 0).start()", "runtime-error", "ZeroDivisionError"),
    ];
    for (solution, verdict, detail) in solutions {
        let solved = outcome(sandbox.write("sol.py", solution), "sol.py");
        assert_eq!(solved["verdict"], verdict, "{solution}");
        assert_has(&solved["detail"], &[detail]);
    }
}

#[test]
fn the_limits_hold() {
    needs!("python3");
    let sandbox = doubling("", "");
    let solutions = [
        ("input()\nwhile True: pass", "--time-limit 0.1", "time-limit"),
        ("import time\nprint(2 * int(input()), flush=True)\ntime.sleep(60)", "--time-limit 0.1", "time-limit"),
        ("x = b'x' * (60 << 20)\nwhile True: pass", "--memory-limit 32", "memory-limit"),
        ("print(2 * int(input()), flush=True)\nwhile True: print('x' * 99999)", "", "output-limit"),
    ];
    for (solution, limit, verdict) in solutions {
        let solved = outcome(sandbox.write("sol.py", solution), &format!("sol.py {limit}"));
        assert_eq!((&solved["verdict"], &solved["conversation"]["deadlock"]), (&json!(verdict), &json!(false)));
    }
    // The sandbox checks that no child is left.
    let stray = "if os.fork() == 0: time.sleep(600)";
    let sandbox = doubling(stray, "");
    sandbox.write("sol.py", format!("import os, time\n{stray}\n{RIGHT}")).passes(&format!("{PROBLEM} --iters 2"));
}

#[test]
fn a_broken_interactor_is_trouble() {
    needs!("python3");
    let interactors = [
        ("raise KeyError(3)", "", "KeyError: 3"),
        ("assert n < 0", "", "before it had read anything"),
        ("", "sys.exit(3)", "exit status 3"),
        ("", r"sys.stderr.write('panic: as Go does\n\ngoroutine 1 [running]:'); sys.exit(2)", "as Go does"),
        ("print('half a line', end='', flush=True); os.abort()", "", "SIGABRT"),
        ("time.sleep(600)", "", "--helper-time-limit"),
        ("print(n); sys.stdin.readline()", "", "has not flushed its own output"),
        ("", "if reply != str(2 * n): print('wrong'); sys.exit()", "accepts a solution that is plainly wrong"),
    ];
    for (start, judge, words) in interactors {
        let limit = if start.contains("sleep") { "0.2" } else { "30" };
        let command = format!("{PROBLEM} --iters 2 --helper-time-limit {limit}");
        doubling(start, judge).refuses(&command, &["the interactor judge.py", words]);
    }
}

#[test]
fn a_checker_judges_the_interactors_file_against_the_references() {
    needs!("python3");
    let sandbox = doubling("", "open(sys.argv[2], 'w').write(reply); sys.exit(not reply.isdecimal())");
    sandbox
        .write("check.py", "import sys\nsys.exit(open(sys.argv[2]).read() != open(sys.argv[3]).read() and 'unlike')");
    sandbox.write("right.py", RIGHT).write("sol.py", "n = int(input())\nprint(2 * n + (n > 2))");
    let checked = format!("{PROBLEM} --seed 1 --iters 5 --no-save --checker check.py");
    let found = sandbox.finds(&format!("{checked} --reference right.py"));
    assert_eq!([&found["input"], &found["expected"], &found["detail"]], ["3\n", "6", "The checker says: unlike"]);
    sandbox.refuses(&checked, &["needs a --reference"]);
    assert_has(&sandbox.passes(&format!("{PROBLEM} --iters 1"))["warnings"], &["give a --checker"]);
}

#[test]
fn nobody_is_blamed_where_the_reference_fails_too() {
    needs!("python3");
    let sandbox = doubling("", "if n == 2: sys.exit('no')");
    sandbox.write("right.py", RIGHT).write("in/1.in", "1\n").write("in/2.in", "2\n");
    let problem = "--interactor judge.py --solution sol.py --samples in --iters 0 --no-save --no-shrink";
    assert_eq!(sandbox.finds(problem)["input"], "2\n");
    let report = sandbox.passes(&format!("{problem} --reference right.py"));
    assert_has(&report["tried"]["unjudged_because"], &["the reference right.py does not pass the interactor"]);
}

#[test]
fn test_takes_each_sample_as_a_hidden_input() {
    needs!("python3");
    let sandbox = doubling("", "");
    sandbox.write("sol.py", "print(int(input()) ** 2)").write("in/1.in", "2\n").write("in/2.in", "3\n");
    let report = sandbox.run("test sol.py in --interactor judge.py").exits(1).stdout;
    assert_has(&report, &["\nThe interactor says: ", "interactor  3\nsolution    9\n", "1 failed, 1 passed."]);
}

#[test]
fn an_icpc_interactor_gets_the_answer_and_the_flags_and_leaves_feedback() {
    needs!("python3");
    let interactor = "\
import sys
_, hidden, answer, feedback, greeting = sys.argv
print(open(hidden).read().strip(), flush=True)
if input() == open(answer).read().strip(): sys.exit(42)
open(feedback + 'judgemessage.txt', 'w').write(greeting + ', that is wrong')
sys.exit(43)
";
    let sandbox = Sandbox::new();
    sandbox.write("p/problem.yaml", "name: Double\nvalidation: custom interactive\nvalidator_flags: sorry\n");
    sandbox.write("p/output_validators/judge.py", interactor).write("p/submissions/accepted/right.py", RIGHT);
    sandbox.write("p/data/secret/1.in", "7\n").write("p/data/secret/1.ans", "14\n");
    sandbox.write("p/submissions/wrong_answer/same.py", "print(input())");
    sandbox.passes("--problem ./p");
    let found = sandbox.finds("--problem ./p --solution p/submissions/wrong_answer/same.py --no-save");
    assert_eq!(found["detail"], "The interactor says: sorry, that is wrong");

    sandbox.write("p/output_validators/judge.py", edited(interactor, "exit(42)", "exit(0)"));
    sandbox.refuses("--problem ./p", &["exit status 0", "must exit with 42"]);
}
