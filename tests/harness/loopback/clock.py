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

    def now(self):
        return self.began + (time.time() - self.began) * self.speed

    def monotonic(self):
        return time.monotonic() * self.speed

    async def sleep(self, seconds):
        await asyncio.sleep(seconds / self.speed)
