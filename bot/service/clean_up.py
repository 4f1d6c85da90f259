"""Deleting what has been kept long enough."""

import logging
from collections.abc import Set

from bot.boards.ranking import period_key
from bot.clock import Clock
from bot.core import DAY_SECONDS
from bot.service.hooks import Hooks
from bot.service.scheduler import Scheduler
from bot.service.schedules import ScheduleService
from bot.settings import Shards
from bot.store import deadlines, erasure, rebuild, servers, uptimes
from bot.store.database import Database

log = logging.getLogger(__name__)

GRACE_DAYS = 30
PERSONAL_DAYS = 30
UPTIME_DAYS = 30
UNUSED_DAYS = 365
"""Discord does not tell when a server without the bot removes the commands, so a silence this long counts as that."""


class CleanUp:
    def __init__(
        self, database: Database, scheduler: Scheduler, schedules: ScheduleService, hooks: Hooks, clock: Clock
    ) -> None:
        self._database = database
        self._scheduler = scheduler
        self._schedules = schedules
        self._hooks = hooks
        self._clock = clock

    async def sweep(self, shards: Shards, present: Set[int]) -> None:
        """Delete what is due. `present` also shows which servers removed or added the bot while it was down."""
        # First, since a feature may need what is about to be deleted.
        for hook in self._hooks.before_clean_up:
            await hook()
        now = self._clock.now()
        async with self._database.read() as connection:
            expired = await erasure.expired_matches(
                connection,
                cancelled_before=now - DAY_SECONDS,
                personal_before=now - PERSONAL_DAYS * DAY_SECONDS,
            )
        async with self._database.write() as connection:
            departures = await servers.departures(connection, used_since=now - UNUSED_DAYS * DAY_SECONDS)
            known = {guild: at for guild, at in departures.items() if shards.own(guild)}
            left = {guild: at for guild, at in known.items() if at is not None}
            await servers.note_departure(connection, left.keys() & present, None)
            await servers.note_departure(connection, known.keys() - left.keys() - present, now)
            await erasure.drop_matches(connection, expired)
            await erasure.drop_lapsed_invitations(connection, now)
            if dropped := await deadlines.drop_unreadable(connection, self._scheduler.actions):
                log.error("each deadline that cannot be read is set aside: %d in all", dropped)
                for repository in self._hooks.repositories.values():
                    await repository.restore_deadlines(connection)
                await self._schedules.restore_deadlines(connection)
            await uptimes.drop(connection, before=now - UPTIME_DAYS * DAY_SECONDS)
            # Some boards go by each server's own date, which may be a day behind.
            behind = now - DAY_SECONDS
            await erasure.drop_past_periods(connection, period_key("month", behind), period_key("week", behind))
        for guild_id in left.keys() - present:
            if now - left[guild_id] >= GRACE_DAYS * DAY_SECONDS:
                async with self._database.write(guild_id) as connection:
                    await erasure.erase_server(connection, guild_id)
                    await rebuild.owe(connection)
                log.info("server %d: deleted its data, %d days after the bot left it", guild_id, GRACE_DAYS)
