"""Stored deadlines. A wait that must outlast its task is a row here, and costs nothing until then."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Integer, and_, bindparam, delete, select, update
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


# On the bare column, SQLite would read every row by its key and sort them all, instead of going by time.
READABLE = and_(deadlines.c.kind.concat("").in_(bindparam("kinds")), readable(deadlines))
ON_SHARDS = shard_of(deadlines.c.guild_id, bindparam("shard_count", type_=Integer)).in_(bindparam("shards"))
EARLIEST = (
    select(deadlines)
    # SQLite ends its search at the first bound on the time that it is given, and `readable` has one too.
    .where(deadlines.c.wake_at <= bindparam("until"), ON_SHARDS, READABLE)
    .order_by(deadlines.c.wake_at)
    .limit(bindparam("limit"))
)
CLEAR = delete(deadlines).where(deadlines.c.kind == bindparam("kind"), deadlines.c.subject == bindparam("subject"))


async def put(connection: AsyncConnection, deadline: Deadline) -> None:
    """Replaces any deadline of the same kind and subject."""
    await upsert(connection, deadlines, deadline._asdict())


async def clear(connection: AsyncConnection, kind: str, subject: int) -> None:
    await connection.execute(CLEAR, {"kind": kind, "subject": subject})


async def earliest(
    connection: AsyncConnection,
    shard_count: int,
    shards: Collection[int],
    until: float,
    limit: int,
    kinds: Collection[str],
) -> list[Deadline]:
    """The earliest of these kinds, among the servers on these shards."""
    wanted = {"shard_count": shard_count, "shards": list(shards), "until": until, "limit": limit, "kinds": list(kinds)}
    return [Deadline(**row._asdict()) for row in await connection.execute(EARLIEST, wanted)]


async def subjects(connection: AsyncConnection, kind: str) -> set[int]:
    return set(await connection.scalars(select(deadlines.c.subject).where(deadlines.c.kind == kind)))


async def drop_unreadable(connection: AsyncConnection, kinds: Collection[str]) -> int:
    """Returns how many there were. On PostgreSQL no row is damaged, and an unknown kind is a newer process's."""
    if connection.dialect.name != "sqlite":
        return 0
    return (await connection.execute(delete(deadlines).where(~READABLE), {"kinds": list(kinds)})).rowcount


async def remove(connection: AsyncConnection, seen: Deadline) -> None:
    await connection.execute(delete(deadlines).where(unchanged(seen)))


async def put_off(connection: AsyncConnection, seen: Deadline, until: float, failures: int) -> None:
    await connection.execute(update(deadlines).where(unchanged(seen)).values(wake_at=until, failures=failures))


def unchanged(seen: Deadline) -> ColumnElement[bool]:
    """A deadline that was set anew while the old one was acted on must stay."""
    return and_(*(deadlines.c[name] == getattr(seen, name) for name in ("kind", "subject", "set_at", "due_at")))
