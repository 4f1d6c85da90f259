"""Transitions of a league's duel: a slow match whose rounds the league reveals."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.core import DAY_SECONDS, Act, Change, Event, Place
from bot.features.league.model.state import REMOVED, VOID, Duel, League, Result, Score
from bot.match import lobby, play, slow
from bot.match.choices import Luck, next_choices
from bot.match.owner import Owner
from bot.match.setup import Setup
from bot.match.state import Attention, Cause, Chooser, Kind, Lobby, Match, MatchHeader, Playing, Seat
from bot.match.waits import SlowWait
from bot.rules.game import broken_off
from bot.rules.state import Outcome

ROUNDS_TO_SHOW_UP = 3
"""A duel counts outside the league only if each player chose in one of these first rounds."""


@dataclass(frozen=True, slots=True)
class LeagueDuel(Owner):
    players: tuple[int, int]
    """Each seat's number in the league."""
    contested: bool = True
    """Both showed up. This is settled when the duel ends."""

    kind: ClassVar[str] = "league"

    @property
    def counts(self) -> bool:
        return self.contested

    @property
    def capped(self) -> bool:
        return False

    @property
    def keeps_time(self) -> bool:
        return True

    @property
    def run_by_players(self) -> bool:
        return False

    @property
    def has_message(self) -> bool:
        return False

    def player_number(self, seat: int) -> int:
        return self.players[seat] + 1


@dataclass(frozen=True, slots=True)
class Scored(Event):
    score: Score


def deal(league: League, duel: Duel, place: Place, secret: bytes, at: float) -> Change[Match]:
    seats = tuple(Seat(Kind.PERSON, league.players[number].member) for number in duel.players)
    owner, wait = LeagueDuel(duel.players), SlowWait(1, at, DAY_SECONDS)
    header = MatchHeader(duel.match_id, place, Setup("tactics"), seats, owner, wait)
    return lobby.seal(Lobby(header, touched_at=at), secret, at)


def choose(match: Match, act: Act, round_number: int, rank: int) -> Change[Match] | None:
    """None for a card that cannot be played in that round."""
    if not slow.takes_card(match, act, round_number, rank):
        return None
    match, seat = play.require_player(match, act)
    return Change(slow.with_choice(match, seat, rank))


def follow(league: League, duel: Duel, match: Playing, luck: Luck, at: float) -> Change[Match] | None:
    """Bring a lagging duel up to its league."""
    out_in = [league.players[number].out_in for number in duel.players]
    out = [seat for seat, when in enumerate(out_in) if when is not None]
    if not league.playing or len(out) == 2:
        return void(match, at, Cause.UNPLAYED if league.playing else Cause.MODERATOR)
    if out:
        return finish(match, broken_off(match.story.game, "forfeit" if REMOVED in out_in else "time", 1 - out[0]), at)
    return reveal(match, luck, at) if match.story.game.rounds < league.rounds else None


def reveal(match: Playing, luck: Luck, at: float) -> Change[Match]:
    """One round with its battles. The league counts absences over all of a player's duels, so nobody is away in one."""
    held = match.story.game.hands[0].held
    match = play.step(match, next_choices(match, luck))
    while match.story.game.fighters and not match.story.game.outcome:
        match = play.step(match)
    match, swing = replace(match, attention=Attention()), match.story.game.hands[0].held - held
    return finish(match, None, at, swing) if match.story.game.outcome else scored(Change(match), match, swing=swing)


def forfeit(match: Match, act: Act) -> Change[Match] | None:
    """End the duel of a member who is about to be erased."""
    if not isinstance(match, Playing) or (seat := match.seat_of(act.by)) is None:
        return None
    return finish(match, broken_off(match.story.game, "forfeit", 1 - seat), act.at)


def abandon(match: Match, at: float, cause: Cause) -> Change[Match] | None:
    return void(match, at, cause) if isinstance(match, Playing) else None


def void(match: Playing, at: float, cause: Cause) -> Change[Match]:
    return slow.void(match, at, cause).after(Scored(VOID))


def finish(match: Playing, early: Outcome | None, at: float, swing: int = 0) -> Change[Match]:
    outcome, owner = early or match.story.game.outcome, match.owner
    assert outcome and isinstance(owner, LeagueDuel)
    first_rounds = match.chosen_by[:ROUNDS_TO_SHOW_UP]
    contested = all(any(choosers[seat] is Chooser.PERSON for choosers in first_rounds) for seat in (0, 1))
    result = Result.DRAW if len(outcome.winners) > 1 else Result.SECOND_WON if outcome.winners[0] else Result.FIRST_WON
    ended = slow.finish(match.with_header(owner=replace(owner, contested=contested)), early, at)
    return scored(ended, match, swing=swing, result=result)


def scored(change: Change[Match], match: Playing, *, swing: int, result: Result | None = None) -> Change[Match]:
    game = match.story.game
    return change.after(Scored(Score(game.rounds, game.hands[0].held, game.hands[1].held, swing, result)))
