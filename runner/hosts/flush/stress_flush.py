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
import threading
import time


def flush_and_exit(*_: object) -> None:
    opened = [stream for stream in gc.get_objects() if issubclass(type(stream), io.IOBase)]
    for stream in [sys.stdout, *opened]:
        # It may be closed. The stream that the program is reading is locked.
        with contextlib.suppress(Exception):
            if stream.writable():
                stream.flush()
    os._exit(0)


def await_file() -> None:
    while not os.path.exists(".stress-flush"):
        time.sleep(0.05)
    flush_and_exit()


if os.name == "nt":
    # Windows has no SIGTERM, so stress makes a file.
    threading.Thread(target=await_file, daemon=True).start()
signal.signal(signal.SIGTERM, flush_and_exit)
del sys.argv[0]
sys.path[0] = os.getcwd()
runpy.run_path(sys.argv[0], run_name="__main__")
