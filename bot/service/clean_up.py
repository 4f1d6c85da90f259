"""Deleting what has been kept long enough."""

import logging
from collections.abc import Set

from bot.boards.months import Month
from bot.boards.ranking import period_key
from bot.core import DAY_SECONDS
from bot.service import Services
from bot.settings import Shards
from bot.store import deadlines, erasure, months, rebuild, servers, uptimes

log = logging.getLogger(__name__)

GRACE_DAYS = 30
PERSONAL_DAYS = 30
UPTIME_DAYS = 30
MONTH_END_DAYS = 2
"""This long after a month of UTC, its last puzzle has closed in every zone."""
UNUSED_DAYS = 365
"""Discord does not tell when a server without the bot removes the commands, so a silence this long counts as that."""


async def sweep(services: Services, shards: Shards, present: Set[int]) -> None:
    """Delete what is due. `present` also shows which servers removed or added the bot while it was down."""
    database, now = services.database, services.clock.now()
    await end_months(services, now)
    async with database.read() as connection:
        expired = await erasure.expired_matches(
            connection,
            cancelled_before=now - DAY_SECONDS,
            personal_before=now - PERSONAL_DAYS * DAY_SECONDS,
        )
    async with database.write() as connection:
        for hook in services.hooks.clean_ups:
            await hook(connection, now)
        departures = await servers.departures(connection, used_since=now - UNUSED_DAYS * DAY_SECONDS)
        known = {guild: at for guild, at in departures.items() if shards.own(guild)}
        left = {guild: at for guild, at in known.items() if at is not None}
        await servers.note_departure(connection, left.keys() & present, None)
        await servers.note_departure(connection, known.keys() - left.keys() - present, now)
        await erasure.drop_matches(connection, expired)
        await erasure.drop_lapsed_invitations(connection, now)
        if dropped := await deadlines.drop_unreadable(connection, services.scheduler.actions):
            log.error("each deadline that cannot be read is set aside: %d in all", dropped)
            for repository in services.hooks.repositories.values():
                await repository.restore_deadlines(connection)
            await services.schedules.restore_deadlines(connection)
        await uptimes.drop(connection, before=now - UPTIME_DAYS * DAY_SECONDS)
        # Some boards go by each server's own date, which may be a day behind.
        behind = now - DAY_SECONDS
        await erasure.drop_past_periods(connection, period_key("last_month", behind), period_key("week", behind))
    for guild_id in left.keys() - present:
        if now - left[guild_id] >= GRACE_DAYS * DAY_SECONDS:
            async with database.write(guild_id) as connection:
                await erasure.erase_server(connection, guild_id)
                await rebuild.owe(connection)
            log.info("server %d: deleted its data, %d days after the bot left it", guild_id, GRACE_DAYS)


async def end_months(services: Services, now: float) -> None:
    """Where no daily post has done it. On every shard, since the sweep deletes old totals on all of them."""
    through = Month.at(now - MONTH_END_DAYS * DAY_SECONDS).previous
    async with services.database.read() as connection:
        behind = await months.servers_behind(connection, through)
    for guild_id in behind:
        async with services.database.write(guild_id) as connection:
            await months.end(connection, guild_id, through, now)
