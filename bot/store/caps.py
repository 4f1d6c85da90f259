"""Who has reached the daily cap on ranked matches, or on scored picks."""

from collections.abc import Collection

from sqlalchemy import Table, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.ranking import DAILY_CAP, day_of
from bot.store.schema import picks, seats


async def players_at_daily_cap(
    connection: AsyncConnection, guild_id: int, member_ids: Collection[int], at: float
) -> set[int]:
    return await at_daily_cap(connection, seats, guild_id, member_ids, at)


async def picker_at_daily_cap(connection: AsyncConnection, guild_id: int, member_id: int, at: float) -> bool:
    return bool(await at_daily_cap(connection, picks, guild_id, [member_id], at))


async def at_daily_cap(
    connection: AsyncConnection, table: Table, guild_id: int, member_ids: Collection[int], at: float
) -> set[int]:
    query = (
        select(table.c.member_id)
        .where(table.c.member_id.in_(member_ids), table.c.day == day_of(at), table.c.guild_id == guild_id)
        .group_by(table.c.member_id)
        .having(func.count() >= DAILY_CAP)
    )
    return set(await connection.scalars(query))
