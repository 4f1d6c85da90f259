"""The event loop and the garbage collector, set up for many tables."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

# With Python's default of 700, the objects of frames in flight are collected again and again, and then promoted.
OBJECTS_BETWEEN_COLLECTIONS = 20_000


def run(main: Coroutine[Any, Any, None]) -> None:
    # What the imports made lives for good, so no collection needs to look at it.
    gc.freeze()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)
