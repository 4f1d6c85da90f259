"""The time that the loopback Discord and its bot share."""

import asyncio
import time
from dataclasses import dataclass, field

# At this speed a player's shortest turn, of 15 s, still outlasts the 3 real seconds that an answer may take.
FAST = 4


@dataclass
class ScaledClock:
    """Runs `speed` times as fast as the real one. Every copy tells the same time, so a restart loses none."""

    speed: float = 1
    began: float = field(default_factory=time.time)
    ahead: float = 0

    def now(self):
        return self.began + self.ahead + (time.time() - self.began) * self.speed

    def set(self, at):
        """A bot that is running keeps the time that it had."""
        self.ahead += at - self.now()

    def monotonic(self):
        return time.monotonic() * self.speed

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / self.speed)
