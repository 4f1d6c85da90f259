"""Which daily puzzles are open in one place, and when each closes."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.features.puzzles.model.days import number_at, start_of

OPEN_DAYS = 2
"""A puzzle's own day, and the next."""
DAYS_BETWEEN_ZONES = 2
"""The most by which two zones' dates differ."""


def end_of(number: int, zone: str | None) -> float:
    return start_of(number + OPEN_DAYS, zone)


class Calendar(NamedTuple):
    today: int
    closing_times: Mapping[int, float]
    """Of each open puzzle, by number, lowest first."""

    def is_open(self, number: int) -> bool:
        return number in self.closing_times

    def has_closed(self, number: int) -> bool:
        return number < self.today and not self.is_open(number)


def calendar_at(now: float, zone: str | None, kept: Mapping[int, float]) -> Calendar:
    """`kept` has the closing times that the place's earlier zones gave. A puzzle closes at the later of the two."""
    today = number_at(now, zone)
    here = range(today - OPEN_DAYS + 1, today + 1)
    anywhere = range(max(1, here.start - DAYS_BETWEEN_ZONES), here.stop + DAYS_BETWEEN_ZONES)
    numbers = (number for number in anywhere if number in here or kept.get(number, 0) > now)
    return Calendar(today, {number: max(end_of(number, zone), kept.get(number, 0)) for number in numbers})
