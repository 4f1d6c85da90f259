"""What a table's task and a mirror's have in common: waiting, retrying, and delivering a frame."""

import asyncio
import logging
import random
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from bot.clock import Clock
from bot.live.errors import Interrupted
from bot.live.gauges import Gauges
from bot.live.publisher import Line, Publisher
from bot.locales import words
from bot.logs import report_bug
from bot.match.refusal import Refusal
from bot.match.state import Match
from bot.service import Services
from bot.store.database import Unavailable
from bot.ui.frame import Frame
from bot.ui.message import draw
from bot.ui.refusals import bug_frame

log = logging.getLogger(__name__)

FRAME_SECONDS = 1
MAX_BACKOFF_SECONDS = 20
MAX_BUGS = 3

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Stage:
    """What all runners share."""

    services: Services
    line: Line
    gauges: Gauges
    reveal_seconds: float


class Runner(ABC):
    """Takes turns until its work is done. No failure of one leaves its own task."""

    def __init__(self, stage: Stage, name: str, publisher: Publisher) -> None:
        self.publisher = publisher
        self.name = name
        self._stage = stage
        self._clock: Clock = stage.line.clock
        self._woken = False
        self._nap: asyncio.Task[None] | None = None
        self._frame: Frame | None = None
        self._sent_at = -float("inf")
        self._bugs = 0

    def wake(self) -> None:
        self._woken = True
        if self._nap:
            self._nap.cancel()

    async def run(self) -> None:
        failures = 0
        while True:
            self._woken = False
            try:
                if await self._turn():
                    return
                failures = 0
                continue
            except Refusal:
                log.warning("%s stops: its match is no longer stored", self.name)
                return
            except (Interrupted, Unavailable) as error:
                log.log(
                    logging.DEBUG if failures else logging.WARNING,
                    "%s waits, and will retry: %s",
                    self.name,
                    error,
                )
            except Exception as error:
                await self._apologise(report_bug(self.name, error))
                self._bugs += 1
            failures += 1
            await self._back_off(failures)

    @abstractmethod
    async def _turn(self) -> bool:
        """Do the next thing, or wait for it. Returns whether all is done."""

    @property
    def _next_frame_at(self) -> float:
        return self._sent_at + FRAME_SECONDS

    async def _deliver(self, match: Match, compose: Callable[[], Frame]) -> None:
        """Show the frame, unless it is on show already."""
        began = self._clock.monotonic()
        frame = await heavy_if_ended(match, compose)
        if frame == self._frame and not self.publisher.moving:
            return
        png = await heavy_if_ended(match, lambda: draw(frame)) if self.publisher.pictures else None
        # A failed request may still have arrived, so nothing is known to be on show until this one succeeds.
        self._frame, self._sent_at = None, began
        await self.publisher.show(frame, png)
        self._frame = frame
        self._stage.gauges.frames += 1

    async def _rest(self, seconds: float) -> None:
        """Wait that long, or until woken."""
        if self._woken or seconds <= 0:
            return
        self._nap = asyncio.create_task(self._clock.sleep(seconds))
        try:
            await asyncio.wait([self._nap])
        finally:
            self._nap.cancel()
            self._nap = None

    async def _back_off(self, failures: int) -> None:
        # Jitter keeps tables that failed together from retrying together.
        seconds = min(2 ** (failures - 1), MAX_BACKOFF_SECONDS) * random.uniform(0.75, 1)
        # A press is a sign that things work again and cuts the wait short, but never to nothing.
        await self._clock.sleep(FRAME_SECONDS)
        await self._rest(seconds - FRAME_SECONDS)

    async def _apologise(self, reference: str) -> None:
        if not self._bugs:
            await self.publisher.whisper(lambda reader: bug_frame(reference, words(reader.locale.value)))


async def heavy_if_ended(match: Match, work: Callable[[], T]) -> T:
    """A recap replays its match and draws a chart, which is too slow for the event loop."""
    return await asyncio.to_thread(work) if match.outcome else work()
