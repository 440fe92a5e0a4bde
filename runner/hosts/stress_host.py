"""Runs a Python program for stress: `stress_host.py MODE PURPOSE SOURCE [ARGUMENT...]`.

MODE is `check` (the syntax), `once`, or `serve` (compile once and fork for each case, by the protocol
in docs/architecture.md). PURPOSE is `solver`, `generator` or `recorder`. With STRESS_FUNCTION set,
the source is a function, which `function/stress_function.py` makes into a program. With STRESS_TRIAL
set, `trial/stress_trial.py` may give each run another text.
"""

from __future__ import annotations

import atexit
import gc
import os
import sys
from types import CodeType, ModuleType

REQUESTS, REPLIES = 200, 201
NO_SEED = -1

# Importing these has no side effect, so the host can do it once for all runs.
PRELOADED = {
    *("array", "bisect", "collections", "copy", "dataclasses", "datetime", "decimal", "enum", "fractions", "functools"),
    *("heapq", "io", "itertools", "math", "operator", "pprint", "queue", "random", "re", "string", "threading"),
    *("time", "typing"),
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


def on_trial(code: CodeType) -> CodeType:
    trial = sys.modules.get("stress_trial")
    return trial.begin(code, load) if trial else code


def check(path: str) -> None:
    """Prints the interpreter, another name for the file if it needs one, and where modules are found."""
    import importlib.machinery

    try:
        compile_source(path)
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    # Behind a version manager's shim, the real interpreter starts several times faster.
    print(sys.executable)
    # A file called queue.py would import itself in place of the library's module.
    shadows = importlib.machinery.PathFinder.find_spec(os.path.splitext(path)[0]) is not None
    print("Main.py" if shadows else "")
    print(os.pathsep.join(sys.path[1:]))


def prepare(purpose: str) -> None:
    if probe := os.environ.get("STRESS_PROBE"):
        getattr(sys.modules["stress_probe"], probe)()
    if purpose != "solver":
        stress_random = sys.modules["stress_random"]
        # The seed is the last argument. A generator of one fixed input gets none.
        stress_random.seed_by_default(int(sys.argv[-1]) if sys.argv[-1].isdecimal() else 0)
        if purpose == "recorder":
            stress_random.record()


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
        if stream is not None and not getattr(stream, "closed", False):
            stream.flush()


def shut_down() -> None:
    """Does the part of the interpreter's shutdown that can print, at a fraction of its cost."""
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    flush_output()
    # Files that the program opened and never closed are flushed as they are freed.
    sys.stdout = sys.__stdout__
    del sys.modules["__main__"]
    gc.collect()
    flush_output()


def reply(*fields: int) -> None:
    os.write(REPLIES, b"".join(field.to_bytes(8, sys.byteorder, signed=True) for field in fields))


def has_strays() -> bool:
    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:
        return False
    return True


def run_forked(code: CodeType, purpose: str) -> None:
    status = 1
    try:
        os.close(REQUESTS)
        os.close(REPLIES)
        prepare(purpose)
        outcome = execute(on_trial(code))
        shut_down()
        status = outcome
    finally:
        os._exit(status)


def serve(code: CodeType, purpose: str) -> None:
    for name in sorted(PRELOADED.intersection(code.co_names)):
        __import__(name)
    # A program runs one call further down, in `run_forked`.
    hide_frames(host_depth() + 1)
    # Frozen objects are skipped by the collector, so a child does not have to copy their pages.
    gc.collect()
    gc.freeze()
    reply(os.getpid(), 0, 0, 0)
    while request := os.read(REQUESTS, 8):
        seed = int.from_bytes(request, sys.byteorder, signed=True)
        if seed != NO_SEED:
            sys.argv[-1] = str(seed)
        child = os.fork()
        if child == 0:
            run_forked(code, purpose)
        _, status, usage = os.wait4(child, 0)
        reply(status, int((usage.ru_utime + usage.ru_stime) * 1e6), usage.ru_maxrss, has_strays())


def main() -> None:
    _, mode, purpose, *arguments = sys.argv
    if mode == "check":
        check(arguments[0])
        return
    sys.argv = arguments
    # The program replaces `__main__`, so this module needs another name to stay alive.
    sys.modules["stress_host"] = sys.modules["__main__"]
    if purpose != "solver":
        __import__("stress_random")
    if "STRESS_PROBE" in os.environ:
        __import__("stress_probe")
    if "STRESS_TRIAL" in os.environ:
        __import__("stress_trial")
    code = load(arguments[0])
    sys.path[0] = os.getcwd()
    if mode == "serve":
        serve(code, purpose)
    else:
        hide_frames(host_depth())
        prepare(purpose)
        sys.exit(execute(on_trial(code)))


if __name__ == "__main__":
    main()
