"""Runs a Python program for stress: `stress_host.py MODE PURPOSE SOURCE [ARGUMENT...]`.

MODE is `check` (the syntax), `once`, or `serve` (compile once, and run for each request). PURPOSE is `solver`,
`generator` or `recorder`. With STRESS_FUNCTION set, the source is a function, which `function/stress_function.py`
makes into a program. With STRESS_TRIAL set, `trial/stress_trial.py` may give each run another text.
STRESS_PROBE names a function of `probe/stress_probe.py` to call first.
"""

from __future__ import annotations

import os
import sys

from stress_program import PACKAGES, compile_source, execute, hide_frames, host_depth, load, prepare


def compile_host() -> None:
    """Runs write no bytecode, so without this each of them would compile the host's modules again."""
    if not os.path.exists(vars(sys.modules["stress_program"])["__cached__"].replace("stress_program", "stress_host")):
        __import__("compileall").compile_dir(os.path.dirname(__file__), quiet=2)


def check(path: str, folder: str, site: str) -> None:
    """Prints the interpreter, another name for the file if it needs one, where modules are found, and if that lasts."""
    import importlib.machinery

    try:
        compile_source(path)
    except (SyntaxError, ValueError) as error:
        sys.excepthook(type(error), error.with_traceback(None), None)
        sys.exit(1)
    with open(path, "rb") as source:
        text = source.read()
    may_lack = any(name.encode() in text for name in (*PACKAGES, "Sorted"))
    if package := may_lack and __import__("stress_packages").missing_package(path, folder, site == "LeetCode"):
        sys.exit(f"It needs a package that this Python lacks. Install it: {sys.executable} -m pip install {package}")
    # Behind a version manager's shim, the real interpreter starts several times faster.
    print(sys.executable)
    # A file called queue.py would import itself in place of the library's module.
    shadows = importlib.machinery.PathFinder.find_spec(os.path.splitext(path)[0]) is not None
    print("Main.py" if shadows else "")
    print(os.pathsep.join(sys.path[1:]))
    print("" if may_lack else "lasting")


def main() -> None:
    _, mode, purpose, *arguments = sys.argv
    if mode == "check":
        compile_host()
        check(*arguments)
        return
    sys.argv = arguments
    # The program replaces `__main__`, so this module needs another name to stay alive.
    sys.modules["stress_host"] = sys.modules["__main__"]
    if purpose != "solver":
        __import__("stress_random").install(records=purpose == "recorder")
    if probe := os.environ.get("STRESS_PROBE"):
        __import__("stress_probe")
    if "STRESS_TRIAL" in os.environ:
        __import__("stress_trial").learn(arguments[0])
    code = load(arguments[0])
    server = __import__("stress_windows_server" if os.name == "nt" else "stress_server") if mode == "serve" else None
    sys.path[0] = os.getcwd()
    if server:
        server.serve(code)
    else:
        hide_frames(host_depth())
        if probe:
            getattr(sys.modules["stress_probe"], probe)()
        sys.exit(execute(prepare(code)))


if __name__ == "__main__":
    if os.name == "nt":
        __import__("stress_windows").run_as_on_a_judge(main)
    else:
        main()
