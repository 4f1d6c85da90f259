"""A match, as one immutable value: a `Lobby`, `Playing`, `Finished` or `Cancelled`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import ClassVar

from bot.match.setup import Misfit, Setup
from bot.match.story import Story
from bot.rules.deal import Deal
from bot.rules.options import MIN_SEATS
from bot.rules.state import Choices, Outcome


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
    chosen: Mapping[int, int] = field(default_factory=dict, repr=False)
    """In Tactics, the rank that each has chosen for the next round. It is secret until the reveal."""


@dataclass(frozen=True, slots=True)
class Pick:
    """A spectator's prediction."""

    member: Member
    seat: int
    stake: int
    """The seat's chance of winning at the time, in whole per cent."""
    at: float
    capped: bool
    """It stays off the board: it is for fun, or past the daily cap."""


class Cause(StrEnum):
    """Why a lobby was cancelled, or why a match is played out at once."""

    ASKED = auto()
    MODERATOR = auto()
    IDLE = auto()
    NO_PEOPLE = auto()
    TOO_LONG = auto()
    OFF_SCREEN = auto()
    RATE_LIMITED = auto()
    PAUSED = auto()


NO_SERVER = 0
"""The server id of a direct message. It belongs to shard 0, as their events do."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where a table stands, and how it can be shown there."""

    guild_id: int
    channel_id: int
    language: str
    pictures: bool
    """The bot may attach files."""
    text_only: bool = False
    """The server has asked for no pictures."""
    personal: bool = False
    """A direct message, or a server that only a member's own install reaches. No server's boards or settings apply."""
    tokens_only: bool = False
    """The bot is not in the channel, so it can show something only through an interaction's token."""
    private: bool = False
    """The server forces the bot's replies to be private, so only the host sees the table."""

    @property
    def server_id(self) -> int:
        """Whose boards and settings apply."""
        return NO_SERVER if self.personal else self.guild_id


@dataclass(frozen=True, slots=True)
class Heat:
    """A match's place in a cup: a heat, the final, or a play-off after either."""

    cup_id: int
    number: int
    final: bool
    play_off: bool
    bots: tuple[int, ...] = ()
    """Which of the cup's bots sit here, so that each keeps its name."""


@dataclass(frozen=True, slots=True)
class BaseMatch:
    """What a match has at every stage. None of it is hidden."""

    id: int
    place: Place
    setup: Setup
    seats: tuple[Seat, ...]
    rematch_of: int | None = None
    version: int = 0
    """Goes up with every change that is saved."""
    heat: Heat | None = None

    open: ClassVar[bool] = True
    """An open match holds its channel."""

    @property
    def common(self) -> tuple[int, Place, Setup, tuple[Seat, ...], int | None, int, Heat | None]:
        """The fields above, to pass on to the next stage."""
        return self.id, self.place, self.setup, self.seats, self.rematch_of, self.version, self.heat

    @property
    def people(self) -> dict[int, Member]:
        """Those who sit here, by seat. The first is the host."""
        seats = enumerate(self.seats)
        return {number: seat.member for number, seat in seats if seat.kind is Kind.PERSON and seat.member}

    @property
    def play_off(self) -> bool:
        return self.heat is not None and self.heat.play_off

    @property
    def ranked(self) -> bool:
        return not self.play_off and sum(seat.kind is not Kind.BOT for seat in self.seats) >= 2

    @property
    def on_boards(self) -> bool:
        return self.ranked and not self.place.personal

    def seat_of(self, member: Member) -> int | None:
        """Their seat, taken or kept."""
        seats = enumerate(self.seats)
        return next((number for number, seat in seats if seat.member and seat.member.id == member.id), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobby(BaseMatch):
    touched_at: float
    """The time of the latest change."""
    challenge: bool = False
    pings: bool = field(default=False, compare=False)
    """A rematch's first frame notifies those whom it awaits. This is not stored, so a restart cannot repeat that."""

    @property
    def has_room(self) -> bool:
        seats = len(self.seats) + 1
        return seats <= min(self.setup.most_seats, self.setup.cards(seats))

    @property
    def misfit(self) -> Misfit | None:
        return self.setup.misfit(max(len(self.seats), MIN_SEATS))

    @property
    def kept_for(self) -> list[Member]:
        return [seat.member for seat in self.seats if seat.kind is Kind.KEPT and seat.member]

    @property
    def host(self) -> Member | None:
        return next(iter(self.people.values()), None)

    def hosted_by(self, member: Member) -> bool:
        return self.host is not None and self.host.id == member.id


@dataclass(frozen=True, slots=True, kw_only=True)
class Playing(BaseMatch):
    """The only stage with anything to hide. The ui gets a `PlayView` of it."""

    deal: Deal
    dealt_at: float
    story: Story = field(repr=False)
    """Only its choices and its number of steps are stored. The rest is replayed from the deal."""
    attention: Attention = Attention()
    picks: tuple[Pick, ...] = ()
    stopped: bool = False
    """A moderator, or the host of its cup, has asked for the end."""
    pings: bool = field(default=False, compare=False)
    """A heat's first frame notifies its players. This is not stored, so a restart cannot repeat that."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Finished(BaseMatch):
    deal: Deal
    dealt_at: float
    outcome: Outcome
    steps: int
    picks: tuple[Pick, ...]
    cause: Cause | None
    """Why steps were skipped, if any were."""
    ended_at: float
    choices: tuple[Choices, ...] = ()

    open: ClassVar[bool] = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Cancelled(BaseMatch):
    cause: Cause
    ended_at: float

    open: ClassVar[bool] = False


Match = Lobby | Playing | Finished | Cancelled
