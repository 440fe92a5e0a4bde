//! Programs that open files. The logic of each is right, and it gets files only if it cannot run without them.

use crate::sandbox::{FEW, Sandbox, assert_has, needs};

const C: &str = r#"int n, k; scanf("%d %d", &n, &k); printf("%d 1", abs(n - k));"#;
const PYTHON: &str = "n, k = map(int, input().split())\nprint(abs(n - k), 1)\n";
const JAVA: &str = r#"out.print(Math.abs(in.nextInt() - in.nextInt()) + " 1"); out.close();"#;

/// Checks that the program passes, with a warning for each of `files` and no other.
#[track_caller]
fn passes_with(name: &str, source: &str, files: &[&str]) {
    let sandbox = Sandbox::new();
    let report = sandbox.write(name, source).passes(&format!("{FEW} --solution {name}"));
    let warnings: Vec<String> = serde_json::from_value(report["warnings"].clone()).unwrap();
    let is_named = |file| warnings.iter().any(|text| text.contains(&format!("file {file}. ")));
    assert!(warnings.len() == files.len() && files.iter().all(is_named), "{source}\n{warnings:?}");
}

fn c(start: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{ char name[99]; {start} {C} }}")
}

fn java(start: &str) -> String {
    let main = "public static void main(String[] args) throws Exception";
    format!(
        "import java.io.*; import java.util.*; class A {{ {main} {{ Scanner in; PrintWriter out; {start} {JAVA} }} }}"
    )
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux traces the names that a program computes")]
fn c_and_cpp_get_the_files_that_they_need() {
    needs!("g++");
    let set_io = r#"sprintf(name, "%s.%s", "cow", "in"); freopen(name, "r", stdin);
        sprintf(name, "%s.%s", "cow", "out"); freopen(name, "w", stdout);"#;
    passes_with("a.c", &c(set_io), &["cow.in", "cow.out"]);
    passes_with("a.c", &c(r#"if (fopen("input.txt", "r")) freopen("input.txt", "r", stdin);"#), &[]);
    let streams = r#"#include <fstream>
        int main(int argc, char **) { std::string task = "t" + std::to_string(argc);
            std::ifstream in(task + ".inp"); std::ofstream out(task + ".out");
            int n = 0, k = 0; in >> n >> k; out << abs(n - k) << " 1"; puts("debug"); }"#;
    passes_with("a.cpp", streams, &["t1.inp", "t1.out"]);
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux traces the names that a program computes")]
fn python_gets_the_files_that_it_needs() {
    needs!("python3");
    let programs: [(&str, &[&str]); 3] = [
        ("sys.stdin = open('../in' + str(1))\nsys.stdout = open('o' + '/' + 'a', 'w')", &["../in1", "o/a"]),
        ("try:\n    sys.stdin = open('input.txt')\nexcept OSError:\n    sys.stdin = open('/dev/stdin')", &[]),
        ("sys.stdin = open('./dev/stdin')", &[]),
    ];
    for (start, files) in programs {
        passes_with("a.py", &format!("import os, sys\n{start}\n{PYTHON}"), files);
    }
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux traces the names that a program computes")]
fn a_program_with_a_file_for_only_one_stream_fails_as_on_a_judge() {
    needs!("python3");
    let programs = [
        ("sys.stdin = open(os.path.dirname(os.path.abspath(__file__)) + '/' + 'data')", "data"),
        ("if not os.path.exists('input.txt'):\n    sys.exit()\nsys.stdin = open('input.txt')", "input.txt"),
        ("sys.stdout = open('output.txt', 'w')\nopen('a.log', 'w').write('7')", "output.txt"),
    ];
    for (start, file) in programs {
        let sandbox = Sandbox::new();
        sandbox.write("a.py", format!("import os, sys\n{start}\n{PYTHON}"));
        let ran = sandbox.run(&format!("{FEW} --solution a.py --no-save")).exits(1);
        // It passes with the file first, so the right file was found and supplied.
        assert_has(&ran.stdout, &["an input that it had passed"]);
        assert_has(&ran.stderr, &[&format!("file {file}. ")]);
    }
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux traces the names that a program computes")]
fn java_gets_the_files_that_it_needs() {
    needs!("javac");
    let files =
        r#"in = new Scanner(new File("src/" + A.class.getName() + ".in")); out = new PrintWriter("output.txt");"#;
    passes_with("A.java", &java(files), &["src/A.in", "output.txt"]);
    let streams = "in = new Scanner(System.in); out = new PrintWriter(System.out);";
    passes_with(
        "A.java",
        &java(&format!(r#"if (new File("input.txt").exists()) {{ {files} }} else {{ {streams} }}"#)),
        &[],
    );
}

#[test]
fn no_case_sees_what_an_earlier_one_left() {
    needs!("python3");
    let litter = "import os\nfor folder in ('a', '../b', os.environ['TMPDIR'] + '/c'):
        os.mkdir(folder)\n        open(folder + '/file', 'x').write('7')\n";
    passes_with("a.py", &format!("{litter}{PYTHON}"), &[]);
    passes_with("a.py", &format!("import os\nos.remove(__file__)\n{PYTHON}"), &[]);
}
