#!/usr/bin/env python3
"""Plants one-token mistakes at random in right programs, and prints how many `stress why` mends, and how soon.

The planting knows nothing of the edits that `stress why` tries: it only splits a source into tokens.
"""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from common import PROGRAMS, Json, Table, binary, scratch_folder

LANGUAGES = {".py": "Python", ".java": "Java", ".cpp": "C++"}
OWN_PROGRAMS = {"bread.py": "bread", "Shark.java": "shark", "bread.cpp": "bread", "shark.cpp": "shark"}
FEWEST_LINES = 40
# A name is replaced by one from this many tokens before or after it, which is likely to be in scope.
NEARBY = 60
TARGET_SHARE, TARGET_SECONDS = 25 / 30, 15

TOKEN = re.compile(
    r"""(?P<skipped>\"\"\".*?\"\"\"|/\*.*?\*/|(?:\#|(?<![\w)\]]\s)(?<![\w)\]])//)[^\n]*|^(?:import|from|using)\b[^\n]*
        |"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|->|<<|>>|\w+<[\w:, <>\[\]]*>)
    |(?P<operator>\b(?:and|or|min|max|[Tt]rue|[Ff]alse|break|continue)\b|\+\+|--|&&|\|\||[-+<>=!]=|[-+*%<>])
    |(?P<number>\b\d+\b)
    |(?P<name>\b[A-Za-z_]\w*\b)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
OPERATORS = (
    "< <= > >= == !=",
    "+ - * %",
    "+= -=",
    "++ --",
    "&& ||",
    "and or",
    "min max",
    "true false",
    "True False",
    "break continue",
)
# A variable is a name that is assigned or indexed somewhere, or comes before a comma, and is never called.
VARIABLE = re.compile(r"(?<![.\w])([A-Za-z_]\w*)(?=\s*=[^=]|\[\w|,| in )")
NOT_VARIABLES = {"int", "long", "char", "bool", "boolean", "not", "list", "tuple", "dict", "set", "true", "false"}


@dataclass(frozen=True)
class Program:
    path: Path
    problem: str


@dataclass(frozen=True)
class Mistake:
    line: int
    right: str
    wrong: str
    text: str


def mistakes(text: str, rng: random.Random) -> Iterator[Mistake]:
    """An endless row. Operators, numbers and names are equally likely, and so is each token of its sort."""
    variables = {name for name in VARIABLE.findall(text) if f"{name}(" not in text} - NOT_VARIABLES
    tokens = [token for token in TOKEN.finditer(text) if token.lastgroup != "name" or token[0] in variables]
    while True:
        sort = rng.choice(["operator", "number", "name"])
        place = rng.choice([place for place, token in enumerate(tokens) if token.lastgroup == sort])
        token = tokens[place]
        if sort == "operator":
            others = next(family.split() for family in OPERATORS if token[0] in family.split())
        elif sort == "number":
            others = [str(abs(int(token[0]) + step)) for step in (-2, -1, 1, 2)]
        else:
            others = [near[0] for near in tokens[max(place - NEARBY, 0) : place + NEARBY] if near.lastgroup == sort]
        if others := sorted(set(others) - {token[0]}):
            wrong, before = rng.choice(others), text[: token.start()]
            yield Mistake(before.count("\n") + 1, token[0], wrong, before + wrong + text[token.end() :])


def stress(*arguments: object) -> Json:
    """The report of any command. A mistake that does not compile gives one with no counterexample."""
    command = [str(binary()), *map(str, arguments), "--no-save", "--json"]
    report: Json = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
    return report


def mended(text: str, edits: list[Json]) -> str:
    lines = text.split("\n")
    for edit in reversed(edits):
        first = edit["line"] - 1
        lines[first : first + edit["before"].count("\n") + 1] = [edit["after"]]
    return "\n".join(lines)


def cpu_seconds() -> float:
    used = os.times()
    return used.children_user + used.children_system


def measure(program: Program, mistake: Mistake, budget: str, options: list[str]) -> tuple[str, float, float] | None:
    """What became of a mistake, with the wall and CPU seconds. `None` if it does not compile, or does no harm."""
    copy = Path(program.path.name)
    copy.write_text(mistake.text)
    subject = (copy, "--problem", program.problem, *options)
    started, used = time.monotonic(), cpu_seconds()
    report = stress("why", *subject, "--seed", 1, "--iters", 2000, "--duration", "10s", "--budget", budget)
    seconds, used = time.monotonic() - started, cpu_seconds() - used
    if not report["counterexample"]:
        return None
    if not report["edits"]:
        return "not mended", seconds, used
    text = mended(mistake.text, report["edits"])
    if text.split() == program.path.read_text().split():
        return "undone", seconds, used
    # Another edit may be just as right. A search with a seed that `why` has not seen decides.
    copy.write_text(text)
    again = stress(*subject, "--seed", 1000, "--iters", 3000, "--duration", "10s", "--no-shrink", "--no-causes")
    return "mended otherwise" if again["status"] == "passed" else "wrongly mended", seconds, used


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", metavar="FILE=PROBLEM", help="by default, those in scripts/programs")
    parser.add_argument("--each", type=int, default=10, help="mistakes for each language")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--budget", default="60s", help="passed on to stress")
    parser.add_argument("--jobs", help="passed on to stress")
    return parser.parse_args()


def chosen_programs(words: list[str]) -> list[Program]:
    programs = [Program(PROGRAMS / name, problem) for name, problem in OWN_PROGRAMS.items() if not words]
    for file, _, problem in (word.partition("=") for word in words):
        path = Path(file).resolve()
        if not (problem and path.is_file() and path.suffix in LANGUAGES):
            raise SystemExit(f"{file}: expected FILE=PROBLEM, with a file that ends in {', '.join(LANGUAGES)}")
        if len(path.read_text().splitlines()) < FEWEST_LINES:
            raise SystemExit(f"{file} has fewer than {FEWEST_LINES} lines")
        programs.append(Program(path, str(Path(problem).resolve()) if Path(problem).is_dir() else problem))
    return programs


def main() -> None:
    arguments = parse_arguments()
    programs, options = chosen_programs(arguments.programs), ["--jobs", arguments.jobs] if arguments.jobs else []
    results: list[tuple[str, float, float]] = []
    with scratch_folder():
        for program in programs:
            if stress(program.path, "--problem", program.problem, "--iters", 50, *options)["status"] != "passed":
                raise SystemExit(f"{program.path} does not pass as it is")
        table = Table("program", "line", "planted", "outcome", "seconds", "CPU seconds")
        for suffix in LANGUAGES:
            rng = random.Random(f"{arguments.seed}{suffix}")
            sources = [(it, mistakes(it.path.read_text(), rng)) for it in programs if it.path.suffix == suffix]
            wanted = len(results) + (arguments.each if sources else 0)
            while len(results) < wanted:
                program, planted = sources[len(results) % len(sources)]
                mistake = next(planted)
                if result := measure(program, mistake, arguments.budget, options):
                    results.append(result)
                    change = f"`{mistake.wrong}` for `{mistake.right}`".replace("|", "\\|")
                    table.row([program.path.name, mistake.line, change, result[0], *(f"{it:.1f}" for it in result[1:])])

    count = sum(outcome in ("undone", "mended otherwise") for outcome, _, _ in results)
    wall, cpu = statistics.median(it[1] for it in results), statistics.median(it[2] for it in results)
    print(f"\n{count} of {len(results)} mended. The median is {wall:.1f} s, and {cpu:.1f} s of CPU time.")
    if count < TARGET_SHARE * len(results) or wall >= TARGET_SECONDS:
        raise SystemExit("That misses the target.")


if __name__ == "__main__":
    main()
