"""Saving many tables' steps, and their notes of what is on screen, in one commit."""

import asyncio
import logging
from typing import NamedTuple

from bot.clock import Clock
from bot.core import Shown
from bot.match.state import Playing
from bot.service.tasks import Tasks
from bot.store import matches
from bot.store.database import Database

log = logging.getLogger(__name__)

# A commit is synced to the disk, which costs more than the rows in it. A step's time on screen includes this wait.
GATHER_SECONDS = 0.2
# A press may have to wait for one commit, so a commit stays within a few milliseconds.
MAX_WRITES = 200


class ShownNote(NamedTuple):
    id: int
    shown: Shown


class Batch:
    """A table retries alone any write that the batch did not save, so a bad row fails only its own table."""

    def __init__(self, database: Database, tasks: Tasks, clock: Clock) -> None:
        self._database = database
        self._tasks = tasks
        self._clock = clock
        self._waiting: list[tuple[Playing | ShownNote, asyncio.Future[bool]]] = []
        self._task: asyncio.Task[None] | None = None
        self._last_writers: set[int] = set()

    async def save(self, write: Playing | ShownNote) -> bool:
        """Save a match that took a step, or a note. Returns whether it is known to be saved."""
        saved: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((write, saved))
        if not self._task or self._task.done():
            self._task = self._tasks.start(self._run(), "batch")
        return await saved

    async def _run(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:MAX_WRITES], self._waiting[MAX_WRITES:]
            saved = await self._commit([write for write, _ in batch])
            for (_, future), outcome in zip(batch, saved, strict=True):
                if not future.cancelled():
                    future.set_result(outcome)
            writers = {write.id for write, _ in batch}
            alone, self._last_writers = len(writers | self._last_writers) == 1, writers
            # A table that writes alone has nobody to share a commit with, and after a full batch more are waiting.
            if not alone and len(batch) < MAX_WRITES:
                await self._clock.sleep(GATHER_SECONDS)

    async def _commit(self, writes: list[Playing | ShownNote]) -> list[bool]:
        try:
            async with self._database.write() as connection:
                free = await matches.lock_free_rows(connection, [write.id for write in writes])
                steps = [write for write in writes if isinstance(write, Playing) and write.id in free]
                notes = dict(write for write in writes if isinstance(write, ShownNote) and write.id in free)
                stepped = await matches.save_steps(connection, steps) if steps else set()
                if notes:
                    await matches.TABLE.save_shown(connection, notes)
        except Exception as error:
            log.debug("a batch of %d writes failed, and each is tried alone: %s", len(writes), error)
            return [False] * len(writes)
        return [write.id in (notes if isinstance(write, ShownNote) else stepped) for write in writes]
