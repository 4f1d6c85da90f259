"""The verdicts on whether each puzzle is excused. One that is stored never changes."""

from collections.abc import Mapping

from sqlalchemy import func, or_, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.puzzles.model.excuses import Excuses
from bot.store.columns import readable
from bot.store.database import upsert
from bot.store.schema import judged_puzzles

NUMBER, READABLE = judged_puzzles.c.number, readable(judged_puzzles)
LATEST = select(func.max(NUMBER)).where(READABLE).correlate(None).scalar_subquery()
EXCUSED_AND_LATEST = select(judged_puzzles).where(or_(judged_puzzles.c.excused, NUMBER == LATEST), READABLE)


async def find(connection: AsyncConnection) -> Excuses | None:
    """None until the first verdict is stored."""
    if not (rows := (await connection.execute(EXCUSED_AND_LATEST)).all()):
        return None
    return Excuses(frozenset(row.number for row in rows if row.excused), max(row.number for row in rows) + 1)


async def add(connection: AsyncConnection, verdicts: Mapping[int, bool]) -> None:
    """Where another process was first, its verdict stands."""
    for number, excused in verdicts.items():
        await upsert(connection, judged_puzzles, {"number": number, "excused": excused}, replace=False)
