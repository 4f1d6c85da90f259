"""Many tables at once: at their pace, the usual way, overloaded, and restarted."""

import asyncio
from math import ceil, inf
from statistics import mean, median
from time import monotonic

from bench.load.crowd import Crowd
from bench.load.hall import BASELINE, LATENCY_SECONDS, REVEAL_SECONDS, Hall, hall_of
from bench.load.report import Figure
from bench.load.window import Window, watch

SHARE, MS, SECONDS, MB = "{:.1%}", "{:,.1f} ms", "{:.1f} s", "{:.0f} MB"
FRAME_CPU = "CPU a frame"
TABLES, OVERLOAD_TABLES = 300, 1_000
# These make 40 edits a second, which Discord allows.
UNLIMITED_TABLES = 100


async def full_house(seconds: float) -> list[Figure]:
    async with hall_of(TABLES) as hall:
        await hall.deal_classics()
        # The baseline serves no crowd, so the CPU is compared without one.
        quiet = await watch(hall, seconds / 2)
        busy, answers = await watch_with_crowd(hall, seconds)
        return [
            Figure("share of the pace", mean(busy.paces), SHARE, least=0.95),
            *answer_figures(answers, most_ms=250),
            Figure("429s", hall.discord.rate_limited, most=0),
            Figure("peak memory", max(quiet.peak_mb, busy.peak_mb), MB, most=250),
            Figure(FRAME_CPU, quiet.frame_cpu_ms, MS),
            Figure(f"{FRAME_CPU}, the crowd's included", busy.frame_cpu_ms, MS),
            *load_figures(busy),
        ]


async def baseline(seconds: float) -> list[Figure]:
    async with hall_of(TABLES, **BASELINE) as hall:
        await hall.deal_baselines()
        limited, refusals = await watch(hall, seconds), hall.discord.rate_limited
    async with hall_of(UNLIMITED_TABLES, **BASELINE) as hall:
        await hall.deal_baselines()
        free = await watch(hall, seconds / 4)
    return [
        Figure("share of the pace", mean(limited.paces), SHARE),
        Figure("slowest table", min(limited.paces), SHARE),
        Figure("429s", refusals),
        Figure("peak memory", limited.peak_mb, MB),
        Figure(FRAME_CPU, limited.frame_cpu_ms, MS),
        Figure(f"{FRAME_CPU} at {UNLIMITED_TABLES} tables, within the global limit", free.frame_cpu_ms, MS),
        *load_figures(limited),
    ]


def comparison(own: list[Figure], usual: list[Figure]) -> Figure:
    own_ms, usual_ms = (next(each.value for each in figures if each.name == FRAME_CPU) for figures in (own, usual))
    return Figure(f"{FRAME_CPU}, as a share of the baseline's", own_ms / usual_ms, SHARE, most=0.5)


async def overload(seconds: float) -> list[Figure]:
    async with hall_of(OVERLOAD_TABLES) as hall:
        await hall.deal_classics()
        busy, answers = await watch_with_crowd(hall, seconds)
        slowest, middle = min(busy.paces), median(busy.paces)
        return [
            Figure("slowest table's share of the pace", slowest, SHARE),
            Figure("median table's", middle, SHARE),
            Figure("fastest table's", max(busy.paces), SHARE),
            Figure("slowest, as a share of the median", middle and slowest / middle, SHARE, least=0.75),
            Figure("longest pause at any table", busy.longest_pause_seconds, SECONDS),
            *answer_figures(answers, most_ms=1000),
            Figure("429s", hall.discord.rate_limited, most=0),
            Figure("peak memory", busy.peak_mb, MB),
            Figure(f"{FRAME_CPU}, the crowd's included", busy.frame_cpu_ms, MS),
            *load_figures(busy),
        ]


async def restart() -> list[Figure]:
    async with hall_of(TABLES) as hall:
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


async def watch_with_crowd(hall: Hall, seconds: float) -> tuple[Window, list[float]]:
    crowd = Crowd(hall)
    window, _ = await asyncio.gather(watch(hall, seconds), crowd.visit_for(seconds))
    return window, crowd.answer_seconds


def answer_figures(seconds: list[float], most_ms: float) -> list[Figure]:
    p99 = sorted(seconds)[ceil(0.99 * len(seconds)) - 1]
    return [
        Figure(f"answers, median of {len(seconds):,}", 1000 * median(seconds), "{:,.0f} ms"),
        Figure("answers, p99", 1000 * p99, "{:,.0f} ms", most=most_ms),
        Figure("unanswered", seconds.count(inf), most=0),
    ]


def load_figures(window: Window) -> list[Figure]:
    return [
        Figure("the bot's share of a core", window.bot_load, "{:.0%}"),
        Figure("the loopback's", window.loopback_load, "{:.0%}"),
    ]
