"""The values that every part uses: places, members, and stored states with their messages and their changes."""

from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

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
        """The server whose boards and settings apply."""
        return NO_SERVER if self.personal else self.guild_id


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    username: str


@dataclass(frozen=True, slots=True)
class Act:
    """Who asks for a transition, with the time and the randomness that keep the transition pure."""

    by: Member
    at: float
    secret: bytes = field(repr=False)
    """Fresh, and used only if the act deals."""
    moderates: bool = False


class Posting(NamedTuple):
    """A message that the bot keeps up to date, and when it was posted."""

    message_id: int
    at: float


class Mentions(NamedTuple):
    """Whom a message pinged when it was posted."""

    users: tuple[int, ...] = ()
    roles: tuple[int, ...] = ()


class Shown(NamedTuple):
    posting: Posting | None = None
    version: int | None = None
    """The version that the message is known to show."""
    milestone: int = 0
    """For a state that is posted anew at each milestone: the one at which this message was posted."""
    pinged_role_id: int | None = None
    """The role that the message pinged, which each edit has to allow again."""


class Address(NamedTuple):
    """Where to find a state's message. There is none until its first frame is posted."""

    guild_id: int
    channel_id: int
    message_id: int | None


@dataclass(frozen=True, slots=True)
class Header:
    """What a state has at every stage. Each kind of state adds fields of its own."""

    id: int
    place: Place
    version: int = field(default=0, kw_only=True)
    """Goes up with every change that is saved."""


@dataclass(frozen=True, slots=True)
class Storable:
    """The base of every state that has a `Repository` and a `Runner`."""

    header: Header

    open: ClassVar[bool] = True

    @property
    def id(self) -> int:
        return self.header.id

    @property
    def place(self) -> Place:
        return self.header.place

    @property
    def version(self) -> int:
        return self.header.version

    @property
    def holds_channel(self) -> bool:
        return self.open

    @property
    def has_message(self) -> bool:
        """Without a message to keep up to date, a state always counts as shown, and never has a task."""
        return True

    @property
    def due_at(self) -> float | None:
        """The stored deadline: when the state moves on unless someone acts."""
        return None

    def with_header(self, **changes: Any) -> Self:
        return replace(self, header=replace(self.header, **changes))


S = TypeVar("S", bound=Storable, covariant=True)


class Saved(NamedTuple, Generic[S]):
    """A state, with what its message shows. Showing a state does not change its version."""

    state: S
    shown: Shown = Shown()

    @property
    def up_to_date(self) -> bool:
        return self.shown.version == self.state.version or not self.state.has_message

    @property
    def settled(self) -> bool:
        """Nothing is left to do or to show."""
        return self.up_to_date and not self.state.open

    @property
    def address(self) -> Address:
        place, posting = self.state.place, self.shown.posting
        return Address(place.guild_id, place.channel_id, posting.message_id if posting else None)


class Event:
    __slots__ = ()


T = TypeVar("T", covariant=True)
E = TypeVar("E", bound=Event)


@dataclass(frozen=True, slots=True)
class Change(Generic[T]):
    """What a transition returns: the next state, and what happened on the way."""

    state: T
    events: tuple[Event, ...] = ()

    def after(self, *earlier: Event) -> "Change[T]":
        return Change(self.state, earlier + self.events)

    def events_of(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]


M = TypeVar("M", bound=Storable)


@dataclass(frozen=True, slots=True)
class Caller:
    """A member, and the channel in which they used the bot."""

    member: Member
    guild_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel above, in a thread."""
    language: str = "en"
    pictures: bool = True
    moderates: bool = False
    place_kind: PlaceKind = PlaceKind.WITH_BOT

    @property
    def place(self) -> Place:
        """The place before the server's settings are applied."""
        return Place(self.guild_id, self.channel_id, self.language, self.pictures, kind=self.place_kind)

    def shown_here(self, state: M) -> M:
        """The state for an answer in this channel, where the bot's right to attach files may differ."""
        return state.with_header(place=replace(state.place, pictures=self.pictures and not state.place.text_only))

    def can_reach(self, place: Place) -> bool:
        """What is played in a server belongs to the whole server. Anything personal belongs to its one chat."""
        elsewhere = place.channel_id != self.channel_id
        return place.guild_id == self.guild_id and not (elsewhere and (place.personal or self.place.personal))


R = TypeVar("R")


class Refusal(Exception, Generic[R]):
    """A member is told no, and nothing has changed. Each subject has a subclass, and an `explain` in its ui.

    A reason is a member of an enum, or a small class if its wording needs details.
    """

    def __init__(self, reason: R) -> None:
        super().__init__(reason)
        self.reason = reason
