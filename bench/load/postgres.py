"""Quiet tables on a new database, on the PostgreSQL server that KARAS_TEST_POSTGRES names."""

import asyncio
import os
from contextlib import suppress
from time import monotonic

import psutil
from sqlalchemy import make_url

from bench.load.figures import loads, quiet_figures
from bench.load.hall import hall_of
from bench.load.report import Figure, Skipped
from bench.load.window import watch
from tests.harness.databases import administer, new_database

LOCAL_HOSTS = (None, "localhost", "127.0.0.1", "::1")
COUNTERS = """
    SELECT xact_commit + xact_rollback AS transactions, tup_inserted + tup_updated + tup_deleted AS written,
        (pg_current_wal_lsn() - '0/0')::float AS log_bytes, numbackends - 1 AS connections
    FROM pg_stat_database WHERE datname = current_database()
"""


async def postgres(tables: int, seconds: float) -> list[Figure]:
    async with new_database(await postgres_server()) as url, hall_of(tables, DATABASE_URL=url) as hall:
        await hall.deal_classics()
        quiet, cost = await asyncio.gather(watch(hall, seconds), cost_of(url, seconds))
        return quiet_figures(hall, quiet, least_pace=0.9, most_429s=0) + loads(quiet) + cost


async def postgres_server() -> str:
    server = os.environ.get("KARAS_TEST_POSTGRES")
    if not server:
        raise Skipped("set KARAS_TEST_POSTGRES to a PostgreSQL server's URL to measure on it")
    # A server that is set up for tests may not wait for its disk, which flatters it.
    [(version, fsync)] = await administer(server, "SELECT current_setting('server_version'), current_setting('fsync')")
    print(f"PostgreSQL {version}, fsync {fsync}.")
    return server


async def cost_of(url: str, seconds: float) -> list[Figure]:
    """What the database does meanwhile. The log and the CPU time are the whole server's, so nothing else may use it."""
    postmaster = await find_postmaster(url)
    [before], began, cpu_before = await administer(url, COUNTERS), monotonic(), cpu_seconds(postmaster)
    await asyncio.sleep(seconds)
    [after], cpu = await administer(url, COUNTERS), cpu_seconds(postmaster) - cpu_before
    seconds = monotonic() - began
    rates = {name: (after[name] - before[name]) / seconds for name in ("transactions", "written", "log_bytes")}
    figures = [
        Figure("the database's transactions a second", rates["transactions"]),
        Figure("its rows written a second", rates["written"]),
        Figure("its write-ahead log", rates["log_bytes"] / 1000, "{:,.0f} KB a second"),
        Figure("its connections", after["connections"]),
    ]
    return [*figures, Figure("its share of a core", cpu / seconds, "{:.1%}")] if postmaster else figures


async def find_postmaster(server: str) -> psutil.Process | None:
    """The parent of all the server's processes, if they can be seen on this machine."""
    if make_url(server).host not in LOCAL_HOSTS:
        return None
    for (pid,) in await administer(server, "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'"):
        with suppress(psutil.Error):
            # A server in a container or behind a tunnel gives an id that means some other process here.
            if (checkpointer := psutil.Process(pid)).name().startswith("postgres"):
                return checkpointer.parent()
    return None


def cpu_seconds(postmaster: psutil.Process | None) -> float:
    total = 0.0
    for process in (postmaster, *postmaster.children()) if postmaster else ():
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            # The time of a connection that has closed passes to the postmaster, as its children's.
            total += used.user + used.system + used.children_user + used.children_system
    return total
