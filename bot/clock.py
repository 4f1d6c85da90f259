"""Time, in one object so that a simulated Discord can supply its own."""

import asyncio
import time


class Clock:
    def now(self) -> float:
        """Seconds since 1970, for what is stored."""
        return time.time()

    @property
    def confirmed(self) -> bool:
        """Whether `now` is sure enough for what cannot be undone. The real bot asks Discord: see `DiscordClock`."""
        return True

    def monotonic(self) -> float:
        """Seconds that never jump, for waits."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
