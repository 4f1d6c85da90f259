"""Why a server's settings forbid something."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import Refusal


class ServerReason(Enum):
    NOT_A_MANAGER = auto()
    BAD_TIME = auto()
    BAD_ZONE = auto()
    MAY_NOT_PING = auto()


class NotTheGamesChannel(NamedTuple):
    games_channel_id: int


class SeveralZones(NamedTuple):
    examples: tuple[str, ...]


class TimingMissing(NamedTuple):
    fields: tuple[str, ...]
    """Those of `Schedule.TIMING` that a new schedule still needs."""


class ServerRefusal(Refusal[ServerReason | NotTheGamesChannel | SeveralZones | TimingMissing]):
    pass
