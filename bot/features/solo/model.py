"""Transitions of a solo match: one member against a bot, in private, with a week for each card."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core import DAY_SECONDS, Act, Change, Place, PlaceKind
from bot.match import lobby, slow
from bot.match.choices import Luck
from bot.match.owner import Owner
from bot.match.setup import Level, Setup
from bot.match.state import Cause, Match, Playing
from bot.match.waits import SlowWait
from bot.rules.game import broken_off

WAIT_DAYS = 7
PLAYER, BOT = 0, 1
"""The two seats."""


@dataclass(frozen=True, slots=True)
class Soloist(Owner):
    kind: ClassVar[str] = "solo"

    @property
    def has_message(self) -> bool:
        return False

    @property
    def players_only(self) -> bool:
        return True


def deal(match_id: int, place: Place, level: Level, act: Act) -> Change[Match]:
    """The match is personal wherever it begins, so nothing that befalls that server touches it."""
    opened = lobby.open_lobby(match_id, replace(place, kind=PlaceKind.PERSONAL), Setup("tactics", level=level), act)
    return lobby.deal(opened.with_header(owner=Soloist(), wait=wait_from(act.at)), act)


def wait_from(at: float) -> SlowWait:
    return SlowWait(WAIT_DAYS, at, WAIT_DAYS * DAY_SECONDS)


def play_card(match: Playing, rank: int, luck: Luck, at: float) -> Change[Match]:
    """The bot chooses from its `Sight`, which holds nobody's choice."""
    match = slow.reveal(slow.with_choice(match, PLAYER, rank), luck)
    return slow.finish(match, None, at) if match.story.game.outcome else Change(match.with_header(wait=wait_from(at)))


def change_level(match: Match, act: Act, level: Level) -> Change[Match] | None:
    """Only before the first card. The deal stays, so that a new one costs a loss at some level."""
    if not isinstance(match, Playing) or match.story.steps:
        return None
    return Change(match.with_header(setup=replace(match.setup, level=level)))


def resign(match: Match, act: Act) -> Change[Match] | None:
    return slow.resign(match, PLAYER, act.at) if isinstance(match, Playing) else None


def pass_time(match: Match, now: float, down_seconds: float) -> Change[Match] | None:
    if not isinstance(match, Playing):
        return None
    match = slow.give_back(match, down_seconds)
    if now < slow.wait_of(match).ends_at:
        return Change(match)
    return slow.finish(match, broken_off(match.story.game, "time", BOT), now)


def forfeit(match: Match, act: Act) -> Change[Match] | None:
    """The member is about to be erased, so a result would be nobody's."""
    return slow.void(match, act.at, Cause.ERASED) if isinstance(match, Playing) else None
