"""The queries that matches and cups share. Each takes the table of either."""

from collections.abc import Mapping

from sqlalchemy import Table, bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core.saved import Shown
from bot.core.saved import Storable
from bot.store.columns import Columns, posting_columns
from bot.store.schema import IS_MOVING, IS_OPEN, NOT_SHOWN, Status, cups, matches

UPDATE_BY_ID = {
    table: update(table).where(table.c.id == bindparam("row_id"), table.c.status != Status.SET_ASIDE)
    for table in (matches, cups)
}
SAVE = {table: by_id.where(table.c.version == bindparam("old_version")) for table, by_id in UPDATE_BY_ID.items()}
NOTE_SHOWN = {
    table: by_id.values(shown=table.c.version == bindparam("shown_version")) for table, by_id in UPDATE_BY_ID.items()
}


class Conflict(Exception):
    """The row has changed since it was loaded."""


async def save(connection: AsyncConnection, table: Table, state: Storable, columns: Columns) -> None:
    """Replace the version before this one."""
    keys = {"row_id": state.id, "old_version": state.version - 1}
    if not (
        await connection.execute(SAVE[table], columns | keys | {"version": state.version, "shown": False})
    ).rowcount:
        raise Conflict


async def save_shown(connection: AsyncConnection, table: Table, shown: Mapping[int, Shown]) -> None:
    """Note what each of these has on screen. One that has changed since stays marked as not shown."""
    rows = [
        posting_columns(each.posting)
        | {"row_id": row_id, "shown_version": each.version}
        | ({"edition": each.milestone, "pinged_role_id": each.pinged_role_id} if table is cups else {})
        for row_id, each in shown.items()
    ]
    await connection.execute(NOTE_SHOWN[table], rows)


async def set_aside(connection: AsyncConnection, table: Table, row_id: int) -> None:
    """Its rows are kept for whoever looks into it."""
    await connection.execute(update(table).where(table.c.id == row_id).values(status=Status.SET_ASIDE, shown=True))


async def open_in(connection: AsyncConnection, table: Table, guild_id: int, channel_id: int | None = None) -> list[int]:
    """Those that are open in a channel, or in a whole server. A slow duel depends on no channel, and is left out."""
    query = select(table.c.id).where(IS_OPEN, table.c.guild_id == guild_id)
    if table is matches:
        query = query.where(matches.c.duel.is_(None))
    if channel_id:
        query = query.where(table.c.channel_id == channel_id)
    elif table is matches:
        query = query.where(~matches.c.personal)
    return sorted(await connection.scalars(query))


async def waiting(connection: AsyncConnection, table: Table) -> list[int]:
    """Those that are open, and do not move by themselves."""
    ids = select(table.c.id)
    moving = set(await connection.scalars(ids.where(IS_MOVING[table.name])))
    return sorted(set(await connection.scalars(ids.where(IS_OPEN))) - moving)


async def needing_a_task(connection: AsyncConnection, table: Table) -> list[tuple[int, int, int]]:
    """Each that moves by itself or has something to show, with its server and its version."""
    query = select(table.c.id, table.c.guild_id, table.c.version)
    found = {
        row.id: row
        for each in (IS_MOVING[table.name], NOT_SHOWN)
        for row in await connection.execute(query.where(each))
    }
    return [(row.id, row.guild_id, row.version) for _, row in sorted(found.items())]
