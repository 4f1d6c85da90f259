"""What a hall does over a stretch of time."""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from time import monotonic, process_time

import psutil

from bench.load.hall import REVEAL_SECONDS, Hall

SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Window:
    paces: list[float]
    """For each table that played throughout, its share of the pace."""
    longest_pause_seconds: float
    frame_cpu_ms: float
    """All of the bot's CPU time, over the frames that arrived."""
    bot_load: float
    loopback_load: float
    """Shares of one core. A loopback near 100% slows what it measures."""
    machine_load: float
    """The share of all cores that was in use, by any process."""
    peak_mb: float


async def watch(hall: Hall, seconds: float) -> Window:
    began, bot_cpu, own_cpu = monotonic(), hall.cpu_seconds, process_time()
    frames = sum(table.frames for table in hall.tables)
    peak_mb = 0.0
    # Each call gives the load since the one before.
    psutil.cpu_percent()
    with frozen_heap():
        while (left := began + seconds - monotonic()) > 0:
            await asyncio.sleep(min(left, SAMPLE_SECONDS))
            peak_mb = max(peak_mb, hall.resident_mb)
    ended, bot_cpu, own_cpu = monotonic(), hall.cpu_seconds - bot_cpu, process_time() - own_cpu
    frames = sum(table.frames for table in hall.tables) - frames
    machine_load = psutil.cpu_percent() / 100

    seconds = ended - began
    steps = [[at for at in table.stepped_at if at >= began] for table in hall.tables if table.playing]
    return Window(
        paces=[pace(times, began, ended) for times in steps],
        longest_pause_seconds=max(b - a for times in steps for a, b in pairwise([began, *times, ended])),
        frame_cpu_ms=1000 * bot_cpu / frames if frames else inf,
        bot_load=bot_cpu / seconds,
        loopback_load=own_cpu / seconds,
        machine_load=machine_load,
        peak_mb=peak_mb,
    )


@contextmanager
def frozen_heap() -> Iterator[None]:
    """A full garbage collection visits every table, and the loopback's pause would pass for a slow answer."""
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()


def pace(steps: list[float], began: float, ended: float) -> float:
    """A table's share of the pace, from the moments of its steps in a window.

    It goes by the intervals between them, because a count of whole steps depends on where the window's edges fall.
    """
    if len(steps) < 2:
        return len(steps) * REVEAL_SECONDS / (ended - began)
    intervals, span = len(steps) - 1, steps[-1] - steps[0]
    # A wait at either edge counts as far as it outlasts the table's mean interval, so that a stall there scores low.
    overdue = sum(max(0, wait - span / intervals) for wait in (steps[0] - began, ended - steps[-1]))
    return intervals * REVEAL_SECONDS / (span + overdue)
