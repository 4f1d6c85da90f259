"""`karas backup`."""

import asyncio
import signal
from argparse import Namespace
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, TypeVar

from bot.problem import Problem
from bot.settings import load_settings
from bot.store.backup import back_up
from bot.store.url import database_url, sqlite_file

T = TypeVar("T")


def main(arguments: Namespace) -> int:
    source = sqlite_database(instead="pg_dump")
    run_cancellable(back_up(source, arguments.file))
    print(f"Copied {source} to {arguments.file}, and checked the copy.")
    return 0


def sqlite_database(instead: str) -> Path:
    if not (file := sqlite_file(database_url(load_settings().database_url))):
        raise Problem(f"this command is for SQLite, and DATABASE_URL names PostgreSQL: use {instead}")
    return file


def run_cancellable(work: Coroutine[Any, Any, T]) -> T:
    """SIGTERM cancels the work as Ctrl-C does, so that it leaves no partial file."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        return asyncio.run(work)
    finally:
        signal.signal(signal.SIGTERM, before)
