"""Inputs for the pure plans, all at one moment, and a way to compare their answers."""

from dataclasses import is_dataclass
from math import inf

from bot.core import Act, Place, PlaceKind
from bot.live.plan import Screen
from bot.match.setup import Setup
from bot.match.state import Cause, Kind, Lobby, MatchHeader, Seat
from tests.harness.stacking import SECRET
from tests.harness.world import ANN, BOB

NOW = 1000
CHANNEL = Place(1, 1, "en", pictures=False)
TOKENS_ONLY = Place(1, 1, "en", pictures=False, kind=PlaceKind.WITHOUT_BOT)

SHOWN = Screen(up_to_date=True, next_frame_at=0, reachable_until=inf, given_up=None)
STALE = SHOWN._replace(up_to_date=False)
STALE_TOO_SOON = STALE._replace(next_frame_at=NOW + 0.5)
GIVEN_UP = STALE._replace(given_up=Cause.OFF_SCREEN)
OUT_OF_REACH = STALE._replace(reachable_until=NOW)


def lobby_of(*setup, people=(ANN, BOB), bots=0, place=CHANNEL):
    seats = (*(Seat(Kind.PERSON, member) for member in people), *[Seat(Kind.BOT)] * bots)
    return Lobby(MatchHeader(1, place, Setup(*setup), seats), touched_at=0)


def by(member, at=0):
    return Act(member, at, SECRET)


def comparable(action):
    """An action without fields equals no other, so its class stands for it."""
    return action if is_dataclass(action) else type(action)
