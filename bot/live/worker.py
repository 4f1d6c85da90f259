"""The task behind a table or a mirror: it takes turns, naps until woken, and retries what fails."""

import asyncio
import logging
import random
from abc import ABC, abstractmethod

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.errors import Interrupted
from bot.live.painter import Painter
from bot.live.plan import FRAME_SECONDS
from bot.locales import words
from bot.match.refusal import MatchRefusal
from bot.store.database import Unavailable
from bot.ui.refusals import bug_frame

log = logging.getLogger(__name__)

MAX_BACKOFF_SECONDS = 20
MAX_BUGS = 3


class Worker(ABC):
    """No failure gets out of `run`, so one table's trouble stays its own."""

    def __init__(self, name: str, painter: Painter, clock: Clock) -> None:
        self.name = name
        self.message = painter.message
        self._painter = painter
        self._clock = clock
        self._done = False
        self._bugs = 0
        self._woken = False
        self._napping: asyncio.Timeout | None = None

    def wake(self) -> None:
        self._woken = True
        if self._napping and not self._napping.expired():
            self._napping.reschedule(0)

    async def run(self) -> None:
        failures = 0
        while not self._done:
            self._woken = False
            try:
                await self._turn()
                failures = 0
                continue
            except MatchRefusal:
                log.warning("%s stops: its match is no longer stored", self.name)
                return
            except (Interrupted, Unavailable) as error:
                level = logging.DEBUG if failures else logging.WARNING
                log.log(level, "%s waits, and will retry: %s", self.name, error)
            except Exception as error:
                await self._apologise(report_bug(self.name, error))
                self._bugs += 1
            failures += 1
            await self._back_off(failures)

    @abstractmethod
    async def _turn(self) -> None:
        """Do the next thing, or wait for it. Sets `_done` when nothing is left."""

    async def _nap(self, seconds: float) -> None:
        """Wait that long, or until woken."""
        if self._woken or seconds <= 0:
            return
        try:
            async with asyncio.timeout(None) as self._napping:
                await self._clock.sleep(seconds)
        except TimeoutError:
            pass
        finally:
            self._napping = None

    async def _back_off(self, failures: int) -> None:
        # Jitter keeps tables that failed together from retrying together.
        seconds = min(2 ** (failures - 1), MAX_BACKOFF_SECONDS) * random.uniform(0.75, 1)
        # A press from now on suggests that things work again. It cuts the wait short, but never to nothing.
        self._woken = False
        await self._clock.sleep(FRAME_SECONDS)
        await self._nap(seconds - FRAME_SECONDS)

    async def _apologise(self, reference: str) -> None:
        if not self._bugs:
            await self.message.whisper(lambda reader: bug_frame(reference, words(reader.locale.value)))
