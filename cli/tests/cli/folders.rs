//! Problem folders.

use std::fs;

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, needs, program};

const CHECK: &str = "--problem judge/1 --seed 1 --iters 20";
const DOUBLE: &str = "print(2 * int(input()))\n";

fn doubling() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = [
        ("metadata.yaml", "title: Twice\ntimeLimitMs: 1000\nmemoryLimitMb: 128\n"),
        ("correct_a.py", DOUBLE),
        ("correct_b.py", "n = int(input())\nprint(n + n)\n"),
        ("rejected.py", "print(int(input()) ** 2)\n"),
        ("generator_small.py", "import random\nprint(random.randint(1, 100))\n"),
        ("generator_large.py", "import random\nprint(random.randint(101, 900))\n"),
        ("singlegen.py", "print(1000)\n"),
        ("validator.py", "assert 1 <= int(input()) <= 1000\n"),
        ("sample_1.in", "2\n"),
        ("sample_1.out", "4\n"),
        ("testcase_1.txt", "999"),
    ];
    for (name, content) in files {
        sandbox.write(&format!("judge/1/{name}"), content);
    }
    sandbox
}

#[test]
fn a_sound_folder_passes_its_own_check_and_judges_a_solution() {
    needs!("python3");
    let sandbox = doubling();
    let report = sandbox.passes(CHECK);
    assert_eq!(json!([report["cases"], report["fixed_cases"], report["warnings"]]), json!([20, 3, []]));
    for (wrong_from, source) in [(2, "sample"), (1000, "fixed")] {
        sandbox.write("a.py", format!("n = int(input())\nprint(2 * n * (n < {wrong_from}))\n"));
        let found = sandbox.finds(&format!("{CHECK} --solution a.py --no-save"));
        assert_eq!(json!([found["source"], found["input"]]), json!([source, format!("{wrong_from}\n")]));
    }
    let cases = sandbox.run("gen --problem judge/1 --seed 1 --from generator --count 2 --json").exits(0).stdout;
    assert_has(&cases, &["generator_small.py", "generator_large.py"]);
}

#[test]
fn a_folders_checker_sees_no_spaces_at_the_ends_of_lines() {
    needs!("python3");
    let sandbox = doubling();
    sandbox
        .write("judge/1/checker.py", "import sys\nassert open(sys.argv[2]).read() == open(sys.argv[3]).read() != ''\n");
    sandbox.write("a.py", "print(2 * int(input()), end=' \\r\\n\\n')\n").passes(&format!("{CHECK} --solution a.py"));
    let loose = "--reference judge/1/correct_a.py --generator judge/1/generator_small.py --checker judge/1/checker.py";
    assert_eq!(sandbox.finds(&format!("{loose} --solution a.py --no-shrink"))["verdict"], "wrong-answer");
}

#[test]
fn an_unsound_folder_fails_its_own_check() {
    needs!("python3");
    doubling().write("judge/1/rejected.py", DOUBLE).refuses(CHECK, &["rejected.py", "passed"]);
    doubling().write("judge/1/sample_1.out", "5\n").refuses(CHECK, &["correct_a.py", "sample_1.in"]);
    let report = doubling().write("judge/1/correct_b.py", "print(4)").run(&format!("{CHECK} --json")).exits(1).json();
    assert_has(&report["subject"], &["correct_b.py"]);
}

#[test]
fn a_folder_that_cannot_judge_is_refused_with_the_cause() {
    needs!("python3");
    let metadata = [
        ("outputOnly: true", "output-only"),
        ("isSpecialJudge: true", "no checker"),
        ("codes:\n  correct_a.py: csharp", "csharp"),
        ("timeLimitMs: [", "metadata.yaml"),
    ];
    for (content, cause) in metadata {
        doubling().write("judge/1/metadata.yaml", content).refuses(CHECK, &[cause]);
    }
    let sandbox = doubling();
    ["a", "b"]
        .into_iter()
        .try_for_each(|name| fs::remove_file(sandbox.path(&format!("judge/1/correct_{name}.py"))))
        .unwrap();
    sandbox.refuses(CHECK, &["no reference"]);
    sandbox.write("mine.py", DOUBLE).passes(&format!("{CHECK} --reference mine.py"));
}

#[test]
fn the_folders_limits_apply() {
    needs!("python3", "gcc");
    let sandbox = doubling();
    sandbox.write("judge/1/metadata.yaml", "timeLimitMs: 150").write("a.c", "int main() { for (;;) {} }");
    assert_has(&sandbox.finds(&format!("{CHECK} --solution a.c --no-shrink"))["detail"], &["150ms"]);
}

#[test]
fn testlib_is_found_in_each_place_or_asked_for() {
    needs!("python3", "g++");
    let generator = "#include <cstdio>\n#include \"testlib.h\"\n\
        int main(int argc, char **argv) { seed(argc, argv); printf(\"%d\\n\", between(1, 9)); }";
    for (place, options) in [("judge/1", ""), ("third_party/testlib", ""), ("headers", "--include headers")] {
        let sandbox = doubling();
        let command = format!("gen --problem judge/1 --generator judge/1/mine.cpp {options}");
        sandbox.write("judge/1/mine.cpp", generator).write("headers/other.h", "");
        sandbox.refuses(&command, &["testlib.h", "github.com/MikeMirzayanov/testlib"]);
        sandbox.write(&format!("{place}/testlib.h"), program("shrinking/testlib/source.h")).passes(&command);
    }
}

#[test]
fn folders_of_one_name_keep_their_cases_apart() {
    needs!("python3");
    let sandbox = doubling();
    sandbox.write("other/1/correct.py", "print(input())\n").write("other/1/1.in", "hello\n").write("a.py", "");
    for folder in ["judge/1", "other/1"] {
        sandbox.finds(&format!("--problem {folder} --solution a.py --no-shrink"));
    }
    assert_eq!(sandbox.list("corpus/custom").len(), 2);
}
