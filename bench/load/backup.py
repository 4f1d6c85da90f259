"""What the daily backup of a large database does to presses, beside the same bot while it makes none."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from math import inf
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic, time

from bench.copy import fill
from bench.load.figures import MB, SECONDS
from bench.load.hall import PATIENCE_SECONDS, Hall, Table, hall_of
from bench.load.report import Figure
from bench.load.window import frozen_heap
from bot.store.backups import DAILY, BackupFolder
from tests.harness.loopback import Channel

TABLES = 50
VISITS_A_SECOND = 2
LOST_SECONDS = 20
SAMPLE_MATCHES = 10_000
READING_SECONDS = 1.5
"""A lobby shows at most one frame a second, so an earlier press would wait for that."""
COPY_PATIENCE_SECONDS = 900
WHOLE_MS = "{:,.0f} ms"


async def backup(megabytes: int, seconds: float) -> list[Figure]:
    with TemporaryDirectory() as name:
        sample, file = Path(name, "sample.db"), Path(name, "karas.db")
        await fill(sample, SAMPLE_MATCHES)
        await fill(file, round(SAMPLE_MATCHES * megabytes * 1e6 / sample.stat().st_size))
        # The bot takes this for today's backup, and makes one as soon as it is gone.
        folder = BackupFolder(file)
        folder.path.mkdir()
        todays = sample.rename(folder.new_name(time() - 60, DAILY))

        async with hall_of(TABLES, DATABASE_URL=f"sqlite:///{file}") as hall:
            await hall.deal_classics()
            without = await waits_during(hall, asyncio.sleep(seconds))
            todays.unlink()
            await hall.discord.until(lambda: any(folder.path.iterdir()), PATIENCE_SECONDS)
            copying = asyncio.create_task(seconds_until_copied(hall))
            during, took = await waits_during(hall, copying), await copying
        return [
            Figure("the database", file.stat().st_size / 1e6, MB),
            Figure("copying and checking it", took, SECONDS),
            Figure(f"until a press is saved and shown, median of {len(during):,}", 1000 * median(during), WHOLE_MS),
            Figure("the longest", 1000 * max(during), WHOLE_MS, most=1000),
            Figure(f"with no copy, median of {len(without):,}", 1000 * median(without), WHOLE_MS),
            Figure("the longest", 1000 * max(without), WHOLE_MS),
        ]


async def seconds_until_copied(hall: Hall) -> float:
    began = monotonic()
    await hall.bot.logged("backed up the database", COPY_PATIENCE_SECONDS)
    return monotonic() - began


async def waits_during(hall: Hall, work: Awaitable[object]) -> list[float]:
    """People open lobbies and press Join. An acknowledgement needs no commit, so each is timed until it shows."""
    waits: list[float] = []

    async def time_until(channel: Channel, shown: Callable[[], object]) -> bool:
        began, wait = monotonic(), inf
        with suppress(TimeoutError):
            await channel.until(shown, LOST_SECONDS)
            wait = monotonic() - began
        waits.append(wait)
        return wait < inf

    async def visit() -> None:
        table = Table(channel := hall.rng.choice(hall.tables).channel.guild.add_channel())
        host, guest = hall.newcomer(table), hall.newcomer(table)
        host.slash(channel, "war start")
        if await time_until(channel, lambda: channel.last_message and "Join" in channel.last_message.labels):
            await asyncio.sleep(READING_SECONDS)
            guest.press(lobby := channel.last_message, "Join")
            await time_until(channel, lambda: guest.name.title() in lobby.text)

    working = asyncio.ensure_future(work)
    with frozen_heap():
        async with asyncio.TaskGroup() as group:
            while not working.done():
                group.create_task(visit())
                await asyncio.sleep(1 / VISITS_A_SECOND)
    await working
    return waits
