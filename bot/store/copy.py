"""Copying a whole database into an empty one, of either kind.

The target gets the source's revision of the schema, then its rows, then the remaining migrations. So the source is
only read, however old it is. All of that is one transaction, so the target ends up whole or as it was.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

from sqlalchemy import URL, Connection, MetaData, Row, Table, exc, func, insert, inspect, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.problem import Problem
from bot.settings import Shards
from bot.store.backup import check_exists
from bot.store.database import Database, cause_of, engine, outage_as_problem
from bot.store.migrate import VERSION_TABLE, filled_tables, known_revision, upgrade
from bot.store.ownership import ownership
from bot.store.preflight import check_connection
from bot.store.schema import metadata
from bot.store.url import describe, sqlite_file

BATCH_ROWS = 1000
SOURCE, TARGET = "DATABASE_URL", "the target URL"

Progress = Callable[[int, int], None]
"""Called with the rows just handled and the total. Each row counts twice: copied, and read back."""


async def copy_database(source: URL, target: URL, progress: Progress) -> dict[str, int]:
    """Returns the number of rows in each table."""
    if file := sqlite_file(source):
        check_exists(file)
    if source == target:
        raise Problem(f"{TARGET} names the database that is to be copied, {describe(source)}")
    async with transaction(source, SOURCE, read_only=True) as reader:
        revision = await reader.run_sync(known_revision, describe(source))
        if not revision:
            raise Problem(f"{describe(source)} holds nothing of Karas's; {SOURCE} must name the database to copy")
        async with transaction(target, TARGET) as writer:
            await writer.run_sync(clear, describe(target))
            tables = await writer.run_sync(create_tables, revision)
            with outage_as_problem(source):
                counts = {
                    each.name: await reader.scalar(select(func.count()).select_from(each)) or 0 for each in tables
                }
            total = 2 * sum(counts.values())
            for table in tables:
                await copy_table(reader, writer, table, lambda rows: progress(rows, total))
            # End the read now: that could fail, and nothing may fail once the target has committed.
            with outage_as_problem(source):
                await reader.rollback()
            await writer.run_sync(upgrade)
    return counts


@asynccontextmanager
async def transaction(url: URL, given_as: str, *, read_only: bool = False) -> AsyncIterator[AsyncConnection]:
    """A snapshot transaction, under the ownership lock so that no bot can start meanwhile."""
    owner, pool = ownership(Database(url), Shards()), engine(url, 1, no_timeout=True, read_only=read_only)
    with outage_as_problem(url, given_as):
        async with AsyncExitStack() as stack:
            stack.push_async_callback(owner.release)
            stack.push_async_callback(pool.dispose)
            await check_connection(url, given_as)
            if not await owner.hold():
                # This command holds the source's lock, and the target may be another URL for the source.
                or_source = "" if read_only else ". If it is not, this is the database that is to be copied"
                raise Problem(f"Karas is running on {describe(url)}; stop it first{or_source}")
            connection = await stack.enter_async_context(pool.begin())
            # SQLite's driver begins no transaction for a read or for DDL.
            await connection.exec_driver_sql(
                "BEGIN" if sqlite_file(url) else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            )
            yield connection


def clear(connection: Connection, name: str) -> None:
    """Refuse a target that holds anything but the empty tables of an earlier start, and drop those."""
    present = set(inspect(connection).get_table_names())
    if used := (filled_tables(connection) if known_revision(connection, name) else present):
        raise Problem(f"{name} holds data already, in {', '.join(sorted(used))}; copy into an empty database")
    own = MetaData()
    own.reflect(connection, only=sorted(present & {VERSION_TABLE, *metadata.tables}))
    own.drop_all(connection)


def create_tables(connection: Connection, revision: str) -> list[Table]:
    others = {VERSION_TABLE, *inspect(connection).get_table_names()}
    upgrade(connection, revision)
    created = MetaData()
    created.reflect(connection, only=lambda name, _: name not in others)
    return created.sorted_tables


async def copy_table(
    reader: AsyncConnection, writer: AsyncConnection, table: Table, advance: Callable[[int], None]
) -> None:
    read = stored = 0
    try:
        async with batches(reader, table) as originals:
            async for rows in originals:
                await writer.execute(insert(table), [row._asdict() for row in rows])
                read += checksum(rows)
                advance(len(rows))
        async with batches(writer, table) as copies:
            async for rows in copies:
                stored += checksum(rows)
                advance(len(rows))
    except (exc.StatementError, OSError) as error:
        # Either side may have failed, or a damaged value that SQLite kept does not fit its column.
        raise Problem(f"nothing was copied, because the table {table.name} failed: {cause_of(error)}") from None
    if stored != read:
        raise Problem(f"nothing was copied, because the table {table.name} differed from its copy")


@asynccontextmanager
async def batches(connection: AsyncConnection, table: Table) -> AsyncIterator[AsyncIterator[Sequence[Row[Any]]]]:
    async with connection.stream(select(table), execution_options={"yield_per": BATCH_ROWS}) as result:
        yield result.partitions()
    if connection.dialect.name == "postgresql":
        # The driver leaves its cursor open, and no migration can alter a table that has one.
        await connection.exec_driver_sql("CLOSE ALL")


def checksum(rows: Sequence[Row[Any]]) -> int:
    """A sum, since the two databases give their rows in different orders."""
    return sum(hash(repr(tuple(row))) for row in rows)
