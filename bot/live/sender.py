"""Putting frames on a live message: each composed and drawn in its turn, and none sent twice."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import replace
from math import inf
from typing import TypeVar

from bot.clock import Clock
from bot.cpu import CpuQueue
from bot.cup.state import Cup
from bot.delivery.errors import ChannelLost, FrameRefused
from bot.delivery.live_message import LiveMessage
from bot.delivery.routes import Routes
from bot.live.gauges import Gauges
from bot.live.plan import FRAME_SECONDS
from bot.match.shown import Posting
from bot.match.view import View
from bot.ui.cup import cup_without_names
from bot.ui.frame import Frame
from bot.ui.match import without_names
from bot.ui.pictures import render
from bot.ui.pictures.scenes import Scene, TableScene

log = logging.getLogger(__name__)

# Frames of a kind cost less in a row, while their code is in the processor's cache. More would delay presses.
FRAMES_A_PASS = 3

V = TypeVar("V", View, Cup)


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


class FrameSender:
    def __init__(self, message: LiveMessage, renderer: Renderer, gauges: Gauges, clock: Clock) -> None:
        self.message = message
        self.next_frame_at = -inf
        self._renderer = renderer
        self._gauges = gauges
        self._clock = clock
        self._on_show: Frame | None = None
        self._pictures = self._names = True

    def allowed(self, view: V) -> V:
        """The view as it can be shown here: with or without a picture, and without names if AutoMod refuses them."""
        pictures = self._pictures and self.message.may_attach and not view.place.text_only
        if pictures != view.place.pictures:
            view = replace(view, place=replace(view.place, pictures=pictures))
        if self._names:
            return view
        return cup_without_names(view) if isinstance(view, Cup) else without_names(view)

    def forget_frame(self) -> None:
        """Have the next frame sent even if it is the one on show."""
        self._on_show = None

    async def show(self, view: V, compose: Callable[[V], Frame]) -> None:
        """Whatever Discord refuses in a frame, this message goes without from then on."""
        while True:
            frame = await self._renderer.compose(lambda: compose(self.allowed(view)))
            try:
                await self._show(frame)
                return
            except FrameRefused as refused:
                if refused.by_automod and self._names:
                    self._names = False
                elif frame.picture:
                    # A missing permission may come back with a later press. Any other refusal is for good.
                    self._pictures = not self.message.may_attach
                elif refused.by_automod:
                    raise ChannelLost("AutoMod refuses its text") from refused
                else:
                    raise
                log.warning(
                    "%s %d goes on with less: %s", "cup" if isinstance(view, Cup) else "match", view.id, refused
                )

    async def _show(self, frame: Frame) -> None:
        if frame == self._on_show and not self.message.moving:
            return
        png = await self._renderer.draw(frame.picture.scene) if frame.picture else None
        # A failed request may still have arrived, so nothing is known to be on show until this one succeeds.
        self._on_show, self.next_frame_at = None, self._clock.monotonic() + FRAME_SECONDS
        await self.message.show(frame, png)
        self._on_show = frame
        self._gauges.frames += 1


class FrameSenders:
    """Makes a sender for each table, mirror and cup."""

    def __init__(self, routes: Routes, gauges: Gauges, clock: Clock) -> None:
        self._routes = routes
        self._gauges = gauges
        self._clock = clock
        self._renderer = Renderer()

    def make(self, subject: int, channel_id: int | None, posting: Posting | None, pictures: bool) -> FrameSender:
        message = LiveMessage(self._routes, self._clock, subject, channel_id, posting, pictures)
        return FrameSender(message, self._renderer, self._gauges, self._clock)
