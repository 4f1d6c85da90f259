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
from bot.ui.pictures.scenes import Scene, TableScene

# Frames of a kind cost less in a row, while their code is in the processor's cache. More would delay presses.
FRAMES_A_PASS = 8


class Renderer:
    """Composes and draws for all tables in turn, so a bot with too many of them slows them all alike."""

    def __init__(self) -> None:
        self._composing = CpuQueue(FRAMES_A_PASS)
        self._drawing = CpuQueue(FRAMES_A_PASS)

    async def compose(self, compose: Callable[[], Frame]) -> Frame:
        return await self._composing.run(compose)

    async def draw(self, scene: Scene) -> bytes:
        if isinstance(scene, TableScene):
            return await self._drawing.run(lambda: render(scene))
        # A chart takes ten times as long as a table, which is too long for the event loop.
        return await asyncio.to_thread(render, scene)


class Painter:
    def __init__(self, message: LiveMessage, renderer: Renderer, gauges: Gauges, clock: Clock) -> None:
        self.message = message
        self.next_frame_at = -inf
        self._renderer = renderer
        self._gauges = gauges
        self._clock = clock
        self._on_show: Frame | None = None

    async def show(self, compose: Callable[[], Frame]) -> None:
        frame = await self._renderer.compose(compose)
        if frame == self._on_show and not self.message.moving:
            return
        png = await self._renderer.draw(frame.picture.scene) if frame.picture and self.message.pictures else None
        # A failed request may still have arrived, so nothing is known to be on show until this one succeeds.
        self._on_show, self.next_frame_at = None, self._clock.monotonic() + FRAME_SECONDS
        await self.message.show(frame, png)
        self._on_show = frame
        self._gauges.frames += 1


class Painters:
    """Makes a painter for each table and mirror."""

    def __init__(self, routes: Routes, gauges: Gauges, clock: Clock) -> None:
        self._routes = routes
        self._gauges = gauges
        self._clock = clock
        self._renderer = Renderer()

    def make(self, subject: int, channel_id: int, posting: Posting | None, pictures: bool) -> Painter:
        message = LiveMessage(self._routes, self._clock, subject, channel_id, posting, pictures)
        return Painter(message, self._renderer, self._gauges, self._clock)
