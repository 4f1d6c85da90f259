"""Which solo match is each member's latest."""

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import upsert
from bot.store.schema import solo_matches


async def latest(connection: AsyncConnection, member_id: int) -> int | None:
    match_id: int | None = await connection.scalar(select(solo_matches.c.match_id).filter_by(member_id=member_id))
    return match_id


async def replace_latest(connection: AsyncConnection, member_id: int, seen: int | None, match_id: int) -> bool:
    """Returns False if the latest is no longer `seen`, since another press was quicker."""
    if seen is None:
        return await upsert(connection, solo_matches, {"member_id": member_id, "match_id": match_id}, replace=False)
    swap = update(solo_matches).filter_by(member_id=member_id, match_id=seen).values(match_id=match_id)
    return bool((await connection.execute(swap)).rowcount)
