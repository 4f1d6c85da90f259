"""A cup, as one immutable value: a `SignUp`, `Underway`, `Won` or `CalledOff`. None of it is hidden."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import ClassVar, NamedTuple

from bot.core import Header, Member, Storable
from bot.features.cups.model.format import FEWEST_PEOPLE, heats_of
from bot.match.setup import Setup
from bot.match.state import Cause, Kind, Seat
from bot.match.story import TakenRound


@dataclass(frozen=True, slots=True)
class Bout:
    """One match of a cup. Entrants are named by their places in the draw. It is stored under these field names."""

    match_id: int
    heat: int
    """An index into the cup's `heats`. The final comes after the last."""
    entrants: tuple[int, ...]
    """By seat."""
    play_off: bool = False
    winners: tuple[int, ...] = ()
    """Empty while it is being played."""
    biggest: TakenRound | None = None
    idle: tuple[int, ...] = ()
    """In Tactics, those who chose no card."""


class Forecaster(NamedTuple):
    member: Member
    points: int


@dataclass(frozen=True, slots=True)
class CupHeader(Header):
    """What a cup has at every stage."""

    setup: Setup
    host_id: int | None
    """None if the cup opened by itself, or its host asked to be forgotten."""
    official: bool
    """The cup is weekly, or was opened by a member with Manage Server."""
    entrants: tuple[Seat, ...] = ()
    """In the order of entering, and after the draw in the order drawn."""
    removed: frozenset[int] = frozenset()
    """The ids of entrants whom a manager removed. They cannot enter again, nor win the title."""


@dataclass(frozen=True, slots=True)
class BaseCup(Storable):
    header: CupHeader

    @property
    def setup(self) -> Setup:
        return self.header.setup

    @property
    def entrants(self) -> tuple[Seat, ...]:
        return self.header.entrants

    def number_of(self, member: Member) -> int | None:
        entrants = enumerate(self.entrants)
        return next((number for number, seat in entrants if seat.member and seat.member.id == member.id), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class SignUp(BaseCup):
    starts_at: float
    role_id: int | None = None
    """The role that is invited."""
    pings: bool = field(default=False, compare=False)
    """The first frame notifies that role. This is not stored, so a restart cannot repeat that."""
    title_holder: Member | None = field(default=None, compare=False)
    """Not stored: `CupRepository.view` looks it up for each frame."""

    @property
    def due_at(self) -> float:
        return self.starts_at

    @property
    def needs_more(self) -> bool:
        """A cup that nobody hosts is never a practice cup, which a bot would most likely win in front of everyone."""
        return self.header.host_id is None and len(self.entrants) < FEWEST_PEOPLE


@dataclass(frozen=True, slots=True, kw_only=True)
class Drawn(BaseCup):
    """What a cup has from the draw on."""

    bouts: tuple[Bout, ...] = ()

    @property
    def practice(self) -> bool:
        return sum(seat.kind is Kind.PERSON for seat in self.entrants) < FEWEST_PEOPLE

    @property
    def heats(self) -> tuple[range, ...]:
        return heats_of(len(self.entrants))

    @property
    def final(self) -> int:
        """The final's index, one past the last heat's."""
        return len(self.heats)

    @property
    def winners(self) -> tuple[int, ...]:
        """The winner of each settled heat, and last of the final."""
        return tuple(bout.winners[0] for bout in self.bouts if len(bout.winners) == 1)

    @property
    def finalists(self) -> tuple[int, ...]:
        """The finalists known so far."""
        return self.winners[: self.final]

    @property
    def current(self) -> int:
        """The index of the heat that is being played, or comes next."""
        return len(self.winners)

    def heat_of(self, entrant: int) -> int:
        return next(number for number, heat in enumerate(self.heats) if entrant in heat)


@dataclass(frozen=True, slots=True, kw_only=True)
class Underway(Drawn):
    stopped: bool = False
    """The rest is played at once."""

    @property
    def live(self) -> Bout | None:
        return self.bouts[-1] if self.bouts and not self.bouts[-1].winners else None

    @property
    def drew(self) -> tuple[int, ...]:
        """Who is due for a play-off."""
        return self.bouts[-1].winners if self.bouts and len(self.bouts[-1].winners) > 1 else ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Won(Drawn):
    ended_at: float
    forecaster: Forecaster | None = field(default=None, compare=False)
    """The spectator who predicted best. Not stored: `CupRepository.view` looks it up for each frame."""
    next_cup_at: float | None = field(default=None, compare=False)
    """When the server's next weekly sign-up opens. Looked up in the same way."""

    open: ClassVar[bool] = False

    @property
    def champion(self) -> int:
        return self.winners[-1]

    @property
    def won_by_lot(self) -> bool:
        """The champion of Tactics chose no card in the final, nor in a play-off after it."""
        return all(self.champion in bout.idle for bout in self.bouts if bout.heat == self.final)

    @property
    def champion_removed(self) -> bool:
        member = self.entrants[self.champion].member
        return member is not None and member.id in self.header.removed

    @property
    def gives_title(self) -> bool:
        return not (self.practice or self.won_by_lot or self.champion_removed)

    @property
    def titled(self) -> Member | None:
        """Who gets the title. None if the cup gives none, or the champion asked to be forgotten."""
        return self.entrants[self.champion].member if self.gives_title else None


@dataclass(frozen=True, slots=True, kw_only=True)
class CalledOff(BaseCup):
    cause: Cause
    """`NO_PEOPLE` if nobody had entered. Only with `TOO_FEW` does the cup keep its entrants, to tell them."""
    ended_at: float

    open: ClassVar[bool] = False


Cup = SignUp | Underway | Won | CalledOff


class Milestone(IntEnum):
    """A cup's message is posted anew at each of these, since the heats push it out of sight."""

    OPENING = 0
    FINAL = 1
    CHAMPION = 2
    TOO_FEW = 3
    """Only a new message can ping those who came."""


def milestone_of(cup: Cup) -> Milestone:
    if isinstance(cup, Won):
        return Milestone.CHAMPION
    if isinstance(cup, CalledOff) and cup.cause is Cause.TOO_FEW:
        return Milestone.TOO_FEW
    return Milestone.FINAL if isinstance(cup, Underway) and cup.current == cup.final else Milestone.OPENING
