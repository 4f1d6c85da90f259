"""When each shard could hear members' presses."""

from math import inf
from typing import NamedTuple

from bot.clock import Clock
from bot.settings import shard_of
from bot.store import uptimes
from bot.store.database import Database


class Connected(NamedTuple):
    since: float
    monotonic: float


class Uptime:
    def __init__(self, database: Database, clock: Clock) -> None:
        self.shard_count = 1
        self.connected: dict[int, Connected] = {}
        """By shard."""
        self._database = database
        self._clock = clock

    def note(self, shard_count: int, shard: int, *, connected: bool) -> None:
        self.shard_count = shard_count
        if connected:
            self.connected.setdefault(shard, Connected(self._clock.now(), self._clock.monotonic()))
        else:
            self.connected.pop(shard, None)

    def of(self, guild_id: int) -> Connected:
        """Since when the server's shard has been connected. That is infinite while it is not."""
        return self.connected.get(shard_of(guild_id, self.shard_count), Connected(inf, inf))

    async def save(self) -> None:
        """Call this each minute. The time since the last call counts as downtime if the process dies."""
        async with self._database.write() as connection:
            for shard, connected in list(self.connected.items()):
                await uptimes.note(connection, self.shard_count, shard, connected.since, self._clock.now())

    async def downtime(self, guild_id: int, start: float) -> float:
        """The seconds from `start` until now in which the server could not reach the bot."""
        end = min(self.of(guild_id).since, self._clock.now())
        if end <= start:
            return 0
        async with self._database.read() as connection:
            return max(0, end - start - await uptimes.seconds_between(connection, guild_id, start, end))
