"""Match after match, to see whether anything is left behind."""

import asyncio
import re
from time import monotonic
from typing import NamedTuple

from bench.load.hall import PATIENCE_SECONDS, Hall, Table, hall_of
from bench.load.report import Figure

CHANNELS = 120
CHALLENGES_AT_ONCE = 6
MATCH_SECONDS = 3
REPORT = re.compile(r"tables=(\d+) .*tasks=(\d+)")
REPORT_SECONDS = 60
# The bot counts its tasks once a minute. No match opens this long before, so that it counts them at rest.
DRAIN_SECONDS = 10
FLAT = 0.05


class Checkpoint(NamedTuple):
    matches: int
    resident_mb: float
    tasks: int


async def endurance(matches: int) -> list[Figure]:
    checkpoints: list[Checkpoint] = []
    async with hall_of(CHANNELS, KARAS_REVEAL_SECONDS=1) as hall:
        played, cpu_seconds = 0, hall.cpu_seconds
        while played < matches:
            played += await play_until(hall, monotonic() + REPORT_SECONDS - DRAIN_SECONDS, matches - played)
            checkpoints.append(Checkpoint(played, tasks=await tasks_at_rest(hall), resident_mb=hall.resident_mb))
            hall.discord.drop_history()
        figures = [
            Figure("CPU a match", 1000 * (hall.cpu_seconds - cpu_seconds) / matches, "{:.1f} ms"),
            Figure("429s", hall.discord.rate_limited, most=0),
        ]
    figures += [Figure(f"memory after {each.matches:,}", each.resident_mb, "{:.0f} MB") for each in checkpoints]
    figures += [Figure(f"tasks after {each.matches:,}", each.tasks) for each in checkpoints]
    return figures + growth(checkpoints)


def growth(checkpoints: list[Checkpoint]) -> list[Figure]:
    *earlier, last = checkpoints
    if not earlier:
        return []
    # Bounded caches fill during the first half.
    half = min(earlier, key=lambda each: abs(each.matches - last.matches / 2))
    return [
        Figure(f"memory gained since {half.matches:,}", last.resident_mb / half.resident_mb - 1, "{:.1%}", most=FLAT),
        Figure(f"tasks gained since {earlier[0].matches:,}", last.tasks - earlier[0].tasks, most=0),
    ]


async def play_until(hall: Hall, deadline: float, most: int) -> int:
    """Play ranked matches of one round, each from its lobby to its recap. Returns how many."""
    room = asyncio.Semaphore(CHALLENGES_AT_ONCE)
    played = 0

    async def keep_busy(table: Table) -> None:
        nonlocal played
        await asyncio.sleep(hall.rng.uniform(0, MATCH_SECONDS))
        while True:
            async with room:
                if monotonic() > deadline or played == most:
                    return
                played += 1
                await hall.challenge(table, preset="classic", limit=1)
            await table.guest.press(table.message, "Join")
            await table.channel.until(lambda: "Rematch" in table.message.labels, PATIENCE_SECONDS)

    await asyncio.gather(*map(keep_busy, hall.tables))
    return played


async def tasks_at_rest(hall: Hall) -> int:
    """The count in the next report that comes while no table runs."""
    seen = len(hall.bot.output)
    async with asyncio.timeout(3 * REPORT_SECONDS):
        while True:
            for tables, tasks in REPORT.findall(hall.bot.output[seen:]):
                if tables == "0":
                    return int(tasks)
            await asyncio.sleep(0.25)
