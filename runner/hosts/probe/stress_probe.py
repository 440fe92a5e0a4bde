"""Experiments on a Python program, which `stress_host.py` sets up just before the program starts."""

from __future__ import annotations

import faulthandler
import os
import signal
import sys
import threading
import time
import traceback
from types import TracebackType

INTERVAL_SECONDS = 0.02
DEEPEST = 1_000_000
THREAD_STACK_BYTES = 1 << 30
FRAMES_SHOWN = 20


def sampler() -> None:
    if os.name == "nt":
        threading.Thread(target=sample_from_outside, args=[threading.get_ident()], daemon=True).start()
        return
    # A handler in Python would run only once a slow `x in list` is over, and so name a later line.
    faulthandler.register(signal.SIGPROF, all_threads=False)
    signal.setitimer(signal.ITIMER_PROF, INTERVAL_SECONDS, INTERVAL_SECONDS)


def sample_from_outside(thread: int) -> None:
    """For a system with no timer that signals."""
    while frame := sys._current_frames().get(thread):
        calls = [f'  File "{it.f_code.co_filename}", line {line}\n' for it, line in traceback.walk_stack(frame)]
        os.write(2, "".join(["Stack (most recent call first):\n", *calls[:FRAMES_SHOWN]]).encode())
        time.sleep(INTERVAL_SECONDS)


def deep_stack() -> None:
    """Sets the limits on recursion, and keeps the program from changing them."""
    sys.setrecursionlimit(DEEPEST)
    threading.stack_size(THREAD_STACK_BYTES)
    vars(sys).update(setrecursionlimit=lambda _: None, excepthook=report)
    vars(threading).update(stack_size=lambda *_: 0, excepthook=report_from_thread)


def report_from_thread(raised: threading.ExceptHookArgs) -> None:
    if raised.exc_value and raised.exc_type is not SystemExit:
        report(raised.exc_type, raised.exc_value, raised.exc_traceback)


def report(kind: type[BaseException], error: BaseException, calls: TracebackType | None) -> None:
    frames = []
    while calls:
        frames.append(calls)
        calls = calls.tb_next
    # Recursion through C has a lower limit of its own. To reach that says nothing about the depth.
    if kind is not RecursionError or len(frames) > DEEPEST // 4:
        traceback.print_exception(kind, error, frames[-FRAMES_SHOWN:][0])
    # To free a million frames would take a second.
    os._exit(1)
