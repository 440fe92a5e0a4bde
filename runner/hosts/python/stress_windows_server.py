"""The warm host for Python on Windows. With no fork it is the resident itself, and declines any other program."""

from __future__ import annotations

import ctypes
import gc
import os
import sys
import time
from types import CodeType

from stress_program import compile_source, execute, hide_frames, host_depth, prepare, shut_down
from stress_protocol import DECLINED, MADE_NO_FILE, MOST_GROWTH_KB, SHARED_PROCESS, SPENT, await_request, reply
from stress_reach import Reach
from stress_reset import Reset

assert sys.platform == "win32"

THIS_PROCESS = ctypes.c_void_p(-1)


class MemoryCounters(ctypes.Structure):
    _fields_ = (("header", ctypes.c_uint32 * 2), ("peak", ctypes.c_size_t), ("rest", ctypes.c_size_t * 7))


def peak_kb() -> int:
    counters = MemoryCounters()
    ctypes.windll.kernel32.K32GetProcessMemoryInfo(THIS_PROCESS, ctypes.byref(counters), ctypes.sizeof(counters))
    return int(counters.peak) >> 10


def serve(code: CodeType) -> None:
    hide_frames(host_depth())
    reach = Reach.of(compile_source(sys.argv[0]), is_seeded="stress_random" in sys.modules)
    # No process id: the cases run in this process itself.
    reply(0, 0, 0, 0)
    await_request()
    if reach is None:
        reply(0, 0, 0, DECLINED | SPENT)
        os._exit(0)
    flags = SHARED_PROCESS | (0 if reach.uses_descriptors else MADE_NO_FILE)
    most_kb, reset = peak_kb() + MOST_GROWTH_KB, Reset(reach)
    # Frozen objects are skipped by the collection that ends each run.
    gc.collect()
    gc.freeze()
    while True:
        started = time.process_time()
        # The C library may remember that the last input had ended.
        os.lseek(0, 0, os.SEEK_SET)
        reset.begin_run()
        status = execute(prepare(code))
        shut_down()
        micros, used_kb = int((time.process_time() - started) * 1e6), peak_kb()
        is_spent = not reset.end_run() or used_kb > most_kb
        reply(status << 8, micros, used_kb, flags | SPENT * is_spent)
        await_request()
