"""Setting a server's weekly cup, and opening it when it is due."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from bot.clock import Clock
from bot.cup.refusal import CupRefusal
from bot.cup.shown import SavedCup
from bot.servers.cup_night import WAIT_SECONDS, CupNight, counted, next_opening
from bot.servers.refusal import ServerReason, ServerRefusal
from bot.service.cup_writer import CupWriter
from bot.service.cups import CupService
from bot.service.matches import Caller
from bot.settings import Shards
from bot.store import cup_nights, servers
from bot.store.database import Database

DISCORDS_EPOCH = 1_420_070_400


class CupNightService:
    def __init__(self, database: Database, cups: CupService, writer: CupWriter, clock: Clock) -> None:
        self._database = database
        self._cups = cups
        self._writer = writer
        self._clock = clock

    async def configure(
        self, caller: Caller, changes: Mapping[str, Any], require_room: Callable[[int], None]
    ) -> CupNight:
        """`changes` names fields of `CupNight`. Any change ends a pause, and none only reads it."""
        async with self._database.write(caller.guild_id) as connection:
            old = await cup_nights.find(connection, caller.guild_id)
            if old and not changes:
                return old
            if not (old or changes.keys() >= {"weekday", "minute", "zone"}):
                raise ServerRefusal(ServerReason.NO_SCHEDULE)
            night = old or CupNight(caller.guild_id, caller.channel_id, caller.language, 0, 0, "UTC")
            night = replace(night, **changes, language=caller.language, empty_weeks=0)
            # Any other change keeps the date, so that a cup which waits for its channel can be sent to another.
            if not (old and old.running and old.schedule == night.schedule):
                night = scheduled(night, self._clock.now())
            server = await servers.ensure(connection, caller.guild_id)
            if night.enabled:
                require_room(night.channel_id)
                server.require_games_channel(night.channel_id)
            await cup_nights.save(connection, night)
        return night

    async def pending(self, shards: Shards) -> list[CupNight]:
        async with self._database.read() as connection:
            return [one for one in await cup_nights.pending(connection, self._clock.now()) if shards.own(one.guild_id)]

    async def in_games_channel(self, night: CupNight) -> bool:
        async with self._database.read() as connection:
            return (await servers.load(connection, night.guild_id)).allows(night.channel_id)

    async def open(self, night: CupNight, *, may_attach: bool) -> SavedCup:
        """Refuses if the channel is taken, or is no longer the games channel."""
        async with self._database.read() as connection:
            server = await servers.load(connection, night.guild_id)
        server.require_games_channel(night.channel_id)
        place = server.place(night.channel_id, night.language, may_attach=may_attach)
        return await self._cups.open(
            night.next_cup_id, place, night.preset, night.minutes, official=True, role_id=night.role_id
        )

    async def move_on(self, night: CupNight) -> None:
        """Schedule the next week, whether or not this week's cup was opened."""
        # A bot that was down for weeks may be back in time for today's.
        after = max(night.next_at, self._clock.now() - WAIT_SECONDS)
        await self._replace(night, replace(scheduled(night, after), last_cup_id=night.next_cup_id))

    async def count(self, night: CupNight, cup_id: int) -> CupNight | None:
        """Count the last cup if it has ended. Returns the night if this call changed it."""
        try:
            cup = (await self._writer.get(cup_id)).cup
        except CupRefusal:
            cup = None
        after = counted(night, cup)
        return None if (cup and cup.open) or not await self._replace(night, after) else after

    async def _replace(self, seen: CupNight, night: CupNight) -> bool:
        async with self._database.write(seen.guild_id) as connection:
            return await cup_nights.replace(connection, seen, night)


def scheduled(night: CupNight, after: float) -> CupNight:
    at = next_opening(night, after)
    # Like Discord's ids, it sorts by time. Many servers choose the same minute, so the rest of a second is random.
    cup_id = (int(at - DISCORDS_EPOCH) * 1000 << 22) + secrets.randbits(32)
    return replace(night, next_at=at, next_cup_id=cup_id)
