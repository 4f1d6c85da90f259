"""Rebuilding SQLite's file: a row that was moved may have left a copy in its old page, which `secure_delete` misses."""

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import DAY_SECONDS
from bot.store import notes
from bot.store.database import Database
from bot.store.schema import exclusions, metadata

MAX_REBUILT_BYTES = 50_000_000
"""Writers wait while the file is rebuilt, so with a larger one any member could hold up every table."""
OWED, TRIED_AT = "rebuild owed", "rebuild tried at"


async def names_member(connection: AsyncConnection, member_id: int) -> bool:
    """Whether erasing them would remove anything."""
    for table in metadata.sorted_tables:
        for column in table.c:
            is_id = column.name in ("member_id", "opener_id") and table is not exclusions
            if is_id and await connection.scalar(select(exists().where(column == member_id))):
                return True
    return False


async def owe(connection: AsyncConnection) -> None:
    """Mark a rebuild as due. Call this in the transaction that erases something."""
    await notes.write(connection, OWED, "yes")


async def rebuild_if_due(database: Database, now: float) -> None:
    """`now` must be confirmed. At most one attempt a day, since a failed one costs as much."""
    if not database.file or database.file.stat().st_size > MAX_REBUILT_BYTES or not await notes.recall(database, OWED):
        return
    if abs(now - float(await notes.recall(database, TRIED_AT) or 0)) < DAY_SECONDS:
        return
    await notes.remember(database, TRIED_AT, str(now))
    async with database.write() as connection:
        await connection.exec_driver_sql("VACUUM")
        await notes.write(connection, OWED, "")
