"""Whom a challenge or a rematch may ping. One rule holds for each sender and recipient, wherever they meet."""

from collections.abc import Mapping
from dataclasses import replace

from bot.core import DAY_SECONDS
from bot.match.state import FIRST_MESSAGE, Lobby, Unpinged
from bot.match.waits import SlowWait

QUIET_AFTER_PING_SECONDS = 60 * 60
"""Unless a challenge of that sender's is taken up meanwhile."""
QUIET_AFTER_DECLINE_SECONDS = DAY_SECONDS


def with_pings(lobby: Lobby, unpinged: Mapping[int, Unpinged]) -> Lobby:
    """Have a new lobby ping everyone for whom it keeps a seat, except those in `unpinged`."""
    pinged = [member.id for member in lobby.kept_for if member.id not in unpinged]
    lobby = replace(lobby, unpinged=unpinged)
    if isinstance(lobby.wait, SlowWait):
        return lobby if pinged else lobby.with_header(wait=replace(lobby.wait, to_ping=frozenset()))
    return lobby.with_header(pinged_in=dict.fromkeys(pinged, FIRST_MESSAGE))
