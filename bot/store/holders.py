"""What holds each channel, such as a match."""

from typing import NamedTuple

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Place
from bot.store.columns import readable
from bot.store.database import upsert
from bot.store.schema import holders


class Holder(NamedTuple):
    kind: str
    """The `kind` of its `Repository`."""
    id: int


class Held(Exception):
    """The channel has a holder already."""


async def find(connection: AsyncConnection, channel_id: int) -> Holder | None:
    query = select(holders.c.kind, holders.c.subject).where(holders.c.channel_id == channel_id)
    row = (await connection.execute(query)).first()
    return Holder(*row) if row else None


async def claim(connection: AsyncConnection, place: Place, holder: Holder) -> None:
    row = {"channel_id": place.channel_id, "guild_id": place.guild_id, "kind": holder.kind, "subject": holder.id}
    if not await upsert(connection, holders, row, replace=False):
        raise Held


async def free(connection: AsyncConnection, channel_id: int, seen: Holder) -> None:
    """Like `release`, for a row of which only the channel can be trusted."""
    same = (holders.c.subject == seen.id) | ~readable(holders)
    await connection.execute(delete(holders).where(holders.c.channel_id == channel_id, same))


async def release(connection: AsyncConnection, holder: Holder) -> None:
    await connection.execute(delete(holders).where(holders.c.subject == holder.id, holders.c.kind == holder.kind))
