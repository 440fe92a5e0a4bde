//! Cases that run in one process find no trace of each other.

use serde_json::json;

use crate::sandbox::{Sandbox, TINY, needs};

const CASES: usize = 40;

/// Runs a program that fails if it finds what an earlier run left, and that names a file in `RUNS` after its
/// process. Returns the most cases that can have had a process to themselves.
fn processes_of(name: &str, source: &str) -> usize {
    // A compiled program takes the folder from its environment, so that its build is found in the cache.
    let sandbox = Sandbox::new().with_path_in("RUNS", "runs");
    sandbox
        .write("runs/.keep", "")
        .write(name, source.replace("RUNS/", &format!("{}/", sandbox.path("runs").display())));
    let report = sandbox.passes(&format!("{TINY} --solution {name} --jobs 1"));
    assert_eq!(json!([report["cases"], report["warnings"]]), json!([CASES, []]), "{source}");
    sandbox.list("runs").len() - 1
}

fn cpp(statements: &str) -> String {
    let headers = ["cassert", "cfenv", "csignal", "cstdio", "cstdlib", "ctime", "fcntl.h", "pthread.h", "unistd.h"];
    headers.map(|header| format!("#include <{header}>\n")).concat()
        + r#"#include <sys/mman.h>
        int first = 1, huge[1 << 24];
        thread_local int own;
        struct Counter { int count; Counter() { count++; } ~Counter() { puts(" 1"); } } counter;
        int main() {
            int n, k, process;
            char path[999];
            scanf("%d %d", &n, &k);
            fscanf(fopen("/proc/self/stat", "r"), "%d", &process);
            sprintf(path, "%s/%d", getenv("RUNS"), process);
            fopen(path, "w");
            printf("%d", abs(n - k));"#
        + statements
        + "}"
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux has the fork server")]
fn all_of_a_native_program_is_restored() {
    needs!("g++");
    let traces = r#"
        assert(first++ == 1 && huge[1 << 23]++ == 0 && own++ == 0 && counter.count == 1 && rand() == 1804289383);
        volatile char deep[200000], *heap = (char *)malloc(50000), *mapped = (char *)malloc(1 << 20);
        assert(deep[9]++ == 0 && heap[40000]++ == 0 && mapped[9]++ == 0);
        assert(open("/dev/null", O_RDONLY) == 5 && signal(SIGUSR1, SIG_IGN) == SIG_DFL);
        assert(fegetround() == FE_TONEAREST && fesetround(FE_UPWARD) == 0 && !fopen("left", "r") && fopen("left", "w"));
        fclose(stdin);
        if (n) exit(0);"#;
    assert!(processes_of("a.cpp", &cpp(traces)) < CASES / 2 || cfg!(not(target_arch = "x86_64")));
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux has the fork server")]
fn a_native_program_that_could_tell_gets_forks() {
    needs!("g++");
    let ways = r#"
        pthread_t thread;
        if (n && k) pthread_create(&thread, 0, [](void *) -> void * { return 0; }, 0), pthread_join(thread, 0);
        else if (n) assert(clock() < CLOCKS_PER_SEC);
        else if (k) assert(chdir("..") == 0 && access("here", F_OK) == 0);
        else mprotect((char *)huge + 8192 - (long)huge % 4096, 4096, PROT_NONE);"#;
    assert!(processes_of("a.cpp", &cpp(ways)) >= CASES);
}

fn python(statements: &str) -> String {
    let start = "import sys\nopen('RUNS/' + open('/proc/self/stat').read().split()[0], 'w')\n";
    format!("{start}n, k = map(int, open(0).read().split())\n{statements}\nprint(abs(n - k), 1)\n")
}

#[test]
fn pythons_settings_and_streams_are_reset() {
    needs!("python3");
    let traces = "import decimal, io
assert sys.getrecursionlimit() == 1000 and decimal.getcontext().prec == 28 and not sys.stdin.closed
sys.setrecursionlimit(5000)
decimal.getcontext().prec = 50
sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding='utf-8')
sys.stdin.close()";
    assert!(processes_of("a.py", &python(traces)) < CASES / 2);
}

#[test]
fn python_that_changes_what_runs_share_gets_forks() {
    needs!("python3");
    let changes = [
        "import math\nassert math.pi > 3\nmath.pi = 3",
        "from collections import Counter\nassert not hasattr(Counter, 'seen')\nCounter.seen = 1",
        "import builtins\nassert max(1, 2) == 2\nbuiltins.max = min",
        "assert 'x' not in sys.path\nsys.path.append('x')",
        "def f():\n    import gc\n    assert gc.isenabled()\n    gc.disable()\nf()",
        "assert getattr(sys, 'pa' + 'th').pop() != 'x'\ngetattr(sys, 'pa' + 'th').append('x')",
    ];
    for change in changes {
        assert!(processes_of("a.py", &python(change)) >= CASES, "{change}");
    }
}

#[test]
fn javas_static_state_starts_anew_though_its_classes_are_kept() {
    needs!("javac");
    let source = r#"import java.nio.file.*; import java.util.*;
        class A {
            static final List<Integer> SEEN = new ArrayList<>();
            static long runs;
            static int start = 5;
            static class Inner { static Object last; }
            public static void main(String[] args) throws Exception {
                Files.write(Paths.get(System.getenv("RUNS"), "" + ProcessHandle.current().pid() + A.class.hashCode()), new byte[0]);
                if (!SEEN.isEmpty() || runs++ > 0 || start++ != 5 || Inner.last != null) throw new Error();
                Scanner in = new Scanner(System.in);
                SEEN.add(in.nextInt() - in.nextInt());
                Inner.last = in;
                System.out.println(Math.abs(SEEN.get(0)) + " 1");
                if (SEEN.get(0) == 0) System.exit(0);
            }
        }"#;
    assert!(processes_of("A.java", source) < CASES / 2);
    let with_lazy_class =
        source.replace("last; }", "last, first = runs++; }").replace("!= null", "!= null || runs != 2");
    assert!(processes_of("A.java", &with_lazy_class) >= CASES);
}

#[test]
fn javascript_gets_a_new_context_or_a_new_process() {
    needs!("node");
    let source = r#"const fs = require("fs");
        fs.writeFileSync("RUNS/" + fs.readFileSync("/proc/self/stat", "utf8").split(" ")[0], "");
        if (globalThis.seen || [].seen || fs.seen || process.seen) throw new Error();
        seen = Array.prototype.seen = fs.seen = process.seen = true;
        const lines = require("readline").createInterface({ input: process.stdin });
        lines.on("line", (line) => {
            const [n, k] = line.split(" ");
            console.log("%d 1", Math.abs(n - k));
            process.exit();
        }).on("close", () => console.log("never"));"#;
    assert!(processes_of("a.js", source) < CASES / 2);
    let sandbox = Sandbox::new();
    let ran = sandbox.write("a.js", "console.log(require('os').EOL.length, process.pid > 0)").solves("a.js");
    assert_eq!([ran.stdout, ran.stderr], ["1 true\n", ""]);
}

#[test]
#[cfg_attr(feature = "as-macos", ignore = "only Linux has the fork server")]
fn rust_stays_in_the_process() {
    needs!("rustc");
    let source = r#"use std::{fs, io, sync::atomic::*};
        static COUNT: AtomicU32 = AtomicU32::new(0);
        fn main() {
            let status = fs::read_to_string("/proc/self/stat").unwrap();
            fs::write(format!("{}/{}", std::env::var("RUNS").unwrap(), status.split(' ').next().unwrap()), "").unwrap();
            assert_eq!(COUNT.fetch_add(1, Ordering::Relaxed), 0);
            let input = io::read_to_string(io::stdin()).unwrap().into_bytes();
            print!("{} 1", input[0].abs_diff(input[2]));
        }"#;
    assert!(processes_of("a.rs", source) < CASES / 2 || cfg!(not(target_arch = "x86_64")));
}

#[test]
fn what_a_program_writes_to_its_input_never_reaches_the_next_case() {
    needs!("python3");
    assert!(processes_of("a.py", &python("import os\nos.write(0, b'9')").replace("open(0)", "sys.stdin")) > 0);
}
