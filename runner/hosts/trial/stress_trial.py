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
LONG_PROGRAM = 1500
DEFINITIONS = (b"def ", b"class ", b"@")
RUN_PIECES = compile(
    f"for __piece in __import__({__name__!r}).pieces: exec(__piece)", SCRIPT, "exec", dont_inherit=True
)

open_notes: list[int] = []
values_noted = 0
last_script: dict[bytes, CodeType] = {}
unedited: dict[bytes, CodeType] = {}
pieces: list[CodeType] = []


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
        pieces[:] = compiled_pieces(text) if unedited else []
        last_script[text] = RUN_PIECES if pieces else load(SCRIPT)
    return last_script[text]


def split(text: bytes) -> list[bytes]:
    """Each function and class at the top level is a piece, and so is the code between two of them."""
    found, last = [b""], b""
    for line in text.splitlines(keepends=True):
        if line[:1].isalpha() or line.startswith(b"@"):
            if not last.startswith(b"@") and (line.startswith(DEFINITIONS) or last.startswith(DEFINITIONS)):
                found.append(b"")
            last = line
        found[-1] += line
    return found


def compiled_pieces(text: bytes) -> list[CodeType]:
    """Only an edited piece is compiled anew. There are none if the text was cut in a string, or does not compile."""
    try:
        return [unedited.get(it) or compile(it, SCRIPT, "exec", dont_inherit=True) for it in split(text)]
    except SyntaxError:
        return []


def learn(path: str) -> None:
    """Compiles the pieces of a long program. Most of such a one is a library that its author pastes everywhere."""
    with open(path, "rb") as source:
        text = source.read()
    if len(text) > LONG_PROGRAM and b"__future__" not in text and "STRESS_FUNCTION" not in os.environ:
        unedited.update(zip(split(text), compiled_pieces(text)))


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
