"""Stored deadlines. Whatever is due in a minute or more is a row here, and costs nothing until then."""

from collections.abc import Collection
from enum import StrEnum, auto
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import shard_of
from bot.store.columns import readable
from bot.store.database import upsert
from bot.store.schema import deadlines


class DeadlineKind(StrEnum):
    # The subject is the match or the cup.
    MATCH = auto()
    CUP = auto()
    # A server.
    CUP_NIGHT = auto()
    CUP_NIGHT_COUNT = auto()
    CHAMPION_ROLE = auto()
    DAILY_POST = auto()
    # The first shard of a process.
    CLEAN_UP = auto()


class Deadline(NamedTuple):
    kind: str
    subject: int
    guild_id: int
    set_at: float
    due_at: float
    wake_at: float
    """When it is next looked at. That is after `due_at` once it has failed or been put off."""
    failures: int = 0


# On the bare column, SQLite would read every row by its key and sort them all, instead of going by time.
KNOWN = deadlines.c.kind.concat("").in_(DeadlineKind)
# Thousands of these may be due in one minute, and nobody is waiting for any of them.
CAN_WAIT = deadlines.c.kind.concat("") == DeadlineKind.DAILY_POST
READABLE = and_(KNOWN, readable(deadlines))


async def put(connection: AsyncConnection, deadline: Deadline) -> None:
    """It replaces any of that kind and subject."""
    await upsert(connection, deadlines, deadline._asdict())


async def clear(connection: AsyncConnection, kind: str, subject: int) -> None:
    await connection.execute(delete(deadlines).where(deadlines.c.kind == kind, deadlines.c.subject == subject))


async def earliest(
    connection: AsyncConnection, shard_count: int, shards: Collection[int], until: float, limit: int, *, can_wait: bool
) -> list[Deadline]:
    """Those of the servers on these shards: either the ones that can wait, or all the others."""
    own = shard_of(deadlines.c.guild_id, shard_count).in_(shards)
    # SQLite ends its search at the first bound on the time that it is given, and `READABLE` has one too.
    wanted = deadlines.c.wake_at <= until, own, READABLE, CAN_WAIT if can_wait else ~CAN_WAIT
    query = select(deadlines).where(*wanted).order_by(deadlines.c.wake_at).limit(limit)
    return [Deadline(**row._asdict()) for row in await connection.execute(query)]


async def subjects(connection: AsyncConnection, kind: str) -> set[int]:
    return set(await connection.scalars(select(deadlines.c.subject).where(deadlines.c.kind == kind)))


async def drop_unreadable(connection: AsyncConnection) -> int:
    """Returns how many there were. On PostgreSQL no row is damaged, and an unknown kind is a newer process's."""
    if connection.dialect.name != "sqlite":
        return 0
    return (await connection.execute(delete(deadlines).where(~READABLE))).rowcount


async def remove(connection: AsyncConnection, seen: Deadline) -> None:
    await connection.execute(delete(deadlines).where(unchanged(seen)))


async def put_off(connection: AsyncConnection, seen: Deadline, until: float, failures: int) -> None:
    await connection.execute(update(deadlines).where(unchanged(seen)).values(wake_at=until, failures=failures))


def unchanged(seen: Deadline) -> ColumnElement[bool]:
    """A deadline that was set anew while the old one was acted on must stay."""
    return and_(*(deadlines.c[name] == getattr(seen, name) for name in ("kind", "subject", "set_at", "due_at")))
