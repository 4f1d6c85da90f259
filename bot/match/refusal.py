"""Why a member may not do something at a table."""

from enum import Enum, auto
from typing import NamedTuple

from bot.core import Address, Member
from bot.match.setup import Setup, SetupProblem
from bot.match.state import BaseMatch, Lobby
from bot.refusal import Refusal


class MatchReason(Enum):
    UNKNOWN_MATCH = auto()
    NO_TABLE = auto()
    IN_AN_OPEN_MATCH = auto()

    CHALLENGED_SELF = auto()
    CHALLENGED_BOT = auto()
    ALREADY_SEATED = auto()
    ALREADY_DEALT = auto()
    NOT_SEATED = auto()
    NO_BOT = auto()
    PRIVATE_TABLE = auto()
    PRIVATE_REPLIES = auto()
    NOT_PAUSED = auto()

    NOT_DEALT = auto()
    MATCH_OVER = auto()
    OVER_WITHOUT_REMATCH = auto()
    NOT_RUN_BY_PLAYERS = auto()
    LOBBY_CLOSED = auto()
    STILL_PLAYING = auto()
    SPECTATOR = auto()
    KNOCKED_OUT = auto()
    NOT_IN_BATTLE = auto()
    ALREADY_FLIPPED = auto()
    ROUND_OVER = auto()
    ALREADY_ASKED_TO_SKIP = auto()
    ALREADY_AWAY = auto()

    HOLDS_CARDS = auto()
    PICKS_CLOSED_BY_LEAD = auto()
    PICKS_CLOSED_BY_LIMIT = auto()
    PICKED_SEAT_IS_OUT = auto()
    PRICE_MOVED = auto()


class ChannelBusy(NamedTuple):
    match_id: int | None
    """None if something other than a match holds the channel."""
    table: Address
    wanted: Setup
    opponent: Member | None
    rematch_of: int | None


class TablePaused(NamedTuple):
    match_id: int


class TableUnposted(NamedTuple):
    """The table opened too late to be the reply to its command, and has no other way to be posted."""

    match_id: int


class OldCopy(NamedTuple):
    table: Address


class TableFull(NamedTuple):
    match_id: int
    wanted: Setup


class TooFewCards(NamedTuple):
    cards: int


class DoesNotFit(NamedTuple):
    problem: SetupProblem
    setup: Setup
    seats: int


class NotHost(NamedTuple):
    lobby: Lobby


class MayNotCancel(NamedTuple):
    lobby: Lobby


class HostDealsFirst(NamedTuple):
    lobby: Lobby
    until: float


class AlreadyPicked(NamedTuple):
    match: BaseMatch
    seat: int


class MatchRefusal(
    Refusal[
        MatchReason
        | ChannelBusy
        | TablePaused
        | TableUnposted
        | OldCopy
        | TableFull
        | TooFewCards
        | DoesNotFit
        | NotHost
        | MayNotCancel
        | HostDealsFirst
        | AlreadyPicked
    ]
):
    pass
