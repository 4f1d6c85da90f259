"""A consistent copy of a live SQLite database."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.problem import Problem


def check_exists(file: Path) -> None:
    """Opening a SQLite file would create it."""
    if not file.is_file():
        raise Problem(f"there is no database at {file}; run this where the bot runs, or set DATABASE_URL")


def back_up(source: Path, target: Path) -> None:
    check_exists(source)
    try:
        # Private from the start: it holds the secrets of live matches.
        target.touch(mode=0o600, exist_ok=False)
    except FileExistsError:
        raise Problem(f"{target} exists already; choose a new name") from None
    except OSError as error:
        raise Problem(f"cannot write {target}: {error.strerror}") from None
    try:
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as copy:
            # All pages in one step, which reads one snapshot and never blocks the bot.
            live.backup(copy)
    except sqlite3.Error as error:
        target.unlink()
        raise Problem(f"cannot copy {source} to {target}: {error}") from None
