"""Queries on weekly cups and daily posts."""

from dataclasses import asdict
from typing import Any, NamedTuple, TypeVar

import msgspec
from sqlalchemy import Row, Table, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.features.cups.model.night import CupNight
from bot.features.puzzles.model.daily_post import DailyPost
from bot.servers.schedule import Schedule
from bot.store.columns import read_or_none
from bot.store.database import upsert
from bot.store.deadlines import DeadlineKind
from bot.store.schema import cup_nights, daily_posts, servers

S = TypeVar("S", bound=Schedule)


class Storage(NamedTuple):
    table: Table
    deadline: DeadlineKind
    name: str
    """For the log."""


KINDS: dict[type[Schedule], Storage] = {
    CupNight: Storage(cup_nights, DeadlineKind.CUP_NIGHT, "cup night"),
    DailyPost: Storage(daily_posts, DeadlineKind.DAILY_POST, "daily post"),
}


async def find(connection: AsyncConnection, kind: type[S], guild_id: int) -> S | None:
    """One that cannot be read counts as not set, so a manager can set it anew."""

    def read(row: Row[Any]) -> S:
        (schedule := msgspec.convert(row, kind, from_attributes=True)).check()
        return schedule

    table = KINDS[kind].table
    query = select(table, servers.c.zone).where(table.c.guild_id == guild_id, servers.c.guild_id == table.c.guild_id)
    return read_or_none((await connection.execute(query)).first(), read, f"the {KINDS[kind].name} of server")


async def next_cup_at(connection: AsyncConnection, guild_id: int) -> float | None:
    """When the server's next weekly sign-up opens."""
    night = await find(connection, CupNight, guild_id)
    return night.next_at if night and night.running else None


async def save(connection: AsyncConnection, schedule: Schedule) -> None:
    """All but its zone, which is saved with the server."""
    row = {name: value for name, value in asdict(schedule).items() if name != "zone"}
    await upsert(connection, KINDS[type(schedule)].table, row)
