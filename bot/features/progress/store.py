"""Members' feats, and what their accuracy is worked out from."""

from collections.abc import Iterable

from sqlalchemy import bindparam, delete, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.progress.model.feats import Feat
from bot.features.progress.model.form import KEPT_MATCHES, Measured
from bot.match.state import Finished
from bot.review.accuracy import Losses
from bot.store.columns import readable
from bot.store.database import upsert
from bot.store.schema import accuracies, feats, seats

NEWEST_FIRST = accuracies.c.ended_at.desc(), accuracies.c.match_id.desc()
# Built once, since the end of every match runs them.
MEMBER = bindparam("member", type_=seats.c.member_id.type)
FEATS = select(feats).where(feats.c.member_id == MEMBER, feats.c.feat.in_(list(Feat)))
MEASURED = select(accuracies).where(accuracies.c.member_id == MEMBER, readable(accuracies)).order_by(*NEWEST_FIRST)
OLDEST_KEPT = MEASURED.where(accuracies.c.whole).offset(KEPT_MATCHES - 1).limit(1)
SEAT = select(seats.c.number).where(seats.c.match_id == bindparam("match"), seats.c.member_id == MEMBER)
LOCK_SEAT = SEAT.with_for_update()


async def feats_of(connection: AsyncConnection, member_id: int) -> dict[Feat, int]:
    """Each with the id of the match, or the number of the puzzle, that earned it."""
    return {Feat(row.feat): row.earned_in for row in await connection.execute(FEATS, {"member": member_id})}


async def add_feats(connection: AsyncConnection, member_id: int, earned: Iterable[Feat], earned_in: int) -> None:
    """A feat that the member has already stays as it is."""
    for feat in earned:
        await upsert(connection, feats, {"member_id": member_id, "feat": feat, "earned_in": earned_in}, replace=False)


async def measured(connection: AsyncConnection, member_id: int) -> list[Measured]:
    """The newest first."""
    rows = await connection.execute(MEASURED, {"member": member_id})
    return [Measured(Losses(row.lost, row.lost_by_lots), row.whole) for row in rows]


async def add_measured(connection: AsyncConnection, member_id: int, match: Finished, new: Measured) -> None:
    """Also deletes the member's matches that are too old to matter."""
    row = {"member_id": member_id, "match_id": match.id, "ended_at": match.ended_at, "whole": new.whole}
    await upsert(connection, accuracies, row | new.losses._asdict())
    if oldest := (await connection.execute(OLDEST_KEPT, {"member": member_id})).first():
        older = accuracies.c.member_id == member_id, accuracies.c.ended_at < oldest.ended_at
        await connection.execute(delete(accuracies).where(*older))


async def lock_seat(connection: AsyncConnection, match_id: int, member_id: int) -> bool:
    """Whether the member still has their seat, which an erasure takes first.

    The lock makes an erasure wait for this transaction, so that it deletes whatever is written here.
    """
    return await connection.scalar(LOCK_SEAT, {"match": match_id, "member": member_id}) is not None
