"""What a hall does over a stretch of time."""

import asyncio
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from time import monotonic, process_time

from bench.load.hall import REVEAL_SECONDS, Hall

SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Window:
    paces: list[float]
    """For each table that played throughout, its steps as a share of those that were due."""
    longest_pause_seconds: float
    frame_cpu_ms: float
    """All of the bot's CPU time, over the frames that arrived."""
    bot_load: float
    loopback_load: float
    """Shares of one core. A loopback near 100% slows what it measures."""
    peak_mb: float


async def watch(hall: Hall, seconds: float) -> Window:
    began, bot_cpu, own_cpu = monotonic(), hall.cpu_seconds, process_time()
    frames = sum(table.frames for table in hall.tables)
    peak_mb = 0.0
    while (left := began + seconds - monotonic()) > 0:
        await asyncio.sleep(min(left, SAMPLE_SECONDS))
        peak_mb = max(peak_mb, hall.resident_mb)
    ended, bot_cpu, own_cpu = monotonic(), hall.cpu_seconds - bot_cpu, process_time() - own_cpu
    frames = sum(table.frames for table in hall.tables) - frames

    seconds = ended - began
    steps = [[at for at in table.stepped_at if at >= began] for table in hall.tables if table.playing]
    return Window(
        paces=[len(times) * REVEAL_SECONDS / seconds for times in steps],
        longest_pause_seconds=max(b - a for times in steps for a, b in pairwise([began, *times, ended])),
        frame_cpu_ms=1000 * bot_cpu / frames if frames else inf,
        bot_load=bot_cpu / seconds,
        loopback_load=own_cpu / seconds,
        peak_mb=peak_mb,
    )
