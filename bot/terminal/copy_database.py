"""`karas copy-database`."""

import asyncio
import os
from argparse import Namespace

from tqdm import tqdm

from bot.settings import load_settings
from bot.store.copy import TARGET, copy_database
from bot.store.url import database_url, describe


def main(arguments: Namespace) -> int:
    source, target = database_url(load_settings().database_url), database_url(arguments.url, TARGET)
    # A new database is for this user alone: it holds names, and the secrets of live matches.
    os.umask(0o077)
    with tqdm(bar_format="{l_bar}{bar}| {remaining} left", leave=False, disable=None) as bar:

        def show(rows: int, total: int) -> None:
            bar.total = total
            bar.update(rows)

        counts = asyncio.run(copy_database(source, target, show))
    print(f"Copied {describe(source)} to {describe(target)}, and compared the two.")
    print(f"Matches: {counts['matches']:,}. Rows in all: {sum(counts.values()):,}.")
    print("To use the copy, set DATABASE_URL to it and start Karas.")
    return 0
