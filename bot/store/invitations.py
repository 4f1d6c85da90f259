"""Who has lately pinged whom with a challenge or a rematch, who has declined whom, and who wants no pings."""

from collections.abc import Collection

from sqlalchemy import BigInteger, and_, bindparam, delete, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.invitations import QUIET_AFTER_DECLINE_SECONDS, QUIET_AFTER_PING_SECONDS
from bot.match.state import Unpinged
from bot.store.database import upsert
from bot.store.schema import invitations, muted_members, results

row, SENDER = invitations.c, bindparam("sender", type_=BigInteger)
# A sender who has erased their data is back as a newcomer, and must not escape the rule that way.
KNOWN_BEFORE = select(results.c.match_id).where(results.c.member_id == SENDER, results.c.ended_at < row.at).exists()
THEIRS = or_(row.opener_id == SENDER, and_(row.opener_id.is_(None), ~KNOWN_BEFORE))
CURRENT = row.member_id.in_(bindparam("members")), row.until > bindparam("now")
QUIET = select(row.member_id, row.declined).where(*CURRENT, THEIRS).order_by(row.until)


async def quiet(
    connection: AsyncConnection, sender_id: int, member_ids: Collection[int], now: float
) -> dict[int, Unpinged]:
    """Those of the members whom the sender may not ping yet."""
    found = await connection.execute(QUIET, {"sender": sender_id, "members": list(member_ids), "now": now})
    return {member_id: Unpinged.DECLINED if declined else Unpinged.PINGED_LATELY for member_id, declined in found}


async def note(
    connection: AsyncConnection, match_id: int, sender_id: int, member_id: int, at: float, *, declined: bool
) -> None:
    """Record a ping or a decline."""
    until = at + (QUIET_AFTER_DECLINE_SECONDS if declined else QUIET_AFTER_PING_SECONDS)
    keys = {"member_id": member_id, "match_id": match_id}
    await upsert(
        connection, invitations, keys | {"opener_id": sender_id, "declined": declined, "at": at, "until": until}
    )


async def note_taken_up(connection: AsyncConnection, sender_id: int, member_id: int) -> None:
    await connection.execute(delete(invitations).filter_by(member_id=member_id, opener_id=sender_id, declined=False))


async def muted(connection: AsyncConnection, member_ids: Collection[int]) -> set[int]:
    return set(await connection.scalars(select(muted_members).where(muted_members.c.member_id.in_(member_ids))))


async def set_muted(connection: AsyncConnection, member_id: int, *, muted: bool) -> None:
    if muted:
        await upsert(connection, muted_members, {"member_id": member_id}, replace=False)
    else:
        await connection.execute(delete(muted_members).where(muted_members.c.member_id == member_id))
