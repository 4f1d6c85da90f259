"""Many tables at once: at their pace, overloaded, beside the usual way, and restarted."""

import asyncio
from statistics import mean
from time import monotonic

from bench.load.crowd import Crowd
from bench.load.figures import FRAME_CPU, MB, MS, SECONDS, SHARE, answer_figures, evenness, loads, quiet_figures
from bench.load.hall import BASELINE, LATENCY_SECONDS, REVEAL_SECONDS, Hall, hall_of
from bench.load.report import Figure
from bench.load.window import watch

TABLES, OVERLOAD_TABLES = 1_000, 3_000
BASELINE_TABLES = RESTART_TABLES = 300
# These make 40 edits a second, which Discord allows.
UNLIMITED_TABLES = 100


async def full_house(seconds: float, crowd_seconds: float) -> list[Figure]:
    async with hall_of(TABLES) as hall:
        await hall.deal_classics()
        quiet = await watch(hall, seconds)
        figures = quiet_figures(hall, quiet, least_pace=0.95, most_429s=0, most_mb=300) + loads(quiet)
        # A table that has lost a whole step counts as starved.
        busy = await crowd_figures(hall, crowd_seconds, most_ms=250, most_pause=2 * REVEAL_SECONDS)
        return figures + [figure._replace(name=f"with the crowd: {figure.name}") for figure in busy]


async def overload(crowd_seconds: float) -> list[Figure]:
    async with hall_of(OVERLOAD_TABLES) as hall:
        await hall.deal_classics()
        figures = await crowd_figures(hall, crowd_seconds, most_ms=1000)
        return [*figures, Figure("presses missed or refused while the tables opened", hall.failed_joins)]


async def left_alone(tables: int, seconds: float) -> list[Figure]:
    async with hall_of(tables) as hall:
        await hall.deal_classics()
        quiet = await watch(hall, seconds)
        return quiet_figures(hall, quiet, least_pace=0.95, most_429s=0, most_mb=250) + loads(quiet)


async def baseline(seconds: float) -> list[Figure]:
    async with hall_of(BASELINE_TABLES, **BASELINE) as hall:
        await hall.deal_baselines()
        limited = await watch(hall, seconds)
        figures = quiet_figures(hall, limited) + loads(limited)
    async with hall_of(UNLIMITED_TABLES, **BASELINE) as hall:
        await hall.deal_baselines()
        free = await watch(hall, 4 * REVEAL_SECONDS)
    name = f"{FRAME_CPU} at {UNLIMITED_TABLES} tables, within the global limit"
    return [*figures, Figure(name, free.frame_cpu_ms, MS)]


async def restart() -> list[Figure]:
    async with hall_of(RESTART_TABLES) as hall:
        await hall.deal_classics()
        await hall.bot.kill()
        # Requests already on their way must not pass for the new process's.
        await asyncio.sleep(10 * LATENCY_SECONDS)
        hall.discord.expire_tokens()
        began = monotonic()
        await hall.bot.start()
        await hall.all_step_after(began)
        waits = [min(at for at in table.stepped_at if at > began) - began for table in hall.tables if table.playing]
        after = await watch(hall, 4 * REVEAL_SECONDS)
        return [
            Figure("until the first table shows a new step", min(waits), SECONDS),
            Figure("until every table has", max(waits), SECONDS, most=15),
            Figure("share of the pace afterwards, without tokens", mean(after.paces), SHARE),
            Figure("429s", hall.discord.rate_limited, most=0),
        ]


async def crowd_figures(hall: Hall, seconds: float, most_ms: float, most_pause: float | None = None) -> list[Figure]:
    crowd = Crowd(hall)
    busy, _ = await asyncio.gather(watch(hall, seconds), crowd.visit_for(seconds))
    return [
        *evenness(busy, most_pause),
        *answer_figures(crowd.answer_seconds, most_ms),
        Figure("429s", hall.discord.rate_limited, most=0),
        Figure("peak memory", busy.peak_mb, MB),
        Figure(FRAME_CPU, busy.frame_cpu_ms, MS),
        *loads(busy),
    ]
