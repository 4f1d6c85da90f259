"""Keeping a member's names on a server's boards up to date."""

from sqlalchemy import ColumnElement, Table, and_, or_, select, union_all, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.match.state import Member
from bot.store.schema import champions, standings

TABLES = (standings, champions)


def outdated(table: Table, guild_id: int, member: Member) -> ColumnElement[bool]:
    renamed = or_(table.c.name != member.name, table.c.username != member.username)
    # Adding 0 makes the database use its index of members, and not read the server's whole board.
    in_server = table.c.guild_id + 0 == guild_id if table is standings else table.c.guild_id == guild_id
    return and_(table.c.member_id == member.id, in_server, renamed)


async def are_outdated(connection: AsyncConnection, guild_id: int, member: Member) -> bool:
    rows = union_all(*(select(table.c.member_id).where(outdated(table, guild_id, member)) for table in TABLES))
    return await connection.scalar(rows) is not None


async def refresh(connection: AsyncConnection, guild_id: int, member: Member) -> None:
    for table in TABLES:
        rows = update(table).where(outdated(table, guild_id, member))
        await connection.execute(rows.values(name=member.name, username=member.username))
