"""What the transitions of every slow match share. The last choice of a round reveals it, with no table to pace it."""

from dataclasses import replace
from typing import Any, TypeVar

from bot.core import Act, Change
from bot.match import play
from bot.match.choices import Luck, next_choices
from bot.match.events import LobbyClosed, SeatsChanged
from bot.match.refusal import MatchReason, MatchRefusal
from bot.match.state import BaseMatch, Cancelled, Cause, Lobby, Match, Playing
from bot.match.summary import summarise
from bot.match.turns import CHOOSE
from bot.match.waits import SlowWait
from bot.rules.game import broken_off
from bot.rules.state import Outcome

M = TypeVar("M", bound=BaseMatch)


def wait_of(match: BaseMatch) -> SlowWait:
    """Refuses any match that is not slow."""
    if not isinstance(match.wait, SlowWait):
        raise MatchRefusal(MatchReason.UNKNOWN_MATCH)
    return match.wait


def with_wait(match: M, **changes: Any) -> M:
    return match.with_header(wait=replace(wait_of(match), **changes))


def give_back(match: M, down_seconds: float) -> M:
    """`down_seconds` is how much of the present wait the bot was down for."""
    return with_wait(match, given_back=max(wait_of(match).given_back, down_seconds))


def takes_card(match: Match, act: Act, round_number: int, rank: int) -> bool:
    if not play.is_open(match, round_number):
        return False
    match, seat = play.require_player(match, act)
    return rank in {card.rank for card in match.story.game.hands[seat].open}


def with_choice(match: Playing, seat: int, rank: int) -> Playing:
    return replace(match, attention=replace(match.attention, chosen={**match.attention.chosen, seat: rank}))


def reveal(match: Playing, luck: Luck = lambda: 0) -> Playing:
    """Play on until a person has a choice to make, or the game is over. Only a bot needs `luck`."""
    while not (match.story.game.outcome or CHOOSE.awaited(match)):
        match = play.step(match, next_choices(match, luck))
    return match


def finish(match: Playing, early: Outcome | None, at: float, to_ping: frozenset[int] = frozenset()) -> Change[Match]:
    summary = summarise(match.deal, match.story.choices, early)
    return play.finish(with_wait(end_wait(match), to_ping=to_ping), summary, None, at)


def resign(match: Playing, seat: int, at: float, to_ping: frozenset[int] = frozenset()) -> Change[Match]:
    return finish(with_wait(match, resigned=True), broken_off(match.story.game, "forfeit", 1 - seat), at, to_ping)


def void(match: Lobby | Playing, at: float, cause: Cause) -> Change[Match]:
    """End the match with no result."""
    closed = Cancelled(end_wait(match).header, cause=cause, ended_at=at)
    # Saving the seats again gives back what the match took of the daily and weekly caps.
    return Change(closed, (SeatsChanged(), LobbyClosed(closed)))


def end_wait(match: M) -> M:
    """Drop the pings and the reminder, and keep what the last frame tells."""
    wait = wait_of(match)
    ended = SlowWait(wait.days, wait.began_at, wait.seconds, wait.given_back, late=wait.late, resigned=wait.resigned)
    return match.with_header(wait=ended)
