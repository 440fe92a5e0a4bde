//! The pipes between a solution and its interactor: deadlocks, and what a right solution must survive.

use serde_json::{Value, json};

use crate::interactive::{RIGHT, doubling, outcome, solve};
use crate::sandbox::{Sandbox, assert_has, edited, needs};

/// Each answers, does `FLUSH`, and waits for the end of its input. Without that step, the answer stays in a buffer.
const PYTHON: &str = "import sys\nprint(2 * int(input()))\nFLUSH\nsys.stdin.read()\n";
const C: &str = "#include <stdio.h>
int main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); FLUSH; scanf(\"%d\", &n); }";
const CPP: &str = "#include <iostream>
using namespace std;
int main() { ios::sync_with_stdio(0); cin.tie(0); int n; cin >> n; cout << 2 * n << '\\n'; FLUSH; cin >> n; }";
const JAVA: &str = "import java.io.*;
public class Main { public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
    out.println(2 * Integer.parseInt(in.readLine())); FLUSH; in.readLine();
} }";

/// What is found in the solution's buffer. With an hour's limit, only seeing the deadlock ends the run.
fn unflushed(sandbox: &Sandbox, file: &str) -> Value {
    let mut solved = outcome(sandbox, &format!("{file} --time-limit 1h"));
    assert_eq!((&solved["verdict"], &solved["conversation"]["deadlock"]), (&json!("time-limit"), &json!(true)));
    solved["conversation"]["unflushed"].take()
}

fn asks_about_flushing_only_with_cause(file: &str, source: &str, flush: &str) {
    let sandbox = doubling("", "");
    assert_eq!(unflushed(sandbox.write(file, edited(source, "FLUSH", "")), file), "14\n");
    // This interactor wants a second line, so both wait although nothing is held back.
    let sandbox = doubling("", "sys.stdin.readline()");
    assert_eq!(unflushed(sandbox.write(file, edited(source, "FLUSH", flush)), file), Value::Null);
}

#[test]
fn unflushed_output_is_found_in_c_and_cpp() {
    needs!("python3", "gcc", "g++");
    asks_about_flushing_only_with_cause("sol.c", C, "fflush(stdout)");
    asks_about_flushing_only_with_cause("sol.cpp", CPP, "cout.flush()");
}

#[test]
fn unflushed_output_is_found_in_java() {
    needs!("python3", "javac");
    let sandbox = doubling("", "");
    assert_eq!(unflushed(sandbox.write("Main.java", edited(JAVA, "FLUSH", "")), "Main.java --cold"), "14\n");
}

#[test]
fn a_deadlock_is_explained() {
    needs!("python3");
    asks_about_flushing_only_with_cause("sol.py", PYTHON, "sys.stdout.flush()");
    let sandbox = doubling("", "");
    let explanations = [
        (edited(PYTHON, "FLUSH", ""), "Did you flush? This was still in the solution's output buffer:\n14\n"),
        ("print(2 * int(input()), end='', flush=True)\ninput()".to_owned(), "no line break"),
        // It would print at the end of its input, but has not done so yet.
        ("import sys\nprint(2 * int(sys.stdin.read()))".to_owned(), "read more than it is sent"),
    ];
    for (solution, words) in explanations {
        assert_has(&solve(sandbox.write("sol.py", solution), "sol.py").exits(1).stdout, &[words]);
    }
}

#[test]
fn a_right_solution_survives_its_interactor() {
    needs!("python3");
    let pairs = [
        // The interactor takes longer than the solution may.
        ("time.sleep(0.8)", RIGHT.to_owned()),
        // The solution prints on after the interactor has ended, and dies of SIGPIPE if it gets one.
        (
            "",
            format!(
                "import signal, sys\nsignal.signal(13, signal.SIG_DFL)\n{RIGHT}sys.stdin.read()\nprint('x' * 999999)"
            ),
        ),
        // Each prints far more than a pipe holds before it reads anything.
        (
            "print('x' * 3000000, flush=True); sys.stdin.readline()",
            format!("print('y' * 3000000, flush=True)\ninput()\n{RIGHT}"),
        ),
        // The solution reads to the end of its input, which the interactor closes.
        (
            "print(n, flush=True); os.close(1); os._exit(sys.stdin.readline().strip() != str(2 * n))",
            "import sys\nprint(2 * int(sys.stdin.read()))".to_owned(),
        ),
        // One thread waits for input while another has yet to answer.
        (
            "",
            "import sys, threading, time\nn = int(input())\nthreading.Thread(target=sys.stdin.read).start()\n\
             time.sleep(0.1)\nprint(2 * n, flush=True)"
                .to_owned(),
        ),
    ];
    for (start, solution) in pairs {
        let solved = outcome(doubling(start, "").write("sol.py", &solution), "sol.py --time-limit 0.4");
        assert_eq!(solved["status"], "passed", "{solution}\n{}", solved["detail"]);
    }
}

#[test]
fn what_one_warm_run_leaves_unread_does_not_reach_the_next() {
    needs!("python3");
    let sandbox = doubling("", "time.sleep(0.01); print('good', flush=True)");
    sandbox.write("sol.py", format!("import sys\n{RIGHT}if sys.stdin.readline(): print('bye')"));
    let report = sandbox.passes("--interactor judge.py --spec 'n: 1..9' --solution sol.py --iters 8 --jobs 1");
    assert_eq!((&report["cases"], &report["warnings"]), (&json!(8), &json!([])));
}

#[test]
fn a_long_conversation_is_cut_in_the_middle() {
    needs!("python3");
    let sandbox = doubling("for _ in range(400): print('x' * 2000, flush=True); input()", "");
    sandbox.write("sol.py", "while len(input()) > 9: print('more')\nprint('last')");
    let report = sandbox.feed("shrink --interactor judge.py --solution sol.py --no-save", "7\n").exits(1).stdout;
    assert_has(&report, &["x[…]\nsolution    more\n[762 more lines]\n", "interactor  7\nsolution    last\n"]);
}
