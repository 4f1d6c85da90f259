"""Connections and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, nullcontext
from functools import cache
from typing import Any
from weakref import WeakValueDictionary

from prometheus_client import Counter
from sqlalchemy import URL, Insert, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.problem import Problem
from bot.store.columns import Columns
from bot.store.url import describe, dsn, sqlite_file

BUSY_SECONDS = 1.5
READERS_SECONDS = 0.1
QUEUE_SECONDS = 5
POSTGRES_SECONDS = 10
CONNECTIONS = 4
INSUFFICIENT_PRIVILEGE, NO_SUCH_SCHEMA = "42501", "3F000"
# Without these, a host that loses power would keep its shards and its rows locked for hours.
KEEPALIVES = {"tcp_keepalives_idle": 10, "tcp_keepalives_interval": 5, "tcp_keepalives_count": 3}
# Only 'off' is overridden: every other value waits for the disk already, and some for a replica as well.
SYNCHRONOUS = "SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'"

OUTAGES = Counter("karas_database_errors", "Times that the database could not be used")


class Unavailable(Exception):
    """The database cannot be used just now. The transaction was not applied, or was applied whole."""


class Database:
    def __init__(self, url: URL) -> None:
        self.url = url
        self.name = describe(url)
        self.file = sqlite_file(url)
        # A pool of its own, so that no reader can make a writer wait.
        self._reader = engine(url, CONNECTIONS)
        self._writer = engine(url, 1 if self.file else CONNECTIONS)
        # SQLite has one writer. Its connection is cached, since a pool checkout costs more than a small write.
        self._caches_writer = bool(self.file)
        self._cached_writer: AsyncConnection | None = None
        self._write_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._after_commit: dict[AsyncConnection, list[Callable[[], None]]] = {}
        for each in (self._reader, self._writer) if self.file else ():
            event.listen(each.sync_engine, "connect", tolerate_bad_text)

    @asynccontextmanager
    async def read(self, transaction: AsyncConnection | None = None) -> AsyncIterator[AsyncConnection]:
        """A connection to read on: the caller's own, if it is in a transaction."""
        with outages():
            async with nullcontext(transaction) if transaction else self._reader.connect() as connection:
                yield connection

    @asynccontextmanager
    async def write(self, guild_id: int = 0) -> AsyncIterator[AsyncConnection]:
        """One transaction, under its server's lock. On SQLite it holds the global lock, key 0, as well."""
        callbacks: list[Callable[[], None]] = []
        with outages(), ExitStack() as held:
            async with asyncio.timeout(QUEUE_SECONDS):
                # The server's lock comes first, so that a busy server has only one waiter on the global lock.
                for key in (guild_id, 0) if self.file and guild_id else (guild_id,):
                    await (lock := self._write_locks.setdefault(key, asyncio.Lock())).acquire()
                    held.callback(lock.release)
            connection = self._cached_writer or await self._writer.connect()
            # The connection is cached again only if this transaction commits.
            self._cached_writer = None
            self._after_commit[connection] = callbacks
            try:
                yield connection
                await connection.commit()
                self._cached_writer = connection if self._caches_writer else None
            except exc.DBAPIError:
                # Only a new connection is sure to recover. SQLite decides whether a file is writable as it opens it,
                # and stays in a transaction whose commit has failed.
                if self.file:
                    await connection.invalidate()
                raise
            finally:
                del self._after_commit[connection]
                if connection is not self._cached_writer:
                    # Closing rolls back whatever was not committed, and must finish even if this task is cancelled.
                    await asyncio.shield(connection.close())
        for callback in callbacks:
            callback()

    def after_commit(self, connection: AsyncConnection, callback: Callable[[], None]) -> None:
        """Run the callback if the connection's transaction commits, before the lock's next holder runs."""
        self._after_commit[connection].append(callback)

    async def empty_log(self) -> None:
        """Checkpoint and truncate SQLite's -wal, to drop old pages. A reader can block this, so retry regularly."""
        if not self.file:
            return
        async with self.write() as connection:
            run = connection.exec_driver_sql
            # A short timeout, since every writer waits while the checkpoint waits for readers.
            await run(f"PRAGMA busy_timeout = {READERS_SECONDS * 1000:.0f}")
            try:
                await run("PRAGMA wal_checkpoint(TRUNCATE)")
            finally:
                # Cancelling a statement invalidates its connection.
                if not connection.invalidated:
                    await run(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")

    async def close(self) -> None:
        cached, self._cached_writer, self._caches_writer = self._cached_writer, None, False
        if cached:
            await cached.close()
        await self._reader.dispose()
        await self._writer.dispose()


def engine(url: URL, connections: int, *, no_timeout: bool = False, read_only: bool = False) -> AsyncEngine:
    options: dict[str, Any] = {
        "pool_size": connections,
        "max_overflow": 0,
        "pool_timeout": QUEUE_SECONDS,
        # Statements carry secrets and names, which an error message would put in the log.
        "hide_parameters": True,
    }
    if file := sqlite_file(url):
        arguments = {"timeout": BUSY_SECONDS, "isolation_level": "IMMEDIATE"}
        if read_only:
            url = url.set(database=file.as_uri(), query={"mode": "ro", "uri": "true"})
        made = create_async_engine(url, connect_args=arguments, **options)
        # When aiosqlite cannot open a file, its thread may outlive the event loop and print a traceback.
        event.listen(made.sync_engine, "do_connect", lambda *_: sqlite3.connect(file).close())
        event.listen(made.sync_engine, "connect", tune_sqlite)
        return made
    made = create_async_engine(
        "postgresql+asyncpg://",
        connect_args={
            # asyncpg reads `sslmode` and its kin from a URL, but SQLAlchemy would pass them as keywords.
            "dsn": dsn(url),
            "timeout": POSTGRES_SECONDS,
            "command_timeout": None if no_timeout else POSTGRES_SECONDS,
        },
        execution_options={"postgresql_readonly": True} if read_only else {},
        pool_pre_ping=True,
        **options,
    )
    event.listen(made.sync_engine, "connect", tune_postgres)
    return made


def tune_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    # A commit is on the disk before it is shown. On macOS only `fullfsync` gets it past the drive's cache.
    cursor.execute("PRAGMA synchronous = FULL")
    cursor.execute("PRAGMA fullfsync = ON")
    # Erased names are overwritten, not only unlinked.
    cursor.execute("PRAGMA secure_delete = ON")
    cursor.close()


def tolerate_bad_text(connection: Any, _record: object) -> None:
    """The driver would fail a whole query over one bad byte, as if the database were down, and quote the text."""
    connection.driver_connection.text_factory = lambda data: data.decode(errors="replace")


def tune_postgres(connection: Any, _record: object) -> None:
    statements = "; ".join([*(f"SET {name} = {value}" for name, value in KEEPALIVES.items()), SYNCHRONOUS])
    connection.run_async(lambda driver: driver.execute(statements))


async def upsert(connection: AsyncConnection, table: Table, row: Columns, *, replace: bool = True) -> bool:
    """Insert a row. An existing row with its key is replaced only if `replace`. Returns whether a row was written."""
    return bool((await connection.execute(upsert_statement(connection.dialect.name, table, replace), row)).rowcount)


@cache
def upsert_statement(dialect: str, table: Table, replace: bool) -> Insert:
    new = insert_in(dialect, table)
    if not replace:
        return new.on_conflict_do_nothing()
    rest = {column.name: new.excluded[column.name] for column in table.c if not column.primary_key}
    return new.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)


def insert_in(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Only a dialect's own insert can say what to do on a conflict."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@contextmanager
def outages() -> Iterator[None]:
    """Raise `Unavailable` if the database fails. The error of a wrong statement passes through."""
    try:
        yield
    except Exception as error:
        if not is_outage(error):
            raise
        OUTAGES.inc()
        raise Unavailable(cause_of(error)) from error


@contextmanager
def outage_as_problem(url: URL, source: str = "DATABASE_URL") -> Iterator[None]:
    """For a command that cannot go on without its database. `source` is where the URL was given."""
    try:
        with outages():
            yield
    except Unavailable as error:
        damaged = is_corruption(getattr(error.__cause__, "orig", error.__cause__))
        advice = f"Check {source}, or run karas doctor" if damaged else f"Check {source}"
        raise Problem(f"cannot use the database {describe(url)}: {error}. {advice}") from None


def is_corruption(error: object) -> bool:
    # The low byte is the kind of error.
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def cause_of(error: Exception) -> str:
    return str(getattr(error, "orig", error)).partition("\n")[0] or "it did not answer in time"


def is_outage(error: Exception) -> bool:
    if isinstance(error, exc.IntegrityError | exc.DataError):
        return False
    if isinstance(error, exc.ProgrammingError):
        # PostgreSQL's driver also gives this name to a refused connection, and to a missing right or schema.
        state = getattr(error.orig, "sqlstate", None)
        return error.statement is None or state in (INSUFFICIENT_PRIVILEGE, NO_SUCH_SCHEMA)
    # SQLAlchemy does not wrap all that asyncpg raises while it connects.
    unwrapped = type(error).__module__.startswith("asyncpg")
    return unwrapped or isinstance(error, exc.DBAPIError | exc.TimeoutError | sqlite3.Error | OSError)
