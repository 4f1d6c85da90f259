"""Why a server's settings forbid something."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import Refusal


class ServerReason(Enum):
    NOT_A_MANAGER = auto()
    BAD_TIME = auto()
    BAD_ZONE = auto()
    MAY_NOT_PING = auto()
    UNSEEN_CHANNEL = auto()


class NotTheGamesChannel(NamedTuple):
    games_channel_id: int


class SeveralZones(NamedTuple):
    zones: tuple[str, ...]
    """One for each clock that the text may mean, the likeliest first."""


class TimingMissing(NamedTuple):
    fields: tuple[str, ...]
    """Those of `Schedule.TIMING` that a new schedule still needs."""


class ServerRefusal(Refusal[ServerReason | NotTheGamesChannel | SeveralZones | TimingMissing]):
    pass
