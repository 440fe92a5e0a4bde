//! Each way to fail, and programs that misbehave. The sandbox checks that they leave nothing behind.

use std::fs;

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox, TINY, assert_has, edited, needs, program, wait_until};

const SEARCH: &str = "--problem hide-and-seek --max-size 9 --generated-only --seed 1";
const LIMITS: &str = "--time-limit 300ms --memory-limit 64MB";
const C_HEADERS: &str = "#include <signal.h>\n#include <stdlib.h>\n#include <string.h>\n#include <unistd.h>\n";

/// The correct program of a language, but for a statement that it runs when K is 6 or more.
fn misbehaving(extension: &str, statement: &str) -> Sandbox {
    let correct = program(&format!("hide-and-seek/correct.{extension}"));
    let source = match extension {
        "py" => edited(&correct, "queue = [n]", &format!("if k >= 6:\n    {statement}\nqueue = [n]")),
        "c" => {
            C_HEADERS.to_owned() + &edited(&correct, "seen[n] =", &format!("if (k >= 6) {{ {statement} }} seen[n] ="))
        }
        _ => edited(&correct, "seen[n] =", &format!("if (k >= 6) {{ {statement} }} seen[n] =")),
    };
    let sandbox = Sandbox::new();
    sandbox.write(&format!("a.{extension}"), source);
    sandbox
}

#[track_caller]
fn fails(extension: &str, statement: &str, options: &str, verdict: &str) -> Value {
    let found = misbehaving(extension, statement).finds(&format!("{SEARCH} --solution a.{extension} {options}"));
    let outcome = json!([found["verdict"], found["input"], found["diagnosis"]]);
    assert_eq!(outcome, json!([verdict, "0 6\n", []]), "{statement}: {found:.2000}");
    found
}

#[test]
fn a_crash_is_named() {
    needs!("g++", "python3", "javac");
    let crashes = [
        ("c", "*(volatile int *)0 = 1;", "SIGSEGV"),
        ("c", "return 3;", "exit status 3"),
        ("cpp", "seen.at(-1);", "std::out_of_range"),
        ("py", "[][k]", "IndexError"),
        ("java", "seen[-1] = 0;", "ArrayIndexOutOfBoundsException"),
    ];
    for (extension, statement, name) in crashes {
        assert_has(&fails(extension, statement, "", "runtime-error")["detail"], &[name]);
    }
}

#[test]
fn only_the_tail_of_standard_error_is_kept() {
    needs!("python3");
    let found = fails("py", "sys.exit('noise\\n' * 100000 + 'last words')", "", "runtime-error");
    let stderr = found["stderr"].as_str().unwrap();
    assert!(stderr.ends_with("noise\nlast words\n") && stderr.len() < 10_000, "{stderr}");
}

#[test]
fn a_busy_loop_or_a_sleep_is_too_slow_and_never_wrong() {
    needs!("gcc", "python3", "javac");
    let hangs = [
        ("c", "puts(\"7\"); fflush(stdout); signal(SIGTERM, SIG_IGN); for (;;) {}"),
        ("c", "for (;;) fputs(\"noise\", stderr);"),
        ("py", "__import__('time').sleep(1000)"),
        ("java", "while (k > 0) { }"),
    ];
    for (extension, statement) in hangs {
        let limit = if extension == "java" { "500ms" } else { "150ms" };
        fails(extension, statement, &format!("--time-limit {limit} --shrink-time 60s"), "time-limit");
    }
}

#[test]
fn a_slow_program_is_left_with_an_input_that_it_really_times_out_on() {
    needs!("gcc", "python3");
    let sandbox = Sandbox::new();
    sandbox.write("gen.py", "import random\nprint('x' * random.randint(1, 2000))\n");
    // Below 50 characters it is quick, and from there on it takes ever longer.
    let wait = "int n = 0; while (getchar() == 'x') n++; if (n >= 50) usleep(n * n * 20);";
    sandbox.write("a.c", format!("#include <stdio.h>\n{C_HEADERS}int main() {{ {wait} }}"));
    let found = sandbox.finds("--solution a.c --generator gen.py --seed 1 --time-limit 300ms --shrink-time 3s");
    let [length, original] = ["input", "original_input"].map(|field| found[field].as_str().unwrap().len());
    assert!((140..original).contains(&length), "{length} of {original}");
}

#[test]
fn too_much_memory() {
    needs!("gcc", "python3", "javac");
    let hogs = [
        ("c", "for (int i = 0; i < 999; i++) { char *volatile block = malloc(1 << 20); memset(block, 1, 1 << 20); }"),
        ("py", "hoard = b'x' * (100 << 20)"),
        ("java", "seen = new int[100 << 20];"),
    ];
    for (extension, statement) in hogs {
        assert_has(&fails(extension, statement, "--memory-limit 64MB", "memory-limit")["detail"], &["64 MB"]);
    }
}

const JAVA_MAIN: &str = "public static void main(String[] args) throws Exception";

#[test]
fn java_has_its_whole_heap_for_one_array_and_no_more() {
    needs!("javac");
    let body = "System.out.print(new byte[new java.util.Scanner(System.in).nextInt() << 20].length >> 20);";
    let sandbox = Sandbox::new();
    sandbox.write("A.java", format!("class A {{ {JAVA_MAIN} {{ {body} }} }}"));
    let solve = "solve --problem 12851 --solution A.java --memory-limit 32MB --cold";
    assert_eq!(sandbox.feed(solve, "32 0").exits(0).stdout, "32");
    assert_has(&sandbox.feed(solve, "38 0").exits(1).stderr, &["more than 32 MB"]);
}

#[test]
fn java_recurses_deeply_but_not_for_ever() {
    needs!("javac");
    let down = "static int down(int left) { return left == 0 ? 0 : 1 + down(left - 1); }";
    let body = "System.out.print(down(new java.util.Scanner(System.in).nextInt() * 100000 - 1));";
    let sandbox = Sandbox::new();
    sandbox.write("A.java", format!("class A {{ {down} {JAVA_MAIN} {{ {body} }} }}"));
    let solve = "solve --problem 12851 --solution A.java --memory-limit 256MB --cold";
    assert_eq!(sandbox.feed(solve, "10 0").exits(0).stdout, "999999");
    assert_has(&sandbox.feed(solve, "0 0").exits(1).stderr, &["StackOverflowError"]);
}

#[test]
fn a_low_hard_stack_limit_is_trouble_only_if_it_may_have_caused_the_failure() {
    needs!("gcc", "sh");
    let deep = "volatile char deep[k << 22]; for (int i = 0; i < k << 22; i += 4096) deep[i] = 1;";
    for (statement, status, words) in [(deep, 2, "8192 KB (ulimit -Hs)"), ("return 3;", 1, "exit status 3")] {
        let sandbox = misbehaving("c", statement);
        let mut shell = sandbox.tool("sh");
        shell.args(["-c", "ulimit -s 8192 && exec \"$@\"", "sh", env!("CARGO_BIN_EXE_stress")]);
        let ran = Ran::of(shell.args(SEARCH.split(' ')).args(["--solution", "a.c"]).spawn().unwrap()).exits(status);
        assert_has(&(ran.stdout + &ran.stderr), &[words]);
    }
}

#[test]
fn endless_output_is_cut_and_costs_little_memory() {
    needs!("gcc");
    let sandbox =
        misbehaving("c", "static char noise[1 << 16]; memset(noise, 'x', 1 << 16); for (;;) write(1, noise, 1 << 16);");
    let mut command = sandbox.command(&format!("{SEARCH} --solution a.c --jobs 8 --json"));
    let mut child = command.stdout(fs::File::create(sandbox.path("report")).unwrap()).spawn().unwrap();
    let mut peak_kb = 0;
    wait_until("it ends", || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let peak =
            status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim_end_matches("kB").trim().parse().ok());
        peak_kb = peak.unwrap_or(peak_kb);
        child.try_wait().unwrap().is_some()
    });
    Ran::of(child).exits(1);
    let found = serde_json::from_str::<Value>(&sandbox.read("report")).unwrap()["counterexample"].take();
    assert_eq!(json!([found["verdict"], found["input"]]), json!(["output-limit", "0 6\n"]));
    assert!(found["actual"].as_str().unwrap().ends_with("x\n[cut at 64 KB]\n"));
    assert!((1..200 << 10).contains(&peak_kb), "{peak_kb} KB");
}

#[test]
fn sanitizers_expose_what_a_normal_build_hides() {
    needs!("gcc");
    let hidden = [
        ("volatile int most = 2147483647; most += k;", "signed integer overflow"),
        ("char *volatile few = malloc(4); volatile char past = few[5];", "heap-buffer-overflow"),
    ];
    for (statement, name) in hidden {
        misbehaving("c", statement).passes(&format!("{SEARCH} --solution a.c --iters 50"));
        assert_has(&fails("c", statement, "--sanitize", "runtime-error")["detail"], &[name]);
    }
    let leaking = misbehaving("c", "void *volatile leak = malloc(9); leak = 0;");
    leaking.passes(&format!("{SEARCH} --solution a.c --iters 50 --sanitize"));
}

#[test]
fn background_children_are_ended_and_not_waited_for() {
    needs!("gcc");
    // Only Linux follows a child that leaves its process group.
    let leaves = if cfg!(feature = "as-macos") { "" } else { "setsid();" };
    let sandbox =
        misbehaving("c", &format!("if (!fork()) {{ {leaves} signal(SIGTERM, SIG_IGN); fork(); for (;;) pause(); }}"));
    for pace in ["", "--cold"] {
        sandbox.passes(&format!("{SEARCH} --solution a.c --iters 30 {pace} {LIMITS}"));
        assert_eq!(sandbox.leftovers(), [""; 0]);
    }
}

#[test]
fn output_and_names_are_printed_as_harmless_text() {
    needs!("python3");
    let (sandbox, name) = (Sandbox::new(), "a\x1b[2J.py");
    sandbox.write(name, "import os\nfor stream in (1, 2):\n    os.write(stream, b'\\x1b]0;title\\x07\\xff\\x00\\r')\n");
    let ran = sandbox.run(&format!("{TINY} --solution {name}")).exits(1);
    assert!(!ran.stdout.contains(|character: char| character.is_control() && character != '\n'), "{ran:?}");
    assert_has(&ran.stdout, &["+ \\x1b]0;title\\x07\u{FFFD}\\x00", "a\\x1b[2J.py fails", "--solution $'a\\x1b[2J.py'"]);
}
