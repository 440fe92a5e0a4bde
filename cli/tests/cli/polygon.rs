//! Polygon's packages, unpacked and zipped.

use serde_json::json;

use crate::sandbox::{Sandbox, assert_has, edited, needs};

const CHECK: &str = "--problem ./twice --seed 1 --no-save";
const DESCRIPTOR: &str = r#"<?xml version="1.0" encoding="utf-8" standalone="no"?>
<problem short-name="twice">
  <judging input-file="" output-file="">
    <testset name="tests">
      <time-limit>5000</time-limit>
      <memory-limit>268435456</memory-limit>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="0"/>
        <test method="generated" cmd="gen 100" group="1"/>
        <test method="generated" cmd="gen 5" from-file="3" group="1"/>
      </tests>
    </testset>
  </judging>
  <files>
    <resources><file path="files/olymp.sty"/></resources>
    <executables><executable><source path="files/gen.py" type="python.3"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="files/check.py" type="python.3"/><copy path="check.py"/></checker>
    <validators><validator><source path="files/val.py" type="python.3"/></validator></validators>
    <solutions>
      <solution tag="wrong-answer"><source path="solutions/wa.py" type="python.3"/></solution>
      <solution tag="accepted"><source path="solutions/ok.pas" type="pas.fpc"/></solution>
      <solution tag="do-not-run"><source path="solutions/draft.py" type="python.3"/></solution>
      <solution tag="main"><source path="solutions/main.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>"#;

fn package() -> Sandbox {
    let sandbox = Sandbox::new();
    let files = [
        ("problem.xml", DESCRIPTOR),
        ("tests/01", "2\r\n"),
        ("tests/01.a", "4\r\n"),
        ("files/gen.py", "import sys\nprint((int(sys.argv[-1]) - 1) % int(sys.argv[1]) + 1)\n"),
        ("files/val.py", "import sys\nassert 1 <= int(input()) <= {'0': 9, '1': 100}[sys.argv[4]]\n"),
        (
            "files/check.py",
            "import sys\nsys.exit(abs(int(open(sys.argv[2]).read())) != int(open(sys.argv[3]).read()))\n",
        ),
        ("solutions/main.py", "print(2 * int(input()))\n"),
        ("solutions/wa.py", "print(2 * int(input()) % 200)\n"),
    ];
    for (name, content) in files {
        sandbox.write(&format!("twice/{name}"), content);
    }
    sandbox
}

#[test]
fn a_zipped_package_is_checked_with_the_tests_that_its_script_makes() {
    needs!("python3");
    let sandbox = package();
    assert!(sandbox.tool("python3").args(["-m", "zipfile", "-c", "twice.zip", "twice"]).status().unwrap().success());
    let report = sandbox.passes("--problem twice.zip");
    assert_eq!(json!([report["cases"], report["fixed_cases"]]), json!([0, 2]));
    assert_has(&report["warnings"], &["tests/03", "several files", "ok.pas", "do-not-run"]);
    assert_eq!(sandbox.passes("test twice/solutions/main.py -p twice.zip")["cases"][1]["expected"], "200\n");
    sandbox.write("twice.zip", "no zip").refuses("--problem twice.zip", &["cannot unpack ./twice.zip"]);
    sandbox.write("twice/solutions/wa.py", "print(-2 * int(input()))").refuses(CHECK, &["wa.py", "passed all 2"]);
}

#[test]
fn a_solution_is_hunted_with_the_scripts_commands() {
    needs!("python3");
    let sandbox = package();
    sandbox.write("a.py", "n = int(input())\nprint(2 * n * (not 20 < n < 100))\n");
    let found = sandbox.finds(&format!("{CHECK} --solution a.py --from generator --no-shrink --no-causes"));
    assert_eq!(json!([found["verdict"], found["made_by"]]), json!(["wrong-answer", "generator"]));
}

#[test]
fn the_checker_judges_what_the_interactor_writes() {
    needs!("python3");
    let sandbox = package();
    let interactor = "<assets><interactor><source path=\"files/talk.py\"/></interactor>";
    sandbox.write("twice/problem.xml", edited(DESCRIPTOR, "<assets>", interactor)).write(
        "twice/files/talk.py",
        "import sys\nprint(int(open(sys.argv[1]).read()), flush=True)\nopen(sys.argv[2], 'w').write(input())\n",
    );
    let found = sandbox.finds(&format!("{CHECK} --solution twice/solutions/wa.py --no-shrink --no-causes"));
    assert_eq!(json!([found["input"], found["conversation"]["total_lines"]]), json!(["100\n", 2]));
}

#[test]
fn what_is_faulty_or_not_supported_is_refused_by_name() {
    let deep = "<a>".repeat(200_000);
    let faults = [
        ("input-file=\"\"", "run-count=\"2\"", "multi-pass"),
        ("sty\"/>", "sty\"><assets><asset name=\"solution\"/></assets></file>", "graders"),
        ("name=\"tests\"", "name=\"pretests\"", "no testset"),
        ("5000", "0", "time limit"),
        ("tests/%02d<", "../%d<", "outside"),
        ("tests/%02d<", "tests/%s<", "pattern"),
        ("<files>", &deep, "problem.xml"),
    ];
    for (from, to, cause) in faults {
        package().write("twice/problem.xml", edited(DESCRIPTOR, from, to)).refuses(CHECK, &[cause]);
    }
}
