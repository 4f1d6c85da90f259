"""Time and memory of `karas copy-database`, from SQLite to PostgreSQL and back, at two sizes.

Run as `python -m bench.copy`, with KARAS_TEST_POSTGRES naming a server.
"""

import asyncio
import os
import sqlite3
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import psutil

from bot.store.schema import matches, results, seats
from tests.harness.databases import migrated, new_database
from tests.harness.world import ANN, BOB, World

SIZES = (10_000, 100_000)
MOST_TIME, MOST_MEMORY = 12, 1.1
"""For ten times the matches, as multiples."""


class Cost(NamedTuple):
    seconds: float
    megabytes: float


async def fill(file: Path, size: int) -> None:
    """Play one match of two people, and repeat its rows under new ids."""
    database = await migrated(f"sqlite:///{file}")
    await World(database).played(ANN, BOB)
    await database.close()
    numbers = "WITH RECURSIVE more(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM more WHERE n < :size)"
    with closing(sqlite3.connect(file)) as connection, connection:
        for table in (matches, seats, results):
            columns = ", ".join(
                f"{each.name} + n" if each.name in ("id", "match_id") else each.name for each in table.c
            )
            repeat = f"{numbers} INSERT INTO {table} ({', '.join(table.c.keys())}) SELECT {columns} FROM more, {table}"
            connection.execute(f"{repeat} WHERE n < :size", {"size": size})


def karas(database_url: str, *arguments: str) -> Cost:
    command, env = [sys.executable, "-m", "bot", *arguments], os.environ | {"DATABASE_URL": database_url}
    started, peak = perf_counter(), 0
    process = psutil.Popen(command, env=env, stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.TimeoutExpired):
            process.wait(0.05)
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
    assert process.wait() == 0
    return Cost(perf_counter() - started, peak / 1e6)


async def measure(server: str, size: int) -> tuple[Cost, Cost, Cost]:
    with TemporaryDirectory() as folder:
        await fill(Path(folder, "karas.db"), size)
        async with new_database(server) as postgres:
            return (
                karas(f"sqlite:///{folder}/karas.db", "copy-database", postgres),
                karas(postgres, "copy-database", f"sqlite:///{folder}/back.db"),
                karas(f"sqlite:///{folder}/karas.db", "backup", f"{folder}/backup.db"),
            )


async def main() -> None:
    server = os.environ.get("KARAS_TEST_POSTGRES")
    if not server:
        print("Skipped: set KARAS_TEST_POSTGRES to a PostgreSQL server's URL to measure the copy")
        return
    print("The whole command, at five rows a match. The baseline is karas backup, where SQLite does the copying.")
    print(f"{'matches':>9}{'to PostgreSQL':>20}{'back to SQLite':>20}{'baseline':>20}")
    costs = []
    for size in (1, *SIZES):
        costs.append(await measure(server, size))
        print(f"{size:9,}", *(f"{cost.seconds:10.1f} s {cost.megabytes:3.0f} MB" for cost in costs[-1]), flush=True)
    for way, (start, small, large) in zip(("There", "Back"), zip(*costs, strict=True), strict=False):
        time, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
        net = (large.seconds - start.seconds) / (small.seconds - start.seconds)
        verdict = "met" if time <= MOST_TIME and memory <= MOST_MEMORY else "MISSED"
        print(
            f"{way}: {time:.1f} times as long ({net:.1f} without the start), {memory:.2f} times the memory: {verdict}"
        )


if __name__ == "__main__":
    asyncio.run(main())
