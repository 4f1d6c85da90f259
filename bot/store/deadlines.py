"""Stored deadlines. A wait that must outlast its task is a row here, and costs nothing until then."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, and_, delete, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import shard_of
from bot.store.columns import readable
from bot.store.database import upsert
from bot.store.schema import deadlines


class Deadline(NamedTuple):
    kind: str
    subject: int
    """The id of what is due, such as a match or a server."""
    guild_id: int
    set_at: float
    due_at: float
    wake_at: float
    """When the scheduler next runs it: `due_at`, or later for a retry or a postponement."""
    failures: int = 0


def readable_of(kinds: Collection[str]) -> ColumnElement[bool]:
    # On the bare column, SQLite would read every row by its key and sort them all, instead of going by time.
    return and_(deadlines.c.kind.concat("").in_(sorted(kinds)), readable(deadlines))


async def put(connection: AsyncConnection, deadline: Deadline) -> None:
    """Replaces any deadline of the same kind and subject."""
    await upsert(connection, deadlines, deadline._asdict())


async def clear(connection: AsyncConnection, kind: str, subject: int) -> None:
    await connection.execute(delete(deadlines).where(deadlines.c.kind == kind, deadlines.c.subject == subject))


async def earliest(
    connection: AsyncConnection,
    shard_count: int,
    shards: Collection[int],
    until: float,
    limit: int,
    kinds: Collection[str],
) -> list[Deadline]:
    """The earliest of these kinds, among the servers on these shards."""
    own = shard_of(deadlines.c.guild_id, shard_count).in_(shards)
    # SQLite ends its search at the first bound on the time that it is given, and `readable` has one too.
    wanted = deadlines.c.wake_at <= until, own, readable_of(kinds)
    query = select(deadlines).where(*wanted).order_by(deadlines.c.wake_at).limit(limit)
    return [Deadline(**row._asdict()) for row in await connection.execute(query)]


async def subjects(connection: AsyncConnection, kind: str) -> set[int]:
    return set(await connection.scalars(select(deadlines.c.subject).where(deadlines.c.kind == kind)))


async def drop_unreadable(connection: AsyncConnection, kinds: Collection[str]) -> int:
    """Returns how many there were. On PostgreSQL no row is damaged, and an unknown kind is a newer process's."""
    if connection.dialect.name != "sqlite":
        return 0
    return (await connection.execute(delete(deadlines).where(~readable_of(kinds)))).rowcount


async def remove(connection: AsyncConnection, seen: Deadline) -> None:
    await connection.execute(delete(deadlines).where(unchanged(seen)))


async def put_off(connection: AsyncConnection, seen: Deadline, until: float, failures: int) -> None:
    await connection.execute(update(deadlines).where(unchanged(seen)).values(wake_at=until, failures=failures))


def unchanged(seen: Deadline) -> ColumnElement[bool]:
    """A deadline that was set anew while the old one was acted on must stay."""
    return and_(*(deadlines.c[name] == getattr(seen, name) for name in ("kind", "subject", "set_at", "due_at")))
