"""How a match waits for its players: for seconds at a table, or for days."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar

from bot.core import LATEST_TIME

LISTED_DAYS = 7
"""How long a slow match is listed after its end, and so kept even if it has no result."""


@dataclass(frozen=True, slots=True)
class LiveWait:
    """The players are at a table, whose task keeps the time and draws lots for whoever does not choose."""

    live: ClassVar[bool] = True
    resigned: ClassVar[bool] = False
    next_ping_at: ClassVar[None] = None

    def deadline(self, at_a_table: float | None) -> float | None:
        """The stored deadline of an open match, given the one that it would have at a table."""
        return at_a_table


@dataclass(frozen=True, slots=True)
class SlowWait:
    """The players have days for each round, and the match is only a row meanwhile. This is its present wait."""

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
    """Until when each ping is held back. This, `pressed_at` and `to_ping` go by seat."""
    put_off_at: float | None = None
    """Since when a ping has been waiting for a live table to end, or for Discord to take it."""
    unanswered: frozenset[int] = frozenset()
    """The seats that were pinged in this round, and have not chosen since."""
    late: frozenset[int] = frozenset()
    """Once the match has ended on time, the seats that had not chosen."""
    resigned: bool = False
    """The match's forfeit was a resignation, not an erasure."""

    live: ClassVar[bool] = False

    def __post_init__(self) -> None:
        """A stored wait that makes no sense must not cost anyone a loss on time."""
        times = self.began_at, self.given_back, self.ends_at, *self.pressed_at.values(), *self.held.values()
        if self.days < 1 or self.seconds <= 0 or not all(0 <= time <= LATEST_TIME for time in times):
            raise ValueError("a slow wait's times are impossible")
        if not {*self.pressed_at, *self.to_ping, *self.held, *self.unanswered, *self.late} <= {0, 1}:
            raise ValueError("a slow match has only two seats")

    @property
    def ends_at(self) -> float:
        return self.began_at + self.seconds + self.given_back

    @property
    def reminder_at(self) -> float:
        return self.ends_at - self.seconds / 4

    @property
    def next_ping_at(self) -> float | None:
        return min(self.held.values(), default=None)

    def deadline(self, at_a_table: float | None) -> float | None:
        return min([self.reminder_at if self.remind else self.ends_at, *self.held.values()])


LIVE = LiveWait()
