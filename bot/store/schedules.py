"""Queries on servers' schedules, of any kind."""

from dataclasses import asdict
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Row, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.servers.schedule import Schedule
from bot.store.columns import read_or_none
from bot.store.database import upsert
from bot.store.schema import metadata, servers

S = TypeVar("S", bound=Schedule)


async def find(connection: AsyncConnection, kind: type[S], guild_id: int) -> S | None:
    """A damaged schedule counts as not set, so a manager can set it anew."""

    def read(row: Row[Any]) -> S:
        (schedule := msgspec.convert(row, kind, from_attributes=True)).check()
        return schedule

    table = metadata.tables[kind.TABLE]
    query = select(table, servers.c.zone).where(table.c.guild_id == guild_id, servers.c.guild_id == table.c.guild_id)
    return read_or_none((await connection.execute(query)).first(), read, f"the {kind.NAME} of server")


async def save(connection: AsyncConnection, schedule: Schedule) -> None:
    """The zone is left out, since it is saved with the server."""
    row = {name: value for name, value in asdict(schedule).items() if name != "zone"}
    await upsert(connection, metadata.tables[schedule.TABLE], row)


async def servers_with(connection: AsyncConnection, kind: type[Schedule]) -> set[int]:
    return set(await connection.scalars(select(metadata.tables[kind.TABLE].c.guild_id)))
