"""Gives a program on Windows what it has on a judge: a large stack, `/dev/stdin` and `resource`."""

from __future__ import annotations

import builtins
import ctypes
import os
import sys
import threading
from collections.abc import Callable
from types import ModuleType

assert sys.platform == "win32"

STACK_IS_A_RESERVATION = 0x10000
# Windows' Python refuses a larger stack for a thread.
LARGEST_THREAD_STACK = (256 << 20) - 4096

kernel = ctypes.WinDLL("kernel32", use_last_error=True)


def run_as_on_a_judge(main: Callable[[], None]) -> None:
    imitate_linux()
    raised: list[BaseException] = []

    def run(_argument: int) -> int:
        # Python takes a thread that it has not started for a daemon, and with it every thread that this one starts.
        vars(threading.current_thread())["_daemonic"] = False
        try:
            main()
        except BaseException as error:
            raised.append(error)
        return 0

    # The main thread has about 2 MB, and one of Python's own would commit the whole of its stack at once.
    start = ctypes.WINFUNCTYPE(ctypes.c_ulong, ctypes.c_void_p)(run)
    stack = ctypes.c_size_t(int(os.environ.get("STRESS_STACK", "0")))
    kernel.CreateThread.restype = ctypes.c_void_p
    thread = kernel.CreateThread(None, stack, start, None, STACK_IS_A_RESERVATION, None)
    if not thread:
        raise ctypes.WinError(ctypes.get_last_error())
    kernel.WaitForSingleObject(ctypes.c_void_p(thread), -1)
    if raised:
        raise raised[0]


def imitate_linux() -> None:
    real_open, real_stack_size = open, threading.stack_size
    vars(builtins)["open"] = lambda file, *rest, **named: real_open(
        os.dup(0) if file == "/dev/stdin" else file, *rest, **named
    )
    vars(threading)["stack_size"] = lambda size=0: real_stack_size(min(size, LARGEST_THREAD_STACK))
    # Programs import it to raise the limit on a stack that is as large as it can be already.
    resource = sys.modules["resource"] = ModuleType("resource")
    vars(resource).update(RLIMIT_STACK=3, RLIM_INFINITY=-1, getrlimit=lambda _: (-1, -1), setrlimit=lambda *_: None)
