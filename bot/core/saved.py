"""A stored state, such as a match, with what its message shows. Showing a state does not change its version."""

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from bot.core.place import Place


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
    def due_at(self) -> float | None:
        """The stored deadline: when the state moves on unless someone acts."""
        return None

    def with_header(self, **changes: Any) -> Self:
        return replace(self, header=replace(self.header, **changes))


S = TypeVar("S", bound=Storable, covariant=True)


class Saved(NamedTuple, Generic[S]):
    state: S
    shown: Shown = Shown()

    @property
    def up_to_date(self) -> bool:
        return self.shown.version == self.state.version

    @property
    def settled(self) -> bool:
        """Nothing is left to do or to show."""
        return self.up_to_date and not self.state.open

    @property
    def address(self) -> Address:
        place, posting = self.state.place, self.shown.posting
        return Address(place.guild_id, place.channel_id, posting.message_id if posting else None)
