"""The queries that every `Repository` needs, for any table of versioned states."""

from collections.abc import Callable, Mapping

from sqlalchemy import ColumnElement, Table, bindparam, select, true, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.core import Shown, Storable
from bot.store.columns import Columns, posting_columns
from bot.store.schema import IS_MOVING, IS_OPEN, NOT_SHOWN, Status

ANY_ROW = true()


class Conflict(Exception):
    """The row has changed since it was loaded."""


class StateTable:
    def __init__(
        self,
        table: Table,
        *,
        needs_channel: ColumnElement[bool] = ANY_ROW,
        of_server: ColumnElement[bool] = ANY_ROW,
        shown_columns: Callable[[Shown], Columns] = lambda shown: {},
    ) -> None:
        """Rows matching `needs_channel` end with their channel, and if they match `of_server`, with their server."""
        self._table = table
        self._needs_channel, self._of_server, self._shown_columns = needs_channel, of_server, shown_columns
        # Built once, since every step runs them.
        self.update_by_id = update(table).where(table.c.id == bindparam("row_id"), table.c.status != Status.SET_ASIDE)
        self._save = self.update_by_id.where(table.c.version == bindparam("old_version"))
        self._save_shown = self.update_by_id.values(shown=table.c.version == bindparam("shown_version"))

    async def save(self, connection: AsyncConnection, state: Storable, columns: Columns) -> None:
        """Replace the version before this one, or raise `Conflict`."""
        keys = {"row_id": state.id, "old_version": state.version - 1, "version": state.version}
        keys["shown"] = not state.has_message
        if not (await connection.execute(self._save, columns | keys)).rowcount:
            raise Conflict

    async def save_shown(self, connection: AsyncConnection, shown: Mapping[int, Shown]) -> None:
        """Save what is on screen, by row id. A row that has changed since stays marked as not shown."""
        rows = [
            posting_columns(each.posting)
            | self._shown_columns(each)
            | {"row_id": row_id, "shown_version": each.version}
            for row_id, each in shown.items()
        ]
        await connection.execute(self._save_shown, rows)

    async def set_aside(self, connection: AsyncConnection, row_id: int) -> None:
        """Mark a damaged row, so that it is never loaded again. The row is kept for debugging."""
        await connection.execute(self.update_by_id, {"row_id": row_id, "status": Status.SET_ASIDE, "shown": True})

    async def open_in(self, connection: AsyncConnection, guild_id: int, channel_id: int | None) -> list[int]:
        """The ids of the open rows in a channel, or with None in a whole server."""
        row = self._table.c
        there = row.channel_id == channel_id if channel_id else self._of_server
        query = select(row.id).where(IS_OPEN, row.guild_id == guild_id, self._needs_channel, there)
        return sorted(await connection.scalars(query))

    async def needing_a_task(self, connection: AsyncConnection) -> list[tuple[int, int, int]]:
        """The id, server and version of each row that moves by itself or has something to show."""
        query = select(self._table.c.id, self._table.c.guild_id, self._table.c.version)
        # Two queries, so that each can use its partial index.
        found = {
            row.id: row
            for each in (IS_MOVING[self._table.name], NOT_SHOWN)
            for row in await connection.execute(query.where(each))
        }
        return [(row.id, row.guild_id, row.version) for _, row in sorted(found.items())]

    async def waiting(self, connection: AsyncConnection) -> set[int]:
        """The ids of the open rows that do not move by themselves."""
        ids = select(self._table.c.id)
        moving = set(await connection.scalars(ids.where(IS_MOVING[self._table.name])))
        return set(await connection.scalars(ids.where(IS_OPEN))) - moving
