//! Problems laid out as in library-checker's repository.

use serde_json::json;

use crate::sandbox::{Sandbox, edited, needs};

const CHECK: &str = "--problem all/math/twice --seed 1 --no-save";
const INFO: &str = r#"
timelimit = 5.0
checker = "checker.py"
verifier = "verifier.c"
tests = [{ name = "example.in", number = 1 }, { name = "small.c", number = 2 }]
solutions = [{ name = "wa.py", expect = "WA" }, { name = "slow.py", allow_tle = true }]
[params]
N_MAX = 1_000
"#;

fn problem() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = [
        ("../../common/testlib.h", "#include <stdio.h>\n#include <stdlib.h>\n"),
        ("info.toml", INFO),
        ("checker.py", "import sys\nsys.exit(open(sys.argv[2]).read().split() != open(sys.argv[3]).read().split())\n"),
        (
            "verifier.c",
            "#include \"testlib.h\"\n#include \"params.h\"\n\
             int main() { int n; return scanf(\"%d\", &n) != 1 || n < 1 || n > N_MAX; }",
        ),
        ("gen/example_00.in", "2\n"),
        ("gen/base.h", "#include \"testlib.h\"\n#include \"../params.h\"\n"),
        (
            "gen/small.c",
            "#include \"base.h\"\nint main(int c, char **v) { printf(\"%lld\\n\", N_MAX - atoi(v[1]) % N_MAX); }",
        ),
        ("sol/correct.cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }"),
        ("sol/wa.py", "n = int(input())\nprint(2 * n * (n != 999))\n"),
        ("sol/slow.py", "print(2 * int(input()))\n"),
    ];
    for (name, content) in files {
        sandbox.write(&format!("all/math/twice/{name}"), content);
    }
    sandbox
}

#[test]
fn a_problem_is_checked_on_its_own_tests_and_hunted_with_new_seeds() {
    needs!("python3", "g++");
    let sandbox = problem();
    let report = sandbox.passes(CHECK);
    assert_eq!(json!([report["cases"], report["fixed_cases"], report["warnings"]]), json!([0, 3, []]));
    assert!(!sandbox.path("all/math/twice/params.h").exists());

    sandbox.write("a.py", "n = int(input())\nprint(2 * n * (not 100 < n < 900))\n");
    let found = sandbox.finds(&format!("{CHECK} --solution a.py --from generator --no-shrink --no-causes"));
    assert_eq!(found["made_by"], "generator");

    // With another bound, the tests are 500 and 499.
    sandbox.write("all/math/twice/info.toml", edited(INFO, "1_000", "500"));
    sandbox.refuses(CHECK, &["wa.py is meant to give a wrong answer"]);
    sandbox.write("all/math/twice/params.h", "#define N_MAX (long long)1000\n").refuses(CHECK, &["params.h", "Delete"]);
    sandbox.write("all/math/twice/params.h", "#define N_MAX (long long)500\n");
    sandbox.write("all/math/twice/sol/slow.py", "print(0)").refuses(CHECK, &["slow.py is meant only to pass or break"]);
}

#[test]
fn faulty_settings_are_named() {
    let faults = [
        ("5.0", "0", "time limit"),
        ("\"WA\"", "\"PE\"", "`PE`"),
        ("1_000", "[1]", "N_MAX"),
        ("number = 2", "number = 99999999", "tests"),
        ("checker.py", "../checker.py", "outside"),
        ("timelimit", "limit", "timelimit"),
    ];
    for (from, to, cause) in faults {
        problem().write("all/math/twice/info.toml", edited(INFO, from, to)).refuses(CHECK, &["info.toml", cause]);
    }
    Sandbox::new().write("all/math/twice/info.toml", INFO).refuses(CHECK, &["common/"]);
}
