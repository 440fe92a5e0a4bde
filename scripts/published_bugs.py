#!/usr/bin/env python3
"""Reproduces the two published hide-and-seek bugs: from 20 seeds, and from a large failing input."""

from common import SEEDS, Table, conclude, one_line, search, stress

PUBLISHED = (
    ("start-equals-destination", "77777 77777\n", "0 0\n"),
    ("duplicate-level-node", "0 100000\n", "0 3\n"),
)


def main() -> None:
    table = Table("bug", "smallest case", "seeds that end there", "`stress shrink`")
    for bug, large, smallest in PUBLISHED:
        subject = ("--problem", "hide-and-seek", "--solver", bug)
        found = [search(*subject, seed=seed)["counterexample"] for seed in SEEDS]
        exact = sum(bool(case) and case["input"] == smallest for case in found)
        shrunk = stress("shrink", *subject, "--no-save", stdin=large)["counterexample"]["input"]
        cells = [f"`{bug}`", one_line(smallest), f"{exact}/{len(SEEDS)}", f"{one_line(large)} to {one_line(shrunk)}"]
        table.row(cells, met=exact == len(SEEDS) and shrunk == smallest)
    conclude([table])


if __name__ == "__main__":
    main()
