"""A mirror, the rules for opening and closing one, and their refusals. All of it is pure."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.core import Posting
from bot.refusal import Refusal

MAX_MIRRORS = 3


class MirrorReason(Enum):
    TABLE_IS_HERE = auto()
    CHANNEL_HAS_MIRROR = auto()
    TOO_MANY = auto()
    CLOSED = auto()
    MAY_NOT_CLOSE = auto()


class NothingToWatch(NamedTuple):
    channel_id: int


class HiddenChannel(NamedTuple):
    channel_id: int


class MirrorRefusal(Refusal[MirrorReason | NothingToWatch | HiddenChannel]):
    pass


@dataclass(frozen=True, slots=True)
class Mirror:
    id: int
    match_id: int
    guild_id: int
    channel_id: int
    opener_id: int | None
    pictures: bool
    posting: Posting | None = None
    closed: bool = False
    """A member has closed the mirror. Its row is kept until its message says so."""


def require_room(new: Mirror, in_server: Sequence[Mirror]) -> None:
    others = [mirror for mirror in in_server if not mirror.closed]
    if any(mirror.channel_id == new.channel_id for mirror in others):
        raise MirrorRefusal(MirrorReason.CHANNEL_HAS_MIRROR)
    if sum(mirror.match_id == new.match_id for mirror in others) >= MAX_MIRRORS:
        raise MirrorRefusal(MirrorReason.TOO_MANY)


def require_closable(mirror: Mirror | None, member_id: int, *, moderates: bool) -> None:
    if not mirror or mirror.closed:
        raise MirrorRefusal(MirrorReason.CLOSED)
    if mirror.opener_id != member_id and not moderates:
        raise MirrorRefusal(MirrorReason.MAY_NOT_CLOSE)
