"""Bring a database to today's schema, or refuse it untouched."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, select, update

from bot.problem import Problem
from bot.store import matches
from bot.store.database import Database
from bot.store.schema import notes

MIGRATION_LOCK = 0x4B41524153
SCRIPTS = Path(__file__).with_name("migrations")


async def check_version(database: Database) -> bool:
    """Whether the schema is today's. A schema or an unfinished match from a newer Karas is a `Problem`."""
    scripts = ScriptDirectory(SCRIPTS)
    async with database.read() as connection:
        revision = await connection.run_sync(current_revision)
        if revision and revision not in {script.revision for script in scripts.walk_revisions()}:
            raise Problem(f"{database.name} comes from a newer Karas (schema {revision!r}); upgrade to use it")
        if revision:
            await matches.unsettled(connection)
    return revision == scripts.get_current_head()


async def may_create_tables(database: Database) -> bool:
    """Since PostgreSQL 15 a user may not, by default, in a database that someone else owns."""
    if database.file:
        return True
    async with database.read() as connection:
        return bool(await connection.scalar(select(func.has_schema_privilege(func.current_schema(), "CREATE"))))


async def migrate(database: Database) -> None:
    await check_version(database)
    async with database.write() as connection:
        if database.file:
            await connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            # The driver begins no transaction for DDL, and a migration must apply whole or not at all.
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            await connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        await connection.run_sync(upgrade)
        # With nothing to migrate, this is what finds out that the database is read-only.
        await connection.execute(update(notes).values(value=notes.c.value))


def current_revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
