"""Times commands in turns, and gives each ratio its row in a table."""

import statistics
import subprocess
import time
from collections.abc import Callable

from common import Table

ROUNDS = 5
SEED = 7


def in_turns(*measures: Callable[[], float], rounds: int = ROUNDS) -> list[float]:
    """The median of each measure. Taking turns spreads the machine's noise over all of them."""
    samples = [[measure() for measure in measures] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*samples, strict=True)]


def wall_time(*command: object, status: int = 0) -> float:
    started = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    if done.returncode != status:
        raise SystemExit(f"{command} exited with {done.returncode}:\n{done.stdout}{done.stderr}")
    return seconds


def at_least(table: Table, what: str, figures: str, ratio: float, target: float) -> None:
    table.row([what, figures, f"{ratio:,.2f}×", f"≥ {target:,}×"], met=ratio >= target)


def at_most(table: Table, what: str, figures: str, ratio: float, target: float) -> None:
    table.row([what, figures, f"{ratio:,.2f}×", f"≤ {target:,}×"], met=ratio <= target)
