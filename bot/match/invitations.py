"""Whom a challenge or a rematch may ping. One rule holds for each sender and recipient, wherever they meet."""

from collections.abc import Mapping
from dataclasses import replace

from bot.features.duels.model import duel
from bot.core.place import DAY_SECONDS
from bot.core.place import Duel
from bot.match.state import FIRST_MESSAGE, Lobby, Unpinged

QUIET_AFTER_PING_SECONDS = 60 * 60
"""Unless a challenge of that sender's is taken up meanwhile."""
QUIET_AFTER_DECLINE_SECONDS = DAY_SECONDS


def with_pings(lobby: Lobby, unpinged: Mapping[int, Unpinged]) -> Lobby:
    """Have a new lobby ping everyone for whom it keeps a seat, except these."""
    pinged = [member.id for member in lobby.kept_for if member.id not in unpinged]
    lobby = replace(lobby, unpinged=unpinged)
    if isinstance(lobby.occasion, Duel):
        return lobby if pinged else duel.without_ping(lobby, 1)
    return lobby.with_header(pinged_in=dict.fromkeys(pinged, FIRST_MESSAGE))
