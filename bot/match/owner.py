"""Whom a match belongs to."""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True, slots=True)
class Owner:
    """By default, its players. A feature subclasses this for matches of its own. The subclass's fields are stored."""

    kind: ClassVar[str] = "table"
    """Stored with the match, so it must never change."""

    @property
    def counts(self) -> bool:
        """The result is stored, and may go on the boards."""
        return True

    @property
    def capped(self) -> bool:
        """The daily cap on ranked matches and the weekly cap on rated ones apply, and the match counts towards them."""
        return True

    @property
    def keeps_time(self) -> bool:
        """The owner moves the match on, so it has no deadline of its own."""
        return False

    @property
    def run_by_players(self) -> bool:
        """The players may vote to skip and ask for a rematch, and the match holds its channel itself."""
        return True

    @property
    def calls_players_up(self) -> bool:
        """The match is dealt without a lobby, so its first frame pings the players and stays longer."""
        return False

    @property
    def has_message(self) -> bool:
        """If not, the match is seen only in the answers to presses, so its wait must be slow."""
        return True

    @property
    def players_only(self) -> bool:
        """Only its players can reach the match, and they can from any place."""
        return False

    def bot_number(self, number: int) -> int:
        """The index into the bots' names, for the match's bot of that number."""
        return number

    def player_number(self, seat: int) -> int:
        """The number that stands for a player whose name cannot be shown."""
        return seat + 1


PLAYERS = Owner()
