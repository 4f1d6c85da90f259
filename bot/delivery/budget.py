"""The rate limiter for requests that count against Discord's global limit."""

import asyncio

from bot.clock import Clock

# Discord allows 50 in any second. That must cover this rate, the burst, and the requests that bypass the budget.
REQUESTS_A_SECOND = 40
BURST = 5


class Budget:
    """A token bucket with a FIFO queue. `fraction` is this process's share of the bot's shards."""

    def __init__(self, clock: Clock, fraction: float) -> None:
        self._clock = clock
        self._rate = REQUESTS_A_SECOND * fraction
        self._burst = max(1, BURST * fraction)
        self._tokens = self._burst
        self._refilled_at = float("-inf")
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
        self._tokens = min(self._burst, self._tokens + (now - self._refilled_at) * self._rate)
        self._refilled_at = now
