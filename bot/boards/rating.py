"""The rating of Tactics: which matches change it, and by how much."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto

from openskill.models import PlackettLuce

from bot.boards.ranking import Standing
from bot.match.state import BaseMatch, Kind
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT

MODEL = PlackettLuce()
POINTS_A_SKILL = 40
FIRST_RATING = round(POINTS_A_SKILL * MODEL.mu)
RATED_A_WEEK = 3
"""Between the same people, so that two friends cannot farm each other."""
LISTED_FROM_MATCHES = 5
LISTED_FROM_OPPONENTS = 3


class Unrated(Enum):
    BOTS = auto()
    NAMELESS = auto()
    """The cards of a cup's entrant played on after they asked to be forgotten."""
    OPTIONS = auto()
    DAILY_CAP = auto()


def why_unrated(match: BaseMatch) -> Unrated | None:
    """For a match of Tactics. One with no such reason may still be past `RATED_A_WEEK`."""
    seats = len(match.seats)
    if any(seat.kind is Kind.BOT for seat in match.seats):
        return Unrated.BOTS
    if len(match.people) < seats:
        return Unrated.NAMELESS
    if (match.setup.cards(seats) // seats, match.setup.rules.limit) != (TACTICS_CARDS_EACH, TACTICS_LIMIT):
        return Unrated.OPTIONS
    return Unrated.DAILY_CAP if any(seat.capped for seat in match.seats) else None


def current(standing: Standing) -> int:
    return standing.rating if standing.rated_matches else FIRST_RATING


def rated(players: Sequence[Standing], places: Sequence[int]) -> list[Standing]:
    """The players' standings after a match in which they took these places."""
    teams = [[MODEL.rating(one.skill, one.uncertainty) if one.rated_matches else MODEL.rating()] for one in players]
    return [
        replace(
            old,
            skill=new.mu,
            uncertainty=new.sigma,
            # The library's cautious estimate can rise after a loss, which no player would believe.
            rating=round(POINTS_A_SKILL * new.mu),
            rated_matches=old.rated_matches + 1,
        )
        for old, (new,) in zip(players, MODEL.rate(teams, ranks=list(places)), strict=True)
    ]
