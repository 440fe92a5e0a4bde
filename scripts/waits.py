"""The benchmark's rows for what a person waits for: from a command, or a click, to a counterexample."""

import http.client
import json
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from common import PROGRAMS, Json, Table, binary, edited
from timing import ROUNDS, SEED, at_least, at_most, in_turns, wall_time

SPEC = "nums[1..12]: -10000..10000"
BRUTE = PROGRAMS / "subarray_brute.py"
TIME_LIMIT = 2


def until_minimized(*arguments: object) -> float:
    """The time until the minimized input is printed. The search for its causes comes after that."""
    command = [str(binary()), *map(str, arguments), "--no-save", "--locale", "en"]
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as run:
        times = [time.perf_counter() for line in run.stdout or () if line.startswith("Minimized input")]
    if run.returncode != 1 or not times:
        raise SystemExit(f"{command} exited with {run.returncode} and printed no minimized input")
    return times[0] - started


def changed(source: str, right: str, wrong: str) -> Path:
    """A wrong copy that no cache has seen."""
    comment = f"# {time.time_ns()}" if source.endswith(".py") else f"/* {time.time_ns()} */"
    return edited(PROGRAMS / source, [(right, f"{wrong}  {comment}")], "wrong")


def wrong_function(source: str) -> Path:
    return changed(source, "best = nums[0]", "best = 0")


def function_edit(source: str) -> float:
    return until_minimized(wrong_function(source), BRUTE, "--spec", SPEC)


def milliseconds(one: float, other: float) -> str:
    return f"{one * 1000:,.0f} / {other * 1000:,.0f} ms"


def python_function(table: Table) -> None:
    for program in ("subarray.py", BRUTE.name, "subarray_property.py"):
        shutil.copy(PROGRAMS / program, ".")
    hypothesis = partial(wall_time, sys.executable, "subarray_property.py")
    failing = partial(function_edit, "subarray.py"), partial(hypothesis, "wrong", 5000, status=1)
    in_turns(*failing, rounds=1)
    ours, theirs = in_turns(*failing, rounds=9)
    what = "a Python function, to its minimized input: Hypothesis / `stress`"
    at_least(table, what, milliseconds(theirs, ours), theirs / ours, 2)

    passing = partial(wall_time, binary(), "subarray.py", BRUTE, "--spec", SPEC, "--iters", 5000, "--seed", SEED)
    ours, theirs = in_turns(passing, partial(hypothesis, "subarray", 5000))
    at_least(table, "the same, 5,000 passing cases", milliseconds(theirs, ours), theirs / ours, 15)


def cpp_edit(table: Table) -> None:
    def program_edit() -> float:
        return until_minimized(changed("shark.cpp", "] > shark_size", "] >= shark_size"), "--problem", "shark")

    Path("main.cpp").write_text(
        '#include "wrong.cpp"\nint main() { vector<int> a{1}; return Solution().maxSubArray(a); }'
    )
    for what, edit, whole in (
        ("file", program_edit, "wrong.cpp"),
        ("function", partial(function_edit, "subarray.cpp"), "main.cpp"),
    ):
        edit()
        ours, plain = in_turns(edit, partial(wall_time, "g++", "-O2", whole), rounds=7)
        what = f"a changed C++ {what}, to its counterexample / `g++ -O2`"
        at_most(table, what, milliseconds(ours, plain), ours / plain, 0.5)


def java_edit(table: Table) -> None:
    call = "System.out.println(new Solution().maxSubArray(new int[] {1}));"
    Path("Main.java").write_text(f"class Main {{ public static void main(String[] words) {{ {call} }} }}")
    edit = partial(function_edit, "Subarray.java")
    edit()
    ours, plain = in_turns(
        edit,
        lambda: (
            wall_time("javac", "-d", "plain", "wrong.java", "Main.java") + wall_time("java", "-cp", "plain", "Main")
        ),
    )
    what = "a changed Java function, the same / `javac` and `java`"
    at_most(table, what, milliseconds(ours, plain), ours / plain, 1)


def page_edit(address: str, saved: Json) -> float:
    """The requests that the page makes for a run, up to the result that it shows first."""
    server = urlsplit(address)
    connection = http.client.HTTPConnection(server.netloc)

    def post(path: str, body: object) -> http.client.HTTPResponse:
        connection.request("POST", f"{server.path}api/{path}", json.dumps(body), {"Content-Type": "application/json"})
        return connection.getresponse()

    solution, reference = ({"code": file.read_text()} for file in (wrong_function("subarray.py"), BRUTE))
    draft = {"solution": solution, "reference": reference, "spec": SPEC}
    saved.update(json.load(post("problems", {**saved, "draft": draft})))
    started = time.perf_counter()
    events = (json.loads(line) for line in post(f"problems/{saved['id']}/run", "search"))
    times = [time.perf_counter() for event in events if event.get("outcome", {}).get("status") == "failed"]
    return times[0] - started


def page(table: Table) -> None:
    command = [str(binary()), "ui", "--no-open", "--folder", "page"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            edit = partial(page_edit, next(iter(server.stdout or ())).strip(), {})
            edit()
            ours, bare = in_turns(edit, partial(wall_time, sys.executable, "-c", "pass"), rounds=15)
        finally:
            server.send_signal(signal.SIGINT)
    what = "a second run from the page after a Python edit / starting `python3`"
    at_most(table, what, milliseconds(ours, bare), ours / bare, 5)


def hang(table: Table) -> None:
    loops = edited(PROGRAMS / "shark.cpp", [("board[row][column] = 0;", "board[row][column] = shark_size > 3;")], "a")
    run = ["--problem", "shark", "--solution", loops, "--generated-only"]
    wall_time(binary(), *run, "--max-size", 2, "--iters", 1)
    slowest = max(until_minimized(*run, "--seed", seed) for seed in range(ROUNDS))
    what = "an endless loop, to its minimized input / the time limit"
    at_most(table, what, f"{slowest:.1f} / {TIME_LIMIT} s", slowest / TIME_LIMIT, 2.5)
