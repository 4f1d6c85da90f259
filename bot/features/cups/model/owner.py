"""A cup as the owner of a match."""

from dataclasses import dataclass
from typing import ClassVar

from bot.match.owner import Owner


@dataclass(frozen=True, slots=True)
class Heat(Owner):
    """A match that belongs to a cup: a heat, the final, or a play-off after either. Its organisers may skip it."""

    cup_id: int
    number: int
    """Counted from 1, as on screen."""
    final: bool
    play_off: bool
    bots: tuple[int, ...] = ()
    entrants: tuple[int, ...] = ()
    """Each seat's place in the draw. Releases up to 1.1.0 did not store it."""

    kind: ClassVar[str] = "heat"

    @property
    def run_by_players(self) -> bool:
        return False

    @property
    def counts(self) -> bool:
        return not self.play_off

    @property
    def calls_players_up(self) -> bool:
        return not self.play_off

    def bot_number(self, number: int) -> int:
        """Bots are numbered through the whole cup, so that each keeps its name."""
        return self.bots[number]

    def player_number(self, seat: int) -> int:
        """The same number as on the bracket."""
        return (self.entrants[seat] if self.entrants else seat) + 1
