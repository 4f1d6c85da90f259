"""Quiet tables on a new database, on the PostgreSQL server that KARAS_TEST_POSTGRES names."""

import os
from contextlib import suppress
from time import monotonic

import psutil
from sqlalchemy import make_url

from bench.load.figures import LOAD, loads, quiet_figures
from bench.load.hall import hall_of
from bench.load.report import Figure, Skipped
from bench.load.scenarios import TABLES
from bench.load.window import watch
from tests.databases import administer, new_database

LOCAL_HOSTS = (None, "localhost", "127.0.0.1", "::1")


async def postgres(seconds: float) -> list[Figure]:
    server = os.environ.get("KARAS_TEST_POSTGRES")
    if not server:
        raise Skipped("set KARAS_TEST_POSTGRES to a PostgreSQL server's URL to measure on it")
    postmaster = await find_postmaster(server)
    # A server that is set up for tests may not wait for its disk, which flatters it.
    [(version, fsync)] = await administer(server, "SELECT current_setting('server_version'), current_setting('fsync')")
    print(f"PostgreSQL {version}, fsync {fsync}.{'' if postmaster else ' Its CPU time cannot be read from here.'}")
    async with new_database(server) as url, hall_of(TABLES, DATABASE_URL=url) as hall:
        await hall.deal_classics()
        began, cpu_before = monotonic(), cpu_seconds(postmaster) if postmaster else 0
        quiet = await watch(hall, seconds)
        figures = quiet_figures(hall, quiet, least_pace=0.9, most_429s=0) + loads(quiet)
        if postmaster:
            load = (cpu_seconds(postmaster) - cpu_before) / (monotonic() - began)
            figures.append(Figure("the database server's", load, LOAD))
        return figures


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


def cpu_seconds(postmaster: psutil.Process) -> float:
    total = 0.0
    for process in (postmaster, *postmaster.children()):
        with suppress(psutil.NoSuchProcess):
            used = process.cpu_times()
            # The time of a connection that has closed passes to the postmaster, as its children's.
            total += used.user + used.system + used.children_user + used.children_system
    return total
