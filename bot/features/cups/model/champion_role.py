"""The role that passes from one champion of a server's cups to the next."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto


@dataclass(frozen=True, slots=True)
class ChampionRole:
    guild_id: int
    role_id: int
    opener_id: int | None
    """The manager who chose the role, on whose authority it is given. None if they asked to be forgotten."""
    settled_at: float
    """Cups that ended by this time have been dealt with."""
    member_id: int | None = None
    """The role's holder. Stored, because the bot has no member list to search."""
    checked: frozenset[int] | None = frozenset()
    """The channels hidden from the bot that the manager has confirmed. None if an older release chose the role, and
    nobody has confirmed it since."""

    def unchecked(self, hidden: Iterable[int]) -> list[int]:
        return [channel_id for channel_id in hidden if channel_id not in (self.checked or ())]


class RoleProblem(Enum):
    GONE = auto()
    AUTOMATIC = auto()
    MODERATES = auto()
    BEYOND_MANAGER = auto()
    BEYOND_BOT = auto()
