"""Many new tables at once, as when a large server is told of the bot."""

import asyncio
from contextlib import suppress
from math import inf
from statistics import median
from time import monotonic

from bench.load.figures import SECONDS, percentile
from bench.load.hall import Hall, Table, hall_of
from bench.load.report import Figure
from tests.harness.loopback import Unanswered

BURST_RATE = 50
SLOWER_RATES, FASTER_RATES = (40, 30, 20, 10), (60, 75, 100)
PROMPT_SECONDS = 3
"""The bot keeps up with a rate if 19 tables in 20 are dealt as soon as this, and none fails."""
GIVE_UP_SECONDS = 30


async def burst(seconds: float) -> list[Figure]:
    """Tries 50 tables a second, and then goes up or down to the highest rate that the bot keeps up with."""
    tried = {BURST_RATE: await waits_at(BURST_RATE, seconds)}
    rising = keeps_up(tried[BURST_RATE])
    for rate in FASTER_RATES if rising else SLOWER_RATES:
        tried[rate] = await waits_at(rate, seconds)
        if keeps_up(tried[rate]) != rising:
            break
    figures = []
    for rate, waits in tried.items():
        figures += [
            Figure(f"at {rate} a second: from command to deal, median of {len(waits):,}", median(waits), SECONDS),
            Figure("p95", percentile(waits, 95), SECONDS),
            Figure(f"unanswered, or not dealt in {GIVE_UP_SECONDS} s", waits.count(inf)),
        ]
    best = max((rate for rate, waits in tried.items() if keeps_up(waits)), default=0)
    return [*figures, Figure("the most tables a second, of those tried, that it kept up with", best)]


def keeps_up(waits: list[float]) -> bool:
    return percentile(waits, 95) <= PROMPT_SECONDS and inf not in waits


async def waits_at(rate: int, seconds: float) -> list[float]:
    """Tables come on time, however slowly earlier ones open, and those that are dealt play on."""
    async with hall_of(round(rate * seconds)) as hall:
        began = monotonic()
        return await asyncio.gather(*(open_at(hall, table, began + n / rate) for n, table in enumerate(hall.tables)))


async def open_at(hall: Hall, table: Table, due: float) -> float:
    """The seconds until its first picture, when the guest joins the moment that the lobby shows."""
    await asyncio.sleep(due - monotonic())
    with suppress(Unanswered, TimeoutError):
        async with asyncio.timeout(GIVE_UP_SECONDS):
            await hall.challenge(table, preset="classic")
            await hall.join(table)
            return table.stepped_at[0] - due
    return inf
