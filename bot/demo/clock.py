"""The demo's time, which is the real time plus whatever was skipped."""

import asyncio
import contextvars
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import simcord

from bot.clock import Clock


class Alarm(NamedTuple):
    at: float
    """On the monotonic clock."""
    seconds: float
    rung: asyncio.Event


class DemoClock(Clock):
    """SimCord would freeze time between clicks, and make each click wait for the table's sleeps."""

    env: simcord.Env

    def __init__(self) -> None:
        self.skipped_seconds = 0.0
        self.alarms: set[Alarm] = set()
        """One for each task that sleeps."""
        self._timer: asyncio.TimerHandle | None = None
        self._holding = False

    def now(self) -> float:
        return time.time() + self.skipped_seconds

    def monotonic(self) -> float:
        return time.perf_counter() + self.skipped_seconds

    async def sleep(self, seconds: float) -> None:
        alarm = Alarm(self.monotonic() + seconds, seconds, asyncio.Event())
        self.alarms.add(alarm)
        self._set_timer()
        try:
            await self.env.external_wait(alarm.rung.wait(), reason="the demo's clock")
        finally:
            self.alarms.discard(alarm)

    @contextmanager
    def alarms_held(self) -> Iterator[None]:
        """Meanwhile only `ring` ends a sleep, so a bot that has settled stays idle."""
        self._holding = True
        self._set_timer()
        try:
            yield
        finally:
            self._holding = False
            self._set_timer()

    def ring(self) -> None:
        """End every sleep that is due."""
        now = self.monotonic()
        for alarm in [alarm for alarm in self.alarms if alarm.at <= now]:
            self.alarms.remove(alarm)
            alarm.rung.set()
        self._set_timer()

    def _set_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.alarms and not self._holding:
            seconds = min(alarm.at for alarm in self.alarms) - self.monotonic()
            # In an empty context, the timer is not the bot's as far as SimCord can tell.
            self._timer = contextvars.Context().run(asyncio.get_running_loop().call_later, seconds, self.ring)
