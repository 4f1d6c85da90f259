"""Migrates the database at the given URL once standard input closes, so that several processes can start together."""

import asyncio
import sys

from bot.store.database import Database
from bot.store.migrate import migrate
from bot.store.url import database_url


async def main():
    database = Database(database_url(sys.argv[1]))
    print(flush=True)
    sys.stdin.read()
    await migrate(database)
    await database.close()


if __name__ == "__main__":
    asyncio.run(main())
