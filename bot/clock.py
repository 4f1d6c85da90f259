"""Time, in one object so that a simulated Discord can supply its own."""

import asyncio
import time


class Clock:
    def now(self) -> float:
        """Seconds since 1970, for stored times."""
        return time.time()

    @property
    def confirmed(self) -> bool:
        """Whether `now` can be trusted for irreversible work, such as expiry. See `DiscordClock`."""
        return True

    def monotonic(self) -> float:
        """Seconds that never jump, for waits."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
