"""What a transition returns: the next state, and what happened on the way."""

from dataclasses import dataclass

from bot.match.state import Cancelled, Finished, Match, Pick, Playing
from bot.match.summary import Summary


@dataclass(frozen=True, slots=True)
class SeatsChanged:
    pass


@dataclass(frozen=True, slots=True)
class Dealt:
    match: Playing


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


Event = SeatsChanged | Dealt | Picked | Ended | LobbyClosed


@dataclass(frozen=True, slots=True)
class Change:
    match: Match
    events: tuple[Event, ...] = ()

    def then(self, later: "Change") -> "Change":
        """Two changes in a row, as one."""
        return Change(later.match, self.events + later.events)
