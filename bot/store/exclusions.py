"""Whom a server's managers have excluded. Their earlier results stay stored, and every reader leaves them out."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, FromClause, bindparam, delete, exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.refusal import BoardReason, BoardRefusal
from bot.store.database import upsert
from bot.store.schema import exclusions

# Built once, since every change of seats runs this query.
AMONG = select(exclusions.c.member_id).where(
    exclusions.c.guild_id == bindparam("server"), exclusions.c.member_id.in_(bindparam("members"))
)


def not_excluded(table: FromClause) -> ColumnElement[bool]:
    """In SQL, whether a row's `member_id` may be shown in the server of its `guild_id`."""
    return ~exists().where(exclusions.c.guild_id == table.c.guild_id, exclusions.c.member_id == table.c.member_id)


async def among(connection: AsyncConnection, guild_id: int, member_ids: Collection[int]) -> set[int]:
    """Those of these members who are excluded in that server."""
    return set(await connection.scalars(AMONG, {"server": guild_id, "members": list(member_ids)}))


async def is_excluded(connection: AsyncConnection, guild_id: int, member_id: int) -> bool:
    return bool(await among(connection, guild_id, [member_id]))


async def require_not_excluded(connection: AsyncConnection, guild_id: int, member_id: int) -> None:
    """Call this in the transaction that enters a member in a competition, so that no exclusion can come between."""
    if await is_excluded(connection, guild_id, member_id):
        raise BoardRefusal(BoardReason.EXCLUDED)


async def is_excluded_anywhere(connection: AsyncConnection, member_id: int) -> bool:
    return bool(await connection.scalar(select(exists().where(exclusions.c.member_id == member_id))))


async def add(connection: AsyncConnection, guild_id: int, member_id: int) -> None:
    await upsert(connection, exclusions, {"guild_id": guild_id, "member_id": member_id}, replace=False)


async def lift(connection: AsyncConnection, guild_id: int, member_id: int) -> bool:
    """Returns whether they were excluded."""
    lifted = await connection.execute(delete(exclusions).filter_by(guild_id=guild_id, member_id=member_id))
    return bool(lifted.rowcount)
