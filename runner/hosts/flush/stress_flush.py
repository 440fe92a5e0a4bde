"""Runs a Python program so that SIGTERM flushes its output and ends it: `stress_flush.py SOURCE [ARGUMENT...]`.

What it then prints is what it had left in a buffer.
"""

import contextlib
import gc
import io
import os
import runpy
import signal
import sys


def flush_and_exit(*_: object) -> None:
    opened = [stream for stream in gc.get_objects() if issubclass(type(stream), io.IOBase)]
    for stream in [sys.stdout, *opened]:
        # It may be closed, or be the very stream that the program is reading.
        with contextlib.suppress(Exception):
            stream.flush()
    os._exit(0)


signal.signal(signal.SIGTERM, flush_and_exit)
del sys.argv[0]
sys.path[0] = os.getcwd()
runpy.run_path(sys.argv[0], run_name="__main__")
