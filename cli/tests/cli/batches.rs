//! A Python function's cases are run many at a time, and each as if it were alone.

use crate::sandbox::{Ran, Sandbox, needs};

const SEARCH: &str = "sol.py brute.py --spec 'n: 1..1e6' --seed 1 -n 1500 --no-shrink --no-save";
/// About one input in five hundred.
const RARE: &str = "n % 1009 == 500 or n % 1013 == 500";

fn with_body(body: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("brute.py", "def solution(n):\n    return n\n");
    sandbox.write("sol.py", format!("import sys\nseen = []\ndef solution(n):\n    {body}\n"));
    sandbox
}

#[test]
fn no_case_meets_the_globals_or_the_settings_of_another() {
    needs!("python3");
    let sandbox = with_body(
        "print(n); seen.append(sys.getrecursionlimit()); sys.setrecursionlimit(5000); return n * (seen == [1000])",
    );
    let search = sandbox.command(&format!("{SEARCH} --json")).env("STRESS_LOG", "debug").spawn().unwrap();
    let ran = Ran::of(search).exits(0);
    assert_eq!((&ran.json()["cases"], &ran.json()["warnings"]), (&1500.into(), &serde_json::json!([])));
    let alone = ran.stderr.matches("ran path=sol.py").count();
    assert!((1..500).contains(&alone), "{alone} runs were made alone");
}

#[test]
fn a_failure_among_them_is_found_at_the_same_case_however_it_fails() {
    needs!("python3");
    let failures = [("-1", "wrong-answer"), ("1 // 0", "runtime-error"), ("any(iter(int, 1))", "time-limit")];
    let cases = failures.map(|(value, verdict)| {
        let sandbox = with_body(&format!("return {value} if {RARE} else n"));
        let found = sandbox.finds(&format!("{SEARCH} --time-limit 0.4s"));
        let number: u64 = found["input"].as_str().unwrap().trim().parse().unwrap();
        assert!(found["verdict"] == verdict && (number % 1009 == 500 || number % 1013 == 500), "{found}");
        found["case"].as_u64().unwrap()
    });
    assert!(cases[0] > 100 && cases == [cases[0]; 3], "{cases:?}");
}
