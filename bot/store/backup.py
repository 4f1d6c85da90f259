"""Checking a SQLite file, and making one checked copy of it. Both run in a thread, and can be cancelled."""

import asyncio
import os
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from bot.problem import Problem
from bot.store.database import is_corruption
from bot.store.schema import matches
from bot.store.whole_files import draft_for, publish

PROGRESS_STEPS = 100_000
"""SQLite instructions between two checks for cancellation, which is a few megabytes of a copy."""


class DamagedFile(Problem):
    pass


class SqliteFile(NamedTuple):
    path: Path
    live: bool = False
    """Whether a bot may be writing to it. Any other file is read without creating a file beside it."""

    async def query(self, statement: str, *parameters: str, progress: Callable[[], None] = lambda: None) -> list[Any]:
        """The first column of each row."""
        cancelled = threading.Event()

        def must_stop() -> bool:
            progress()
            return cancelled.is_set()

        def run() -> list[Any]:
            with closing(sqlite3.connect(self._uri(), uri=True)) as connection:
                connection.set_progress_handler(must_stop, PROGRESS_STEPS)
                return [row[0] for row in connection.execute(statement, parameters)]

        running = asyncio.get_running_loop().run_in_executor(None, run)
        try:
            return await asyncio.shield(running)
        except sqlite3.Error as error:
            if is_corruption(error):
                raise DamagedFile(f"{self.path} is damaged: {error}") from None
            raise
        finally:
            cancelled.set()
            # The caller may delete the files next.
            await asyncio.gather(running, return_exceptions=True)

    async def size(self) -> int:
        """In bytes, with what is still in its -wal."""
        with as_problem(f"cannot read {self.path}"):
            (size,) = await self.query("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        return int(size)

    async def check_has_data(self) -> None:
        """A copy of the wrong file would pass for a backup until the day that it is needed."""
        with as_problem(f"cannot read {self.path}"):
            # An empty file is not even opened, since SQLite would delete the -wal file beside it.
            if has_content(self.path) and await self.query("SELECT 1 FROM sqlite_master WHERE name = ?", matches.name):
                return
        advice = "; run this where the bot runs, or set DATABASE_URL" if self.live else ""
        raise Problem(f"{self.path} holds nothing of Karas's{advice}")

    async def check(self) -> None:
        """Reads every page, and compares every index with its table."""
        with as_problem(f"cannot read {self.path}"):
            finding, *_ = await self.query("PRAGMA integrity_check(1)")
        if finding != "ok":
            raise DamagedFile(f"{self.path} is damaged: {finding.splitlines()[-1]}")

    async def is_good(self) -> bool:
        try:
            await self.check_has_data()
            await self.check()
        except Problem:
            return False
        return True

    async def copy_into(self, draft: Path) -> None:
        """Fill an empty file from one snapshot, which never blocks the bot, and check the result."""
        await self.check_has_data()
        with draft.open("r+b") as written:
            # Unlike a copy of the pages, VACUUM leaves behind the remains of erased rows. The copy is flushed as it
            # grows, since the bot's commits would wait behind one large flush.
            await self.query("VACUUM INTO ?", str(draft), progress=lambda: os.fsync(written.fileno()))
        try:
            await SqliteFile(draft).check()
        except DamagedFile as damage:
            raise DamagedFile(str(damage).replace(str(draft), str(self.path))) from None

    def _uri(self) -> str:
        has_log = self.path.with_name(f"{self.path.name}-wal").exists()
        options = "mode=rw" if self.live else "mode=ro" if has_log else "immutable=1"
        return f"{self.path.absolute().as_uri()}?{options}"


def has_content(file: Path) -> bool:
    return file.is_file() and file.stat().st_size > 0


def check_exists(file: Path) -> None:
    """Opening a SQLite file would create it."""
    if not file.is_file():
        raise Problem(f"there is no database at {file}; run this where the bot runs, or set DATABASE_URL")


async def back_up(source: Path, target: Path) -> None:
    check_exists(source)
    with as_problem(f"cannot write {target}"):
        check_free(target)
        with draft_for(target) as draft:
            await SqliteFile(source, live=True).copy_into(draft)
            check_free(target)
            publish(draft, target)


def check_free(name: Path) -> None:
    if os.path.lexists(name):
        raise Problem(f"{name} exists already; choose a new name")


@contextmanager
def as_problem(what: str) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise Problem(f"{what}: {getattr(error, 'strerror', None) or error}") from None
