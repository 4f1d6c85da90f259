"""Slowing all frames together, if Discord turns out to count token routes against a global limit."""

import asyncio
import logging
from collections import deque

from bot.clock import Clock

log = logging.getLogger(__name__)

# Frames get this share of the rate that Discord accepted, which leaves room for a burst of answers to members.
FRAME_SHARE = 0.85
MIN_RATE = 5
STEADY_SECONDS = 10
GROWTH_A_SECOND = 1.1
UNLIMITED_RATE = 2_000
# A busy event loop wakes late, and the frames that were due meanwhile may follow at once.
CATCH_UP_SECONDS = 0.05


class Throttle:
    """Off until a global 429. Then it paces frames at a rate that Discord accepted, and raises that gradually."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._accepted: deque[float] = deque()
        self._base_rate: float | None = None
        self._resume_at = self._next_at = 0.0
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        """Wait for a frame's turn. Answers to members never wait here."""
        if self._base_rate is None:
            return
        async with self._queue:
            while (seconds := max(self._next_at, self._resume_at) - self._clock.monotonic()) > 0:
                await self._clock.sleep(seconds)
            self.spend()

    def spend(self) -> None:
        """Count a request against the rate, so that the frames after it wait longer."""
        if self._base_rate is None:
            return
        self._next_at = max(self._next_at, self._clock.monotonic() - CATCH_UP_SECONDS) + 1 / self._rate()
        if self._rate() >= UNLIMITED_RATE:
            self._base_rate = None
            log.info("Discord's global limit no longer slows the tables")

    def note_accepted(self) -> None:
        self._accepted.append(self._clock.monotonic())
        self._accepted_in_last_second()

    def note_refused(self, seconds: float) -> None:
        now = self._clock.monotonic()
        # Requests that were in flight get a 429 too. Only the first lowers the rate.
        if now >= self._resume_at:
            if self._base_rate is None:
                log.warning("Discord applies a global limit to token routes; all tables slow down to fit it")
            self._base_rate = max(MIN_RATE, FRAME_SHARE * self._accepted_in_last_second())
        self._resume_at = max(self._resume_at, now + seconds)

    def _accepted_in_last_second(self) -> int:
        since = self._clock.monotonic() - 1
        while self._accepted and self._accepted[0] < since:
            self._accepted.popleft()
        return len(self._accepted)

    def _rate(self) -> float:
        growth_seconds = min(max(0, self._clock.monotonic() - self._resume_at - STEADY_SECONDS), 100)
        rate: float = (self._base_rate or UNLIMITED_RATE) * GROWTH_A_SECOND**growth_seconds
        return rate
