"""A match, as one immutable value."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from bot.match.setup import Setup
from bot.match.story import Story
from bot.rules.deal import Deal
from bot.rules.state import Outcome


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Act:
    """Who asks for a transition, and everything impure that it may need."""

    by: Member
    at: float
    secret: bytes = field(repr=False)
    """Fresh, and used only if the act deals."""
    moderates: bool = False


class Kind(StrEnum):
    PERSON = auto()
    BOT = auto()
    KEPT = auto()
    """For someone who was challenged, or is expected back for a rematch."""


@dataclass(frozen=True, slots=True)
class Seat:
    kind: Kind
    member: Member | None = None
    """None for a bot, and for a person who asked to be forgotten."""
    capped: bool = False
    """The person has had their ranked matches for the day."""


@dataclass(frozen=True, slots=True)
class Attention:
    """Who is keeping up, as seat numbers."""

    flipped: frozenset[int] = frozenset()
    missed: frozenset[int] = frozenset()
    """Let their latest waiting step run out."""
    away: frozenset[int] = frozenset()
    skips: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Pick:
    """A spectator's prediction."""

    member: Member
    seat: int
    stake: int
    """The seat's share of the cards at the time, in whole per cent."""
    at: float
    capped: bool


@dataclass(frozen=True, slots=True)
class Posting:
    """A message that the bot keeps up to date."""

    message_id: int
    at: float


class Status(StrEnum):
    LOBBY = auto()
    PLAYING = auto()
    FINISHED = auto()
    CANCELLED = auto()
    SET_ASIDE = auto()
    """Stored in a form that cannot be read."""


OPEN = (Status.LOBBY, Status.PLAYING)


class Cause(StrEnum):
    """Why a lobby was cancelled, or why a match is played out at once."""

    ASKED = auto()
    MODERATOR = auto()
    IDLE = auto()
    NO_PEOPLE = auto()
    TOO_LONG = auto()
    OFF_SCREEN = auto()


@dataclass(frozen=True, slots=True)
class Place:
    """Where a table stands, and how it can be shown there."""

    guild_id: int
    channel_id: int
    language: str
    pictures: bool


@dataclass(frozen=True, slots=True)
class Match:
    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    touched_at: float
    """The lobby's latest change."""
    status: Status = Status.LOBBY
    challenge: bool = False
    rematch_of: int | None = None
    cause: Cause | None = None

    deal: Deal | None = None
    dealt_at: float | None = None
    story: Story | None = field(default=None, repr=False, compare=False)
    """Follows from `deal` and `step`, so it is never stored."""
    step: int = 0
    attention: Attention = Attention()
    picks: tuple[Pick, ...] = ()
    outcome: Outcome | None = None
    ended_at: float | None = None

    version: int = 0
    posting: Posting | None = None
    shown: bool = False
    """The posted message shows this very state."""

    @property
    def open(self) -> bool:
        return self.status in OPEN

    @property
    def settled(self) -> bool:
        """Nothing is left to do or to show."""
        return not self.open and self.shown

    @property
    def people(self) -> dict[int, Member]:
        """Those who sit here, by seat. The first is the host."""
        seats = enumerate(self.seats)
        return {number: seat.member for number, seat in seats if seat.kind is Kind.PERSON and seat.member}

    @property
    def kept_for(self) -> list[Member]:
        return [seat.member for seat in self.seats if seat.kind is Kind.KEPT and seat.member]

    @property
    def host(self) -> Member | None:
        return next(iter(self.people.values()), None)

    @property
    def ranked(self) -> bool:
        return sum(seat.kind is not Kind.BOT for seat in self.seats) >= 2

    @property
    def told(self) -> Story:
        """The story, of a match that is known to be dealt."""
        assert self.story
        return self.story

    def seat_of(self, member: Member) -> int | None:
        """Their seat, taken or kept."""
        seats = enumerate(self.seats)
        return next((number for number, seat in seats if seat.member and seat.member.id == member.id), None)
