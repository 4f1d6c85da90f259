"""Bring a database to today's schema, or refuse it untouched."""

from enum import Enum, auto
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, false, func, inspect, literal, select, table, update

from bot.problem import Problem
from bot.store import matches
from bot.store.database import Database
from bot.store.schema import deadlines, judged_puzzles, metadata, notes, uptimes

MIGRATION_LOCK = 0x4B41524153
SCRIPTS = Path(__file__).with_name("migrations")
VERSION_TABLE = "alembic_version"


class Schema(Enum):
    MISSING = auto()
    OLD = auto()
    CURRENT = auto()


async def check_version(database: Database) -> Schema:
    """A schema or an unfinished match from a newer Karas is a `Problem`."""
    if not (revision := await revision_of(database)):
        return Schema.MISSING
    async with database.read() as connection:
        await matches.check_formats(connection)
    return Schema.CURRENT if revision == ScriptDirectory(SCRIPTS).get_current_head() else Schema.OLD


async def revision_of(database: Database) -> str | None:
    async with database.read() as connection:
        return await connection.run_sync(known_revision, database.name)


async def is_empty(database: Database) -> bool:
    """Whether nobody has played or set anything there."""
    async with database.read() as connection:
        return not (await connection.run_sync(filled_tables)) & metadata.tables.keys()


async def may_create_tables(database: Database) -> bool:
    """Since PostgreSQL 15 a user may not, by default, in a database that someone else owns."""
    if database.file:
        return True
    async with database.read() as connection:
        allowed = await connection.scalar(select(func.has_schema_privilege(func.current_schema(), "CREATE")))
    if allowed is None:
        raise Problem(f"{database.name} has no usable schema in its search_path: create one, or change DATABASE_URL")
    return bool(allowed)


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
        await connection.execute(update(notes).values(value=notes.c.value).where(false()))


def known_revision(connection: Connection, name: str) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision and revision not in {script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()}:
        raise Problem(f"{name} comes from a newer Karas (schema {revision!r}); upgrade to use it")
    return revision


def filled_tables(connection: Connection) -> set[str]:
    """The tables that hold rows, apart from those that every start fills."""
    own = {VERSION_TABLE, notes.name, deadlines.name, uptimes.name, judged_puzzles.name}
    names = set(inspect(connection).get_table_names()) - own
    return {name for name in names if connection.scalar(select(literal(1)).select_from(table(name)).limit(1))}


def upgrade(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, revision)
