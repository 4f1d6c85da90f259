"""Putting frames on a live message: each composed and drawn in its turn, and none sent twice."""

import asyncio
from collections.abc import Callable
from math import inf

from bot.clock import Clock
from bot.cpu import CpuQueue
from bot.delivery.live_message import LiveMessage
from bot.delivery.routes import Routes
from bot.live.gauges import Gauges
from bot.live.plan import FRAME_SECONDS
from bot.match.shown import Posting
from bot.ui.frame import Frame
from bot.ui.pictures import render
from bot.ui.pictures.scenes import TableScene


class Painter:
    def __init__(self, message: LiveMessage, queue: CpuQueue, gauges: Gauges, clock: Clock) -> None:
        self.message = message
        self.next_frame_at = -inf
        self._queue = queue
        self._gauges = gauges
        self._clock = clock
        self._on_show: Frame | None = None

    async def show(self, compose: Callable[[], Frame]) -> None:
        frame = await self._queue.run(compose)
        if frame == self._on_show and not self.message.moving:
            return
        # A failed request may still have arrived, so nothing is known to be on show until this one succeeds.
        self._on_show, self.next_frame_at = None, self._clock.monotonic() + FRAME_SECONDS
        await self.message.show(frame, await draw(frame) if self.message.pictures else None)
        self._on_show = frame
        self._gauges.frames += 1


class Painters:
    """Makes painters. They share one queue, so a bot with too many tables slows them all alike."""

    def __init__(self, routes: Routes, gauges: Gauges, clock: Clock) -> None:
        self._routes = routes
        self._gauges = gauges
        self._clock = clock
        self._queue = CpuQueue()

    def make(self, subject: int, channel_id: int, posting: Posting | None, pictures: bool) -> Painter:
        message = LiveMessage(self._routes, self._clock, subject, channel_id, posting, pictures)
        return Painter(message, self._queue, self._gauges, self._clock)


async def draw(frame: Frame) -> bytes | None:
    if not frame.picture:
        return None
    scene = frame.picture.scene
    # A chart takes ten times as long as a table, which is too long for the event loop.
    return render(scene) if isinstance(scene, TableScene) else await asyncio.to_thread(render, scene)
