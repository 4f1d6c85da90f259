"""Queries on mirrors. A mirror's row lasts until its last frame is delivered."""

from typing import Any

from sqlalchemy import Row, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Posting
from bot.features.mirrors.model import Mirror
from bot.store.columns import posting_columns, read_number, read_or_none, read_posting
from bot.store.schema import mirrors


async def load(connection: AsyncConnection, guild_id: int | None = None) -> dict[int, Mirror | None]:
    """The mirrors of one server, or of all, by id. A damaged one is None."""
    query = select(mirrors).where(mirrors.c.guild_id == guild_id) if guild_id else select(mirrors)
    return {row.id: read_or_none(row, read_mirror, "mirror") for row in await connection.execute(query)}


def read_mirror(row: Row[Any]) -> Mirror:
    match_id, guild_id, channel_id = map(read_number, (row.match_id, row.guild_id, row.channel_id))
    return Mirror(row.id, match_id, guild_id, channel_id, row.opener_id, row.pictures, read_posting(row), row.closed)


async def add(connection: AsyncConnection, mirror: Mirror) -> None:
    columns = ("id", "match_id", "guild_id", "channel_id", "opener_id", "pictures", "closed")
    await connection.execute(insert(mirrors), {name: getattr(mirror, name) for name in columns})


async def note_posting(connection: AsyncConnection, mirror_id: int, posting: Posting) -> None:
    await connection.execute(update(mirrors).where(mirrors.c.id == mirror_id), posting_columns(posting))


async def close(connection: AsyncConnection, mirror_id: int) -> None:
    await connection.execute(update(mirrors).where(mirrors.c.id == mirror_id).values(closed=True))


async def remove(connection: AsyncConnection, mirror_id: int) -> None:
    await connection.execute(delete(mirrors).where(mirrors.c.id == mirror_id))
