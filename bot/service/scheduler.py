"""The one task that sleeps until the earliest stored deadline, and acts on it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.bugs import report_bug
from bot.clock import Clock
from bot.service.tasks import Sleeper, Tasks
from bot.service.uptime import Uptime
from bot.store import deadlines
from bot.store.database import Database, Unavailable
from bot.store.deadlines import Deadline

log = logging.getLogger(__name__)

# A press may queue behind this many actions for the database.
AT_ONCE = 10
# Poll at least this often, since another process may set a deadline.
LONGEST_SLEEP_SECONDS = 60
RETRY_SECONDS, LONGEST_RETRY_SECONDS = 10, 15 * 60


class Due(NamedTuple):
    """The argument of a deadline's action."""

    subject: int
    late_seconds: float
    down_seconds: float
    """How much of the wait the bot was down for."""
    up_seconds: float
    """How long the bot has been up without a break."""
    failures: int = 0
    """How often in a row the action has met a bug."""


DeadlineAction = Callable[[Due], Awaitable[float | None]]
"""Returns when to be called again, if at all. A crash may repeat the call, so check the stored state first."""


class Scheduler:
    def __init__(self, database: Database, uptime: Uptime, tasks: Tasks, clock: Clock) -> None:
        self.actions: dict[str, DeadlineAction] = {}
        self._low_priority: set[str] = set()
        self._database = database
        self._uptime = uptime
        self._tasks = tasks
        self._clock = clock
        self._sleeper = Sleeper(clock)
        self._acting: set[tuple[str, int]] = set()

    def add(self, kind: str, action: DeadlineAction, *, low_priority: bool = False) -> None:
        """`kind` is stored, so it must never change. `low_priority` is for bulk work that no member waits for."""
        self.actions[kind] = action
        if low_priority:
            self._low_priority.add(kind)

    async def set(self, connection: AsyncConnection, kind: str, subject: int, guild_id: int, at: float | None) -> None:
        """Set, move or clear a deadline, in the transaction that saves what it is for."""
        if at is None:
            await deadlines.clear(connection, kind, subject)
            return
        now = self._clock.now()
        await deadlines.put(connection, Deadline(kind, subject, guild_id, set_at=now, due_at=at, wake_at=at))
        if at - now < LONGEST_SLEEP_SECONDS:
            self._database.after_commit(connection, self.wake)

    def wake(self) -> None:
        self._sleeper.wake()

    async def run(self) -> None:
        while True:
            self._sleeper.woken = False
            try:
                seconds = await self.act_on_due()
            except Exception as error:
                report("looking for deadlines", error)
                seconds = RETRY_SECONDS
            await self._sleeper.sleep(seconds)

    async def act_on_due(self) -> float:
        """Run a few of the due deadlines, on the shards that are up. Returns the seconds until the next."""
        acting, shards = set(self._acting), list(self._uptime.up())
        async with self._database.read() as connection:
            until = self._clock.now() + LONGEST_SLEEP_SECONDS
            earliest = partial(deadlines.earliest, connection, self._uptime.shard_count, shards, until)
            found = await earliest(len(acting) + AT_ONCE, self.actions.keys() - self._low_priority)
            # This cap includes running actions, so that low-priority ones cannot starve the tables.
            found += await earliest(AT_ONCE, self._low_priority)
        waiting, now = [each for each in found if (each.kind, each.subject) not in acting], self._clock.now()
        if not (due := [each for each in waiting if each.wake_at <= now]):
            return min([LONGEST_SLEEP_SECONDS, *(each.wake_at - now for each in waiting)])
        self._acting.update((each.kind, each.subject) for each in due)
        # An action that waits for Discord keeps running in its task, and blocks no other.
        await asyncio.wait([self._tasks.start(self._act(each), "a deadline") for each in due], timeout=1)
        return 0

    async def _act(self, deadline: Deadline) -> None:
        try:
            await self._reschedule(deadline, await self.actions[deadline.kind](await self._due(deadline)), failures=0)
        except Exception as error:
            report(f"the {deadline.kind} deadline of {deadline.subject}", error)
            try:
                seconds = min(RETRY_SECONDS * 2 ** min(deadline.failures, 10), LONGEST_RETRY_SECONDS)
                await self._reschedule(
                    deadline, self._clock.now() + seconds, deadline.failures + (not isinstance(error, Unavailable))
                )
            except Exception:
                # The row is still due, and would be taken again at once.
                await self._clock.sleep(RETRY_SECONDS)
        finally:
            self._acting.discard((deadline.kind, deadline.subject))
            self.wake()

    async def _due(self, deadline: Deadline) -> Due:
        now, up_since = self._clock.now(), self._uptime.up_since(deadline.guild_id)
        down = await self._uptime.downtime(deadline.guild_id, deadline.set_at)
        return Due(deadline.subject, now - deadline.due_at, down, max(0, now - up_since), deadline.failures)

    async def _reschedule(self, deadline: Deadline, again_at: float | None, failures: int) -> None:
        async with self._database.write(deadline.guild_id) as connection:
            if again_at is None:
                await deadlines.remove(connection, deadline)
            else:
                await deadlines.put_off(connection, deadline, again_at, failures)


def report(what: str, error: Exception) -> None:
    if isinstance(error, Unavailable):
        log.warning("%s waits, and will retry: %s", what, error)
    else:
        report_bug(what, error)
