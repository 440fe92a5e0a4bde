//! `stress why`: the line at fault, and an edit that mends it.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, assert_has, edited, needs};

const OPTIONS: &str = "--spec 'n: 1..6; a[n]: -9..9' --seed 1 -n 200 --budget 10m";
const GREATEST: &str = "#include <stdio.h>
int main(void) {
    int n, a[6], best;
    scanf(\"%d\", &n);
    for (int i = 0; i < n; i++) scanf(\"%d\", &a[i]);
    best = a[0];
    for (int i = 1; i < n; i++)
        if (a[i] > best) best = a[i];
    printf(\"%d\\n\", best);
}
";
const SKIPS_THE_LAST: &str = "n = int(input())
a = list(map(int, input().split()))
best = a[0]
for i in range(1, n - 1):
    best = max(best, a[i])
print(best)
";

fn sandbox(file: &str, text: impl AsRef<[u8]>) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("right.c", GREATEST).write(file, text);
    sandbox
}

fn edit(line: usize, before: &str, after: &str) -> Value {
    json!({ "line": line, "before": before, "after": after })
}

#[test]
fn the_failure_report_names_a_command_that_shows_the_edit() {
    needs!("gcc", "python3");
    let as_saved = format!("\u{feff}{}", SKIPS_THE_LAST.replace('\n', "\r\n"));
    let sandbox = sandbox("sol.py", &as_saved);
    let report = sandbox.run("sol.py right.c --spec 'n: 1..6; a[n]: -9..9' --seed 1 -n 200").exits(1).stdout;
    let command =
        report.lines().find_map(|line| line.strip_prefix("To be told the line and a fix: stress why")).unwrap();
    let shown = sandbox.run(&format!("why{command} --budget 10m")).exits(1).stdout;
    assert_has(
        &shown,
        &["Line 4:  for i in range(1, n - 1):\n    try  for i in range(1, n):\nWith that edit it passes"],
    );
    assert!(!shown.contains("stress why"), "{shown}");
    assert_eq!(sandbox.read("sol.py"), as_saved);
}

#[test]
fn an_edit_is_not_turned_away_for_the_time_that_a_large_input_takes() {
    needs!("gcc", "python3");
    // It takes far longer on a middling input than on the small ones, and so does the original.
    let wrong = edited(SKIPS_THE_LAST, "print", "sum(range(n * n // 8))\nprint");
    let sandbox = sandbox("sol.py", wrong);
    sandbox.write("right.c", edited(GREATEST, "a[6]", "a[6000]"));
    let why = sandbox.run("why sol.py right.c --spec 'n: 1..6000; a[n]: -9..9' --seed 1 --budget 10m --json").json();
    assert_eq!(why["edits"], json!([edit(4, "for i in range(1, n - 1):", "for i in range(1, n):")]));
}

#[test]
fn a_long_python_program_is_mended_among_its_unused_functions() {
    needs!("gcc", "python3");
    let library: String =
        (0..40).map(|it| format!("@staticmethod\ndef unused_{it}(n):\n    return n + {it}\n")).collect();
    let why = sandbox("sol.py", library + SKIPS_THE_LAST).run(&format!("why sol.py right.c {OPTIONS} --json")).json();
    assert_eq!(why["edits"], json!([edit(124, "for i in range(1, n - 1):", "for i in range(1, n):")]));
}

#[test]
fn a_c_program_is_mended_past_edits_that_loop_or_do_not_compile() {
    needs!("gcc");
    // Dropping the step loops for ever, and assigning to `first` does not compile.
    let wrong = edited(GREATEST, "    best = a[0];", "    const int first = 0;\n    best = a[first];");
    let wrong = edited(
        &wrong,
        "for (int i = 1; i < n; i++)\n        if (a[i] > best) best = a[i];",
        "int i = 1;\n    while (i < n) {\n        if (a[i] > best) best = a[n];\n        i++;\n    }",
    );
    let report = sandbox("sol.c", edited(&wrong, "a[6]", "a[7] = {0}"))
        .run(&format!("why sol.c right.c {OPTIONS} --json --no-causes"));
    let report = report.exits(1).json();
    let mend = edit(10, "        if (a[i] > best) best = a[n];", "        if (a[i] > best) best = a[i];");
    assert_eq!((&report["edits"], &report["suspects"][0]), (&json!([mend]), &json!(10)));
}

#[test]
fn an_edit_that_passes_by_reading_past_an_array_is_not_shown() {
    needs!("gcc");
    // `i <= 1` is tried first, and finds the 7 that lies next to the array.
    let wrong = "#include <stdio.h>\nstruct { int a[1], b; } s = {{0}, 7};\nint main(void) {\n    volatile int sum = 0, i;\n    \
                 for (i = 0; i < 1; i++) sum += s.a[i];\n    printf(\"%d\\n\", sum);\n}\n";
    let sandbox = sandbox("sol.c", wrong);
    let ran = sandbox.run("why sol.c right.c --spec 'n: 1; a[n]: 7' --seed 1 -n 200 --budget 10m --json --no-causes");
    let edits = ran.exits(1).json()["edits"].to_string();
    assert!(edits != "[]" && !edits.contains("i <= 1") && !edits.contains("i < 2"), "{edits}");
}

#[test]
fn a_java_function_is_mended() {
    needs!("javac", "python3");
    let wrong = "class Solution {\n    int solution(int a, int b) {\n        return Math.min(a, b);\n    }\n}\n";
    let sandbox = sandbox("Solution.java", wrong);
    sandbox.write("right.py", "def solution(a, b):\n    return max(a, b)\n");
    let ran = sandbox.run(
        "why Solution.java right.py --spec 'a: 1..5; b: 1..5' --seed 1 -n 200 --budget 10m --json --no-causes --jobs 1",
    );
    let mend = edit(3, "        return Math.min(a, b);", "        return Math.max(a, b);");
    assert_eq!(ran.exits(1).json()["edits"], json!([mend]));
}

#[test]
fn a_second_mistake_that_only_a_large_sample_shows_is_mended_too() {
    needs!("gcc", "python3");
    let wrong = "a = open(0).read().split()\nif len(a) > 9000:\n    raise ValueError\nprint(min(map(int, a[1:])))\n";
    let sandbox = sandbox("sol.py", wrong);
    sandbox.write("right.py", "print(max(map(int, open(0).read().split()[1:])))\n");
    sandbox.write("gen.py", "import random\nprint(2, random.randrange(9), random.randrange(9))\n");
    sandbox
        .write("big/1.in", format!("9999 {}\n", "1 ".repeat(9999)))
        .write("big/1.out", "1\n")
        .write("my.in", "2 1 2\n");
    let ran =
        sandbox.run("why sol.py right.py gen.py my.in --samples big --seed 1 -n 200 --budget 10m --json --no-shrink");
    let report = ran.exits(1).json();
    let both = edit(2, wrong.split_once('\n').unwrap().1.trim_end(), "print(max(map(int, a[1:])))");
    assert_eq!(report["edits"], json!([both]));
}

#[test]
fn with_no_reference_there_are_only_suspects() {
    needs!("python3");
    let sandbox = sandbox("sol.py", "n = int(input())\nif n > 5:\n    print(n - 1)\nelse:\n    print(n)\n");
    sandbox.write("s/1.in", "2\n").write("s/1.out", "2\n").write("s/2.in", "7\n").write("s/2.out", "7\n");
    let shown = sandbox.run("why sol.py --samples s --budget 10m").exits(1).stdout;
    assert_has(&shown, &["No edit is offered", "None is shown to be wrong:\nLine 3:  print(n - 1)\n    n = 7\n"]);
}

#[test]
fn a_program_that_passes_or_is_not_named_gets_no_edit() {
    needs!("gcc");
    let sandbox = sandbox("unused.txt", "");
    let report = sandbox.run(&format!("why right.c right.c {OPTIONS} --json")).exits(0).json();
    assert_eq!((&report["edits"], &report["suspects"]), (&json!([]), &json!([])));
    assert_has(&sandbox.run("why -p shark").exits(2).stderr, &["needs your source file"]);
}

#[test]
fn samples_beside_the_solution_are_enough() {
    needs!("gcc", "python3");
    let sandbox = sandbox("sol.py", SKIPS_THE_LAST);
    sandbox.write("1.in", "3\n1 7 2\n").write("1.out", "7\n").write("2.in", "4\n5 9 3 4\n").write("2.out", "9\n");
    let report = sandbox.run("why sol.py right.c --seed 1 -n 200 --budget 10m --json").exits(3).json();
    assert_eq!(report["edits"], json!([edit(4, "for i in range(1, n - 1):", "for i in range(1, n):")]));
}

fn mend_of(file: &str, wrong: &str, right: &str, options: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write(file, wrong).write("right.py", right);
    sandbox
        .write("s/1.in", "3\n1 2 3\n")
        .write("s/1.out", "3\n")
        .write("s/2.in", "4\n2 1 2 4\n")
        .write("s/2.out", "4\n");
    sandbox.run(&format!("why {file} right.py {options} --seed 1 -n 200 --budget 10m --json --no-causes")).json()
}

const MAXIMUM: &str = "input()\nprint(max(map(int, input().split())))\n";

#[test]
fn an_elif_that_the_failure_never_reaches_is_mended() {
    needs!("python3");
    let wrong = "n = int(input())\nw = 0\nif n % 3 == 0:\n    w += 1\nelif n % 5 == 0:\n    w += 2\nprint(w)\n";
    let right = "n = int(input())\nprint((n % 3 == 0) + 2 * (n % 5 == 0))\n";
    let report = mend_of("sol.py", wrong, right, "--spec 'n: 1..30'");
    assert_eq!(report["edits"], json!([edit(5, "elif n % 5 == 0:", "if n % 5 == 0:")]));
}

#[test]
fn an_edit_that_only_fits_the_guess_gives_way_to_the_plain_one() {
    needs!("python3");
    let wrong = edited(&edited(SKIPS_THE_LAST, "range(1, n - 1)", "range(2, n)"), "= a[0]", "= 0");
    let report = mend_of("sol.py", &wrong, MAXIMUM, "--samples s");
    assert_eq!(report["edits"], json!([edit(4, "for i in range(2, n):", "for i in range(0, n):")]));
}

#[test]
fn a_test_that_should_always_hold_is_offered_as_left_out() {
    needs!("python3");
    let wrong = "n = int(input())\nif n > 1:\n    n *= 7\nprint(n)\n";
    let report = mend_of("sol.py", wrong, "print(7 * int(input()))\n", "--spec 'n: 1..30'");
    assert_eq!(report["edits"], json!([edit(2, "if n > 1:\n    n *= 7", "n *= 7")]));
}

#[test]
fn a_test_is_taken_from_the_reference_with_its_variables_matched_by_value() {
    needs!("python3");
    let wrong = "a, b = map(int, input().split())\nif a > b:\n    print(a)\nelse:\n    print(b)\n";
    let right = "q, p = map(int, input().split())\nprint(q if q * q > 3 * p + 17 else p)\n";
    let report = mend_of("sol.py", wrong, right, "--spec 'a: 1..40, b: 1..400'");
    assert_eq!(report["edits"], json!([edit(2, "if a > b:", "if a * a > 3 * b + 17:")]));
}

#[test]
fn a_javascript_program_is_mended_past_edits_that_loop() {
    needs!("node", "python3");
    let wrong = "const [n, ...a] = require('fs').readFileSync(0, 'utf8').trim().split(/\\s+/).map(Number);\n\
                 let best = a[0], i = 1;\nwhile (i < n - 1) {\n  best = Math.max(best, a[i]);\n  i++;\n}\nconsole.log(best);\n";
    let report = mend_of("sol.js", wrong, MAXIMUM, "--spec 'n: 1..6; a[n]: -9..9'");
    assert_eq!(report["edits"], json!([edit(3, "while (i < n - 1) {", "while (i < n) {")]));
}

#[test]
fn a_language_that_is_not_edited_still_gets_a_rule_and_the_nearest_pass() {
    needs!("rustc", "python3");
    let wrong = "fn main() {\n    let n: i32 = std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();\n    \
                 println!(\"{}\", n - i32::from(n % 2 == 0));\n}\n";
    let report = mend_of("sol.rs", wrong, "print(input())\n", "--spec 'n: 1..500'");
    assert_eq!(report["rule"], "It fails exactly when n is even. When it fails, its answer is always 1 too small.");
    assert_eq!(report["nearest_pass"], json!({ "input": "1\n", "output": "1" }));
    assert_eq!(report["mending"]["stopped"], "other-language");
}

#[test]
fn with_no_edit_the_first_wrong_value_is_named() {
    needs!("python3");
    let right = "def even(x):\n    return sum(int(c) for c in str(x ** 9))\nn = int(input())\nd = n * 3 if n % 4 else even(n)\nprint(d * 2)\n";
    let wrong = "m = int(input())\ns = m * 3 if m % 4 else 5\nprint(s + s)\n";
    let report = mend_of("sol.py", wrong, right, "--spec 'n: 1..500'");
    assert_eq!((&report["divergence"]["line"], &report["divergence"]["name"]), (&json!(2), &json!("s")));
    assert!(report["rule"].as_str().unwrap().starts_with("It fails exactly when n is a multiple of 4."));
}

#[test]
fn the_line_that_gave_a_helper_its_bad_argument_is_a_suspect() {
    needs!("gcc", "python3");
    let helpers = "def item(a, i):\n    return a[i]\ndef last(a, n):\n    return item(a, n * n + 7)\n";
    let sandbox = sandbox("sol.py", format!("{helpers}{}", edited(SKIPS_THE_LAST, "a[0]", "last(a, n)"))).with_causes();
    let report =
        sandbox.run("why sol.py right.c --spec 'n: 1..6; a[n]: -9..9' --seed 1 --budget 1ms --json").exits(1).json();
    let suspects = report["suspects"].as_array().unwrap();
    assert!(suspects[0] == 2 && suspects.contains(&json!(4)) && suspects.contains(&json!(7)), "{report}");
}
