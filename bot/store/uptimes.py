"""The periods in which each shard was connected. Any other time is downtime."""

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.puzzles.excuses import UpPeriod
from bot.settings import shard_of
from bot.store.database import upsert
from bot.store.schema import are_numbers, uptimes


async def note(connection: AsyncConnection, shard_count: int, shard: int, since: float, until: float) -> None:
    await upsert(connection, uptimes, {"shard_count": shard_count, "shard": shard, "since": since, "until": until})


async def seconds_between(connection: AsyncConnection, guild_id: int, start: float, end: float) -> float:
    """For how long the server's shard was connected, under whatever shard count."""
    period = uptimes.c
    query = select(period.since, period.until).where(
        period.shard == shard_of(guild_id, period.shard_count),
        period.until > start,
        period.since < end,
        are_numbers(period.until),
    )
    return sum(min(until, end) - max(since, start) for since, until in await connection.execute(query))


async def periods(connection: AsyncConnection) -> list[UpPeriod]:
    return [UpPeriod(*row) for row in await connection.execute(select(uptimes).where(are_numbers(*uptimes.c)))]


async def drop(connection: AsyncConnection, before: float) -> None:
    await connection.execute(delete(uptimes).where(uptimes.c.until < before))
