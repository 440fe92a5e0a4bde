//! Warm runners never change a verdict.

use serde_json::json;

use crate::sandbox::{Sandbox, TINY, assert_has, edited, needs, program};

fn is_the_same_warm_and_cold(extension: &str) {
    let (sandbox, name) = (Sandbox::new(), format!("a.{extension}"));
    let search = format!("--problem hide-and-seek --solution {name} --max-size 30 --generated-only --seed 2");
    let correct = program(&format!("hide-and-seek/correct.{extension}"));
    let report = sandbox.write(&name, &correct).passes(&format!("{search} --iters 10000"));
    assert_eq!(json!([report["cases"], report["warnings"]]), json!([10000, []]));

    sandbox.write(&name, edited(&correct, "ways[to] += ways[at]", "ways[to] += 1"));
    assert_eq!(sandbox.finds(&search), sandbox.finds(&format!("{search} --cold")));
}

#[test]
fn c_with_global_state() {
    needs!("gcc");
    is_the_same_warm_and_cold("c");
}

#[test]
fn cpp_with_global_state() {
    needs!("g++");
    is_the_same_warm_and_cold("cpp");
}

#[test]
fn python_with_global_state() {
    needs!("python3");
    is_the_same_warm_and_cold("py");
}

#[test]
fn java_with_global_state() {
    needs!("javac");
    is_the_same_warm_and_cold("java");
}

/// The JVM's own state outlives a class loader.
fn java_that_counts_its_runs(right_when: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let source = format!(
        "class A {{ public static void main(String[] args) {{
            int runs = Integer.getInteger(\"runs\", 0);
            System.setProperty(\"runs\", \"\" + (runs + 1));
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(Math.abs(in.nextInt() - in.nextInt()) + ({right_when} ? \" 1\" : \" 2\"));
        }} }}"
    );
    sandbox.write("A.java", source);
    sandbox
}

#[test]
fn a_program_that_fails_only_warm_goes_cold_and_passes() {
    needs!("javac");
    let report = java_that_counts_its_runs("runs < 9").passes(&format!("{TINY} --solution A.java"));
    assert_has(&report["warnings"], &["--cold"]);
}

#[test]
fn a_program_that_passes_only_warm_fails() {
    needs!("javac");
    let sandbox = java_that_counts_its_runs("!A.class.getClassLoader().equals(ClassLoader.getSystemClassLoader())");
    assert_eq!(sandbox.finds(&format!("{TINY} --solution A.java"))["input"], "0 0\n");
}

#[test]
fn a_program_whose_output_varies_fails_and_is_reported_as_such() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write(
        "a.py",
        "import os\nn, k = map(int, input().split())\nprint(abs(n - k), max(1, os.urandom(1)[0] - 128))\n",
    );
    assert_has(&sandbox.run(&format!("{TINY} --solution a.py")).exits(1).stderr, &["varies between runs"]);
}
