"""A server's latest league: its players, and the score of each duel. Nothing here is hidden."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from bot.core import Member
from bot.rules.options import TACTICS_CARDS_EACH, TACTICS_LIMIT

DAYS = TACTICS_LIMIT
FEWEST_PLAYERS, MOST_PLAYERS = 3, 60
MISSES_TO_GO_OUT = 3
REMOVED = 0
"""The `out_in` of a player who erased their data, or whom a manager removed."""


class Stage(StrEnum):
    PLAYING = auto()
    FINISHED = auto()
    CANCELLED = auto()


class Result(StrEnum):
    FIRST_WON = auto()
    SECOND_WON = auto()
    DRAW = auto()
    VOID = auto()


@dataclass(frozen=True, slots=True)
class Player:
    number: int
    """Their place in the order from which the divisions were cut, from 0."""
    member: Member | None
    """None once they are erased or removed, and while they are excluded."""
    division: int
    """From 0 for the highest."""
    came_from: int | None = None
    """Their division in the league before."""
    chose_in: int = 0
    """The latest round in which they chose any card."""
    missed: int = 0
    """The rounds in a row in which they chose none."""
    out_in: int | None = None
    place_before: int = 1
    """In their division, before the latest round."""

    @property
    def out(self) -> bool:
        return self.out_in is not None


class Score(NamedTuple):
    """What the league knows of a duel, so that its table needs no replay."""

    rounds: int = 0
    first_holds: int = TACTICS_CARDS_EACH
    second_holds: int = TACTICS_CARDS_EACH
    swing: int = 0
    """The cards that the first seat gained in the duel's latest round. Only a war moves more than one."""
    result: Result | None = None


DEALT = Score()
VOID = Score(first_holds=0, second_holds=0, result=Result.VOID)


@dataclass(frozen=True, slots=True)
class Duel:
    match_id: int
    players: tuple[int, int]
    """Their numbers, by seat."""
    score: Score = DEALT

    @property
    def open(self) -> bool:
        return self.score.result is None

    def seat_of(self, player: Player) -> int:
        return self.players.index(player.number)

    def held(self, seat: int) -> int:
        return self.score.second_holds if seat else self.score.first_holds

    def points(self, seat: int) -> int:
        """Of a duel that is still going, those that it would give if it ended now."""
        result = self.score.result or result_by_cards(self.score)
        won = result is (Result.SECOND_WON if seat else Result.FIRST_WON)
        return 2 if won else int(result is Result.DRAW)


@dataclass(frozen=True, slots=True)
class League:
    id: int
    guild_id: int
    players: tuple[Player, ...]
    """By their numbers."""
    duels: tuple[Duel, ...]
    stage: Stage = Stage.PLAYING
    rounds: int = 0
    """Those that are closed to choices. The duels reveal a closed round in transactions of their own."""
    delayed: bool = False
    """The present round has waited a day, because the bot was down."""

    @property
    def playing(self) -> bool:
        return self.stage is Stage.PLAYING

    @property
    def day(self) -> int:
        """The round for which cards are being chosen."""
        return min(self.rounds + 1, DAYS)

    @property
    def divisions(self) -> range:
        return range(self.players[-1].division + 1)

    def player(self, member_id: int) -> Player | None:
        return next((each for each in self.players if each.member and each.member.id == member_id), None)

    def duels_of(self, player: Player) -> list[Duel]:
        return [duel for duel in self.duels if player.number in duel.players]

    def has_move(self, player: Player) -> bool:
        """A last card plays by itself."""
        duels = self.duels_of(player) if self.playing and not player.out else ()
        return any(duel.open and duel.held(duel.seat_of(player)) > 1 for duel in duels)

    @property
    def lagging(self) -> list[Duel]:
        """The open duels that have yet to follow the league: to reveal a closed round, or to end."""

        def lags(duel: Duel) -> bool:
            someone_is_out = any(self.players[number].out for number in duel.players)
            return not self.playing or someone_is_out or duel.score.rounds < self.rounds

        return [duel for duel in self.duels if duel.open and lags(duel)]


def result_by_cards(score: Score) -> Result:
    lead = score.first_holds - score.second_holds
    return Result.FIRST_WON if lead > 0 else Result.SECOND_WON if lead < 0 else Result.DRAW
