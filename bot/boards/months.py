"""Calendar months, and who wins one."""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple, Self
from zoneinfo import ZoneInfo

PLACES = {"daily": 3, "wins": 1}
"""The boards on which a month has winners, and how many places are kept of each."""


def local_date(at: float, zone: str | None = None) -> date:
    """In UTC where there is no zone."""
    return datetime.fromtimestamp(at, ZoneInfo(zone) if zone else UTC).date()


class Month(NamedTuple):
    year: int
    month: int

    @classmethod
    def of(cls, day: date) -> Self:
        return cls(day.year, day.month)

    @classmethod
    def at(cls, at: float, zone: str | None = None) -> Self:
        return cls.of(local_date(at, zone))

    @classmethod
    def from_number(cls, number: int) -> Self:
        """Raises `ValueError`."""
        return cls.of(date(*divmod(number, 100), 1))

    @property
    def number(self) -> int:
        """As in 202612."""
        return 100 * self.year + self.month

    @property
    def key(self) -> str:
        """The month as a period of the boards."""
        return f"{self.year}-{self.month:02}"

    @property
    def first_day(self) -> date:
        return date(self.year, self.month, 1)

    @property
    def previous(self) -> Self:
        return self.of(self.first_day - timedelta(1))


class EndedMonth(NamedTuple):
    """A server's latest month whose titles were given."""

    month: Month
    named_on: int | None = None
    """The ordinal of the date whose daily post was to name its winners."""
