"""Why the boards cannot be read or changed as asked."""

from enum import Enum, auto

from bot.core import Refusal


class BoardReason(Enum):
    SEASON_ALREADY_RESET = auto()
    BOTS_HAVE_NO_STATS = auto()
    EXCLUDED = auto()
    NOT_EXCLUDED = auto()


class BoardRefusal(Refusal[BoardReason]):
    pass
