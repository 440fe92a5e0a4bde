"""The warm host for Python. It hands the cases to a resident for as long as that works, and otherwise forks for each.

A resident is a fork that runs case after case, each in a fresh `__main__`.
"""

from __future__ import annotations

import gc
import mmap
import os
import resource
import sys
from types import CodeType

from stress_program import compile_source, execute, hide_frames, host_depth, prepare, shut_down
from stress_protocol import MADE_NO_FILE, MOST_GROWTH_KB, REPLIES, REQUESTS, SHARED_PROCESS, SPENT, await_request, reply
from stress_reach import PURE_MODULES, Reach
from stress_reset import Reset

# Importing these has no side effect, so the host can do it once for all runs.
PRELOADED = {*PURE_MODULES, "decimal", "io", "random", "threading", "time"}
# A resident that ends after fewer runs than this has cost more than forks. Each one doubles the wait for the next.
WORTHWHILE_RUNS, LONGEST_WAIT = 2, 1024

# The places in `progress`, which a resident shares so that the server can reply for it if it dies.
IS_RUNNING, FINISHED_RUNS, EARLIER_MICROS, IS_HANDED_BACK = range(4)


def cpu_micros(usage: resource.struct_rusage) -> int:
    return int((usage.ru_utime + usage.ru_stime) * 1e6)


def peak_kb(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss >> 10 if sys.platform == "darwin" else usage.ru_maxrss


def has_strays() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def run_once(code: CodeType) -> int:
    os.close(REQUESTS)
    os.close(REPLIES)
    status = execute(prepare(code))
    shut_down()
    return status


def run_as_resident(code: CodeType, reach: Reach, progress: memoryview) -> int:
    reset = Reset(reach)
    flags = SHARED_PROCESS | (0 if reach.uses_descriptors else MADE_NO_FILE)
    most_kb = peak_kb(resource.getrusage(resource.RUSAGE_SELF)) + MOST_GROWTH_KB
    while True:
        reset.begin_run()
        status = execute(prepare(code))
        shut_down(reach.may_print_as_it_ends)
        is_as_new = reset.end_run()
        usage = resource.getrusage(resource.RUSAGE_SELF)
        progress[IS_RUNNING] = False
        reply(status << 8, cpu_micros(usage) - progress[EARLIER_MICROS], peak_kb(usage), flags)
        if not is_as_new or peak_kb(usage) > most_kb:
            return 0
        progress[FINISHED_RUNS] += 1
        progress[EARLIER_MICROS] = cpu_micros(usage)
        if await_request():
            progress[IS_HANDED_BACK] = True
            return 0
        progress[IS_RUNNING] = True


def serve(code: CodeType) -> None:
    source = compile_source(sys.argv[0])
    for name in sorted(PRELOADED.intersection(source.co_names)):
        __import__(name)
    # It takes a thousand times as long to import as a small case to run. A generator must seed it anew.
    if "numpy" in source.co_names and "stress_random" not in sys.modules:
        exec("try: import numpy\nexcept ImportError: pass", {})
    # A program runs one call further down.
    hide_frames(host_depth() + 1)
    # Through pipes it talks with an interactor, and must be a process that can be watched and stopped alone.
    reach = Reach.of(source, is_seeded="stress_random" in sys.modules) if sys.stdin.seekable() else None
    progress = memoryview(mmap.mmap(-1, 4 * 8)).cast("q")
    # Frozen objects are skipped by the collector, so a child does not have to copy their pages.
    gc.collect()
    gc.freeze()
    reply(os.getpid(), 0, 0, 0)

    forks_left, next_wait = 0, 1
    while True:
        is_afresh = progress[IS_HANDED_BACK] or await_request()
        progress[IS_RUNNING], progress[FINISHED_RUNS], progress[EARLIER_MICROS] = True, 0, 0
        progress[IS_HANDED_BACK] = False
        is_resident = not forks_left and not is_afresh
        child = os.fork()
        if child == 0:
            status = 1
            try:
                status = run_as_resident(code, reach, progress) if reach and is_resident else run_once(code)
            finally:
                os._exit(status)
        _, status, usage = os.wait4(child, 0)
        if progress[IS_RUNNING]:
            reply(status, cpu_micros(usage) - progress[EARLIER_MICROS], peak_kb(usage), SPENT * has_strays())
        if is_afresh or progress[IS_HANDED_BACK]:
            continue
        if forks_left:
            forks_left -= 1
        elif progress[FINISHED_RUNS] < WORTHWHILE_RUNS:
            forks_left, next_wait = next_wait, min(2 * next_wait, LONGEST_WAIT)
        else:
            next_wait = 1
