//! Source files as people really keep them. Each program here is correct, and must not be blamed.

use crate::sandbox::{FEW, Sandbox, needs};

const PYTHON: &str = "n, k = map(int, input().split())\nprint(abs(n - k))\nprint(1)\n";
const C: &str = r#"int n, k; scanf("%d %d", &n, &k); printf("%d\n1\n", abs(n - k));"#;
const JAVA: &str = "java.util.Scanner in = new java.util.Scanner(System.in);
    System.out.println(Math.abs(in.nextInt() - in.nextInt()) + \"\\n1\");";
const MAIN: &str = "public static void main(String[] args) throws Exception";

#[track_caller]
fn passes_quietly(name: &str, source: impl AsRef<[u8]>) {
    let sandbox = Sandbox::new();
    let report = sandbox.write(name, source).passes(&format!("{FEW} --solution={}", shlex::try_quote(name).unwrap()));
    assert_eq!(sandbox.list(""), [name]);
    assert_eq!(report["warnings"], serde_json::json!([]));
}

fn c(before: &str) -> String {
    format!("#include <stdio.h>\n#include <stdlib.h>\nint main() {{ {before} {C} }}\n")
}

#[test]
fn java_under_any_package_class_and_file_name() {
    needs!("javac");
    let sibling = format!("class Sibling {{ static class Nested {{ void run() {{ {JAVA} }} }} }}");
    let main = format!("public class 숨바꼭질 {{ {MAIN} {{ new Sibling.Nested().run(); }} }}");
    passes_quietly("[BOJ] 숨바꼭질 2.java", format!("package 백준.bfs;\n{sibling}\n{main}"));
}

#[test]
fn java_that_exits_closes_its_streams_or_works_in_a_second_thread() {
    needs!("javac");
    let bodies = [
        format!("{JAVA} in.close(); System.out.close(); System.exit(0); System.out.println(7);"),
        format!("new Thread(null, () -> {{ {JAVA} }}, \"deep\", 1 << 26).start();"),
    ];
    for body in bodies {
        passes_quietly("Main.java", format!("public class Main {{ {MAIN} {{ {body} }} }}"));
    }
}

#[test]
fn file_names_stay_text() {
    needs!("python3", "gcc");
    for stem in ["코드트리 빵 (2) [최종]", "$(touch oops); 'a' \"b\" *", "-o", "random"] {
        passes_quietly(&format!("{stem}.py"), PYTHON);
        passes_quietly(&format!("{stem}.c"), c(""));
    }
}

#[test]
fn python_files_named_like_library_modules_hide_none() {
    needs!("python3");
    let sandbox = Sandbox::new();
    sandbox.write("heapq.py", "print('another exercise')\n").write("my_helpers.py", "");
    sandbox
        .write("queue.py", format!("from heapq import heappush\nfrom queue import Queue\nimport my_helpers\n{PYTHON}"));
    assert_eq!(sandbox.passes(&format!("{FEW} --solution queue.py"))["warnings"], serde_json::json!([]));
}

#[test]
fn sources_saved_on_windows() {
    needs!("python3", "g++", "javac");
    // A byte-order mark before Hangul in UTF-8, and the same word in CP949.
    let (marked, cp949): ([&[u8]; 2], [&[u8]; 2]) = ([b"\xEF\xBB\xBF", "빵".as_bytes()], [b"", b"\xBB\xA7"]);
    let programs = [
        ("a.py", "# coding: cp949 ", PYTHON.to_owned(), cp949),
        ("a.cpp", "//", c(""), marked),
        ("A.java", "//", format!("class A {{ {MAIN} {{ {JAVA} }} }}"), cp949),
    ];
    for (name, comment, source, [mark, word]) in programs {
        passes_quietly(
            name,
            [mark, comment.as_bytes(), word, b"\r\n", source.replace('\n', "\r\n").as_bytes()].concat(),
        );
    }
}

#[test]
fn every_way_to_read_print_and_exit() {
    needs!("python3", "g++");
    for read in [
        "open(0).read()",
        "open('/dev/stdin').read()",
        "sys.stdin.buffer.readline()",
        "os.read(0, os.fstat(0).st_size)",
    ] {
        passes_quietly("a.py", format!("import os, sys\nn, k = map(int, {read}.split())\nprint(abs(n - k), 1)\n"));
    }
    let endings = [
        "print(answer)\nexit()\nprint(7)",
        "print('debug', file=sys.stderr)\nsys.stdout.write(answer)",
        "out = open(1, 'w')\nout.write(answer)",
        "atexit.register(lambda: print(answer))",
        "threading.Timer(0.01, lambda: print(answer)).start()",
    ];
    for ending in endings {
        let start = "import atexit, sys, threading\nn, k = map(int, input().split())\nanswer = f'{abs(n - k)} 1'";
        passes_quietly("a.py", format!("{start}\n{ending}\n"));
    }
    passes_quietly("a.cpp", c(r#"freopen("/dev/stdin", "r", stdin); fputs("debug", stderr);"#));
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only GCC allows it")]
fn c_globals_may_take_the_names_of_library_functions() {
    needs!("gcc");
    passes_quietly(
        "a.c",
        format!("int read, write, link, time, wait, index;\n{}", c("read = write = link = time = 7;")),
    );
}
