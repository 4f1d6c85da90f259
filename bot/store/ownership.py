"""The lock that keeps two processes off the same shards. The database releases it when its process dies."""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.settings import Shards
from bot.store.database import Database, Unavailable, engine, outages

# Advisory locks have two 32-bit keys. The first is this base plus the shard count, the second a shard.
LOCK_BASE = 0x4B410000
LOCK_GATE = 0x4B41524154
HELD_LOCKS = text("""
    SELECT classid::bigint - :base, objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND objsubid = 2 AND classid::bigint - :base BETWEEN 0 AND 65535
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
""")


class Ownership(Protocol):
    async def hold(self) -> bool:
        """Take or confirm ownership. False while another process has it."""

    async def release(self) -> None: ...


def ownership(database: Database, shards: Shards) -> Ownership:
    return FileOwnership(database.file) if database.file else ShardOwnership(database, shards)


class FileOwnership:
    """Owns a whole SQLite file, through an exclusive transaction on an empty one beside it."""

    def __init__(self, file: Path) -> None:
        self.path = file.with_name(file.name + "-owner")
        self._lock: sqlite3.Connection | None = None

    async def hold(self) -> bool:
        with outages():
            self._lock = self._lock or sqlite3.connect(self.path, timeout=0, isolation_level=None)
            if not self._lock.in_transaction:
                try:
                    self._lock.execute("PRAGMA journal_mode = OFF")
                    self._lock.execute("BEGIN EXCLUSIVE")
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                        raise
            return self._lock.in_transaction

    async def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None


class ShardOwnership:
    """Owns shards through PostgreSQL's advisory locks, on a connection kept for that."""

    def __init__(self, database: Database, shards: Shards) -> None:
        self._engine = engine(database.url, 1)
        self._connection: AsyncConnection | None = None
        # An automatic count owns every server, and is written as shard 0 of 0.
        self._count = shards.count or 0
        self._ids = shards.ids or tuple(range(shards.count or 1))

    async def hold(self) -> bool:
        if self._connection:
            with suppress(Unavailable), outages():
                await self._connection.execute(select(1))
                await self._connection.commit()
                return True
        taken = False
        try:
            await self.release()
            with outages():
                self._connection = await self._engine.connect()
                taken = await self._take(self._connection)
        finally:
            if not taken:
                await self.release()
        return taken

    async def _take(self, connection: AsyncConnection) -> bool:
        async with connection.begin():
            await connection.execute(select(func.pg_advisory_xact_lock(LOCK_GATE)))
            held = await connection.execute(HELD_LOCKS, {"base": LOCK_BASE})
            # Under another count the same server belongs to another shard, so any such lock overlaps.
            if any(count != self._count or shard in self._ids for count, shard in held):
                return False
            for shard in self._ids:
                await connection.execute(select(func.pg_advisory_lock(LOCK_BASE + self._count, shard)))
        return True

    async def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            await connection.invalidate()
            await connection.close()
        await self._engine.dispose()
