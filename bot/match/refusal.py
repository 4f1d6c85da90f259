"""Every reason to tell a member no. The wording is the ui's."""

from enum import Enum, auto
from typing import Any

from bot.match.state import Match


class Reason(Enum):
    DIRECT_MESSAGE = auto()
    BOT_LACKS_PERMISSION = auto()
    NOT_THE_GAMES_CHANNEL = auto()
    COOLDOWN = auto()
    UNKNOWN_BUTTON = auto()
    UNKNOWN_MATCH = auto()
    UNKNOWN_CHANNEL = auto()
    NO_TABLE = auto()
    OLD_COPY = auto()
    CHANNEL_BUSY = auto()
    NO_THREAD = auto()

    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    TOO_FEW_CARDS = auto()
    ALREADY_DEALT = auto()
    NOT_SEATED = auto()
    NOT_HOST = auto()
    HOST_DEALS_FIRST = auto()
    MAY_NOT_CANCEL = auto()

    NOT_DEALT = auto()
    MATCH_OVER = auto()
    LOBBY_CLOSED = auto()
    STILL_PLAYING = auto()
    SPECTATOR = auto()
    KNOCKED_OUT = auto()
    NOT_IN_BATTLE = auto()
    ALREADY_FLIPPED = auto()
    ALREADY_ASKED_TO_SKIP = auto()
    ALREADY_AWAY = auto()

    HOLDS_CARDS = auto()
    ALREADY_PICKED = auto()
    PICKS_CLOSED_BY_LEAD = auto()
    PICKS_CLOSED_BY_LIMIT = auto()
    PICKED_SEAT_IS_OUT = auto()

    NOTHING_TO_WATCH = auto()
    TABLE_IS_HERE = auto()
    HIDDEN_CHANNEL = auto()
    CHANNEL_HAS_MIRROR = auto()
    TOO_MANY_MIRRORS = auto()
    MIRROR_CLOSED = auto()
    MAY_NOT_CLOSE_MIRROR = auto()

    NOT_A_MANAGER = auto()
    SEASON_ALREADY_RESET = auto()
    NOT_ON_THE_BOARDS = auto()
    BOTS_HAVE_NO_STATS = auto()
    IN_AN_OPEN_MATCH = auto()


class Refusal(Exception):
    """Nothing was changed. `match` is the table in question, and `details` fill in the wording."""

    def __init__(self, reason: Reason, match: Match | None = None, **details: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.match = match
        self.details = details
