"""Ending a month: its winners go from the boards to the hall of fame, once."""

from typing import Any

from sqlalchemy import Row, bindparam, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.months import PLACES, EndedMonth, Month
from bot.boards.titles import Title, TitleKind
from bot.store import titles
from bot.store.boards import top
from bot.store.columns import read_or_none, readable
from bot.store.database import upsert
from bot.store.schema import ended_months, standings

# These are built once, since thousands of daily posts may be due in one minute.
LATEST = select(ended_months).where(ended_months.c.guild_id == bindparam("server"))
MONTHS_THROUGH = standings.c.period.like("____-__"), standings.c.period <= bindparam("through")
WITH_RESULTS = (
    select(standings.c.period)
    .where(standings.c.guild_id == bindparam("server"), standings.c.period > bindparam("after"), *MONTHS_THROUGH)
    .distinct()
)


async def latest(connection: AsyncConnection, guild_id: int) -> EndedMonth | None:
    row = (await connection.execute(LATEST, {"server": guild_id})).first()
    return read_or_none(row, read_ended, "the latest month of server")


def read_ended(row: Row[Any]) -> EndedMonth:
    return EndedMonth(Month.from_number(row.month), row.named_on)


async def save(connection: AsyncConnection, guild_id: int, ended: EndedMonth) -> None:
    row = {"guild_id": guild_id, "month": ended.month.number, "named_on": ended.named_on}
    await upsert(connection, ended_months, row)


async def unended(connection: AsyncConnection, guild_id: int, ended: EndedMonth | None, through: Month) -> list[Month]:
    """The months with results after the one that has `ended`, oldest first."""
    if ended and ended.month >= through:
        return []
    bounds = {"server": guild_id, "after": ended.month.key if ended else "", "through": through.key}
    rows = await connection.execute(WITH_RESULTS, bounds)
    return sorted(filter(None, (read_or_none(row, read_month, "the period") for row in rows)))


def read_month(row: Row[Any]) -> Month:
    return Month.from_number(int(row.period.replace("-", "")))


async def end(connection: AsyncConnection, guild_id: int, through: Month, at: float) -> EndedMonth | None:
    """End every month up to that one. Call this under the server's lock. Returns the server's latest ended month."""
    ended = await latest(connection, guild_id)
    for month in await unended(connection, guild_id, ended, through):
        for board, places in PLACES.items():
            leaders = await top(connection, guild_id, board, month.key, places)
            await titles.add_leaders(connection, guild_id, Title(TitleKind.MONTH, month.number, at, board), leaders)
        await save(connection, guild_id, ended := EndedMonth(month))
    return ended


async def servers_behind(connection: AsyncConnection, through: Month) -> list[int]:
    """Those that may have a month to end. Reads every board, so keep it out of a transaction that tables wait for."""
    up_to_date = select(ended_months.c.guild_id).where(ended_months.c.month >= through.number)
    query = select(standings.c.guild_id).where(
        *MONTHS_THROUGH, standings.c.guild_id.not_in(up_to_date), readable(standings)
    )
    return list(await connection.scalars(query.distinct(), {"through": through.key}))
