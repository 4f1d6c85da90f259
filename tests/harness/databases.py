"""Databases to test on, empty or restored. PostgreSQL is used when KARAS_TEST_POSTGRES names a server."""

import asyncio
import os
import sqlite3
import uuid
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import asyncpg
import pytest
from sqlalchemy import make_url, text

from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.url import database_url

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'karas.db'}"


@pytest.fixture
async def postgres_url():
    server = os.environ.get("KARAS_TEST_POSTGRES")
    if not server:
        pytest.skip("PostgreSQL: set KARAS_TEST_POSTGRES to a server's URL to test on it")
    async with new_database(server) as url:
        yield url


@asynccontextmanager
async def new_database(server):
    name = f"karas_test_{uuid.uuid4().hex}"
    await administer(server, f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await administer(server, f"DROP DATABASE {name} WITH (FORCE)")


async def administer(url, statement):
    connection = await asyncpg.connect(url)
    try:
        return await connection.fetch(statement)
    finally:
        await connection.close()


@pytest.fixture(params=["sqlite", "postgres"])
def any_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def database(any_url):
    """A migrated database, once of each kind."""
    opened = await migrated(any_url)
    yield opened
    await opened.close()


async def migrated(url):
    """A new SQLite file is a copy of one that was migrated once."""
    opened = Database(database_url(url))
    if opened.file and not opened.file.exists():
        opened.file.write_bytes(await asyncio.to_thread(blank_sqlite))
    else:
        await migrate(opened)
    return opened


@cache
def blank_sqlite():
    async def make(file):
        database = Database(database_url(f"sqlite:///{file}"))
        await migrate(database)
        await database.close()
        return file.read_bytes()

    with TemporaryDirectory() as folder:
        return asyncio.run(make(Path(folder, "blank.db")))


async def until_done_or_blocked(task, database):
    """For PostgreSQL, where a task that is not done may be waiting for another transaction's lock."""
    waiting = "SELECT count(*) FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"
    while not task.done():
        async with database.read() as connection:
            if await connection.scalar(text(waiting)):
                return


def run_script(file, script):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(script)


def restore(file, revision):
    run_script(file, (FIXTURES / f"database-{revision}.sql").read_text("utf-8"))
