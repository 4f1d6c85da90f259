"""Going to the next day: the bot lives through 24 hours, without the waits."""

import asyncio

from bot.core import DAY_SECONDS
from bot.demo.clock import DemoClock
from bot.demo.env import LiveEnv
from bot.service import Services
from bot.store import deadlines

POLL_SECONDS = 60
"""The sleep of the scheduler and of the chores when idle. A day that stopped for each would take minutes."""


class Days:
    def __init__(self, env: LiveEnv, clock: DemoClock, services: Services) -> None:
        self._env, self._clock, self._services = env, clock, services
        self._skipping = asyncio.Lock()

    @property
    def skipped_seconds(self) -> float:
        return self._clock.skipped_seconds

    async def skip(self) -> None:
        """Stop at every stored deadline and at the end of every sleep, so that all happens at its own time."""
        clock = self._clock
        async with self._skipping:
            end, last_stop = clock.skipped_seconds + DAY_SECONDS, clock.now()
            with clock.alarms_held():
                while clock.skipped_seconds < end:
                    # Released at each stop, so that a page can show the day going by.
                    async with self._env.lock:
                        await self._env.settle(idle=0.01)
                        seconds = await self._seconds_to_next_stop(after=last_stop)
                        clock.skipped_seconds = min(clock.skipped_seconds + seconds, end)
                        last_stop = clock.now()
                        await self._wake_bot()

    async def _seconds_to_next_stop(self, after: float) -> float:
        """A deadline that was due at the last stop, `after`, has an action that is still at work."""
        clock, kinds = self._clock, self._services.scheduler.actions
        async with self._services.database.read() as connection:
            stored = await deadlines.earliest(connection, 1, [0], after + DAY_SECONDS, limit=1000, kinds=kinds)
        waits = [alarm.at - clock.monotonic() for alarm in clock.alarms if alarm.seconds != POLL_SECONDS]
        waits += [deadline.wake_at - clock.now() for deadline in stored if deadline.wake_at > after]
        return max(0, min(waits, default=DAY_SECONDS))

    async def _wake_bot(self) -> None:
        self._env.keep_time()
        # First, since an action that reads the saved uptime would take the skipped time for downtime.
        await self._services.uptime.save()
        self._services.scheduler.wake()
        self._clock.ring()
        await self._env.settle(idle=0.01)
