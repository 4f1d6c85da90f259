"""Requests that no frame should wait for."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.bugs import report_bug
from bot.delivery.errors import REQUEST_ERRORS


class Errands:
    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[None]] = set()

    def run(self, request: Callable[[], Awaitable[object]]) -> None:
        """Make the request in the background, once. It may fail."""

        async def attempt() -> None:
            try:
                with suppress(*REQUEST_ERRORS):
                    await request()
            except Exception as error:
                report_bug("a request in the background", error)

        task = asyncio.create_task(attempt())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
