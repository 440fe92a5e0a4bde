//! Warm runners never change a verdict.

use serde_json::json;

use crate::sandbox::{FEW, Sandbox, TINY, assert_has, edited, needs, program};

const CASES: usize = 200;

/// Runs the correct program, which relies on fresh global state, with `log` put in before `place`. That
/// statement adds a `w` for a warm run, or a `c` for a cold one, to the file that `RUNS` names.
fn runs_warm(extension: &str, place: &str, log: &str) {
    let (sandbox, name) = (Sandbox::new().with_path_in("RUNS", "runs"), format!("a.{extension}"));
    let correct = program(&format!("hide-and-seek/correct.{extension}"));
    let headers = if log == NATIVE_LOG { NATIVE_HEADERS } else { "" };
    sandbox.write(&name, headers.to_owned() + &edited(&correct, place, &format!("{log}\n{place}")));
    let search = format!("--problem hide-and-seek --solution {name} --max-size 30 --generated-only --seed 2");
    let report = sandbox.passes(&format!("{search} --iters {CASES}"));
    assert_eq!(json!([report["cases"], report["warnings"]]), json!([CASES, []]));
    let runs = sandbox.read("runs");
    let [warm, cold] = ['w', 'c'].map(|kind| runs.matches(kind).count());
    assert!(warm >= CASES && (1..CASES / 2).contains(&cold), "{runs}");

    sandbox.write("runs", "").passes(&format!("{search} --iters 2 --cold"));
    assert_eq!(sandbox.read("runs"), "cc");
}

const NATIVE_HEADERS: &str = "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";
/// A warm run is a fork of the program itself, so its parent has the same name.
const NATIVE_LOG: &str = r#"char path[99], name[99];
    sprintf(path, "/proc/%d/comm", getppid());
    fscanf(fopen(path, "r"), "%98s", name);
    fputc(strcmp(name, "main") ? 'c' : 'w', fopen(getenv("RUNS"), "a"));"#;

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux has the fork server")]
fn c_runs_warm() {
    needs!("gcc");
    runs_warm("c", "seen[n] =", NATIVE_LOG);
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux has the fork server")]
fn cpp_runs_warm() {
    needs!("g++");
    runs_warm("cpp", "seen[n] =", NATIVE_LOG);
}

#[test]
fn python_runs_warm() {
    needs!("python3");
    let log = "import os\nopen(os.environ['RUNS'], 'a').write('w' if 'stress_host' in sys.modules else 'c')";
    runs_warm("py", "queue = [n]", log);
}

#[test]
fn java_runs_warm() {
    needs!("javac");
    let log = r#"try { java.io.Writer log = new java.io.FileWriter(System.getenv("RUNS"), true);
        log.append(Main.class.getClassLoader() == ClassLoader.getSystemClassLoader() ? 'c' : 'w').close();
        } catch (java.io.IOException failure) { return; }"#;
    // A property that one run sets must be gone in the next.
    let log = format!(r#"if (System.setProperty("seen", "yes") != null) {{ return; }} {log}"#);
    runs_warm("java", "seen[n] =", &log);
}

#[test]
fn python_recurses_as_deep_warm_as_cold() {
    needs!("python3");
    let source = "import sys, threading
def depth(reached):
    try:
        return depth(reached + 1)
    except RecursionError:
        return reached
print(depth(0), sys.getrecursionlimit())
sys.setrecursionlimit(300)
print(depth(0), sys.getrecursionlimit())
threading.Thread(target=lambda: print(depth(0))).start()
";
    let sandbox = Sandbox::new();
    // The first runs are made both ways, and a difference is a warning.
    assert_eq!(sandbox.write("a.py", source).solves("a.py").stderr, "");
}

#[test]
fn java_exits_warm_as_a_jvm_does() {
    needs!("javac");
    let endings = [
        "try { out.print(1); out.flush(); out.print(2); System.exit(0); } finally { out.flush(); }",
        "out.print(1); Runtime.getRuntime().addShutdownHook(new Thread(out::flush)); System.exit(0);",
        "out.print(1); out.flush(); out.print(2); Runtime.getRuntime().halt(0);",
    ];
    for ending in endings {
        let start = "PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out)); System.in.read();";
        let main = format!("public static void main(String[] args) throws Exception {{ {start} {ending} }}");
        let ran = Sandbox::new().write("A.java", format!("import java.io.*; class A {{ {main} }}")).solves("A.java");
        assert_eq!([ran.stdout, ran.stderr], ["1", ""], "{ending}");
    }
}

/// The JVM's own state outlives a class loader.
fn java_that_counts_its_runs(right_when: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let source = format!(
        "class A {{ public static void main(String[] args) {{
            String past = java.util.Objects.toString(java.security.Security.getProperty(\"runs\"), \"\");
            java.security.Security.setProperty(\"runs\", past + \"x\");
            int runs = past.length();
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
    let report = java_that_counts_its_runs("runs < 4").passes(&format!("{FEW} --solution A.java --jobs 1"));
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
