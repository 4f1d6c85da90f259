"""Why a mirror cannot be opened, used or closed."""

from enum import Enum, auto
from typing import NamedTuple

from bot.refusal import Refusal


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
