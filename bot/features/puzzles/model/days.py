"""Which puzzle a day has, and how puzzles are made.

A released day never changes, so neither may the seeds, the order of the deals or what counts as a puzzle.
"""

import hashlib
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.features.puzzles.model.puzzle import SPARE_CARDS, Puzzle
from bot.features.puzzles.model.solver import is_puzzle
from bot.rules.cards import one_of_each_rank
from bot.rules.shuffle import shuffled

FIRST_DAY = date(2026, 12, 1)
ROUNDS_BY_WEEKDAY = (4, 5, 5, 6, 6, 7, 7)


class Seed(NamedTuple):
    text: str
    rounds: int


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def day_of(number: int) -> date:
    return FIRST_DAY + timedelta(number - 1)


def number_at(at: float, zone: str | None) -> int:
    """Whose day it is in that zone, or with None in UTC. It is below 1 before the first."""
    return number_of(datetime.fromtimestamp(at, ZoneInfo(zone or "UTC")).date())


def start_of(number: int, zone: str | None) -> float:
    return datetime.combine(day_of(number), time(), ZoneInfo(zone or "UTC")).timestamp()


def noon_of(number: int) -> float:
    """A time that puts a puzzle in the week and the month of its own date, which the boards reckon in UTC."""
    return datetime.combine(day_of(number), time(12), UTC).timestamp()


def daily_seed(number: int) -> Seed:
    return Seed(f"daily {number}", ROUNDS_BY_WEEKDAY[day_of(number).weekday()])


def practice_seed(number: int, rounds: int) -> Seed:
    return Seed(f"practice {number}", rounds)


def deals(seed: Seed) -> Iterator[Puzzle]:
    """Endless deals, of which about one in twelve is a puzzle."""
    secret = hashlib.sha256(f"karas {seed.text}".encode()).digest()
    cards = one_of_each_rank(seed.rounds + SPARE_CARDS, jokers=True, seat=0)
    piles = (tuple(card.rank for card in shuffled(cards, secret, number)) for number in count())
    return map(Puzzle, piles, piles)


def make(seed: Seed) -> Puzzle:
    return next(filter(is_puzzle, deals(seed)))
