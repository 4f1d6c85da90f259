"""What can happen to a match in one transition."""

from dataclasses import dataclass

from bot.core import Event, Member
from bot.match.state import Cancelled, Finished, Pick, Playing
from bot.match.summary import Summary


@dataclass(frozen=True, slots=True)
class SeatsChanged(Event):
    pass


@dataclass(frozen=True, slots=True)
class Answered(Event):
    """A member took the seat that a challenge or a rematch kept for them, or declined it."""

    sender: Member
    member: Member
    accepted: bool


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    match: Playing
    unaware: tuple[Member, ...] = ()
    """The people who may not know that their choices are awaited."""


@dataclass(frozen=True, slots=True)
class Picked(Event):
    pick: Pick


@dataclass(frozen=True, slots=True)
class Ended(Event):
    match: Finished
    summary: Summary


@dataclass(frozen=True, slots=True)
class LobbyClosed(Event):
    match: Cancelled
