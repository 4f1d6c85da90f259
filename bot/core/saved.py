"""A stored match or cup, with what its message shows. That changes without the match or the cup changing."""

from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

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
    """In a cup, the one at which the message was posted."""
    pinged_role_id: int | None = None
    """In a cup, the role that the message pinged."""


class Address(NamedTuple):
    """Where to find a table. It has no message until its first frame is posted."""

    guild_id: int
    channel_id: int
    message_id: int | None


class Storable(Protocol):
    """What matches and cups have in common, which is all that it takes to store and run them."""

    @property
    def id(self) -> int: ...

    @property
    def place(self) -> Place: ...

    @property
    def version(self) -> int: ...

    @property
    def open(self) -> bool: ...

    @property
    def holds_channel(self) -> bool: ...

    @property
    def due_at(self) -> float | None: ...

    def with_header(self, **changes: Any) -> Self: ...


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
