"""When the bot was up for each shard: connected, awake, sure of the time, and able to save a press."""

import logging
from collections.abc import Callable
from math import inf
from typing import NamedTuple

from bot.bugs import report_bug
from bot.clock import Clock
from bot.service.tasks import Sleeper
from bot.settings import shard_of
from bot.store import uptimes
from bot.store.database import Database, Unavailable

log = logging.getLogger(__name__)

SAVE_SECONDS, RETRY_SECONDS = 60, 5
STALL_SECONDS = 5
"""A process that stood still for this long has missed Discord's 3 s for an answer."""
SILENCE_SECONDS, DEAD_GATEWAY_SECONDS = 60, 2 * 60
"""Discord drops a connection that is silent for the first, and discord.py may take the second to notice."""


class Since(NamedTuple):
    time: float
    monotonic: float


NEVER = Since(inf, inf)


class Uptime:
    """Only saved periods and the present unbroken one count as up, so any doubt gives members time back."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self.shard_count = 1
        self.listener: Callable[[], None] = lambda: None
        """Called when a shard goes online or offline, and when presses can be saved again."""
        self._database = database
        self._clock = clock
        self._sleeper = Sleeper(clock)
        self._connected: dict[int, Since] = {}
        self._awake = Since(-inf, -inf)
        self._saving_since = -inf
        self._has_saved = False
        self._checked_at: float | None = None
        """None unless `watch` is running."""

    def note(self, shard_count: int, shard: int, *, connected: bool) -> None:
        self._detect_stall()
        self.shard_count = shard_count
        if connected:
            self._connected.setdefault(shard, self._from_now(0))
        else:
            self._connected.pop(shard, None)
        self.listener()

    def note_failed_save(self) -> None:
        """Count the bot as down from its last saved uptime until a save succeeds with room left for a press."""
        if self._saving_since < inf:
            self._saving_since = inf
            self._sleeper.wake()

    def online_since(self, guild_id: int) -> float:
        """Since when the server's presses can arrive, on the monotonic clock. Infinite while they cannot."""
        self._detect_stall()
        connected = self._connected.get(shard_of(guild_id, self.shard_count), NEVER)
        return max(connected.monotonic, self._awake.monotonic)

    def up_since(self, guild_id: int) -> float:
        """Since when presses can both arrive and be saved, in seconds since 1970. Infinite while they cannot."""
        return self.up().get(shard_of(guild_id, self.shard_count), inf)

    def up(self) -> dict[int, float]:
        """The shards that are up, and since when."""
        self._detect_stall()
        now, whole = self._clock.now(), max(self._awake.time, self._saving_since)
        return {shard: since for shard, each in self._connected.items() if (since := max(each.time, whole)) <= now}

    async def downtime(self, guild_id: int, start: float) -> float:
        """The seconds from `start` until now in which the bot was not up for the server."""
        end = min(self.up_since(guild_id), self._clock.now())
        if end <= start:
            return 0
        async with self._database.read() as connection:
            return max(0, end - start - await uptimes.seconds_between(connection, guild_id, start, end))

    async def save(self) -> None:
        up, now, recovering = self.up(), self._clock.now(), self._saving_since == inf
        try:
            async with self._database.write() as connection:
                if recovering or not self._has_saved:
                    await uptimes.check_room(connection)
                for shard in list(self._connected):
                    await uptimes.note(connection, self.shard_count, shard, up.get(shard, now), now)
        except Unavailable:
            self._saving_since = inf
            raise
        self._has_saved = True
        if recovering and self._connected:
            self._saving_since = self._clock.now()
            self.listener()

    async def keep_saving(self) -> None:
        warned = False
        while True:
            self._sleeper.woken = False
            await self._sleeper.sleep(SAVE_SECONDS if self._saving_since < inf else 0)
            if self._saving_since == inf:
                await self._clock.sleep(RETRY_SECONDS)
            try:
                await self.save()
                warned = False
            except Unavailable as error:
                if not warned:
                    log.warning("deadlines wait, and their time is given back: the database is unavailable: %s", error)
                warned = True
            except Exception as error:
                report_bug("saving the uptime", error)

    async def watch(self) -> None:
        """Look at the clock each second, so that a longer gap shows that the process stood still."""
        self._checked_at = self._clock.now()
        while True:
            await self._clock.sleep(1)
            self._detect_stall()

    def _detect_stall(self) -> None:
        """Every query calls this first, since after the machine has slept any task may be the first to run."""
        before, gap = self._awake, 0.0
        if self._checked_at is not None:
            now = self._clock.now()
            gap, self._checked_at = now - self._checked_at, now
        if gap > SILENCE_SECONDS:
            self._connected = dict.fromkeys(self._connected, self._from_now(DEAD_GATEWAY_SECONDS))
        if not self._clock.confirmed:
            self._awake = NEVER
        elif abs(gap) > STALL_SECONDS or before == NEVER:
            self._awake = self._from_now(0)
        if self._awake != before:
            self.listener()

    def _from_now(self, seconds: float) -> Since:
        return Since(self._clock.now() + seconds, self._clock.monotonic() + seconds)
