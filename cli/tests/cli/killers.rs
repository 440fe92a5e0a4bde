//! Inputs that are made against a library. Each program is caught, and its hardened twin passes.
//! `scripts/killers.py` does so for every killer, the slow ones too, on five seeds.

use std::fs;

use crate::sandbox::{Sandbox, assert_has, edited, needs, project};

const LIST: &str = "n: 1..2e5; a[n]: 1..1e9";

fn assert_killed(file: &str, change: [&str; 2], spec: &str, kind: &str) {
    let weak =
        edited(&fs::read_to_string(project("cli/tests/programs/killers").join(file)).unwrap(), change[0], change[1]);
    let hardened = weak.replacen("= false", "= true", 1).replacen("= False", "= True", 1);
    let (sandbox, twin) = (Sandbox::new(), format!("hardened_{file}"));
    sandbox.write(file, weak).write(&twin, hardened);
    let options = format!("--spec '{spec}' --seed 1 -n 200 --time-limit 0.4s --no-shrink");
    sandbox.passes(&format!("{twin} {twin} {options}"));
    // The second run fails on the saved case, and must still say what that was made against.
    for source in ["generated", "saved"].into_iter().take(if file == "hash.cpp" { 2 } else { 1 }) {
        let report = sandbox.run(&format!("{file} {twin} {options} --json")).exits(1).json();
        let found = &report["counterexample"];
        assert_eq!((&found["causes"][0]["kind"], &found["source"]), (&kind.into(), &source.into()), "{file}");
        assert_has(&found["causes"][0]["message"], &["was made against", "Not every judge would send it"]);
    }
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "it needs libstdc++")]
fn keys_collide_in_a_cpp_table() {
    needs!("g++");
    assert_killed("unordered.cpp", ["main", "main"], LIST, "hash-collisions");
}

#[test]
fn keys_collide_in_a_python_dict() {
    needs!("python3");
    assert_killed("tables.py", ["set(keys)", "keys"], LIST, "hash-collisions");
}

#[test]
fn every_pivot_of_a_quicksort_is_bad() {
    needs!("g++");
    assert_killed("quicksort.cpp", ["main", "main"], LIST, "sort-killer");
}

#[test]
fn words_collide_modulo_a_power_of_two() {
    needs!("g++");
    assert_killed("hash.cpp", ["main", "main"], "t[1..1e5]: \"a-z\"; p[1..1e5]: \"a-z\"", "hash-collisions");
}
