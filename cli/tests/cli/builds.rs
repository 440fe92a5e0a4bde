//! What the plain compiler builds, `stress` builds, and the cache never serves a build that is out of date.

use crate::sandbox::{Ran, Sandbox, TINY, assert_has, needs};

const PRINTS_VALUE: &str = "#include <stdio.h>\nint main() { printf(\"%d\", VALUE); }";
const TABLE: &str = "config/stress/languages.toml";

/// Writes each file in turn, and checks that the program then prints the number of that step.
#[track_caller]
fn follows(sandbox: &Sandbox, solution: &str, edits: &[&str], text: impl Fn(usize) -> String) {
    for (step, file) in edits.iter().enumerate() {
        assert_eq!(sandbox.write(file, text(step)).solves(solution).stdout, step.to_string(), "{file}");
    }
}

fn defines_value(value: usize) -> String {
    format!("#define VALUE {value}")
}

#[test]
fn a_header_is_followed_through_edits_and_into_each_folder_that_comes_to_hide_it() {
    needs!("gcc");
    let sandbox = Sandbox::new().with_path_in("C_INCLUDE_PATH", "system").with_path_in("CPATH", "c path");
    sandbox.write(TABLE, format!("[c]\ncompile = ['gcc', '-isystem', '{}']", sandbox.path("table").display()));
    sandbox.write("a.c", format!("#define NAME \"my/value.h\"\n#include NAME\n{PRINTS_VALUE}")).write("option/x", "");
    let edits = ["system", "system", "table", "c path", "option", "."].map(|folder| format!("{folder}/my/value.h"));
    follows(&sandbox, "a.c --include option", &edits.each_ref().map(String::as_str), defines_value);
}

#[test]
fn a_header_that_was_only_tested_for_is_noticed_when_it_appears() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    let optional = "#if __has_include(\"local.h\")\n#include \"local.h\"\n#else\n#define VALUE 0\n#endif";
    sandbox.write("a.c", format!("{optional}\n{PRINTS_VALUE}"));
    follows(&sandbox, "a.c", &["unrelated.h", "local.h"], defines_value);
}

#[test]
fn equal_sources_in_one_run_keep_their_own_headers() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    for (folder, value) in [("a", 1), ("b", 2)] {
        sandbox.write(&format!("{folder}/main.c"), format!("#include <beside/value>\n{PRINTS_VALUE}"));
        sandbox.write(&format!("{folder}/beside/value"), defines_value(value));
    }
    let found = sandbox.write("in", "1\n").finds("shrink --solution a/main.c --reference b/main.c --no-save in");
    assert_eq!([&found["actual"], &found["expected"]], ["1", "2"]);
}

#[test]
fn java_is_built_with_the_neighbours_that_it_needs() {
    needs!("javac");
    let sandbox = Sandbox::new();
    let main = "public static void main(String[] args) { System.out.print(Near.value()); }";
    sandbox.write("src/boj/Main.java", format!("package boj; public class Main {{ {main} }}"));
    sandbox.write(
        "src/boj/Near.java",
        "package boj; import my.lib.*; class Near { static int value() { return Far.VALUE; } }",
    );
    let far =
        |value| format!("\u{FEFF}package my.lib; public class Far {{ public static final int VALUE = {value}; }}");
    follows(&sandbox, "src/boj/Main.java --cold", &["src/my/lib/Far.java"; 2], far);
}

#[test]
fn another_java_exercise_hides_no_library_class() {
    needs!("javac");
    let main = "public static void main(String[] args) { System.out.print(new Stack<Long>().size()); }";
    let sandbox = Sandbox::new();
    sandbox.write("A.java", format!("import java.util.*; class A {{ {main} }}")).write("Stack.java", "class Stack {}");
    assert_eq!(sandbox.solves("A.java --cold").stdout, "0");
}

#[test]
fn rust_is_built_with_its_modules_and_told_of_a_missing_crate() {
    needs!("rustc");
    let sandbox = Sandbox::new();
    sandbox.write("my code/a.rs", "mod value; fn main() { print!(\"{}\", value::VALUE) }");
    follows(&sandbox, "'my code/a.rs'", &["my code/value.rs"; 2], |value| format!("pub const VALUE: u8 = {value};"));
    sandbox
        .write("b.rs", "use proconio::input; fn main() {}")
        .refuses(&format!("{TINY} --solution b.rs"), &["cargo build"]);
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "it needs libstdc++")]
fn standard_headers_are_precompiled_and_may_be_included_again() {
    needs!("g++");
    let twice = "#include <bits/stdc++.h>\n#include <ext/numeric>\n#include <bits/stdc++.h>\n";
    let sandbox = Sandbox::new();
    sandbox.write("a.cpp", format!("#include <cstdio>\n{twice}int main() {{ std::cout << std::ssize(\"ab\"); }}"));
    let ran = sandbox.solves("a.cpp");
    assert_eq!([ran.stdout, ran.stderr], ["3", ""]);

    // `-H` lists the headers, a precompiled one after a `!`, and a compile error shows the list.
    sandbox.write(TABLE, "[cpp]\ncompile = ['g++', '-H']\nstandards = ['gnu++11']");
    sandbox.write("a.cpp", "#include <cstdio>\n#include <iostream>\noops");
    let ran = sandbox.run(&format!("{TINY} --solution a.cpp")).exits(2);
    assert!(ran.stderr.lines().any(|line| line.starts_with("! ") && line.ends_with(".gch")), "{ran:?}");
}

/// A small library with testlib's habits. `file` tells a function compiled with the library from one in the program.
fn testlib(value: usize, more: &str) -> String {
    format!(
        "#ifndef _TESTLIB_H_\n#define _TESTLIB_H_\n
        static int draws = {value};
        struct random_t {{ int step; random_t() : step(draws + 1) {{}} int next() {{ return draws += step; }} }} rnd;
        template <class T> T twice(T) {{ return rnd.next() + draws; }}
        const char *file() {{ return __BASE_FILE__; }}
        {more}\n#endif\n"
    )
}

#[test]
fn testlib_is_compiled_once_or_else_plainly_and_means_the_same() {
    needs!("g++");
    let sandbox = Sandbox::new();
    let program = "#include <cstdio>\n#include \"testlib.h\"\nint first = twice(0);
        int main() { printf(\"%d %s\", first, file()); }";
    sandbox.write("a.cpp", program);
    let versions = [(1, "", "6 testlib.cpp"), (2, "", "10 testlib.cpp"), (2, "int unusual(7);", "10 a.cpp")];
    for (value, more, printed) in versions {
        assert_eq!(sandbox.write("testlib.h", testlib(value, more)).solves("a.cpp").stdout, printed);
    }
    // A macro before the include may configure testlib.
    sandbox.write("testlib.h", testlib(1, "")).write("a.cpp", format!("#define EJUDGE\n{program}"));
    assert_has(&sandbox.solves("a.cpp").stdout, &["6 a.cpp"]);
}

#[test]
fn pythons_host_is_compiled_once_and_stays_in_the_cache() {
    needs!("python3");
    let sandbox = Sandbox::new().with_path_in("STRESS_CACHE", "cache");
    let compiled_at = || {
        sandbox.write("a.py", "print(1)").solves("a.py");
        let mut folders =
            sandbox.list("cache").into_iter().map(|entry| sandbox.path(&format!("cache/{entry}/__pycache__")));
        folders.find_map(|folder| folder.metadata().ok()).unwrap().modified().unwrap()
    };
    assert_eq!(compiled_at(), compiled_at());
}

#[test]
fn clang_uses_its_precompiled_header_and_builds_old_c() {
    needs!("clang");
    let sandbox = Sandbox::new();
    sandbox.write(TABLE, "[cpp]\ncompile = ['clang++']\n[c]\ncompile = ['clang']");
    let ran = sandbox
        .write("a.cpp", "#include <iostream>\nint main() { std::cout << (__cplusplus > 202002); }")
        .solves("a.cpp");
    assert_eq!([ran.stdout, ran.stderr], ["1", ""]);
    // A build whose precompiled header is refused is made again without it, and the log would show that.
    sandbox.write("a.cpp", format!("#include <iostream>\nint main() {{}} // {}", sandbox.path("").display()));
    let logged =
        Ran::of(sandbox.command(&format!("{TINY} --solution a.cpp")).env("STRESS_LOG", "debug").spawn().unwrap());
    let builds: Vec<_> = logged.stderr.lines().filter(|line| line.contains("out/main")).collect();
    assert!(matches!(builds[..], [only] if only.contains("precompiled.h") && only.contains("Exited(0)")), "{builds:?}");
    let old = "f(n) { if (n) return; }\nmain() { int *p = 8; for (int i = 0; i < 1; i++) printf(\"%d\", p); }";
    let ran = sandbox.write("a.c", old).solves("a.c");
    assert_eq!([ran.stdout, ran.stderr], ["8", ""]);
}

#[test]
fn a_driver_and_its_solver_are_built_together_whichever_is_named() {
    needs!("g++", "javac");
    let main = "public static void main(String[] a) throws Exception";
    let sandbox = Sandbox::new();
    sandbox.write(
        "main.cpp",
        "#include <cstdio>\nextern int twice(int n);\nint main() { printf(\"%d\", twice(getchar() - '0')); }",
    );
    sandbox
        .write("user.cpp", "int twice(int n) { return 2 * n; }")
        .write("brute.cpp", "int twice(int n) { return 7; }");
    sandbox.write(
        "Solution.java",
        format!(
            "class Solution {{ {main} {{ System.out.print(new UserSolution().twice(System.in.read() - '0')); }} }}"
        ),
    );
    sandbox.write("UserSolution.java", "class UserSolution { int twice(int n) { return 2 * n; } }");
    sandbox.write("1.in", "2\n").write("1.out", "4\n");
    for file in ["main.cpp", "user.cpp", "Solution.java", "UserSolution.java"] {
        sandbox.passes(&format!("test {file} --cold"));
    }
    sandbox.run("test brute.cpp").exits(1);
    sandbox.write("main.cpp", format!("#include \"user.cpp\"\n{}", sandbox.read("main.cpp")));
    for file in ["main.cpp", "user.cpp"] {
        sandbox.passes(&format!("test {file}"));
    }
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux runs a validator backwards")]
fn a_validator_with_testlibs_rarer_functions_is_run_backwards() {
    needs!("g++", "python3");
    let validator = r#"#include "testlib.h"
        int main(int argc, char **argv) {
            registerValidation(argc, argv);
        #ifdef STRESS_REVERSED_HELPERS_H
            addFeature("rare");
            std::string number;
            inf.readTokenTo(number, "[1-9]{2}");
            inf.readEoln();
            inf.quitif(stringToLongLong(inf, tokenize(number, SPACE)[0]) % 2 != 0, _fail, "odd");
            inf.readWords(2, "x");
            inf.readEoln();
        #endif
        }"#;
    let sandbox = Sandbox::new();
    sandbox
        .write("testlib.h", "#include <string>\ninline void registerValidation(int, char **) {}")
        .write("validator.cpp", validator);
    sandbox.write("right.py", "print(1)").write("wrong.py", "print(len(input()))");
    let found =
        sandbox.finds("wrong.py right.py --validator validator.cpp --from validator --no-shrink --no-save --seed 1");
    let (number, words) = found["input"].as_str().unwrap().split_once('\n').unwrap();
    assert_eq!((number.parse::<u8>().unwrap() % 2, words), (0, "x x\n"));
}
