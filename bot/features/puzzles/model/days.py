"""Which puzzle a day has, and how puzzles are made.

A stored play holds only its cards, so an edition's seeds, its order of deals and what it counts as a puzzle may never
change. Other puzzles take a new edition.
"""

import hashlib
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import IntEnum
from itertools import count
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.boards.months import local_date
from bot.features.puzzles.model.puzzle import SPARE_CARDS, Puzzle, Rival
from bot.features.puzzles.model.solver import is_puzzle
from bot.rules.cards import one_of_each_rank
from bot.rules.shuffle import shuffled

FIRST_DAY = date(2026, 12, 1)
SECOND_EDITION_FROM = 35


class Edition(IntEnum):
    """A host may run release 1.2.0 on any date, so a play of the first edition can have any number."""

    FIRST = 1
    SECOND = 2


class Kind(NamedTuple):
    rival: Rival
    rounds: int
    needs_twist: bool = False


WEEKS = {
    Edition.FIRST: tuple(Kind(Rival.IN_ORDER, rounds) for rounds in (4, 5, 5, 6, 6, 7, 7)),
    Edition.SECOND: (
        Kind(Rival.IN_ORDER, 4),
        Kind(Rival.ANSWERING, 4),
        Kind(Rival.IN_ORDER, 5, needs_twist=True),
        Kind(Rival.ANSWERING, 4, needs_twist=True),
        Kind(Rival.IN_ORDER, 6, needs_twist=True),
        Kind(Rival.ANSWERING, 5),
        Kind(Rival.ANSWERING, 5, needs_twist=True),
    ),
}
"""From Monday."""


class Seed(NamedTuple):
    text: str
    kind: Kind


def number_of(day: date) -> int:
    return (day - FIRST_DAY).days + 1


def day_of(number: int) -> date:
    return FIRST_DAY + timedelta(number - 1)


def number_at(at: float, zone: str | None) -> int:
    """Whose day it is in that zone, or with None in UTC. It is below 1 before the first."""
    return number_of(local_date(at, zone))


def start_of(number: int, zone: str | None) -> float:
    return datetime.combine(day_of(number), time(), ZoneInfo(zone or "UTC")).timestamp()


def noon_of(number: int) -> float:
    """A time that puts a puzzle in the week and the month of its own date, which the boards reckon in UTC."""
    return datetime.combine(day_of(number), time(12), UTC).timestamp()


def edition_of(number: int) -> Edition:
    """The edition that a new play gets. A day that is alike in both counts as the first's."""
    differs = daily_seed(number, Edition.FIRST) != daily_seed(number, Edition.SECOND)
    return Edition.SECOND if number >= SECOND_EDITION_FROM and differs else Edition.FIRST


def daily_seed(number: int, edition: Edition | None = None) -> Seed:
    return Seed(f"daily {number}", WEEKS[edition or edition_of(number)][day_of(number).weekday()])


def practice_seed(number: int, kind: Kind) -> Seed:
    return Seed(f"practice {number}", kind)


def deals(seed: Seed) -> Iterator[Puzzle]:
    """Endless deals. About one in ten is a puzzle, and one in seventy a puzzle with a twist."""
    secret = hashlib.sha256(f"karas {seed.text}".encode()).digest()
    cards = one_of_each_rank(seed.kind.rounds + SPARE_CARDS, jokers=True, seat=0)
    piles = (tuple(card.rank for card in shuffled(cards, secret, number)) for number in count())
    return (Puzzle(own, next(piles), seed.kind.rival) for own in piles)


def make(seed: Seed) -> Puzzle:
    return next(deal for deal in deals(seed) if is_puzzle(deal, needs_twist=seed.kind.needs_twist))
