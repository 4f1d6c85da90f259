"""Why a puzzle cannot be played, shown or shared as asked."""

from enum import Enum, auto

from bot.core import Refusal


class PuzzleReason(Enum):
    NONE_YET = auto()
    CLOSED = auto()
    NO_SUCH_CARD = auto()
    TRIES_LEFT = auto()
    ALREADY_SHARED = auto()
    MAY_NOT_POST = auto()
    PRIVATE_REPLIES = auto()


class PuzzleRefusal(Refusal[PuzzleReason]):
    pass
