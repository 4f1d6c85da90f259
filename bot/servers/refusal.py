"""Why a server's settings forbid something."""

from enum import Enum, auto
from typing import NamedTuple

from bot.refusal import Refusal


class ServerReason(Enum):
    NOT_A_MANAGER = auto()


class NotTheGamesChannel(NamedTuple):
    games_channel_id: int


class ServerRefusal(Refusal[ServerReason | NotTheGamesChannel]):
    pass
