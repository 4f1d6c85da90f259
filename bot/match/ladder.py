"""The ladder: Tactics against each level of bot in turn."""

from collections.abc import Mapping
from typing import NamedTuple, get_args

from bot.match.setup import Level, Setup
from bot.match.state import BaseMatch, Kind
from bot.rules.options import MIN_SEATS

RUNGS: tuple[Level, ...] = get_args(Level)


class LevelScore(NamedTuple):
    wins: int = 0
    """Only matches that were played to the end, since after a skip lots play the bot's cards too."""
    matches: int = 0


Ladder = Mapping[Level, LevelScore]


def level_above(level: Level) -> Level | None:
    return next(iter(RUNGS[RUNGS.index(level) + 1 :]), None)


def is_standard(setup: Setup) -> bool:
    """A shorter match is too much a matter of luck to count."""
    return setup.tactics and setup.is_standard_tactics(MIN_SEATS)


def challenger(match: BaseMatch) -> int | None:
    """The person's seat, in Tactics against one bot."""
    kinds = [seat.kind for seat in match.seats]
    against_bot = match.setup.tactics and sorted(kinds) == [Kind.BOT, Kind.PERSON]
    return kinds.index(Kind.PERSON) if against_bot else None
