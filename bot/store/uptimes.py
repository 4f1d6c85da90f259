"""The periods in which each shard was connected. Any other time is downtime."""

import secrets

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import shard_of
from bot.store.columns import readable
from bot.store.database import upsert
from bot.store.matches import IS_SLOW
from bot.store.schema import IS_OPEN, matches, notes, uptimes

ROOM_BYTES = 400_000
"""More than any press writes."""


async def note(connection: AsyncConnection, shard_count: int, shard: int, since: float, until: float) -> None:
    await upsert(connection, uptimes, {"shard_count": shard_count, "shard": shard, "since": since, "until": until})


async def check_room(connection: AsyncConnection) -> None:
    """Fail the transaction on a full disk, which often still takes a write as small as a period."""
    # Random, since PostgreSQL compresses long values.
    await upsert(connection, notes, {"topic": "room", "value": secrets.token_hex(ROOM_BYTES // 2)})
    await connection.execute(delete(notes).where(notes.c.topic == "room"))


async def seconds_between(connection: AsyncConnection, guild_id: int, start: float, end: float) -> float:
    """For how long the server's shard was connected, under whatever shard count."""
    period = uptimes.c
    query = select(period.since, period.until).where(
        period.shard == shard_of(guild_id, period.shard_count),
        period.until > start,
        period.since < end,
        readable(uptimes),
    )
    return sum(min(until, end) - max(since, start) for since, until in await connection.execute(query))


async def periods(connection: AsyncConnection) -> list[tuple[int, int, float, float]]:
    """Each period's shard count, shard, start and end."""
    return [tuple(row) for row in await connection.execute(select(uptimes).where(readable(uptimes)))]


async def latest(connection: AsyncConnection) -> float | None:
    at: float | None = await connection.scalar(select(func.max(uptimes.c.until)))
    return at


async def drop(connection: AsyncConnection, before: float) -> None:
    """Periods since the oldest open slow match stay, or it would get their time back and might never run out."""
    opened_at = matches.c.touched_at
    oldest = await connection.scalar(select(func.min(opened_at)).where(IS_OPEN, IS_SLOW, readable(matches)))
    await connection.execute(delete(uptimes).where(uptimes.c.until < min(before, oldest or before)))
