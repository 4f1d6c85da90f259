"""`karas backup`."""

from argparse import Namespace

from bot.problem import Problem
from bot.settings import load_settings
from bot.store.backup import back_up
from bot.store.url import database_url, sqlite_file


def main(arguments: Namespace) -> int:
    source = sqlite_file(database_url(load_settings().database_url))
    if not source:
        raise Problem("this command copies SQLite, and DATABASE_URL names PostgreSQL: use pg_dump")
    back_up(source, arguments.file)
    print(f"Copied {source} to {arguments.file}.")
    return 0
