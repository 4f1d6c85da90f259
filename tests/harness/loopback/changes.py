"""Waiting on a condition."""

import asyncio
import inspect
from contextlib import suppress


class Changes:
    def __init__(self, recheck_seconds=None):
        self._event = asyncio.Event()
        self._recheck_seconds = recheck_seconds

    def notify(self):
        self._event.set()
        self._event.clear()

    async def until(self, condition, timeout=10):
        """Return the first truthy value of `condition()`, or raise `TimeoutError`."""
        clock = asyncio.get_running_loop().time
        deadline = clock() + timeout
        while not (value := condition()):
            left = deadline - clock()
            if left <= 0:
                raise TimeoutError(f"Still false after {timeout} s: {describe(condition)}")
            with suppress(TimeoutError):
                async with asyncio.timeout(min(left, self._recheck_seconds or left)):
                    await self._event.wait()
        return value


def describe(condition):
    try:
        return inspect.getsource(condition).strip()
    except (OSError, TypeError):
        return repr(condition)
