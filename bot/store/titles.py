"""Writing to the hall of fame, which cups, leagues, seasons and months share."""

from collections.abc import Sequence
from dataclasses import asdict

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.boards.pages import Ranked
from bot.boards.ranking import BOARDS
from bot.boards.titles import Title
from bot.core import Member
from bot.store import exclusions
from bot.store.columns import Columns, member_columns
from bot.store.database import upsert, upsert_statement
from bot.store.schema import titles


async def add(connection: AsyncConnection, guild_id: int, title: Title, member: Member) -> None:
    """Call this in the transaction that decides the title. A repeat changes nothing, and the excluded get none."""
    if not await exclusions.is_excluded(connection, guild_id, member.id):
        await upsert(connection, titles, title_row(guild_id, title, member), replace=False)


async def add_leaders(connection: AsyncConnection, guild_id: int, title: Title, leaders: Sequence[Ranked]) -> None:
    """Keep the top of the title's board, with each one's place and score."""
    rows = [
        title_row(guild_id, title, standing.member) | {"place": rank, "score": BOARDS[title.board].score(standing)}
        for rank, standing in leaders
    ]
    if rows:
        await connection.execute(upsert_statement(connection.dialect.name, titles, False), rows)


def title_row(guild_id: int, title: Title, member: Member) -> Columns:
    return asdict(title) | member_columns(member) | {"guild_id": guild_id, "place": 1}
