"""Reading the hall of fame."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from sqlalchemy import Row, Subquery, bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.months import Month
from bot.boards.pages import PAGE_ROWS, HallPage, Holders, nearest_page
from bot.boards.ranking import BOARDS
from bot.boards.titles import Title, TitleKind
from bot.core import Member
from bot.store.boards import held
from bot.store.columns import read_or_none, read_time
from bot.store.schema import titles

# Built once, since thousands of daily posts may be due in one minute.
OF_A_MONTH = (
    select(titles)
    .where(held(bindparam("server")), titles.c.kind == TitleKind.MONTH, titles.c.number == bindparam("month"))
    .order_by(titles.c.board, titles.c.place, titles.c.member_id)
)


async def of_month(connection: AsyncConnection, guild_id: int, month: Month) -> tuple[Holders, ...]:
    """With the second and third places."""
    return read_holders(await connection.execute(OF_A_MONTH, {"server": guild_id, "month": month.number}))


async def page(connection: AsyncConnection, guild_id: int, number: int) -> HallPage:
    won = winners(guild_id)
    number, pages = nearest_page(number, await connection.scalar(select(func.max(won.c.position))) or 0)
    query = select(won).where(won.c.position.between((number - 1) * PAGE_ROWS + 1, number * PAGE_ROWS))
    rows = await connection.execute(query.order_by(won.c.position, won.c.member_id))
    return HallPage(number, pages, read_holders(rows))


async def whole(connection: AsyncConnection, guild_id: int) -> tuple[Holders, ...]:
    won = winners(guild_id)
    return read_holders(await connection.execute(select(won).order_by(won.c.position, won.c.member_id)))


def winners(guild_id: int) -> Subquery:
    """Their `position` counts the titles from the latest, and is the same for all who share one."""
    t = titles.c
    position = func.dense_rank().over(order_by=(t.decided_at.desc().nulls_last(), t.kind, t.number.desc(), t.board))
    return select(titles, position.label("position")).where(held(guild_id), t.place == 1).subquery()


def read_holders(rows: Iterable[Row[Any]]) -> tuple[Holders, ...]:
    read = filter(None, (read_or_none(row, read_holder, "a title in server") for row in rows))
    return tuple(
        Holders(title, tuple(member for each in group for member in each.members), place, score)
        for (title, place, score), group in groupby(read, key=lambda each: (each.title, each.place, each.score))
    )


def read_holder(row: Row[Any]) -> Holders:
    kind = TitleKind(row.kind)
    if kind is TitleKind.MONTH:
        Month.from_number(row.number)
    if row.board and row.board not in BOARDS:
        raise ValueError("its board is unknown")
    title = Title(kind, row.number, row.decided_at and read_time(row.decided_at), row.board)
    return Holders(title, (Member(row.member_id, row.name, row.username),), row.place, row.score or 0)
