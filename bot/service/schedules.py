"""Setting a server's schedules, and keeping each one's deadline in step with it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.clock import Clock
from bot.core import Caller
from bot.locales import Words
from bot.servers.refusal import ServerRefusal, TimingMissing
from bot.servers.schedule import Schedule
from bot.servers.state import Server
from bot.service.hooks import Hooks
from bot.service.scheduler import Scheduler
from bot.store import deadlines, schedules, servers
from bot.store.database import Database
from bot.store.schedules import S

NextTime = Callable[[Words], str]
"""The sentence that says when a schedule is next due."""


@dataclass(frozen=True, slots=True)
class Setting(Generic[S]):
    """A schedule as a manager has just left it, and what else that changed."""

    schedule: S
    at: float
    replaced: S | None = None
    """The previous schedule, if it had another time or channel."""
    new_zone: bool = False
    moved: tuple[NextTime, ...] = ()
    """The next times of the server's other running schedules, if the zone is new."""


class ScheduleService:
    def __init__(self, database: Database, scheduler: Scheduler, hooks: Hooks, clock: Clock) -> None:
        self._database = database
        self._scheduler = scheduler
        self._hooks = hooks
        self._clock = clock

    async def get(self, kind: type[S], guild_id: int) -> S | None:
        async with self._database.read() as connection:
            return await schedules.find(connection, kind, guild_id)

    async def all_of(self, guild_id: int) -> dict[type[Schedule], Schedule | None]:
        async with self._database.read() as connection:
            return {kind: await schedules.find(connection, kind, guild_id) for kind in self._hooks.schedules}

    async def next_times_beside(self, schedule: Schedule) -> tuple[NextTime, ...]:
        """The next times of the server's other running schedules, but not of one that is due just now."""
        async with self._database.read() as connection:
            others = await self._others(connection, schedule)
        coming = (each for each in others if each.running and each.next_at > self._clock.now())
        return tuple(partial(self._hooks.schedules[type(each)].next_time, each.next_at) for each in coming)

    async def configure(
        self, kind: type[S], caller: Caller, changes: Mapping[str, Any], require_room: Callable[[Server, int], None]
    ) -> Setting[S]:
        """`changes` names fields of `kind`. Any change ends a pause. With none, this only reads the schedule."""
        async with self._database.write(caller.guild_id) as connection:
            old = await schedules.find(connection, kind, caller.guild_id)
            if old and not changes:
                return Setting(old, self._clock.now())
            server = await servers.ensure(connection, caller.guild_id)
            new = await self._apply(connection, kind, old, server, caller, changes)
            # A refusal rolls the change back.
            if new.enabled:
                require_room(server, new.channel_id)
        replaced = old if old and (old.timing, old.channel_id) != (new.timing, new.channel_id) else None
        new_zone = new.zone != (server.zone or "UTC")
        moved = await self.next_times_beside(new) if new_zone else ()
        return Setting(new, self._clock.now(), replaced, new_zone, moved)

    async def configure_all(self, caller: Caller, changes: Mapping[type[Schedule], Mapping[str, Any]]) -> None:
        """Like `configure`, for several kinds in one transaction. The channels are the caller's to check."""
        async with self._database.write(caller.guild_id) as connection:
            for kind, own in changes.items():
                server = await servers.ensure(connection, caller.guild_id)
                old = await schedules.find(connection, kind, caller.guild_id)
                await self._apply(connection, kind, old, server, caller, own)

    async def _apply(
        self,
        connection: AsyncConnection,
        kind: type[S],
        old: S | None,
        server: Server,
        caller: Caller,
        changes: Mapping[str, Any],
    ) -> S:
        new = replace(old, **changes, language=caller.language) if old else new_schedule(kind, server, caller, changes)
        new = new.resumed()
        # Any other change keeps the date, so that an action that is waiting for its channel can move to another.
        if not (old and old.running and old.timing == new.timing):
            new = new.planned(self._clock.now())
        if new.zone != server.zone:
            await self._change_zone(connection, server, new)
        await self.save(connection, new)
        return new

    async def change(self, kind: type[S], guild_id: int, transition: Callable[[S], S]) -> None:
        async with self._database.write(guild_id) as connection:
            if latest := await schedules.find(connection, kind, guild_id):
                await self.save(connection, transition(latest))

    async def note(self, kind: type[S], guild_id: int, transition: Callable[[S], S]) -> None:
        """Like `change`, but the deadline is left alone, so that a retry still waits its minute."""
        async with self._database.write(guild_id) as connection:
            if latest := await schedules.find(connection, kind, guild_id):
                await schedules.save(connection, transition(latest))

    async def skip(self, seen: Schedule) -> None:
        async with self._database.write(seen.guild_id) as connection:
            await self.move_on(connection, seen)

    async def move_on(self, connection: AsyncConnection, seen: Schedule) -> bool:
        """Plan the next time. Returns False if a manager has changed the schedule since it was seen."""
        if await schedules.find(connection, type(seen), seen.guild_id) != seen:
            return False
        await self.save(connection, seen.moved_on(self._clock.now()))
        return True

    async def save(self, connection: AsyncConnection, schedule: Schedule) -> None:
        await schedules.save(connection, schedule)
        await self._scheduler.set(connection, schedule.DEADLINE, schedule.guild_id, schedule.guild_id, schedule.due_at)

    async def restore_deadlines(self, connection: AsyncConnection) -> None:
        """Set the deadlines that are missing, from the schedules that they are for."""
        for kind in self._hooks.schedules:
            scheduled = await deadlines.subjects(connection, kind.DEADLINE)
            for guild_id in await schedules.servers_with(connection, kind) - scheduled:
                if schedule := await schedules.find(connection, kind, guild_id):
                    await self.save(connection, schedule)

    async def _change_zone(self, connection: AsyncConnection, server: Server, new: Schedule) -> None:
        """Give the server the new schedule's zone. Its other schedules keep their local times."""
        for hook in self._hooks.before_zone_change:
            await hook(connection, server, self._clock.now())
        await servers.save(connection, replace(server, zone=new.zone))
        for other in await self._others(connection, new):
            await self.save(connection, other.planned(self._clock.now()))

    async def _others(self, connection: AsyncConnection, schedule: Schedule) -> list[Schedule]:
        kinds = (kind for kind in self._hooks.schedules if kind is not type(schedule))
        return [other for kind in kinds if (other := await schedules.find(connection, kind, schedule.guild_id))]


def new_schedule(kind: type[S], server: Server, caller: Caller, chosen: Mapping[str, Any]) -> S:
    given: dict[str, Any] = {"channel_id": caller.channel_id, "zone": server.zone, **chosen}
    if missing := tuple(name for name in kind.TIMING if given.get(name) is None):
        raise ServerRefusal(TimingMissing(missing))
    return kind(guild_id=caller.guild_id, language=caller.language, **given)
