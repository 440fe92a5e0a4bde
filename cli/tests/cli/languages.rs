//! Each language, and the table that describes them.

use serde_json::json;

use crate::sandbox::{Ran, Sandbox, TINY, assert_has, edited, needs, program};

/// The correct program passes, and a mistake in it is found and minimized. A known bug would cost a diagnosis too.
fn is_judged(extension: &str) {
    let (sandbox, correct) = (Sandbox::new(), program(&format!("hide-and-seek/correct.{extension}")));
    let search =
        format!("--problem 12851 --solution main.{extension} --max-size 8 --generated-only --iters 12 --seed 1");
    sandbox.write(&format!("main.{extension}"), edited(&correct, "ways[to] += ways[at]", "ways[to] += 2 * ways[at]"));
    assert_eq!(sandbox.finds(&search)["input"], "0 1\n");

    sandbox.write(&format!("main.{extension}"), correct);
    assert_eq!(sandbox.passes(&search)["warnings"], json!([]));
}

#[test]
fn c() {
    needs!("gcc");
    is_judged("c");
}

#[test]
fn cpp() {
    needs!("g++");
    is_judged("cpp");
}

#[test]
fn python() {
    needs!("python3");
    is_judged("py");
}

#[test]
fn java() {
    needs!("javac");
    is_judged("java");
}

#[test]
fn javascript() {
    needs!("node");
    is_judged("js");
}

#[test]
fn rust() {
    needs!("rustc");
    is_judged("rs");
}

#[test]
fn any_executable() {
    needs!("gcc");
    let sandbox = Sandbox::new();
    sandbox.write("main.c", program("hide-and-seek/correct.c"));
    Ran::of(sandbox.tool("gcc").arg("main.c").spawn().unwrap()).exits(0);
    sandbox.passes("--problem hide-and-seek --solution a.out --iters 20");
    sandbox
        .write("notes.txt", "")
        .refuses(&format!("{TINY} --solution notes.txt"), &["no language", "python", "stress/languages.toml"]);
}

#[test]
fn programs_are_built_as_judges_build_them() {
    needs!("g++");
    let source = "#include <cstdio>\n#include <cstdlib>\n#if defined(ONLINE_JUDGE) && defined(__OPTIMIZE__)\n\
        int main() { volatile char deep[100 << 20]; for (int i = 0; i < 100 << 20; i += 4096) deep[i] = 1;\n\
        int n, k; scanf(\"%d %d\", &n, &k); printf(\"%d %d\", abs(n - k), deep[0]); }\n#endif\n";
    let sandbox = Sandbox::new();
    assert_eq!(
        sandbox.write("a.cpp", source).feed("solve --problem 12851 --solution a.cpp", "1 0").exits(0).stdout,
        "1 1"
    );
    assert_eq!(sandbox.list(""), ["a.cpp"], "nothing is built in the user's folder");
}

#[test]
fn a_compile_error_is_trouble_in_the_compilers_words() {
    needs!("g++", "python3", "javac", "node", "rustc");
    let broken = [
        ("a.cpp", "int main() { return missing; }", "missing"),
        ("a.py", "print(1\n", "SyntaxError"),
        ("a.java", "class A { int x = y; }", "\na.java:1: error: cannot find symbol"),
        ("a.js", "let = ;", "SyntaxError"),
        ("a.rs", "fn main() { missing }", "cannot find value"),
    ];
    for (name, source, words) in broken {
        Sandbox::new().write(name, source).refuses(&format!("{TINY} --solution {name}"), &["does not compile", words]);
    }
}

#[test]
fn a_missing_compiler_says_what_to_install() {
    let sandbox = Sandbox::new().with_path_in("PATH", "nothing");
    let [cpp, go] = if cfg!(feature = "as-macos") { ["xcode-select", "brew"] } else { ["apt install g++", "golang"] };
    let missing = [("a.cpp", cpp), ("a.java", "JDK"), ("a.go", go), ("a.py --language pypy", "pypy3")];
    for (solution, advice) in missing {
        sandbox.write(solution.split(' ').next().unwrap(), "");
        sandbox.refuses(&format!("{TINY} --solution {solution}"), &["not installed", advice]);
    }
}

#[test]
fn the_users_table_changes_flags_and_adds_languages() {
    needs!("gcc", "sh");
    let sandbox = Sandbox::new();
    sandbox.write("a.c", "#include <stdio.h>\nint main() { printf(\"%d\", MINE); }").write("a.sh", "read n k; echo $k");
    let table = "[c]\ncompile = ['gcc', '-DMINE=42']\n[shell]\nextensions = ['sh']\nrun = ['sh', '{source}']";
    sandbox.write("config/stress/languages.toml", table);
    for (solution, output) in [("a.c", "42"), ("a.sh", "17\n")] {
        assert_eq!(
            sandbox.feed(&format!("solve --problem 12851 --solution {solution}"), "5 17").exits(0).stdout,
            output
        );
    }
    sandbox.write("config/stress/languages.toml", "[c]\nflags = 1");
    sandbox.refuses(&format!("{TINY} --solution a.c"), &["languages.toml", "flags"]);
}

#[test]
fn cpp_falls_back_to_an_older_standard_and_says_so() {
    needs!("g++");
    let source = "#include <iostream>\n#include <vector>\nusing namespace std;\nint size, k;\n\
        int main() { cin >> size >> k; cout << (size != k) << ' ' << 1; }";
    let report = Sandbox::new().write("a.cpp", source).passes(&format!("{TINY} --solution a.cpp"));
    assert_has(&report["warnings"], &["built as C++14"]);
}
