"""Lets each run of a Python program try another text. It reads the order that runner/src/api/trial.rs writes."""

from __future__ import annotations

import os
import signal
import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

ORDER, SCRIPT, LINES = ".stress-trial", ".stress-script", ".stress-lines"

MOST_VALUES, LONGEST_VALUE = 2000, 80
# Printing any other type could run the program's own code.
SHOWN_TYPES = {"int", "float", "bool", "str", "list", "tuple", "set", "dict", "deque", "defaultdict", "Counter"}

open_notes: list[int] = []
values_noted = 0
last_script: dict[bytes, CodeType] = {}


def begin(code: CodeType, load: Callable[[str], CodeType]) -> CodeType:
    """The code that this run is to execute in place of `code`."""
    global values_noted
    values_noted = 0
    if not os.path.exists(ORDER):
        return code
    with open(ORDER, "rb", buffering=0) as order:
        _, micros, takes_notes = map(int, order.read().split())
    if os.path.exists(SCRIPT):
        code = script_code(load)
    if takes_notes:
        note_lines(code.co_filename)
    # Most edits end in an exception, and nobody reads its traceback.
    sys.excepthook = lambda *_: None
    stop_after(micros / 1e6)
    return code


def script_code(load: Callable[[str], CodeType]) -> CodeType:
    """Compiling takes longer than most runs, and an edit that shows promise is run on many tests in a row."""
    with open(SCRIPT, "rb", buffering=0) as script:
        text = script.read()
    if text not in last_script:
        last_script.clear()
        last_script[text] = load(SCRIPT)
    return last_script[text]


def end() -> None:
    """Undoes `begin`, for a process that goes on to another run."""
    stop_after(0)
    sys.excepthook = sys.__excepthook__
    sys.settrace(None)
    while open_notes:
        os.close(open_notes.pop())


def stop_after(seconds: float) -> None:
    """Windows has no such timer, so there stress ends the run a little later."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def watch(line: int, names: str) -> None:
    """Notes the values that these variables have in the caller."""
    global values_noted
    caller = sys._getframe(1)
    for name in names.split() if open_notes and values_noted < MOST_VALUES else []:
        values_noted += 1
        value = caller.f_locals.get(name, caller.f_globals.get(name))
        is_short = value.bit_length() < 256 if isinstance(value, int) else sys.getsizeof(value) < 1024
        if type(value).__name__ in SHOWN_TYPES and is_short:
            text = str(value).lower() if isinstance(value, bool) else str(value).replace("\n", " ")
            if len(text) <= LONGEST_VALUE:
                os.write(open_notes[-1], f"{line} {name} {text}\n".encode(errors="replace"))


def note_lines(path: str) -> None:
    """Writes each line as soon as it is first reached, so that a crash or a kill loses nothing."""
    notes = os.open(LINES, os.O_WRONLY | os.O_CREAT, 0o600)
    open_notes.append(notes)
    noted: set[int] = set()

    def on_line(frame: FrameType, _event: str, _argument: object) -> Any:
        if (line := frame.f_lineno or 0) not in noted:
            noted.add(line)
            os.write(notes, b"%d\n" % line)
        return on_line

    def on_call(frame: FrameType, _event: str, _argument: object) -> Any:
        return on_line if frame.f_code.co_filename == path else None

    if "threading" in sys.modules:
        sys.modules["threading"].settrace(on_call)
    sys.settrace(on_call)
