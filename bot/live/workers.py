"""The running workers of one kind, by id."""

import asyncio
from collections.abc import Iterator
from typing import Generic, TypeVar

from bot.live.worker import Worker

STOP_SECONDS = 2

W = TypeVar("W", bound=Worker)


class Workers(Generic[W]):
    def __init__(self) -> None:
        self._running: dict[int, tuple[W, asyncio.Task[None]]] = {}
        self._stopped = False

    def __len__(self) -> int:
        return len(self._running)

    def __iter__(self) -> Iterator[W]:
        return (worker for worker, _ in self._running.values())

    def get(self, key: int) -> W | None:
        return self._running[key][0] if key in self._running else None

    def start(self, key: int, worker: W) -> bool:
        """Returns False if one with that id is running, or if the bot is stopping."""
        if self._stopped or key in self._running:
            return False
        task = asyncio.create_task(worker.run(), name=worker.name)
        task.add_done_callback(lambda _: self._running.pop(key))
        self._running[key] = worker, task
        return True

    async def stop(self) -> None:
        self._stopped = True
        # Cancelling once is not enough: discord.py sits out a spent rate limit even as it is cancelled.
        while tasks := [task for _, task in self._running.values() if task.cancel()]:
            await asyncio.wait(tasks, timeout=STOP_SECONDS)
