"""What a transition returns: the next state, and what happened on the way."""

from dataclasses import dataclass
from typing import Generic, TypeVar


class Event:
    __slots__ = ()


T = TypeVar("T", covariant=True)
E = TypeVar("E", bound=Event)


@dataclass(frozen=True, slots=True)
class Change(Generic[T]):
    state: T
    events: tuple[Event, ...] = ()

    def after(self, *earlier: Event) -> "Change[T]":
        return Change(self.state, earlier + self.events)

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]
