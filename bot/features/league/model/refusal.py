"""Why something cannot be done in a league."""

from enum import Enum, auto

from bot.core import Refusal


class LeagueReason(Enum):
    NO_LEAGUE = auto()
    NO_SIGN_UP = auto()
    FULL = auto()
    ALREADY_OVER = auto()


class LeagueRefusal(Refusal[LeagueReason]):
    pass
