"""What a transition returns: the next state, and what happened on the way."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.match.state import Cancelled, Finished, Member, Pick, Playing
from bot.match.summary import Summary


@dataclass(frozen=True, slots=True)
class SeatsChanged:
    pass


@dataclass(frozen=True, slots=True)
class Answered:
    """A member took the seat that a challenge or a rematch kept for them, or declined it."""

    sender: Member
    member: Member
    accepted: bool


@dataclass(frozen=True, slots=True)
class Dealt:
    match: Playing
    unaware: tuple[Member, ...] = ()
    """The people who may not know that their choices are awaited."""


@dataclass(frozen=True, slots=True)
class Picked:
    pick: Pick


@dataclass(frozen=True, slots=True)
class Ended:
    match: Finished
    summary: Summary


@dataclass(frozen=True, slots=True)
class LobbyClosed:
    match: Cancelled


Event = SeatsChanged | Answered | Dealt | Picked | Ended | LobbyClosed

T = TypeVar("T", covariant=True)


@dataclass(frozen=True, slots=True)
class Change(Generic[T]):
    """Of a match or a cup."""

    state: T
    events: tuple[Event, ...] = ()

    def after(self, *earlier: Event) -> "Change[T]":
        return Change(self.state, earlier + self.events)
