#!/usr/bin/env python3
"""Shows that a program for each killer is caught on five seeds, and that its hardened twin passes. Needs g++."""

from pathlib import Path

from common import ROOT, Table, conclude, scratch_folder, search

PROGRAMS = ROOT / "cli" / "tests" / "programs" / "killers"
SEEDS = range(11, 16)
LIST = "n: 1..2e5; a[n]: 1..1e9"
GRAPH = "n: 2..1e5, m: n-1..1e5; repeat m { u: 1..n, v: 1..n, w: 1..1e9 }; require connected(u, v)"
# What is attacked, its program, the table that the program is to use, and the input.
TARGETS = (
    ("`unordered_map`", "unordered.cpp", "", LIST),
    ("Python's `dict`", "tables.py", "dict", LIST),
    ("Python's `set`", "tables.py", "set", LIST),
    ("median-of-three quicksort", "quicksort.cpp", "", LIST),
    ("dual-pivot quicksort", "dual_pivot.cpp", "", LIST),
    ("SPFA", "spfa.cpp", "", GRAPH),
    ("a hash modulo 2⁶⁴", "hash.cpp", "", 't[1..1e5]: "a-z"; p[1..1e5]: "a-z"'),
)
KINDS = {"hash-collisions", "sort-killer", "spfa-killer"}


def measure(table: Table, target: str, name: str, container: str, spec: str) -> None:
    text = (PROGRAMS / name).read_text().replace('False, "dict"', f'False, "{container}"')
    weak, twin = Path(name), Path(f"hardened_{name}")
    weak.write_text(text)
    twin.write_text(text.replace("= false", "= true", 1).replace("= False", "= True", 1))
    options = ["--spec", spec, "--iters", 200, "--time-limit", "0.4s", "--no-shrink"]
    found = [search(weak, twin, *options, seed=seed).get("counterexample") for seed in SEEDS]
    caught = sum(any(cause["kind"] in KINDS for cause in it["causes"]) for it in found if it)
    status = search(twin, twin, *options, seed=SEEDS[0])["status"]
    table.row([target, f"{caught} of {len(SEEDS)}", status], met=caught == len(SEEDS) and status == "passed")


def main() -> None:
    with scratch_folder():
        table = Table("made against", "caught by its killer", "the hardened twin")
        for target in TARGETS:
            measure(table, *target)
    conclude([table])


if __name__ == "__main__":
    main()
