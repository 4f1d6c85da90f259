"""Work in the background: starting it, letting it sleep, and stopping it."""

import asyncio
from collections.abc import Coroutine
from typing import Any

from bot.clock import Clock

STOP_SECONDS = 2


class Tasks:
    """Every task that outlives the interaction which began it."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None], name: str) -> asyncio.Task[None]:
        task = asyncio.create_task(work, name=name)
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        if self._stopped:
            task.cancel()
        return task

    async def stop(self) -> None:
        """Call this before the database closes, or the process hangs."""
        self._stopped = True
        # Cancelling once is not enough: discord.py sits out a spent rate limit even as it is cancelled.
        while tasks := [task for task in self._running if task.cancel()]:
            await asyncio.wait(tasks, timeout=STOP_SECONDS)


class Sleeper:
    """A sleep that another task can cut short."""

    def __init__(self, clock: Clock) -> None:
        self.woken = False
        """Clear this before reading the state, so that a change made meanwhile is not slept through."""
        self._clock = clock
        self._timeout: asyncio.Timeout | None = None

    def wake(self) -> None:
        self.woken = True
        if self._timeout and not self._timeout.expired():
            self._timeout.reschedule(0)

    async def sleep(self, seconds: float) -> None:
        if self.woken or seconds <= 0:
            return
        try:
            async with asyncio.timeout(None) as self._timeout:
                await self._clock.sleep(seconds)
        except TimeoutError:
            pass
        finally:
            self._timeout = None
