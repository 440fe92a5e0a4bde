"""Gives each run of a resident the interpreter as it was at first, and notices when that cannot be done."""

from __future__ import annotations

import gc
import io
import os
import sys

from stress_reach import Reach

# `typing` is slow to import, and only the type checker needs it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

STREAMS = ("stdin", "stdout", "stderr")
STREAM_NAMES = (*STREAMS, *(f"__{name}__" for name in STREAMS))
# Copies of the three streams' descriptors start here.
SPARE_STREAMS = 203


def reopened(first: Any, descriptor: int) -> io.TextIOWrapper:
    """A new stream like one that the interpreter opened as it started."""
    raw = io.FileIO(descriptor, "wb" if descriptor else "rb", closefd=False)
    raw.name = first.name
    size = raw._blksize  # type: ignore[attr-defined]
    buffer: Any = io.BufferedWriter(raw, size) if descriptor else io.BufferedReader(raw, size)
    stream = io.TextIOWrapper(buffer, first.encoding, first.errors, "\n", first.line_buffering)
    vars(stream)["mode"] = first.mode
    return stream


class Settings:
    """Those of the interpreter that a program may change."""

    def __init__(self) -> None:
        self.recursion_limit = sys.getrecursionlimit()
        self.most_digits = sys.get_int_max_str_digits() if hasattr(sys, "get_int_max_str_digits") else None

    def restore(self) -> None:
        sys.setrecursionlimit(self.recursion_limit)
        if self.most_digits is not None:
            sys.set_int_max_str_digits(self.most_digits)
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.DefaultContext)


class Reset:
    def __init__(self, reach: Reach) -> None:
        self.reach = reach
        self.streams = [getattr(sys, name) for name in STREAMS]
        self.last_streams: list[Any] = []
        self.arguments = sys.argv[:-1]
        self.last_argument = sys.argv[-1]
        self.settings = Settings()
        self.attributes = [(vars(it), dict(vars(it))) for it in reach.objects]
        for descriptor in range(len(STREAMS)):
            os.dup2(descriptor, SPARE_STREAMS + descriptor)

    def begin_run(self) -> None:
        if self.reach.changes_streams or not self.last_streams:
            self.last_streams = [reopened(first, descriptor) for descriptor, first in enumerate(self.streams)]
        self.use_streams(self.last_streams)

    def can_reuse_streams(self) -> bool:
        """Reads what the run has left of its input."""
        stdin, stdout, stderr = self.last_streams
        if self.reach.changes_streams or stdin.closed or stdout.closed or stderr.closed:
            return False
        try:
            stdin.read()
        except ValueError:
            return False
        return all(len(vars(it)) == 1 and not vars(it.buffer) for it in self.last_streams)

    def end_run(self) -> bool:
        """False if the run has changed something that cannot be put back."""
        if trial := sys.modules.get("stress_trial"):
            trial.end()
        if not self.can_reuse_streams():
            self.last_streams = []
        self.use_streams(self.streams)
        sys.argv[:] = [*self.arguments, self.last_argument]
        self.settings.restore()
        if self.reach.uses_descriptors:
            # A file that outlives its run would close its descriptor in the middle of a later one.
            if any(isinstance(it, io.FileIO) and it.closefd and not it.closed for it in gc.get_objects()):
                return False
            for descriptor in range(len(STREAMS)):
                os.dup2(SPARE_STREAMS + descriptor, descriptor)
        return all(now == before for now, before in self.attributes)

    @staticmethod
    def use_streams(streams: list[Any]) -> None:
        vars(sys).update(zip(STREAM_NAMES, streams * 2))
