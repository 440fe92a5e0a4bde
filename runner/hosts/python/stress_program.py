"""Runs compiled code as the interpreter runs a script, from its start to its shutdown."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType

# What a judge may have, by the name that is imported and the name that pip knows. Any other name may be a typo.
PACKAGES = {
    **{name: name for name in ("numpy", "scipy", "sympy", "numba", "networkx", "pandas", "sortedcontainers")},
    **{"atcoder": "ac-library-python", "more_itertools": "more-itertools", "bitarray": "bitarray"},
}
DEPTH_PROBE = """
def descend(depth):
    try:
        return descend(depth + 1)
    except RecursionError:
        return depth
depth = descend(2)
"""


def compile_source(path: str) -> CodeType:
    with open(path, "rb") as source:
        return compile(source.read(), os.path.abspath(path), "exec", dont_inherit=True)


def load(path: str) -> CodeType:
    if function := os.environ.get("STRESS_FUNCTION"):
        code: CodeType = __import__("stress_function").wrap(os.path.abspath(path), function)
        return code
    return compile_source(path)


def prepare(code: CodeType) -> CodeType:
    """Readies the helpers that the host has loaded for one run, and returns the code to run."""
    if stress_random := sys.modules.get("stress_random"):
        # The seed is the last argument. A generator of one fixed input gets none.
        stress_random.begin(int(sys.argv[-1]) if sys.argv[-1].isdecimal() else 0)
    trial = sys.modules.get("stress_trial")
    return trial.begin(code, load) if trial else code


def host_depth() -> int:
    """How much of the recursion limit the host uses up, when it runs a program from the caller's depth."""
    # Versions differ in what they count, so this recurses until it fails, as a program would.
    scope: dict[str, int] = {}
    exec(DEPTH_PROBE, scope)
    return sys.getrecursionlimit() - scope["depth"]


def hide_frames(count: int) -> None:
    """Raises the recursion limit by the host's `count` frames, so that the program overflows where it would alone."""
    real_get, real_set = sys.getrecursionlimit, sys.setrecursionlimit

    def set_limit(limit: int, /) -> None:
        real_set(limit + count if isinstance(limit, int) and 0 < limit < 2**31 - count else limit)

    set_limit(real_get())
    vars(sys).update(getrecursionlimit=lambda: real_get() - count, setrecursionlimit=set_limit)
    if "threading" in sys.modules:
        # A new thread has none of the host's frames, so it gets as many others.
        thread_class = sys.modules["threading"].Thread
        real_start = thread_class._bootstrap_inner

        def start(thread: object, frames: int = count) -> None:
            start(thread, frames - 1) if frames > 1 else real_start(thread)

        thread_class._bootstrap_inner = start


def execute(code: CodeType) -> int:
    """Runs the program as `__main__` and returns its exit status."""
    module = ModuleType("__main__")
    vars(module).update(__file__=code.co_filename, __builtins__=sys.modules["builtins"])
    sys.modules["__main__"] = module
    try:
        exec(code, vars(module))
    except SystemExit as stop:
        if stop.code is None or isinstance(stop.code, int):
            return (stop.code or 0) & 0xFF
        print(stop.code, file=sys.stderr)
        return 1
    except BaseException as error:
        programs_own = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(programs_own), programs_own)
        return 1
    return 0


def flush_output() -> None:
    for stream in (sys.stdout, sys.stderr, sys.__stdout__):
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        except ValueError:
            # The program has detached its buffer, to wrap that in another encoding.
            continue


def shut_down(frees_objects: bool = True) -> None:
    """Does the part of the interpreter's shutdown that can print, at a fraction of its cost."""
    # On Windows this is not the main thread, and a warm run can start no other.
    if "threading" in sys.modules and os.name != "nt":
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_output()
    # Files that the program opened and never closed are flushed as they are freed.
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    del sys.modules["__main__"]
    sys.modules.pop("solution", None)
    if frees_objects:
        gc.collect()
        flush_output()
