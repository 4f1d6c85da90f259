"""What a server has the bot do by itself at a local time. A feature subclasses `Schedule` for each kind."""

import hashlib
import re
import unicodedata
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import ClassVar, Self
from zoneinfo import ZoneInfo

from bot.servers.refusal import ServerReason, ServerRefusal

DISCORDS_EPOCH = 1_420_070_400
WAIT_SECONDS = 30 * 60
"""How long a due action is retried, if its channel cannot be used or the bot is down or busy."""
TIME_OF_DAY = re.compile(
    r"(?P<hour>[0-9]{1,2})(?: ?[:.h]? ?(?P<minute>[0-9]{2})(?::00)?)?"
    r" ?(?:h|hrs?|hs|o['’]?clock|uhr|val|ч)?\.? ?(?:(?P<half>[ap])\.? ?(?:m\.?)?)?"
)
NAMED_TIME = re.compile(r"(?:12(?::00)? ?)?(?:(?P<noon>noon|midday)|midnight)")


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule(ABC):
    guild_id: int
    channel_id: int
    language: str
    """The language of the manager who set the schedule."""
    minute: int
    """The minute of the day, in local time."""
    zone: str
    """The server's, which all its schedules share."""
    role_id: int | None = None
    enabled: bool = True
    next_at: float = 0

    TIMING: ClassVar[tuple[str, ...]] = ("minute", "zone")
    """The fields that say when it is due."""
    TABLE: ClassVar[str]
    DEADLINE: ClassVar[str]
    NAME: ClassVar[str]
    """For the log."""
    NEEDS_GAMES_CHANNEL: ClassVar[bool] = False
    """It opens matches in its channel."""

    @property
    @abstractmethod
    def paused(self) -> bool:
        """Nobody has come for too long."""

    @abstractmethod
    def resumed(self) -> Self: ...

    @abstractmethod
    def falls_on(self, day: date) -> bool: ...

    @abstractmethod
    def missed_until(self, now: float) -> float:
        """The cut-off: whatever was due by the returned time is too late to do now."""

    def done_on(self, day: date) -> bool:
        """Whether that day's post has gone out, for a kind that posts once a day."""
        return False

    @property
    def running(self) -> bool:
        return self.enabled and not self.paused

    @property
    def due_at(self) -> float | None:
        """The stored deadline."""
        return self.next_at if self.running else None

    @property
    def timing(self) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in self.TIMING)

    def day_at(self, at: float) -> date:
        return datetime.fromtimestamp(at, ZoneInfo(self.zone)).date()

    def time_on(self, day: date, minute: int) -> float:
        """A time that the clocks skip comes an hour later, and one that they repeat counts the first time."""
        return datetime.combine(day, time(*divmod(minute, 60)), ZoneInfo(self.zone)).timestamp()

    def planned(self, after: float) -> Self:
        """The schedule with `next_at` at its first time after `after`. Raises `ValueError` if there is none."""
        days = filter(self.falls_on, (self.day_at(after) + timedelta(ahead) for ahead in range(8)))
        return replace(self, next_at=min(at for day in days if (at := self.time_on(day, self.minute)) > after))

    def moved_on(self, now: float) -> Self:
        """The schedule at its next time. A bot that was down for weeks may still be in time for today's."""
        return self.planned(max(self.next_at, self.missed_until(now)))

    def check(self) -> None:
        """Raises `ValueError` for a schedule that can never be due."""
        try:
            self.planned(self.next_at)
        except (KeyError, OverflowError, OSError) as error:
            raise ValueError("its zone or its date is unknown") from error


def own_id(guild_id: int, at: float) -> int:
    """An id for what a schedule opens. Like Discord's ids, it sorts by time."""
    # Many servers choose the same minute, so the low bits are a hash.
    low_bits = int.from_bytes(hashlib.sha256(f"{guild_id} {at}".encode()).digest()[:4])
    return (int(at - DISCORDS_EPOCH) * 1000 << 22) + low_bits


@dataclass(frozen=True, slots=True, kw_only=True)
class WeeklySchedule(Schedule):
    weekday: int
    """Monday is 0."""

    TIMING: ClassVar[tuple[str, ...]] = ("weekday", *Schedule.TIMING)

    def falls_on(self, day: date) -> bool:
        return day.weekday() == self.weekday


def read_minute(text: str) -> int:
    """From 19:30, 19.30, 1930, 19h30, 19h, 7:30 pm, 7p or noon."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if named := NAMED_TIME.fullmatch(text):
        return 12 * 60 if named["noon"] else 0
    if found := TIME_OF_DAY.fullmatch(text):
        hour, minute, half = int(found["hour"]), int(found["minute"] or 0), found["half"]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            return 60 * (hour % 12 + 12 * (half == "p") if half else hour) + minute
    raise ServerRefusal(ServerReason.BAD_TIME)


def time_of_day(minute: int) -> str:
    return "{:02}:{:02}".format(*divmod(minute, 60))
