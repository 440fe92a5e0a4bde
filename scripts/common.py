"""What the scripts share: the release binary, running it, and Markdown tables."""

import contextlib
import functools
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = ROOT / "scripts" / "programs"
PROBLEMS = ("shark", "hide-and-seek", "bread")
SEEDS = range(20)

Json = dict[str, Any]
Section = TypeVar("Section", bound=Callable[..., object])


@functools.cache
def binary() -> Path:
    """The binary that STRESS names, or else a fresh release build."""
    if named := os.environ.get("STRESS"):
        return Path(named).resolve()
    build = ["cargo", "build", "--release", "--locked", "--message-format=json-render-diagnostics"]
    messages = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return next(Path(path) for line in messages.splitlines() if (path := json.loads(line).get("executable")))


def stress(*arguments: object, stdin: str = "") -> Json:
    """The report of a command that passes or finds a counterexample."""
    command = [str(binary()), *map(str, arguments), "--json"]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        raise SystemExit(f"{command} exited with {done.returncode}:\n{done.stderr}")
    report: Json = json.loads(done.stdout)
    return report


def search(*arguments: object, seed: int) -> Json:
    """A search that depends on no saved case, and saves none."""
    return stress(*arguments, "--seed", seed, "--generated-only", "--no-save")


def chosen(sections: Sequence[Section]) -> list[Section]:
    """The sections that the command line names, or else all of them."""
    by_name = {section.__name__: section for section in sections}
    if unknown := set(sys.argv[1:]) - by_name.keys():
        raise SystemExit(f"there is no section {', '.join(unknown)}; the sections are {', '.join(by_name)}")
    return [by_name[name] for name in sys.argv[1:] or by_name]


@contextlib.contextmanager
def scratch_folder() -> Iterator[None]:
    """Works in an empty folder, with an empty build cache."""
    binary()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["STRESS_CACHE"] = f"{folder}/cache"
        yield


def edited(source: Path, edits: Iterable[Sequence[str]], name: str) -> Path:
    """A copy of a program, with each old text replaced by its new one."""
    text = source.read_text()
    for old, new in edits:
        if text.count(old) != 1:
            raise SystemExit(f"{name}: {old!r} is not in {source.name} exactly once")
        text = text.replace(old, new)
    program = Path(name + source.suffix)
    program.write_text(text)
    return program


def one_line(text: str) -> str:
    return "`" + " / ".join(text.splitlines()) + "`"


class Table:
    """Prints its rows as they are measured, and remembers the targets that they missed."""

    def __init__(self, *headings: str) -> None:
        self.misses = 0
        print()
        self.row(headings)
        self.row(["---"] * len(headings))

    def row(self, cells: Sequence[object], *, met: bool = True) -> None:
        self.misses += not met
        print("|", " | ".join(map(str, cells)) + ("" if met else " **missed**"), "|", flush=True)


def conclude(tables: Iterable[Table]) -> None:
    if misses := sum(table.misses for table in tables):
        raise SystemExit(f"\n{misses} missed")
