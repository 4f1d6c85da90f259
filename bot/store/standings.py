"""Writing members' totals on the boards."""

from collections.abc import Sequence
from functools import cache

import msgspec
from sqlalchemy import Insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.ranking import Standing
from bot.store.database import insert_in
from bot.store.schema import standings


async def lock(connection: AsyncConnection, guild_id: int, member_ids: Sequence[int]) -> None:
    """Lock the members' all-time rows first. A puzzle's solve writes in the order of `PERIODS`, and could deadlock."""
    if connection.dialect.name != "sqlite":
        theirs = select(standings.c.member_id).where(standings.c.member_id.in_(member_ids))
        await connection.execute(theirs.filter_by(guild_id=guild_id, period="all").with_for_update())


async def add(connection: AsyncConnection, guild_id: int, totals: Sequence[tuple[str, Standing]]) -> None:
    """Insert each total under its period's key, or add it to the row that is there.

    A puzzle counts in every server where it was opened, without taking their locks. So on PostgreSQL it can make
    a member's first row while a match is making it too. Each has 0 in the other's columns.
    """
    rows = [msgspec.to_builtins(standing) | {"guild_id": guild_id, "period": period} for period, standing in totals]
    await connection.execute(add_statement(connection.dialect.name), rows)


@cache
def add_statement(dialect: str) -> Insert:
    new = insert_in(dialect, standings)
    numbers = (each for each in standings.c if not each.primary_key and each.name not in ("name", "username"))
    sums = {column.name: column + new.excluded[column.name] for column in numbers}
    return new.on_conflict_do_update(index_elements=list(standings.primary_key), set_=sums)
