#!/usr/bin/env python3
"""Prints the table of speed in docs/figures.md. Each figure compares two things that are measured in turns.

Needs g++, a JDK, Node.js, GNU time, and the peers: `cargo install stressed` and
`pip install online-judge-tools hypothesis`. Arguments choose sections by name.
"""

import json
import os
import platform
import shutil
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

from common import PROBLEMS, PROGRAMS, ROOT, Table, binary, chosen, conclude, scratch_folder, search
from timing import SEED, at_least, at_most, in_turns, wall_time
from waits import cpp_edit, hang, java_edit, page, python_function

CASES = 100_000
SEARCH_TIME = "4s"
SAMPLES = 10
SMALL_BOARDS: list[object] = ["--problem", "shark", "--max-size", 6]


def bench(*arguments: str) -> list[dict[str, float]]:
    command = ["cargo", "bench", "--quiet", "--locked", "--bench", "solvers", "--", *arguments]
    lines = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return list(map(json.loads, lines))


def solvers(table: Table) -> None:
    for problem, times, target in zip(PROBLEMS, bench(), (8, 1000, 5), strict=True):
        usual, fast = times["usual_ns"], times["fast_ns"]
        at_least(table, f"`{problem}`: usual solution / `fast`", f"{usual:,.0f} / {fast:,.0f} ns", usual / fast, target)


def built_in(problem: str, *options: object, cases: int = CASES) -> list[object]:
    return [binary(), "--problem", problem, "--iters", cases, "--seed", SEED, "--no-save", *options]


def overhead(table: Table) -> None:
    alone = partial(wall_time, *built_in("shark", "--shape", "uniform", "--jobs", 1))
    whole, solving = in_turns(alone, lambda: bench("both")[0]["seconds"])
    figures = f"{whole:.2f} − {solving:.2f} of {whole:.2f} s"
    at_most(table, "`shark`, uniform: all but the two solvers / the run", figures, 1 - solving / whole, 0.1)


def shapes(table: Table) -> None:
    for problem, target in zip(PROBLEMS, (1.5, 2, 2), strict=True):
        runs = (partial(wall_time, *built_in(problem, *shape)) for shape in ((), ("--shape", "uniform")))
        mixed, uniform = in_turns(*runs, rounds=3)
        figures = f"{mixed:.2f} / {uniform:.2f} s"
        at_most(table, f"`{problem}`: default shapes / uniform", figures, mixed / uniform, target)


def jobs(table: Table) -> None:
    # The target is within a tenth of the most that two cores can give, so noise needs more rounds here.
    one, two = in_turns(*(partial(wall_time, *built_in("shark", "--jobs", count)) for count in (1, 2)), rounds=11)
    at_least(table, "`shark`: one job / two jobs", f"{one:.2f} / {two:.2f} s", one / two, 1.8)


def peak_megabytes(command: list[object]) -> float:
    # A child of this script would inherit the interpreter's own peak.
    done = subprocess.run(["time", "--format=%M", *map(str, command)], capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1]) / 1024


def memory(table: Table) -> None:
    usual, tenfold = (peak_megabytes(built_in("shark", cases=cases)) for cases in (CASES, 10 * CASES))
    table.row(["`shark`: peak memory", f"{usual:.1f} MB", "", "< 32 MB"], met=usual < 32)
    at_most(table, "`shark`: peak memory, ten times the cases", f"{tenfold:.1f} / {usual:.1f} MB", tenfold / usual, 1.1)


def executable(name: str) -> Path:
    """One of scripts/programs as the peer wants it: a file that runs by itself."""
    source, made = PROGRAMS / name, Path(name + ".run").resolve()
    if source.suffix == ".cpp":
        wall_time("g++", "-O2", source, "-o", made)
    elif source.suffix == ".py":
        made.write_text(f"#!{sys.executable}\n{source.read_text()}")
    else:
        wall_time("javac", "-d", ".", source)
        made.write_text(f"#!/bin/sh\nexec java {source.stem}\n")
    made.chmod(0o755)
    return made


def our_rate(solution: str, *options: object) -> float:
    report = search(*options, "--solution", PROGRAMS / solution, "--duration", SEARCH_TIME, seed=SEED)
    if report["status"] != "passed" or report["warnings"]:
        raise SystemExit(f"{solution} did not pass quietly: {report}")
    return float(report["cases"] / report["seconds"])


def cases_a_second(ours: list[object], solution: str, reference: str, generator: str, cases: int) -> list[float]:
    solver, checker, sampler = map(executable, (solution, reference, generator))
    peer = ["stressed", solver, "-c", checker, "-s", sampler, "-n", cases, "--no-progress"]
    return in_turns(partial(our_rate, solution, *ours), lambda: cases / wall_time(*peer))


def peers(table: Table) -> None:
    if not shutil.which("stressed"):
        raise SystemExit("the peer is not on the PATH: cargo install stressed")
    for language, solution, cases, target in (
        ("C++", "shark.cpp", 1500, 120),
        ("Python", "shark.py", 300, 100),
        ("Java", "Shark.java", 120, 400),
    ):
        ours, theirs = cases_a_second(SMALL_BOARDS, solution, "shark.cpp", "shark_boards.cpp", cases)
        what = f"a {language} solution to `shark`: `stress` / `stressed`"
        at_least(table, what, f"{ours:,.0f} / {theirs:,.0f} cases a second", ours / theirs, target)
    for language, solution, generator, cases, target in (
        ("C++", "shark.cpp", "shark_boards.cpp", 1500, 60),
        ("Python", "shark.py", "shark_boards.py", 100, 30),
    ):
        loose: list[object] = ["--reference", PROGRAMS / solution, "--generator", PROGRAMS / generator]
        ours, theirs = cases_a_second(loose, solution, solution, generator, cases)
        what = f"three {language} programs: `stress` / `stressed`"
        at_least(table, what, f"{ours:,.0f} / {theirs:,.0f} cases a second", ours / theirs, target)


def warm(table: Table) -> None:
    for language, solution, target in (("JavaScript", "shark.js", 10), ("Rust", "shark.rs", 3)):
        usual, cold = in_turns(*(partial(our_rate, solution, *SMALL_BOARDS, *how) for how in ((), ("--cold",))))
        what = f"a {language} solution to `shark`: warm / `--cold`"
        at_least(table, what, f"{usual:,.0f} / {cold:,.0f} cases a second", usual / cold, target)


def kept(table: Table) -> None:
    def seconds(*options: object, kept_mb: int) -> float:
        os.environ["STRESS_KEPT_MB"] = str(kept_mb)
        return float(search(PROGRAMS / "shark.py", *options, "--iters", 10_000, seed=SEED)["seconds"])

    helpers = (PROGRAMS / "shark.py", PROGRAMS / "shark_boards.py")
    seconds(*helpers, kept_mb=256)
    anew, again = in_turns(partial(seconds, *helpers, kept_mb=0), partial(seconds, *helpers, kept_mb=256), rounds=3)
    os.environ["STRESS_KEPT_MB"] = "0"
    what = "three Python programs: nothing kept / after an edit"
    at_least(table, what, f"{anew:.2f} / {again:.2f} s", anew / again, 2)


def keep_oj_offline() -> None:
    """`oj` asks PyPI for a newer version unless its cache has a recent reply, and that wait is not its work."""
    os.environ["XDG_CACHE_HOME"] = str(Path("peer-cache").resolve())
    replies = Path("peer-cache/online-judge-tools/pypi.json")
    replies.parent.mkdir(parents=True)
    reply = {"time": int(time.time()), "version": "0.0.0"}
    replies.write_text(json.dumps({"online-judge-tools": reply, "online-judge-api-client": reply}))


def samples(table: Table) -> None:
    if not shutil.which("oj"):
        raise SystemExit("the peer is not on the PATH: pip install online-judge-tools")
    keep_oj_offline()
    wall_time(binary(), "gen", *SMALL_BOARDS, "--seed", SEED, "--count", SAMPLES, "--out", "test")
    for language, solution in (("C++", "shark.cpp"), ("Python", "shark.py"), ("Java", "Shark.java")):
        ours = partial(wall_time, binary(), "test", PROGRAMS / solution, "test")
        theirs = partial(wall_time, "oj", "test", "--command", executable(solution))
        # The first round builds the program.
        in_turns(ours, theirs, rounds=1)
        our_time, their_time = in_turns(ours, theirs)
        what = f"{SAMPLES} samples in {language}: `oj test` / `stress test`"
        at_least(table, what, f"{their_time * 1000:,.0f} / {our_time * 1000:,.0f} ms", their_time / our_time, 1)


def hardware() -> str:
    models = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if line.startswith("model name")]
    processor = models[0].split(": ")[1] if models else platform.machine()
    return f"{os.cpu_count()} cores ({processor}), {platform.system()}, Python {platform.python_version()}"


def main() -> None:
    waits = [python_function, cpp_edit, java_edit, page, hang]
    sections = chosen([solvers, overhead, shapes, jobs, memory, peers, warm, kept, samples, *waits])
    # Both tools then run Python programs with the interpreter that runs this script.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    # Kept runs would flatter every round after the first, so only their own section turns them on.
    os.environ["STRESS_KEPT_MB"] = "0"
    with scratch_folder():
        print(hardware())
        table = Table("what", "measured", "ratio", "target")
        for section in sections:
            section(table)
    conclude([table])


if __name__ == "__main__":
    main()
