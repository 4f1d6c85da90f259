"""Queries on mirrors. A mirror's row lasts until its last frame is delivered."""

from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.shown import Posting
from bot.mirrors.state import Mirror
from bot.store.columns import posting_columns, read_posting
from bot.store.schema import mirrors


async def load(connection: AsyncConnection, guild_id: int | None = None) -> list[Mirror]:
    """The mirrors of one server, or of all."""
    query = select(mirrors).where(mirrors.c.guild_id == guild_id) if guild_id else select(mirrors)
    return [
        Mirror(r.id, r.match_id, r.guild_id, r.channel_id, r.opener_id, r.pictures, read_posting(r), r.closed)
        for r in await connection.execute(query)
    ]


async def add(connection: AsyncConnection, mirror: Mirror) -> None:
    columns = ("id", "match_id", "guild_id", "channel_id", "opener_id", "pictures", "closed")
    await connection.execute(insert(mirrors), {name: getattr(mirror, name) for name in columns})


async def note_posting(connection: AsyncConnection, mirror_id: int, posting: Posting) -> None:
    await connection.execute(update(mirrors).where(mirrors.c.id == mirror_id), posting_columns(posting))


async def close(connection: AsyncConnection, mirror_id: int) -> None:
    await connection.execute(update(mirrors).where(mirrors.c.id == mirror_id).values(closed=True))


async def remove(connection: AsyncConnection, mirror_id: int) -> None:
    await connection.execute(delete(mirrors).where(mirrors.c.id == mirror_id))
