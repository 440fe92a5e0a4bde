//! The cause of a failure, and its line.

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, TINY, assert_has, edited, needs};

const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";
const LARGE_VALUES: &str = "n: 1..5; a[n]: 0..1e9";
const MANY_DIGITS: &str = "n: 1..9; a[n]: 1..9";
const HALF: &str = "print((int(input()) + 1) // 2)\n";

/// Right on small numbers. Its hash overflows on most inputs, and does no harm.
const SUM_IN_C: &str = r#"#include <stdio.h>
int a[9];
int main(void) {
    int n, hash = 7;
    int sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a[i]);
        hash = hash * 100003 + a[i];
        sum += a[i];
    }
    printf("%d\n", hash == -1 ? 0 : sum);
}
"#;

/// Checks the kind and the line of each cause, and gives them all.
#[track_caller]
fn causes(file: &str, source: &str, (reference, spec): (&str, &str), options: &str, expected: Value) -> Value {
    let sandbox = Sandbox::new().with_causes();
    sandbox.write(file, source).write("right.py", reference).write("input.spec", spec);
    let causes = sandbox.finds(&format!("{file} right.py --seed 1 --jobs 1 --no-save {options}"))["causes"].take();
    let found: Vec<_> = causes.as_array().unwrap().iter().map(|cause| json!([cause["kind"], cause["line"]])).collect();
    assert_eq!(json!(found), expected, "{causes}");
    assert_eq!(sandbox.read(file), source);
    causes
}

#[test]
fn a_cause_follows_the_report_unless_it_is_turned_off() {
    needs!("python3");
    let sandbox = Sandbox::new().with_causes();
    sandbox.write("a.py", "def last(a):\n    return a[len(a)]\n\nprint(last(input().split()))\n");
    let command = format!("{TINY} --solution a.py --no-save");
    let report = sandbox.run(&command).exits(1).stdout;
    let cause =
        "\nCause:\nLine 2:  return a[len(a)]\nAn index is out of range (IndexError: list index out of range).\n";
    assert!(
        report.contains(&format!("{cause}\nTo be told")) && report.matches("Runtime error").count() == 1,
        "{report}"
    );
    assert_eq!(sandbox.finds(&format!("{command} --no-causes"))["causes"], json!([]));
}

#[test]
fn the_overflow_that_matters_is_named_and_a_hash_is_not() {
    needs!("gcc", "python3");
    let found = causes("합.c", &SUM_IN_C.replace('\n', "\r"), (SUM, LARGE_VALUES), "", json!([["overflow", 10]]));
    assert_has(&found, &["does not fit in int", "With 64 bits"]);
    let cut_down = edited(SUM_IN_C, "sum += a[i];", "sum += (long long)a[i];");
    causes("a.c", &edited(&cut_down, "hash * 100003 + a[i]", "0"), (SUM, LARGE_VALUES), "", json!([["overflow", 5]]));
    let skips_one = edited(SUM_IN_C, "sum += a[i];", "sum += i == 6 ? 0 : a[i];");
    causes("a.c", &skips_one, (SUM, MANY_DIGITS), "", json!([]));
}

#[test]
fn a_stray_index_and_an_unset_variable_are_named() {
    needs!("gcc", "python3");
    let strays = edited(SUM_IN_C, "sum += a[i];", "sum += a[i == 6 ? n + 9 : i];");
    causes("a.c", &strays, (SUM, MANY_DIGITS), "", json!([["out-of-range", 10]]));
    let unset = edited(SUM_IN_C, "int sum = 0;", "int sum = 0, seen[900];");
    let unset = edited(&unset, "hash = hash * 100003 + a[i];", "for (int j = 0; j < 900; j++) sum += seen[j] != 0;");
    let found = causes("a.c", &unset, (SUM, MANY_DIGITS), "--no-shrink", json!([["uninitialized", 5]]));
    assert_has(&found, &["`seen`"]);
}

#[test]
fn overflow_is_found_in_a_java_method_amid_jumps_and_handlers() {
    needs!("javac", "python3");
    let source = "class Solution { public long solution(int[] a) {\n int sum = 0, hash = 99991;\n \
                  for (int x : a) try {\n switch (x % 5) { case 0: case 1: case 2: hash *= hash; break; default: hash *= -hash; }\n \
                  switch (x + 1) { case 9: case 999: hash = hash / (x - x); }\n \
                  } catch (ArithmeticException e) { hash++; } finally {\n sum += x;\n }\n return sum; } }\n";
    causes("a.java", source, ("def solution(a): return sum(a)", LARGE_VALUES), "", json!([["overflow", 7]]));
}

#[test]
fn deep_recursion_is_told_from_endless() {
    needs!("python3");
    let deep = "def half(n):\n    if n <= 0: return 0\n    return half(n - 2) + 1\nprint(half(int(input())))\n";
    causes("a.py", deep, (HALF, "n: 0..9000"), "--no-shrink", json!([["recursion-depth", 3]]));
    causes("a.py", &edited(deep, "<=", "=="), (HALF, "n: 0..9"), "", json!([["endless-recursion", 3]]));
}

#[test]
fn state_from_an_earlier_test_is_told_from_a_list_that_only_looks_like_tests() {
    needs!("python3");
    let lines = "t: 1..4; repeat t { x: 1..9 }";
    let stale = "total = 0\nfor _ in range(int(input())):\n    total += int(input())\n    print(total)\n";
    let echo = edited(stale, "+=", "=");
    causes("a.py", stale, (&echo, lines), "", json!([["stale-state", null]]));
    causes("a.py", &edited(&echo, "print(total)", "print(total, end='')"), (&echo, lines), "", json!([]));
    let sorts = "a = [input() for _ in range(int(input()))]\nprint(*sorted(a), sep='\\n')\n";
    causes("a.py", &edited(sorts, "sorted(a)", "[min(a)] * len(a)"), (sorts, lines), "", json!([]));
}

#[test]
fn an_endless_loop_is_named_with_its_line() {
    needs!("python3");
    let hangs = "n = int(input())\nanswer = (n + 1) // 2\nwhile n == 3: pass\nprint(answer)\n";
    let expected = json!([["endless-loop", 3], ["hot-line", 3]]);
    causes("a.py", hangs, (HALF, "n: 0..4"), "--time-limit 200ms", expected);
}

#[test]
fn an_output_in_a_sets_order_fails_and_says_why() {
    needs!("python3");
    let right = "words = [input() for _ in range(int(input()))]\nprint(*sorted(set(words)))\n";
    let spec = "n: 1..3; repeat n { s[1]: \"ab\" }";
    causes("a.py", &edited(right, "sorted(set(words))", "set(words)"), (right, spec), "", json!([["hash-order", 2]]));
    causes("a.py", &edited(right, "set(words))", "set(words))[:1]"), (right, spec), "", json!([]));
}

#[test]
fn a_writer_that_is_never_flushed_is_named() {
    needs!("go", "python3");
    let source = "package main\nimport (\"bufio\"; \"fmt\"; \"os\")\nfunc main() {\n\
                  out := bufio.NewWriter(os.Stdout)\nvar n int\nfmt.Scan(&n)\nfmt.Fprintln(out, (n+1)/2)\n}\n";
    causes("a.go", source, (HALF, "n: 0..4"), "", json!([["unflushed-output", 4]]));
}
