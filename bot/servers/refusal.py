"""Why a server's settings forbid something."""

from enum import Enum, auto
from typing import NamedTuple

from bot.refusal import Refusal
from bot.features.cups.model.champion_role import RoleProblem


class ServerReason(Enum):
    NOT_A_MANAGER = auto()
    BAD_TIME = auto()
    BAD_ZONE = auto()
    NO_CUP_NIGHT = auto()
    NO_DAILY_POST = auto()
    MAY_NOT_PING = auto()


class NotTheGamesChannel(NamedTuple):
    games_channel_id: int


class SeveralZones(NamedTuple):
    examples: tuple[str, ...]


class ServerRefusal(Refusal[ServerReason | NotTheGamesChannel | SeveralZones | RoleProblem]):
    pass
