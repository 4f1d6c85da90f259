"""Whether a PostgreSQL URL leads to sessions that Karas can use. Finding out leaves nothing on the server."""

import re
from contextlib import AsyncExitStack
from typing import Any

from sqlalchemy import URL

from bot.problem import Problem
from bot.store.database import POSTGRES_SECONDS, Unavailable, outages
from bot.store.url import dsn, server_settings, sqlite_file

# Which of two connections queries next. The order is uneven, so that a round-robin pooler is detected too.
TURNS = (0, 0, 1, 0, 1, 1, 1, 0)


async def check_connection(url: URL, source: str = "DATABASE_URL") -> None:
    """`source` is where the URL was given."""
    if sqlite_file(url):
        return
    try:
        with outages():
            pooled = await shares_sessions(url)
    except Unavailable as error:
        for name in server_settings(url):
            # PostgreSQL quotes the name, and PgBouncer ends its line with it.
            if re.search(rf'"{re.escape(name)}"|: {re.escape(name)}$', str(error)):
                raise Problem(f"{source} has the option {name!r}, which the server refuses: {error}") from None
        raise
    if pooled:
        raise Problem(
            f"{source} leads to a pooler in transaction mode, where Karas cannot hold its locks: use the database's"
            " direct URL or a pooler in session mode (on Supabase port 5432, on Neon the host without -pooler)"
        )


async def shares_sessions(url: URL) -> bool:
    """A direct connection always reaches the same server process, which no other connection reaches."""
    import asyncpg  # type: ignore[import-untyped]

    async with AsyncExitStack() as stack:
        connections: list[Any] = []
        for _ in set(TURNS):
            # Without a cache no statement gets a name, which would stay behind in a pooler's session.
            connection = await asyncpg.connect(
                dsn(url), statement_cache_size=0, timeout=POSTGRES_SECONDS, command_timeout=POSTGRES_SECONDS
            )
            stack.push_async_callback(connection.close)
            connections.append(connection)
        met = {(turn, await connections[turn].fetchval("SELECT pg_backend_pid()")) for turn in TURNS}
    return not len(met) == len({process for _, process in met}) == len(connections)
