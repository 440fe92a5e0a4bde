//! The search through the whole of a problem's constraints: the validator run backwards, and growth.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, edited, needs, program};

const SEARCH: &str = "--problem boj/1 --solution a.c --seed 1 --no-save";
const SUM: &str = r#"#include <stdio.h>
int a[60000];
int main() {
    int n;
    long long sum = 0;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", a + i), sum += a[i];
    /* more */
    printf("%lld\n", sum);
}"#;

/// A folder whose own inputs are tiny, and a solution with one more statement.
fn summing(statement: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .copy("cli/tests/programs/hunting", "boj/1")
        .write("boj/1/correct.c", SUM)
        .write("boj/1/sample_1.in", "3\n4\n1\n2\n");
    sandbox.write("a.c", edited(SUM, "/* more */", statement));
    sandbox
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn a_pass_says_what_was_covered_and_which_bound_was_not() {
    needs!("g++");
    let sandbox = summing("");
    let tried = sandbox.passes(&format!("{SEARCH} --iters 100"))["tried"].take();
    assert_eq!(
        tried["ranges"][0],
        json!({"name": "n", "low": 0, "high": 60000, "least_tried": 0, "greatest_tried": 60000})
    );
    assert!(
        tried["largest_bytes"].as_u64().unwrap() > 120_000 && tried["made_by"]["mutation"].as_u64().unwrap() > 0,
        "{tried}"
    );
    let report = sandbox.run(&format!("{SEARCH} --iters 20")).exits(0).stdout.replace('\n', " ");
    assert_has(&report, &["from the validator", "Never reached: n = 60000 (the most was", "a = 1000000"]);
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn a_border_comes_first_and_a_large_failure_falls_to_its_threshold() {
    needs!("g++");
    let empty = summing("sum += n == 0;").finds(SEARCH);
    assert_eq!(json!([empty["input"], empty["case"], empty["made_by"]]), json!(["0\n", 0, "validator"]));

    let short_array = summing("sum += n > 20000;").finds(SEARCH);
    assert_eq!(short_array["description"], "n = 20001, a all equal");
    assert_eq!(json!([short_array["size_rests_on_validator"], short_array["shrink"]["finished"]]), json!([true, true]));
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn a_program_that_is_slow_only_on_a_pattern_is_caught_and_described() {
    needs!("g++");
    let stalls =
        "int equal = 0; for (int i = 1; i < n; i++) equal += a[i] == a[0]; while (*(volatile int *)&equal > 9000) {}";
    let found = summing(stalls).finds(&format!("{SEARCH} --time-limit 100ms"));
    assert_eq!(found["verdict"], "time-limit");
    assert_has(&found["description"], &["a all equal"]);
    assert!(found["input"].as_str().unwrap().lines().count() < 20_000);
}

#[test]
fn an_input_of_ours_that_upsets_the_reference_is_unjudged() {
    needs!("g++");
    let sandbox = summing("if (n > 100) return 1;");
    sandbox.write("boj/1/correct.c", edited(SUM, "/* more */", "if (n > 100) return 2;"));
    let tried = sandbox.passes(&format!("{SEARCH} --iters 60"))["tried"].take();
    assert_has(&tried["unjudged_because"], &["correct.c crashes on an input that stress made"]);

    // The user's own reference is a brute force, and is expected to give out.
    let found = sandbox.finds(&format!("{SEARCH} --reference boj/1/correct.c"));
    assert_eq!(json!([found["verdict"], found["expected"]]), json!(["runtime-error", null]));
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn a_bound_on_tests_that_the_statement_may_not_give_blames_nobody() {
    needs!("g++");
    let sandbox = summing("while (*(volatile int *)&n > 30000) {}");
    for file in ["a.c", "boj/1/correct.c", "boj/1/validator.cpp"] {
        sandbox.write(file, edited(&sandbox.read(file), "60000", "100000").replace(r#""n""#, r#""T""#));
    }
    let tried = sandbox.passes(&format!("{SEARCH} --iters 60 --time-limit 100ms"))["tried"].take();
    assert_has(&tried["unjudged_because"], &["very many tests"]);
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn any_validator_lets_inputs_grow_and_one_that_cannot_be_reversed_costs_a_line() {
    needs!("g++");
    let sandbox = summing("sum += n == 60000;");
    let validator = edited(&program("hunting/validator.cpp"), "inf.readEof();", "decltype(inf)::readEof();");
    let ran = sandbox.write("boj/1/validator.cpp", validator).run(&format!("{SEARCH} --no-shrink --json")).exits(1);
    assert_eq!(ran.json()["counterexample"]["made_by"], "mutation");
    assert_has(&ran.stderr, &["validator.cpp cannot be run backwards"]);
    assert_eq!(ran.stderr.lines().count(), 1);
}

#[test]
fn a_seed_gives_the_same_cases_at_any_number_of_jobs_and_from_gen() {
    needs!("g++");
    let sandbox = summing("sum += n == 5 && a[0] > a[4];");
    let [alone, together] = [1, 3].map(|jobs| sandbox.finds(&format!("{SEARCH} --no-shrink --jobs {jobs}")));
    assert_eq!(alone, together);
    assert_eq!(
        alone["input"],
        sandbox.run(&format!("gen --problem boj/1 --seed 1 --case {}", alone["case"])).exits(0).stdout
    );
    sandbox.refuses(&format!("{SEARCH} --from generator"), &["--from generator needs a --generator"]);
}

const LOOSE: &str = "--solution a.py --reference brute.py --generator gen.py --validator valid.py --seed 1 --no-save";
const READ: &str = "n = int(input())\na = list(map(int, input().split()))\n";
const RULES: &str = "assert 1 <= n <= 100 and len(a) == n and all(1 <= x <= 9 for x in a)";

/// A right solution that crashes on any input that breaks the rules or goes on past its end.
fn strict_solution() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("gen.py", "print('4\\n5 9 4 5')").write("brute.py", format!("{READ}print(sum(a))"));
    sandbox.write("a.py", format!("{READ}{RULES}\nimport sys\nassert not sys.stdin.read()\nprint(sum(a))"));
    sandbox
}

#[test]
fn a_lax_validator_lets_no_invalid_input_through() {
    needs!("python3");
    let (sandbox, search) = (strict_solution(), format!("{LOOSE} --from mutation --iters 30"));
    let in_a_thread = format!("{READ}import threading\ndef main(): {RULES}\nthreading.Thread(target=main).start()");
    for validator in [format!("{READ}{RULES}"), in_a_thread] {
        sandbox.write("valid.py", validator);
        assert!(sandbox.passes(&search)["cases"].as_u64().unwrap() > 10);
    }
    sandbox.write("valid.py", "print('BAD')");
    // The generator alone is left, and it has one input.
    assert_has(&sandbox.run(&format!("{LOOSE} --iters 10")).exits(2).stderr, &["accepts nonsense"]);
}

#[test]
fn a_brute_force_that_gives_up_silently_blames_nobody() {
    needs!("python3");
    let sandbox = strict_solution();
    sandbox.write("valid.py", format!("{READ}{RULES}")).write("brute.py", format!("{READ}if n <= 4: print(sum(a))"));
    let report = sandbox.passes(&format!("{LOOSE} --iters 60 --jobs 1"));
    assert_has(&report["tried"]["unjudged_because"], &["prints nothing"]);
}

#[test]
fn a_failure_is_not_shrunk_to_an_input_on_which_the_reference_falls_silent() {
    needs!("python3");
    let sandbox = strict_solution();
    sandbox.write("valid.py", format!("{READ}{RULES}")).write("brute.py", format!("{READ}if n > 1: print(sum(a))"));
    assert_eq!(sandbox.write("a.py", "print(0)").finds(&format!("{LOOSE} --from generator"))["input"], "2\n1 1\n");
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn a_validator_may_print_and_return_42_and_a_hang_on_a_tiny_input_costs_one_case() {
    needs!("g++");
    let sandbox = summing("sum += n == 3;");
    let print = r#"std::printf("%d", n), std::fflush(stdout); return 42;"#;
    let chatty = edited(&sandbox.read("boj/1/validator.cpp"), "inf.readEof();", print);
    sandbox.write("boj/1/validator.cpp", chatty).write("boj/1/sample_1.in", "1\n4\n");
    sandbox.write("brute.c", edited(SUM, "/* more */", "while (*(volatile int *)&n == 0) {}"));
    sandbox.write("boj/1/metadata.yaml", "timeLimitMs: 100");
    let found = sandbox.finds(&format!("{SEARCH} --reference brute.c --from validator --jobs 1"));
    assert_eq!(found["input"], "3\n1\n1\n1\n");
}

#[test]
fn a_folders_reference_that_falls_silent_or_overflows_in_its_table_blames_nobody() {
    needs!("g++");
    let sandbox = summing("");
    sandbox.write("boj/1/correct.c", edited(SUM, "/* more */", "if (n == 0) return 0;"));
    assert_has(&sandbox.passes(&format!("{SEARCH} --iters 5"))["tried"]["unjudged_because"], &["prints nothing"]);

    let powers = "int power[38] = {1}; for (int i = 1; i < 38; i++) power[i] = 3 * power[i - 1]; sum = power[a[0]];";
    let table = |integer| edited(SUM, "/* more */", &powers.replace("int power", integer));
    sandbox.write("boj/1/correct.c", table("volatile int power")).write("a.c", table("long long power"));
    sandbox.write("boj/1/sample_1.out", "81\n").write("boj/1/more.in", "3\n30\n1\n1\n");
    assert_has(
        &sandbox.passes(&format!("{SEARCH} --iters 1 --jobs 1"))["warnings"],
        &["answers otherwise with 64 bits"],
    );
}
