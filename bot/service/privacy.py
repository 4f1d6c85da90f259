"""Erasing data: when a member asks, and when its time is up."""

import logging
from collections.abc import Set

from bot.boards.ranking import PERIODS, period_key
from bot.clock import Clock
from bot.match.refusal import MatchReason, MatchRefusal
from bot.service.writer import MatchWriter
from bot.settings import Shards
from bot.store import erasure, servers
from bot.store.database import Database

log = logging.getLogger(__name__)

DAY_SECONDS = 24 * 60 * 60
GRACE_DAYS = 30


class PrivacyService:
    def __init__(self, database: Database, writer: MatchWriter, clock: Clock) -> None:
        self._database = database
        self._writer = writer
        self._clock = clock

    async def check_forgettable(self, member_id: int) -> None:
        async with self._database.read() as connection:
            if await erasure.sits_in_open_match(connection, member_id):
                raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)

    async def forget(self, member_id: int) -> None:
        async with self._database.write() as connection:
            if await erasure.sits_in_open_match(connection, member_id):
                raise MatchRefusal(MatchReason.IN_AN_OPEN_MATCH)
            affected = await erasure.erase_member(connection, member_id)
        for match_id in affected:
            self._writer.invalidate(match_id)

    async def note_presence(self, guild_id: int, *, present: bool) -> None:
        async with self._database.write(guild_id) as connection:
            await servers.note_departure(connection, [guild_id], None if present else self._clock.now())

    async def sweep(self, shards: Shards, present: Set[int]) -> None:
        """Delete what is due. `present` also reveals who removed the bot, or added it, while it was down."""
        now = self._clock.now()
        async with self._database.read() as connection:
            lobbies = await erasure.cancelled_lobbies(connection, now - DAY_SECONDS)
        async with self._database.write() as connection:
            known = {guild: at for guild, at in (await servers.departures(connection)).items() if shards.own(guild)}
            left = {guild: at for guild, at in known.items() if at is not None}
            await servers.note_departure(connection, left.keys() & present, None)
            await servers.note_departure(connection, known.keys() - left.keys() - present, now)
            await erasure.drop_lobbies(connection, lobbies)
            # Tomorrow's too: midnight may pass while this runs.
            current = {period_key(period, at) for period in PERIODS for at in (now, now + DAY_SECONDS)}
            await erasure.drop_past_periods(connection, current)
        for guild_id in left.keys() - present:
            if now - left[guild_id] >= GRACE_DAYS * DAY_SECONDS:
                async with self._database.write(guild_id) as connection:
                    await erasure.erase_server(connection, guild_id)
                log.info("server %d: deleted its data, %d days after the bot left it", guild_id, GRACE_DAYS)
