"""The task behind a table, a mirror or a cup: it takes turns, naps until woken, and retries what fails."""

import asyncio
import logging
import random
from abc import ABC, abstractmethod

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.errors import Interrupted
from bot.live.plan import FRAME_SECONDS
from bot.live.sender import FrameSender
from bot.locales import words
from bot.refusal import Refusal
from bot.store.database import Unavailable
from bot.ui.refusals import bug_frame

log = logging.getLogger(__name__)

MAX_BACKOFF_SECONDS = 20
MAX_BUGS = 3


class Worker(ABC):
    """No failure gets out of `run`, so one table's trouble stays its own."""

    def __init__(self, name: str, sender: FrameSender, clock: Clock) -> None:
        self.name = name
        self.message = sender.message
        self._sender = sender
        self._clock = clock
        self._done = False
        self._bugs = 0
        """In a row: whatever succeeds sets this back to 0."""
        self._apologised = False
        self._woken = False
        self._napping: asyncio.Timeout | None = None

    def wake(self) -> None:
        self._woken = True
        if self._napping and not self._napping.expired():
            self._napping.reschedule(0)

    def move(self) -> None:
        """Post the message anew, at the bottom of its channel."""
        self.message.move()
        self.wake()

    def lose(self, why: str) -> None:
        log.warning("%s goes off screen: %s", self.name, why)
        self.message.drop_routes()
        self.wake()

    async def run(self) -> None:
        failures = 0
        while not self._done:
            self._woken, asked = False, None
            try:
                await self._turn()
                failures = 0
                continue
            except Refusal:
                log.warning("%s stops: what it shows is no longer stored", self.name)
                return
            except (Interrupted, Unavailable) as error:
                log.log(
                    logging.DEBUG if failures else logging.WARNING, "%s waits, and will retry: %s", self.name, error
                )
                if isinstance(error, Interrupted):
                    asked = error.retry_after
                else:
                    # A save that fails wakes its own table, which is no reason to try again sooner.
                    self._woken = False
            except Exception as error:
                self._apologise(report_bug(self.name, error))
                self._bugs += 1
            failures += 1
            await self._back_off(asked or back_off_seconds(failures))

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

    async def _back_off(self, seconds: float) -> None:
        # A press suggests that things work again. It cuts the wait short, but never to nothing.
        await self._clock.sleep(FRAME_SECONDS)
        await self._nap(seconds - FRAME_SECONDS)

    def _apologise(self, reference: str) -> None:
        if not self._apologised:
            self._apologised = True
            self.message.whisper(lambda reader: bug_frame(reference, words(reader.locale.value)))


def back_off_seconds(failures: int) -> float:
    # Jitter keeps tables that failed together from retrying together.
    return min(1 << min(failures - 1, 10), MAX_BACKOFF_SECONDS) * random.uniform(0.75, 1)
