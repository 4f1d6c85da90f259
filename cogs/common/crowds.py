"""Keeping a rush of presses out of the database's own queue."""

import asyncio

AT_ONCE = 3


def crowd_queue() -> asyncio.Semaphore:
    """A crowd waits here, with no time-out. In the database's queue it would be turned away, and delay the tables."""
    return asyncio.Semaphore(AT_ONCE)
