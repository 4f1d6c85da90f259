"""The bot's time is Discord's. A machine's date may be wrong, and its monotonic clock may stand still as it sleeps."""

import logging
from email.utils import parsedate_to_datetime
from functools import lru_cache
from math import inf
from types import SimpleNamespace
from typing import NamedTuple

import aiohttp
import discord

from bot.bugs import report_bug
from bot.clock import Clock
from bot.delivery.errors import REQUEST_ERRORS

log = logging.getLogger(__name__)

TOLERANCE_SECONDS = 3
"""Clocks that differ by no more than this agree. A `Date` header has whole seconds."""
ASK_SECONDS = 60
"""After this long without a `Date` header, the bot makes a request to get one."""
FRESH_SECONDS = 2 * ASK_SECONDS
RETRY_SECONDS = 5


class Reading(NamedTuple):
    """The machine's two clocks at one moment."""

    wall: float
    monotonic: float


class DiscordClock(Clock):
    """Discord's latest `Date` header plus the monotonic time since. Before the first header, the machine's date."""

    def __init__(self, machine: Clock) -> None:
        self._machine = machine
        self._offset = machine.now() - machine.monotonic()
        self._confirmed_at: Reading | None = None

    def now(self) -> float:
        return self.monotonic() + self._offset

    def monotonic(self) -> float:
        return self._machine.monotonic()

    async def sleep(self, seconds: float) -> None:
        await self._machine.sleep(seconds)

    @property
    def confirmed(self) -> bool:
        return self.age_seconds < FRESH_SECONDS

    @property
    def age_seconds(self) -> float:
        """The time since the latest `Date` header."""
        return self._seconds_since(self._confirmed_at) if self._confirmed_at else inf

    def read(self) -> Reading:
        return Reading(self._machine.now(), self._machine.monotonic())

    def note_date(self, date: float, asked: Reading) -> None:
        """Take the `Date` of the answer to a request that was sent at `asked`."""
        if (round_trip := self._seconds_since(asked)) >= FRESH_SECONDS:
            return
        self._confirmed_at, error = asked, date - self.now()
        if not -round_trip - TOLERANCE_SECONDS <= error <= TOLERANCE_SECONDS:
            self._offset += error
            log.warning("the bot's time was off by %+.0f s, after a sleep or a wrong date; it takes Discord's", -error)

    def _seconds_since(self, earlier: Reading) -> float:
        """Infinite if the two clocks disagree. Only Discord can tell whether the machine slept or its date was set."""
        now = self.read()
        seconds = now.monotonic - earlier.monotonic
        return seconds if abs(now.wall - earlier.wall - seconds) <= TOLERANCE_SECONDS else inf


# Cached because every answer within a second has the same header.
@lru_cache(maxsize=1)
def timestamp_of(date: str) -> float:
    return parsedate_to_datetime(date).timestamp()


def read_dates(trace: aiohttp.TraceConfig, clock: DiscordClock) -> None:
    """Set the clock by the answers that discord.py gets. Call this before the log-in, whose answer is the first."""

    async def before(_session: object, context: SimpleNamespace, _request: object) -> None:
        context.asked = clock.read()

    async def after(_session: object, context: SimpleNamespace, request: aiohttp.TraceRequestEndParams) -> None:
        # An error may come from a proxy on this same machine.
        if 200 <= request.response.status < 300:
            date = request.response.headers.get("Date")
            clock.note_date(timestamp_of(date) if date else clock.read().wall, context.asked)

    trace.on_request_start.append(before)
    trace.on_request_end.append(after)


async def keep_confirmed(client: discord.Client, clock: DiscordClock) -> None:
    warned = False
    while True:
        await clock.sleep(1)
        if clock.age_seconds < ASK_SECONDS:
            continue
        try:
            # Any request will do, since `read_dates` sees its answer.
            await client.application_info()
            warned = False
        except REQUEST_ERRORS as error:
            if not (clock.confirmed or warned):
                log.warning("deadlines wait, and their time is given back: Discord does not answer: %r", error)
                warned = True
            await clock.sleep(RETRY_SECONDS)
        except Exception as error:
            report_bug("asking Discord for the time", error)
            await clock.sleep(ASK_SECONDS)
