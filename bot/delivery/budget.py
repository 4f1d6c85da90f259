"""The bot's requests a second, shared fairly."""

import asyncio

from bot.clock import Clock

# Discord allows 50 in any second: this rate, the burst, and room for what is sent outside the budget.
REQUESTS_A_SECOND = 40
BURST = 5


class Budget:
    """A token bucket with a first-come queue. `fraction` is this process's part of the whole bot."""

    def __init__(self, clock: Clock, fraction: float) -> None:
        self._clock = clock
        self._rate = REQUESTS_A_SECOND * fraction
        self._burst = max(1, BURST * fraction)
        self._tokens = self._burst
        self._counted_at: float | None = None
        self._queue = asyncio.Lock()

    async def spend(self) -> None:
        async with self._queue:
            self._refill()
            if self._tokens < 1:
                await self._clock.sleep((1 - self._tokens) / self._rate)
                self._refill()
            self._tokens -= 1

    def _refill(self) -> None:
        now = self._clock.monotonic()
        if self._counted_at is not None:
            self._tokens = min(self._burst, self._tokens + (now - self._counted_at) * self._rate)
        self._counted_at = now
