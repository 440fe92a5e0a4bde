"""The messages to and from stress. docs/architecture.md describes them."""

from __future__ import annotations

import os
import sys

if sys.platform == "win32":
    REQUESTS, REPLIES = (
        os.open(os.environ[it], os.O_RDWR | os.O_BINARY) for it in ("STRESS_REQUESTS", "STRESS_REPLIES")
    )
else:
    REQUESTS, REPLIES = 200, 201
# A request is a seed, -1 for none, or this for a run that shares no process.
AFRESH = -2
SPENT, DECLINED, SHARED_PROCESS, MADE_NO_FILE = 1, 2, 4, 8
# Peak memory never falls, so a resident that has grown by this much makes way for a new one.
MOST_GROWTH_KB = 8 << 10


def reply(*fields: int) -> None:
    os.write(REPLIES, b"".join([field.to_bytes(8, sys.byteorder, signed=True) for field in fields]))


def await_request() -> bool:
    """Waits for the next request, and tells if it is to be run afresh. Ends the process when there are no more."""
    request = os.read(REQUESTS, 8)
    if not request:
        os._exit(0)
    order = int.from_bytes(request, sys.byteorder, signed=True)
    if order >= 0:
        sys.argv[-1] = str(order)
    return order == AFRESH
