"""Why the boards cannot be read or changed as asked."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import Member, Refusal


class BoardReason(Enum):
    SEASON_ALREADY_RESET = auto()
    BOTS_HAVE_NO_STATS = auto()
    EXCLUDED = auto()


class NotOnTheBoards(NamedTuple):
    member: Member


class BoardRefusal(Refusal[BoardReason | NotOnTheBoards]):
    pass
