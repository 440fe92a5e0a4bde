#!/usr/bin/env python3
"""Prints the score in docs/figures.md: how soon mistakes are found, how small they get, and their diagnosis.

Needs g++. Arguments choose sections by name.
"""

import statistics
import tomllib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from common import (
    PROBLEMS,
    PROGRAMS,
    ROOT,
    SEEDS,
    Json,
    Table,
    chosen,
    conclude,
    edited,
    one_line,
    scratch_folder,
    search,
    stress,
)

# Finding and diagnosing are what is scored for programs, and some fail only on the slowest boards.
BRIEF_SHRINK = ("--shrink-time", "500ms")
RAREST = "crossing-closes-camp"
# These need only be found on every seed.
RARE = (RAREST, "step-traced-back")
SMALLEST_PAIRS = {
    "start-equals-destination": "0 0\n",
    "duplicate-level-node": "0 3\n",
    "one-to-two-counted-once": "0 2\n",
    "never-overshoots": "0 7\n",
    "upper-border-excluded": "0 99999\n",
    "zero-excluded": "1 0\n",
}


def searches(problem: str, *options: object, cases: int) -> list[Json]:
    return [search("--problem", problem, *options, "--iters", cases, seed=seed) for seed in SEEDS]


def counterexamples(reports: list[Json]) -> list[Json]:
    return [report["counterexample"] for report in reports if report["counterexample"]]


def median_cases(reports: list[Json]) -> float:
    return statistics.median(report["cases"] if report["counterexample"] else float("inf") for report in reports)


def finding(reports: list[Json]) -> tuple[int, str, str]:
    """Seeds that find it, then the median and the most cases that they need."""
    found = [report["cases"] for report in reports if report["counterexample"]]
    median = f"{median_cases(reports):,g}".replace("inf", "–")
    return len(found), median, f"{max(found):,}" if len(found) == len(reports) else "–"


def on_uniform(problem: str, *subject: object, cases: int) -> tuple[int, str]:
    reports = searches(problem, *subject, "--shape", "uniform", "--no-shrink", cases=cases)
    return finding(reports)[:2]


def size(problem: str, text: str) -> int:
    numbers = list(map(int, text.split()))
    return max(numbers) if problem == "hide-and-seek" else numbers[0]


def known() -> Table:
    table = Table("known bug", "seeds", "median", "most", "uniform: seeds", "median", "minimized to", "on seeds")
    for problem in stress("list")["problems"]:
        name = problem["name"]
        for bug in (solver["name"] for solver in problem["solvers"] if solver["name"] not in ("fast", "reference")):
            cases = 3000 if bug == RAREST else 1000
            reports = searches(name, "--solver", bug, cases=cases)
            inputs = [found["input"] for found in counterexamples(reports)]
            if bug in SMALLEST_PAIRS:
                smallest, agreeing = one_line(SMALLEST_PAIRS[bug]), inputs.count(SMALLEST_PAIRS[bug])
            else:
                [(commonest, agreeing)] = Counter(size(name, text) for text in inputs).most_common(1)
                smallest = f"size {commonest}"
            met = len(inputs) == len(SEEDS) and (bug in RARE or (median_cases(reports) <= 50 and agreeing >= 19))
            baseline = on_uniform(name, "--solver", bug, cases=cases)
            table.row([f"`{bug}`", *finding(reports), *baseline, smallest, agreeing], met=met)
    return table


def wrong_programs(kind: str) -> Iterator[tuple[Json, Path]]:
    mistakes = tomllib.loads((ROOT / "scripts" / "mistakes" / f"{kind}.toml").read_text())["mistake"]
    for mistake in sorted(mistakes, key=lambda mistake: PROBLEMS.index(mistake["problem"])):
        yield mistake, edited(PROGRAMS / mistake["program"], mistake["edits"], mistake["name"])


def unlisted() -> Table:
    table = Table("problem", "unlisted mistake", "seeds", "median", "most", "uniform: seeds", "median", "diagnosed")
    for mistake, program in wrong_programs("unlisted"):
        problem = mistake["problem"]
        reports = searches(problem, "--solution", program, *BRIEF_SHRINK, cases=2000)
        found = counterexamples(reports)
        diagnosed = sum(bool(each["diagnosis"]) for each in found)
        baseline = on_uniform(problem, "--solution", program, cases=2000)
        cells = [f"`{problem}`", mistake["about"], *finding(reports), *baseline, diagnosed]
        table.row(cells, met=len(found) == len(SEEDS) and not diagnosed)
    return table


def diagnosis() -> Table:
    table = Table("a program written with", "seeds", "diagnosed as that alone")
    for mistake, program in wrong_programs("known"):
        found = counterexamples(searches(mistake["problem"], "--solution", program, *BRIEF_SHRINK, cases=3000))
        right = sum(each["diagnosis"] == [mistake["name"]] for each in found)
        table.row([f"`{mistake['name']}`", len(found), right], met=right == len(SEEDS))
    return table


def shrinking() -> Table:
    table = Table("random source", "arrays shrunk to 3 numbers", "graphs shrunk to 2 edges")
    example, fixtures = ROOT / "examples" / "max-subarray", ROOT / "cli" / "tests" / "programs" / "shrinking"
    last_edge_wins = edited(fixtures / "paths.cpp", [["std::min(length[a][b], weight)", "weight"]], "last-edge-wins")
    arrays = ("--solution", example / "solution.cpp", "--reference", example / "brute.py", "--generator")
    graphs = ("--solution", last_edge_wins, "--reference", fixtures / "paths.cpp", "--generator")

    def smallest(*options: object, place: int, least: str) -> int:
        found = counterexamples([search(*options, seed=seed) for seed in range(10)])
        return sum(each["input"].split()[place] == least for each in found)

    def score(source: str, of_arrays: Path, of_graphs: Path, *options: object) -> None:
        counts = (
            smallest(*arrays, of_arrays, *options, place=0, least="3"),
            smallest(*graphs, of_graphs, *options, place=1, least="2"),
        )
        table.row([f"`{source}`", *(f"{count}/10" for count in counts)], met=min(counts) >= 9)

    score("random", example / "gen.py", fixtures / "graphs.py")
    for source in ("testlib", "mt19937", "mt19937_64", "rand"):
        score(source, fixtures / "arrays.cpp", fixtures / "graphs.cpp", "--include", fixtures / source)
    return table


def main() -> None:
    with scratch_folder():
        conclude([section() for section in chosen([known, unlisted, diagnosis, shrinking])])


if __name__ == "__main__":
    main()
