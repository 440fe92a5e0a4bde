"""Checks the Windows build under Wine: `python3 scripts/check_windows.py [SECTION...]`. It exits 0 only if all holds.

Every section works in a folder whose name has a space and Hangul, and so do the cache and the temporary files.
"""

import contextlib
import json
import os
import shutil
import signal
import subprocess
import tempfile
import time
import traceback
import urllib.request
from collections.abc import Callable, Iterator
from pathlib import Path

import wine
from common import PROGRAMS, ROOT, Json, chosen
from wine import report, run

FEW = ("--generated-only", "--no-save", "--iters", 12, "--seed", 1)
SMALL_SUMS = ("--spec", "a: 1..9, b: 1..9", *FEW)
SUM = "print(sum(map(int, input().split())))"
# Node gains less, since it starts sooner and its host makes a new context for each case.
LEAST_SPEED_UPS = {"shark.py": 20, "Shark.java": 20, "shark.js": 5}
PATIENCE_SECONDS = 60


def expect(is_so: object, what: object) -> None:
    if not is_so:
        raise AssertionError(what)


def write(name: str, text: str) -> str:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, newline="\r\n")
    return name


def sample(given: str, answer: str) -> None:
    write("1.in", f"{given}\n")
    write("1.out", f"{answer}\n")


def use_example(name: str) -> None:
    shutil.copytree(ROOT / "examples" / name, ".", dirs_exist_ok=True)


def found(*arguments: object, status: int = 1) -> Json:
    counterexample: Json = report(*arguments, status=status)["counterexample"]
    return counterexample


def wait_until(is_so: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not is_so():
        expect(time.monotonic() < deadline, f"gave up waiting until {what}")
        time.sleep(0.1)


@contextlib.contextmanager
def running(*arguments: object) -> Iterator[subprocess.Popen[str]]:
    with wine.start(*arguments) as process:
        try:
            yield process
        finally:
            process.kill()


def readme() -> None:
    use_example("max-subarray")
    said = run("why", "kadane.py", "brute.py", "--statement", "page.txt", "--seed", 1, status=1)
    expect("Minimized input:\n1\n-1\n" in said and "try  best = " in said, said)
    expect(report("test", "brute.py", status=0)["cases"], "no sample was run")
    for inputs in (["gen.py"], ["--spec", "n: 1..200; a[n]: -100..100"]):
        expect(found("solution.cpp", "brute.py", *inputs, "--seed", 1)["input"].startswith("3\n"), inputs)
    shutil.copy(ROOT / "examples" / "hide_and_seek.py", "sol.py")
    expect(found("sol.py", "-p", "hide-and-seek", "--seed", 1)["diagnosis"], "the known bug has no name")


def programs() -> None:
    for source in (ROOT / "cli/tests/programs/hide-and-seek").glob("correct.*"):
        if source.suffix != ".rs":
            copy = write(f"내 풀이{source.suffix}", source.read_text())
            said = run(copy, "-p", "hide-and-seek", "--max-size", 50, *FEW, status=0)
            # This GCC is too old for the first standard that is tried.
            expect(all("C++17" in line for line in said.splitlines() if "warning" in line), said)
    hangul = {
        "a.py": 'print("빵"); print(1)',
        "a.java": 'class A { public static void main(String[] a) { System.out.printf("빵%n1%n"); } }',
        "a.cpp": '#include <cstdio>\nint main() { puts("빵\\n1"); }',
    }
    sample("1", "빵\n1")
    for name, text in hangul.items():
        case = report("test", write(name, text), status=0)["cases"][0]
        expect(case["actual"] == "빵\n1\n" and case["memory"] > 1 << 20, case)


def functions() -> None:
    use_example("lifeboats")
    expect(found("Solution.java", "brute.py", "--samples", "examples.txt", "--seed", 7, status=3)["parameters"], "Java")
    reference = write("right.py", "def solution(a: int, b: int) -> int:\n    return a + b")
    sources = {
        "f.py": "def solution(a, b):\n    print(a)\n    return RESULT",
        "f/Solution.java": "class Solution { public int solution(int a, int b) { return RESULT; } }",
        "f.cpp": '#include <cstdio>\nint solution(int a, int b) { puts("debug"); return RESULT; }',
        "f.c": 'int solution(int a, int b) { puts("debug"); return RESULT; }',
        "f.js": "function solution(a, b) { return RESULT; }",
    }
    for name, text in sources.items():
        report(write(name, text.replace("RESULT", "a + b")), reference, *SMALL_SUMS, status=0)
        wrong = found(write(name, text.replace("RESULT", "a * b")), reference, *SMALL_SUMS)
        expect(wrong["input"] == "1\n1\n" and wrong["actual"] == "1\n", wrong)


def verdicts() -> None:
    sample("1 2", "3")
    java = "class A {{ public static void main(String[] a) {{ {} }} }}".format
    cpp = "#include <cstdio>\n#include <vector>\nvolatile int zero;\nint main() {{ {} }}".format
    cases = [
        ("a.py", "print(4)", "wrong", ""),
        ("a.py", "1 / 0", "runtime", "ZeroDivisionError"),
        ("a.py", "while True: pass", "time", ""),
        ("a.py", "import time\ntime.sleep(99)", "time", ""),
        ("a.py", "a = []\nwhile True: a.append(b'a' * 999999 + b'b'[len(a):])", "memory", ""),
        ("a.py", "while True: print('a' * 999999)", "output", ""),
        ("a.java", java("System.out.println(4);"), "wrong", ""),
        ("a.java", java("a[0] = null;"), "runtime", "ArrayIndexOutOfBounds"),
        ("a.java", java("while (true) {}"), "time", ""),
        ("a.java", java("long[] b = new long[99999999];"), "memory", ""),
        ("a.cpp", cpp('puts("4");'), "wrong", ""),
        ("a.cpp", cpp("return *(int *)(long long)zero;"), "runtime", "SIGSEGV"),
        ("a.cpp", cpp("return 7 / zero;"), "runtime", "SIGFPE"),
        ("a.cpp", cpp("return std::vector<int>().at(zero);"), "runtime", "out_of_range"),
        ("a.cpp", cpp("while (!zero);"), "time", ""),
        ("a.cpp", cpp("std::vector<char> a(300 << 20, 1); while (a[zero]);"), "memory", ""),
        ("a.cpp", cpp("for (;;) { static char a[1 << 20]; fwrite(a, 1, sizeof a, stdout); }"), "output", ""),
    ]
    for name, text, verdict, detail in cases:
        limits = ["--time-limit", "1s" if verdict == "time" else "10s", "--memory-limit", "64MB"]
        case = report("test", write(name, text), *limits, status=1)["cases"][0]
        expect(case["verdict"].startswith(verdict) and detail in (case["detail"] or ""), (text, str(case)[:999]))
    overflows = write("a.cpp", cpp('volatile int a = 2147483647 + zero; a = a + 1; puts("3");'))
    report("test", overflows, status=0)
    expect("SIGILL" in run("test", overflows, "--sanitize", status=1), "the trapping checks found nothing")


def judges_habits() -> None:
    """Right programs that need what a judge has and Windows lacks."""
    sample("1000000", "1000000")
    sources = {
        "deep.cpp": "#include <cstdio>\nint f(int n) { volatile int a[9] = {1}; return n ? f(n - 1) + a[0] : 0; }\n"
        'int main() { int n; scanf("%d", &n); printf("%lld\\n", (long long)f(n)); }',
        "long.cpp": '#include <cstdio>\nint main() { long n; scanf("%ld", &n); printf("%ld\\n", n * n / n); }',
        "deep.py": "import functools, sys\nsys.setrecursionlimit(10**6)\n"
        "f = functools.cache(lambda n: n and f(n - 20) + 20)\nprint(f(int(open('/dev/stdin').read())))",
        "thread.py": "import resource, threading\nresource.setrlimit(resource.RLIMIT_STACK, (-1, -1))\n"
        "threading.stack_size(1 << 29)\nthreading.Thread(target=lambda: print(sum(range(10**6)) and input())).start()",
        "deep.js": "const file = process.platform === 'linux' ? '/dev/stdin' : 'input.txt';\n"
        "const f = (n) => n && f(n - 1) + 1;\nconsole.log(f(+require('fs').readFileSync(file, 'utf8')));",
        "Deep.java": "public class Deep { static int f(int n) { return n == 0 ? 0 : f(n - 1) + 1; } public static void "
        "main(String[] a) { System.out.println(f(new java.util.Scanner(System.in).nextInt())); } }",
    }
    for name, text in sources.items():
        report("test", write(name, text), "--memory-limit", "512MB", status=0)


def statement() -> None:
    use_example("max-subarray")
    write("문제 1.txt", Path("page.txt").read_text())
    said = run(shutil.copy("kadane.py", "it's 풀이.py"), "brute.py", "--statement", "문제 1.txt", "--seed", 1, status=1)
    expect("Minimized input:\n1\n-1\n" in said and "--solution 'it''s 풀이.py'" in said, said)
    expect(
        not report("brute.py", "brute.py", "--statement", "문제 1.txt", *FEW, status=0)["unread"], "lines are unread"
    )


def why() -> None:
    reference = write("right.py", SUM)
    sources = {
        "a.py": "a, b = map(int, input().split())\nprint(a - b)",
        "a.cpp": '#include <cstdio>\nint main() { int a, b; scanf("%d %d", &a, &b);\nprintf("%d\\n", a - b); }',
        "A.java": "public class A { public static void main(String[] x) { java.util.Scanner in = new java.util.Scanner("
        "System.in); int a = in.nextInt(), b = in.nextInt();\nSystem.out.println(a - b); } }",
    }
    for name, text in sources.items():
        options = ("--spec", "a: 1..9, b: 1..9", "--seed", 1, "--iters", 40, "--budget", "8m", "--no-causes")
        said = run("why", write(name, text), reference, *options, status=1)
        expect(any("try" in line and "a + b" in line for line in said.splitlines()), said)


def causes() -> None:
    reference = write("right.py", "a, b = map(int, input().split())\nprint(a * b)")
    start = '#include <cstdio>\nint t[5], a, b;\nint main() { scanf("%d %d", &a, &b);\n'
    for name, text, kind in (
        ("overflow.cpp", start + 'printf("%lld\\n", (long long)(a * b)); }', "overflow"),
        ("index.cpp", start + 'if (a > 9) t[a * 99] = 1; printf("%lld\\n", 1LL * a * b); }', "out-of-range"),
        ("index.py", "a, b = map(int, input().split())\n\n\nprint([a * b][a > 9])", "out-of-range"),
    ):
        named = found(write(name, text), reference, "--spec", "a: 1..1e6, b: 1..1e6", "--seed", 1)["causes"]
        expect([(it["kind"], it["line"]) for it in named[:1]] == [(kind, 4)], (name, named))


def interactive() -> None:
    use_example("guess-the-number")
    options = ("--interactor", "interactor.py", "--no-save", "--seed", 1)
    expect("the secret is" in found("guess.py", *options)["detail"], "the interactor's message is missing")
    right = Path("guess.py").read_text().replace("middle - 1", "middle")
    report(write("right.py", right), *options, "--iters", 5, status=0)
    write("tests/1.in", "3 2\n")
    silent = '#include <cstdio>\nint main() { int n; scanf("%d", &n); puts("? 1"); scanf("%d", &n); }'
    for name, text in {
        "silent.py": "import sys\nsys.stdin.readline()\nprint('? 1')\nsys.stdin.readline()",
        "silent.cpp": silent,
    }.items():
        said = run("test", write(name, text), "--interactor", "interactor.py", status=1)
        expect("flush" in said and "? " in said, said)


def library() -> None:
    use_example("max-subarray")
    folder = "모음/백준/Silver/1912. 연속합"
    write(f"{folder}/README.md", Path("page.txt").read_text())
    write(f"{folder}/연속합.py", Path("brute.py").read_text())
    run("library", "add", "모음", "--name", "study", "--allow-unconfined", status=0)
    try:
        expect(found("kadane.py", "-p", "boj/1912", "--seed", 1)["input"] == "1\n-1\n", "another input")
    finally:
        run("library", "remove", "study", status=0)


def page() -> None:
    with running("ui", "--no-open", "--folder", "problems") as server:
        address = server.stdout.readline().strip() if server.stdout else ""

        def ask(path: str, body: object = None) -> str:
            data = None if body is None else json.dumps(body).encode()
            request = urllib.request.Request(address + path, data, {"Content-Type": "application/json"})
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=300) as response:
                return str(response.read().decode())

        expect("main.js" in ask(""), "the page has no script")
        saved = json.loads(ask("api/problems", {"draft": json.loads(ask("api/start"))["example"]}))
        for job, sign in (("search", '"status":"failed"'), ("why", '"after"')):
            last = ask(f"api/problems/{saved['id']}/run", job).splitlines()[-1]
            expect(sign in last, last)


def corpus() -> None:
    shutil.copytree(ROOT / "corpus", "corpus")
    expect("Replayed 24 saved cases: none fails" in run("replay", status=0), "another count")
    run("replay", "--problem", "hide-and-seek", "--solver", "zero-excluded", status=1)
    shutil.copytree(ROOT / "cli/tests/format-1/corpus", "older")
    run("replay", "--corpus", "older", status=0)


def watch() -> None:
    sample("1 2", "3")
    program = '#include <cstdio>\nint main() { puts("%d"); }'
    with running("test", write("a.cpp", program % 4), "--watch") as process:
        lines = iter(process.stderr or [])
        expect(any("save a.cpp" in line for line in lines), "it does not watch")
        write("a.cpp", program % 3)
        expect(any("save a.cpp" in line for line in lines), "it did not run again")
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=PATIENCE_SECONDS)[0]
        expect(process.returncode == 130 and "1 failed" in printed and "1 passed" in printed, printed)


def killed() -> None:
    mark = f"left-behind-{os.getpid()}"

    def marked() -> list[Path]:
        found = []
        for command_line in Path("/proc").glob("[0-9]*/cmdline"):
            with contextlib.suppress(OSError):
                found += [command_line] * (f"{mark}-child".encode() in command_line.read_bytes())
        return found

    sample("1", "1")
    sleeps = f"[sys.executable, '-c', 'import time; time.sleep(99)', '{mark}-child']"
    write(f"{mark}.py", f"import subprocess, sys\nsubprocess.run({sleeps})")
    for way in (signal.SIGKILL, signal.SIGINT):
        with running("test", f"{mark}.py", "--time-limit", "99s") as process:
            wait_until(marked, "the program has started its child")
            process.send_signal(way)
            expect(process.wait(PATIENCE_SECONDS) == (130 if way == signal.SIGINT else -way), process.returncode)
            wait_until(lambda: not marked(), "the program's child is gone")


def tools() -> None:
    sample("1 2", "3")
    for name in ("a.py", "a.cpp", "a.java", "a.js"):
        said = run("test", write(name, SUM), status=2, WINEPATH="")
        expect("winget install" in said, said)
    # As the Store's stub does, this prints no version and fails.
    Path("WindowsApps").mkdir()
    subprocess.run(
        [wine.LINKER, "-xc", "-", "-o", "WindowsApps/python.exe"], input=b"int main() { return 9009; }", check=True
    )
    stub = wine.windows_path(Path("WindowsApps"))
    run("test", "a.py", status=0, WINEPATH=f"{stub};{os.environ['WINEPATH']}")


def speed() -> None:
    for name, least in LEAST_SPEED_UPS.items():
        search = (shutil.copy(PROGRAMS / name, name), "-p", "shark", "--max-size", 6, "--generated-only", "--seed", 1)
        runs = [report(*search, *manner, status=0) for manner in (["--iters", 5000], ["--iters", 40, "--cold"])]
        warm, cold = (it["cases"] / it["seconds"] for it in runs)
        print(f"  {name}: {warm:,.0f} cases a second warm, {cold:,.1f} cold: {warm / cold:,.0f}×", flush=True)
        expect(warm >= least * cold, f"{name} gains less than {least}×")


def main() -> None:
    sections = chosen(
        [
            readme,
            programs,
            functions,
            verdicts,
            judges_habits,
            statement,
            why,
            causes,
            interactive,
            library,
            page,
            corpus,
        ]
        + [watch, killed, tools, speed]
    )
    wine.prepare()
    failed = []
    with tempfile.TemporaryDirectory(prefix="내 문서 ") as home, wine.session(Path(home)):
        for section in sections:
            started, folder = time.monotonic(), Path(home, section.__name__)
            folder.mkdir()
            with contextlib.chdir(folder):
                try:
                    section()
                except (AssertionError, LookupError, OSError, subprocess.SubprocessError):
                    traceback.print_exc()
                    failed.append(section.__name__)
            result = "FAILED" if section.__name__ in failed else "holds"
            print(f"{section.__name__}: {result} ({time.monotonic() - started:.0f} s)", flush=True)
    if failed:
        raise SystemExit(f"failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
