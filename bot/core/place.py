"""Where a table stands, and what its match belongs to."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import ClassVar

NO_SERVER = 0
"""The server id of a direct message. It belongs to shard 0, as their events do."""
LATEST_TIME = 2**33
DAY_SECONDS = 24 * 60 * 60


class PlaceKind(Enum):
    WITH_BOT = auto()
    """A channel of a server, with the bot in it."""
    WITHOUT_BOT = auto()
    """A server that has the commands without the bot, or a private thread that the bot is not in."""
    PERSONAL = auto()
    """A direct message, or a server that only a member's own install reaches. No server's boards or settings apply."""


@dataclass(frozen=True, slots=True)
class Place:
    guild_id: int
    channel_id: int
    language: str
    pictures: bool
    """The bot may attach files."""
    text_only: bool = False
    """The server has asked for no pictures."""
    kind: PlaceKind = PlaceKind.WITH_BOT

    @property
    def personal(self) -> bool:
        return self.kind is PlaceKind.PERSONAL

    @property
    def tokens_only(self) -> bool:
        """Whether the bot can show something only through an interaction's token."""
        return self.kind is not PlaceKind.WITH_BOT

    @property
    def server_id(self) -> int:
        """Whose boards and settings apply."""
        return NO_SERVER if self.personal else self.guild_id


@dataclass(frozen=True, slots=True)
class Standalone:
    """A match that belongs to its players."""

    counts: ClassVar[bool] = True
    """Its result is written."""
    run_by_players: ClassVar[bool] = True
    """They may vote to skip it and ask for a rematch."""
    holds_channel: ClassVar[bool] = True
    calls_players_up: ClassVar[bool] = False
    """It is dealt without a lobby, so its first frame pings them and stays longer."""

    def bot_number(self, number: int) -> int:
        return number

    def player_number(self, seat: int) -> int:
        return seat + 1


@dataclass(frozen=True, slots=True)
class Duel(Standalone):
    """A slow duel, with its present wait: that of its challenge, and then that of each round."""

    days: int
    began_at: float
    seconds: float
    given_back: float = 0
    """How much of the wait the bot is known to have been down for."""
    remind: bool = False
    """A reminder is still to come."""
    pressed_at: Mapping[int, float] = field(default_factory=dict)
    to_ping: frozenset[int] = frozenset()
    held: Mapping[int, float] = field(default_factory=dict)
    """Until when each ping is held back. These three go by seat."""
    put_off_at: float | None = None
    """Since when a ping has been waiting for a live table to end, or for Discord to take it."""
    unanswered: frozenset[int] = frozenset()
    """The seats that were pinged in this round, and have not chosen since."""
    late: frozenset[int] = frozenset()
    """Once it has ended on time, the seats that had not chosen."""
    resigned: bool = False
    """Its forfeit was a resignation, not an erasure."""

    holds_channel: ClassVar[bool] = False

    def __post_init__(self) -> None:
        """A stored wait that makes no sense must not cost anyone a loss on time."""
        times = self.began_at, self.given_back, self.ends_at, *self.pressed_at.values(), *self.held.values()
        if self.days < 1 or self.seconds <= 0 or not all(0 <= time <= LATEST_TIME for time in times):
            raise ValueError("a slow duel's times are impossible")
        if not {*self.pressed_at, *self.to_ping, *self.held, *self.unanswered, *self.late} <= {0, 1}:
            raise ValueError("a slow duel has only two seats")

    @property
    def ends_at(self) -> float:
        return self.began_at + self.seconds + self.given_back

    @property
    def reminder_at(self) -> float:
        return self.ends_at - self.seconds / 4

    @property
    def due_at(self) -> float:
        return min([self.reminder_at if self.remind else self.ends_at, *self.held.values()])


@dataclass(frozen=True, slots=True)
class Heat:
    """A match that belongs to a cup: a heat, the final, or a play-off after either. Its organisers may skip it."""

    cup_id: int
    number: int
    """Counted from 1, as on screen."""
    final: bool
    play_off: bool
    bots: tuple[int, ...] = ()
    entrants: tuple[int, ...] = ()
    """Each seat's place in the draw. Releases up to 1.1.0 did not store it."""

    run_by_players: ClassVar[bool] = False
    holds_channel: ClassVar[bool] = False

    @property
    def counts(self) -> bool:
        return not self.play_off

    @property
    def calls_players_up(self) -> bool:
        return not self.play_off

    def bot_number(self, number: int) -> int:
        """Which of the cup's bots that one of this match is, so that each keeps its name."""
        return self.bots[number]

    def player_number(self, seat: int) -> int:
        """What someone without a name goes by, here as on the bracket."""
        return (self.entrants[seat] if self.entrants else seat) + 1


Occasion = Standalone | Duel | Heat
STANDALONE = Standalone()
