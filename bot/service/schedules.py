"""Setting a server's weekly cup and daily post, and keeping each one's deadline in step with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.servers.refusal import ServerRefusal
from bot.servers.schedule import Schedule
from bot.servers.state import Server
from bot.service.matches import Caller
from bot.service.scheduler import Scheduler
from bot.features.puzzles.store import puzzles
from bot.store import schedules
from bot.store import servers
from bot.store.database import Database
from bot.store.schedules import KINDS, S


@dataclass(frozen=True, slots=True)
class Setting(Generic[S]):
    """A schedule as a manager has just left it, and what else that changed."""

    schedule: S
    replaced: S | None = None
    """What it was, if that had another time or channel."""
    new_zone: bool = False
    moved: tuple[Schedule, ...] = ()
    """The server's other schedules, if the zone is new."""


class ScheduleService:
    def __init__(self, database: Database, scheduler: Scheduler, clock: Clock) -> None:
        self._database = database
        self._scheduler = scheduler
        self._clock = clock

    async def get(self, kind: type[S], guild_id: int) -> S | None:
        async with self._database.read() as connection:
            return await schedules.find(connection, kind, guild_id)

    async def next_cup_at(self, guild_id: int) -> float | None:
        async with self._database.read() as connection:
            return await schedules.next_cup_at(connection, guild_id)

    async def configure(
        self, kind: type[S], caller: Caller, changes: Mapping[str, Any], require_room: Callable[[Server, int], None]
    ) -> Setting[S]:
        """`changes` names fields of `kind`. Any change ends a pause, and none only reads it."""
        async with self._database.write(caller.guild_id) as connection:
            old = await schedules.find(connection, kind, caller.guild_id)
            if old and not changes:
                return Setting(old)
            server = await servers.ensure(connection, caller.guild_id)
            new = replace(old, **changes, language=caller.language) if old else first(kind, server, caller, changes)
            new = new.resumed()
            # Any other change keeps the date, so that what waits for its channel can be sent to another.
            if not (old and old.running and old.timing == new.timing):
                new = new.planned(self._clock.now())
            if new.enabled:
                require_room(server, new.channel_id)
            moved = await self._change_zone(connection, server, new) if new.zone != server.zone else ()
            await self.save(connection, new)
        replaced = old if old and (old.timing, old.channel_id) != (new.timing, new.channel_id) else None
        return Setting(new, replaced, new.zone != (server.zone or "UTC"), moved)

    async def change(self, kind: type[S], guild_id: int, transition: Callable[[S], S]) -> None:
        async with self._database.write(guild_id) as connection:
            if latest := await schedules.find(connection, kind, guild_id):
                await self.save(connection, transition(latest))

    async def skip(self, seen: Schedule) -> None:
        async with self._database.write(seen.guild_id) as connection:
            await self.move_on(connection, seen)

    async def move_on(self, connection: AsyncConnection, seen: Schedule) -> bool:
        """Returns False if a manager has changed it since it was seen."""
        if await schedules.find(connection, type(seen), seen.guild_id) != seen:
            return False
        await self.save(connection, seen.moved_on(self._clock.now()))
        return True

    async def save(self, connection: AsyncConnection, schedule: Schedule) -> None:
        await schedules.save(connection, schedule)
        guild_id, at = schedule.guild_id, schedule.next_at if schedule.running else None
        await self._scheduler.set(connection, KINDS[type(schedule)].deadline, guild_id, guild_id, at)

    async def _change_zone(self, connection: AsyncConnection, server: Server, new: Schedule) -> tuple[Schedule, ...]:
        """Give the server that one's zone. Returns its other schedules, which keep their local times."""
        await puzzles.keep_open(connection, server, self._clock.now())
        await servers.save(connection, replace(server, zone=new.zone))
        moved = []
        for kind in KINDS.keys() - {type(new)}:
            if other := await schedules.find(connection, kind, server.guild_id):
                moved.append(other.planned(self._clock.now()))
                await self.save(connection, moved[-1])
        return tuple(moved)


def first(kind: type[S], server: Server, caller: Caller, chosen: Mapping[str, Any]) -> S:
    given: dict[str, Any] = {"channel_id": caller.channel_id, "zone": server.zone, **chosen}
    if any(given.get(name) is None for name in kind.TIMING):
        raise ServerRefusal(kind.NOT_SET)
    return kind(guild_id=caller.guild_id, language=caller.language, **given)
