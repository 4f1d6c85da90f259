"""Migrations, and how a failing database is told from a wrong statement."""

import asyncio
import sys

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import Engine, event, exc, insert, inspect, text

from bot.store import notes, schema
from bot.store.database import Database, Unavailable
from bot.store.migrate import Schema, check_version, migrate
from bot.store.url import database_url
from tests.harness.databases import administer, migrated
from tests.harness.loopback.process import CHECKOUT
from tests.store import migrate_on_cue


def layout(connection):
    """Also what Alembic does not compare: primary keys, and the conditions of indexes."""
    inspector = inspect(connection)
    return {
        name: (
            sorted((column["name"], str(column["type"]), column["nullable"]) for column in inspector.get_columns(name)),
            inspector.get_pk_constraint(name)["constrained_columns"],
            [
                index | {"dialect_options": {key: str(value) for key, value in index["dialect_options"].items()}}
                for index in ({"dialect_options": {}} | found for found in inspector.get_indexes(name))
            ],
        )
        for name in inspector.get_table_names()
    }


async def test_the_migrations_build_exactly_the_declared_schema(database):
    async with database.write() as connection:
        differences = await connection.run_sync(
            lambda sync: compare_metadata(MigrationContext.configure(sync), schema.metadata)
        )
        assert differences == []
        from_migrations = await connection.run_sync(layout)
        await connection.run_sync(schema.metadata.drop_all)
        await connection.run_sync(schema.metadata.create_all)
        assert await connection.run_sync(layout) == from_migrations


async def test_several_processes_can_migrate_one_postgresql_at_once(postgres_url):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    command = [sys.executable, "-m", migrate_on_cue.__name__, postgres_url]
    processes = [await asyncio.create_subprocess_exec(*command, cwd=CHECKOUT, **pipes) for _ in range(3)]
    for process in processes:
        await process.stdout.readline()
    for process in processes:
        process.stdin.close()

    assert [(await process.stderr.read(), await process.wait()) for process in processes] == [(b"", 0)] * 3
    database = Database(database_url(postgres_url))
    assert await check_version(database) is Schema.CURRENT
    await database.close()


async def test_a_migration_that_fails_halfway_leaves_nothing_behind(any_url):
    database = Database(database_url(any_url))
    async with database.write() as connection:
        await connection.execute(text("CREATE TABLE seats (theirs INTEGER)"))

    with pytest.raises((Unavailable, exc.ProgrammingError), match="already exists"):
        await migrate(database)

    async with database.read() as connection:
        assert list(await connection.run_sync(layout)) == ["seats"]
    await database.close()


async def test_a_broken_constraint_is_not_an_outage(database):
    await notes.remember(database, "topic", "first")
    with pytest.raises(exc.IntegrityError):
        async with database.write() as connection:
            await connection.execute(insert(schema.notes).values(topic="topic", value="second"))


async def test_a_commit_that_fails_on_sqlite_leaves_nothing_for_the_next_one(sqlite_url):
    database = await migrated(sqlite_url)
    async with database.write() as connection:
        await connection.execute(text("PRAGMA foreign_keys = ON"))
        await connection.execute(text("CREATE TABLE later (topic REFERENCES notes DEFERRABLE INITIALLY DEFERRED)"))
    with pytest.raises(exc.IntegrityError):
        async with database.write() as connection:
            await connection.execute(insert(schema.notes).values(topic="undone", value="x"))
            await connection.execute(text("INSERT INTO later VALUES ('next')"))

    await notes.remember(database, "next", "kept")
    assert [await notes.recall(database, topic) for topic in ("undone", "next")] == [None, "kept"]
    await database.close()


@pytest.mark.parametrize("statements", [0, 1, 2])
async def test_a_cancelled_transaction_is_whole_or_undone_and_the_next_one_works(database, statements):
    topics = "first", "second"

    async def write():
        async with database.write() as connection:
            for done, topic in enumerate((*topics, None)):
                if done == statements:
                    # It takes effect in the next statement, or in the commit.
                    asyncio.current_task().cancel()
                if topic:
                    await connection.execute(insert(schema.notes).values(topic=topic, value="x"))

    await notes.remember(database, "before", "kept")
    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(write())

    await notes.remember(database, "next", "kept")
    assert await notes.recall(database, "next") == "kept"
    first, second = [await notes.recall(database, topic) for topic in topics]
    assert first == second
    assert first is None or statements == len(topics)


@pytest.mark.parametrize("cancels", [1, 2])
async def test_a_transaction_cancelled_between_statements_leaves_nothing_for_the_one_behind_it(database, cancels):
    written = asyncio.Event()

    async def write_then_wait():
        async with database.write() as connection:
            await connection.execute(insert(schema.notes).values(topic="undone", value="x"))
            written.set()
            await asyncio.Event().wait()

    first = asyncio.create_task(write_then_wait())
    await written.wait()
    behind = asyncio.create_task(notes.remember(database, "next", "kept"))
    for _ in range(cancels):
        first.cancel()
        await asyncio.sleep(0)
    await behind

    assert [await notes.recall(database, topic) for topic in ("undone", "next")] == [None, "kept"]


async def test_a_write_that_outlasts_the_close_is_saved_and_gives_up_its_connection(sqlite_url):
    database = await migrated(sqlite_url)
    async with database.write() as connection:
        await connection.execute(insert(schema.notes).values(topic="late", value="kept"))
        await database.close()

    assert connection.closed
    assert await notes.recall(database, "late") == "kept"
    await database.close()


async def test_emptying_the_log_can_be_cancelled(sqlite_url):
    database = await migrated(sqlite_url)

    def cancel_at_checkpoint(_connection, _cursor, statement, *_):
        if "wal_checkpoint" in statement:
            asyncio.current_task().cancel()

    event.listen(Engine, "before_cursor_execute", cancel_at_checkpoint)
    try:
        with pytest.raises(asyncio.CancelledError):
            await asyncio.create_task(database.empty_log())
    finally:
        event.remove(Engine, "before_cursor_execute", cancel_at_checkpoint)
        await database.close()


@pytest.mark.parametrize(
    ("statement", "error"),
    [
        ("SELECT 2147483647 + 1", exc.DataError),
        ("SELECT nothing FROM notes", exc.ProgrammingError),
        ("SELECT pg_terminate_backend(pg_backend_pid())", Unavailable),
    ],
)
async def test_a_failed_transaction_on_postgresql_is_undone_and_the_next_one_works(postgres_url, statement, error):
    database = await migrated(postgres_url)
    with pytest.raises(error):
        async with database.write() as connection:
            await connection.execute(insert(schema.notes).values(topic="undone", value="x"))
            await connection.execute(text(statement))

    await notes.remember(database, "next", "kept")
    assert [await notes.recall(database, topic) for topic in ("undone", "next")] == [None, "kept"]
    await database.close()


async def test_connections_that_dropped_while_idle_cost_no_error(proxy):
    database = await migrated(proxy.url)
    proxy.cut()

    await notes.remember(database, "topic", "kept")
    assert await notes.recall(database, "topic") == "kept"
    await database.close()


async def test_a_database_that_falls_silent_is_an_outage_and_not_a_hang(proxy, monkeypatch):
    await (await migrated(proxy.url)).close()
    monkeypatch.setattr("bot.store.database.POSTGRES_SECONDS", 3)
    database = Database(database_url(proxy.url))
    await notes.remember(database, "topic", "before")

    with proxy.silence(), pytest.raises(Unavailable, match="did not answer in time"):
        await notes.remember(database, "topic", "during")

    assert await notes.recall(database, "topic") == "before"
    await notes.remember(database, "topic", "after")
    assert await notes.recall(database, "topic") == "after"
    await database.close()


async def test_postgresql_is_asked_to_notice_a_host_that_has_vanished(postgres_url):
    database = await migrated(postgres_url)
    async with database.read() as connection:
        assert await connection.scalar(text("SHOW tcp_keepalives_idle")) == "10"
    await database.close()


async def test_sqlite_waits_for_the_disk_at_each_commit(sqlite_url):
    database = await migrated(sqlite_url)
    async with database.write() as connection:
        settings = [await connection.scalar(text(f"PRAGMA {name}")) for name in ("synchronous", "fullfsync")]
    await database.close()
    # 2 is FULL.
    assert settings == [2, 1]


@pytest.mark.parametrize(("servers", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
async def test_postgresql_does_too_whatever_the_servers_default(postgres_url, servers, used):
    name = postgres_url.rpartition("/")[2]
    await administer(postgres_url, f"ALTER DATABASE {name} SET synchronous_commit = {servers}")
    database = Database(database_url(postgres_url))
    async with database.write() as connection:
        assert await connection.scalar(text("SHOW synchronous_commit")) == used
    await database.close()
